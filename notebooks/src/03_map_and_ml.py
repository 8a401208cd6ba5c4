# %% [markdown]
# # 03 MAP and maximum likelihood
#
# After this chapter you will be able to
#
# - state the rule that makes the fewest mistakes, and prove that it does,
# - write it with posteriors, with a likelihood ratio, and with logarithms,
# - find every threshold between two Gaussians, and say how many there will be,
# - work out what it costs to ignore the priors.
#
# You need Bayes' rule from [chapter 01](01_bayes_rule.ipynb), and the log-density of a Gaussian
# from [chapter 02](02_gaussians.ipynb).
#
# **Time:** about 45 minutes to read, and about 110 minutes more for the exercises. A good place to
# stop is marked after exercise 3.6. If you are in a hurry, do only the core exercises 3.3, 3.A,
# 3.4, 3.8 and 3.9.

# %%
import numpy as np
from scipy.stats import gamma, norm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch03 as figures

lab = bl.workbook.open_chapter(3)

# %% [markdown]
# A trader in California, where only one fish in twenty is a hilsa, hands you two parcels. One is
# fifteen inches long, and the other six. Hilsa are the small species, so if the first parcel is
# probably a hilsa, then surely the second is too.
#
# Chapter 01 would agree. Its rule was "hilsa if short enough", and we searched for the best
# threshold. But we never asked whether a threshold was the best *kind* of rule. This time we assume
# nothing about the rule's shape, and let the probabilities choose it.
#
# Here are the same **simulated** fish, and the same three markets.

# %%
hilsa, tuna = bl.Gaussian(1.75, std=0.5), bl.Gaussian(4.25, std=1.25)
fish = bl.BayesClassifier({"hilsa": hilsa, "tuna": tuna})
markets = {name: fish.with_priors(priors) for name, priors in bl.data.MARKETS.items()}
calcutta, london, california = markets.values()
california

# %% [markdown]
# ## The most probable class
#
# A **decision rule** is any function that takes a measurement $x$ and names a class. Call its
# verdict $\hat{c}(x)$. Once you have measured $x$, the verdict is right with probability
# $P(\hat{c}(x) \mid x)$, so
#
# $$P(\text{error} \mid x) = 1 - P(\hat{c}(x) \mid x).$$
#
# The overall error is the average of this over the fish that turn up:
#
# $$P(\text{error}) = \int \bigl[1 - P(\hat{c}(x) \mid x)\bigr]\,p(x)\,dx.$$
#
# Choosing a whole function to minimise an integral sounds hard. But the verdict at one length puts
# no limit on the verdict at another, and $p(x)$ is never negative. So we can make the bracket as
# small as possible at each $x$ separately, by naming the class with the largest posterior:
#
# $$\hat{c}(x) = \arg\max_c P(c \mid x).$$
#
# Here $\arg\max$ means "the $c$ at which the maximum is reached". This is the **maximum a
# posteriori** rule, or **MAP**. No rule that sees only $x$ can make fewer mistakes on average.
#
# Let's ask it about the parcels, whose lengths are 1.25 and 0.5 feet.

# %%
parcels = np.array([1.25, 0.5])
california.posterior(parcels).round(3)

# %% [markdown]
# The longer parcel is a hilsa with probability 0.587. For the shorter one that probability is only
# 0.342, so it is probably a *tuna*. We will see why.
#
# To decide, we do not even need the posteriors. They all have the same denominator, the evidence,
# and dividing by a positive number cannot change which is largest. So
#
# $$\hat{c}(x) = \arg\max_c P(c)\,p(x \mid c).$$

# %%
names = np.array(["hilsa", "tuna"])
joint = np.column_stack([0.05 * hilsa.pdf(parcels), 0.95 * tuna.pdf(parcels)])
print("by hand:", names[joint.argmax(axis=1)])
print("library:", california.predict(parcels, rule="map"))

# %% [markdown]
# If two classes tie, either verdict is as good as the other. Both `argmax` and the library then
# take the earlier class.
#
# ## The likelihood ratio
#
# With just two classes, $A$ and $B$, the rule is one comparison. Class $A$ wins where
#
# $$P(A)\,p(x \mid A) > P(B)\,p(x \mid B).$$
#
# Gather the densities on the left and the priors on the right:
#
# $$\underbrace{\frac{p(x \mid A)}{p(x \mid B)}}_{\ell(x)}
# > \underbrace{\frac{P(B)}{P(A)}}_{\theta}.$$
#
# The **likelihood ratio** $\ell(x)$ says how many times more typical this measurement is of $A$
# than of $B$. The number $\theta$ is the **critical ratio**, which it must exceed. The left side
# depends only on the fish, and the right side only on the market. For us, $A$ is always hilsa and
# $B$ is tuna. (From here on $B$ names a class, and no longer the threshold of chapter 01.)
#
# ### Exercise 3.1: The critical ratio
#
# *Calculate · warm-up*
#
# In a fourth market, one fish in five is a hilsa and the rest are tuna. Above what likelihood ratio
# does MAP say hilsa?

# %%
# BEGIN SOLUTION
ratio_bar = 0.8 / 0.2
# END SOLUTION

lab.check("ratio_bar")

# %% [markdown] tags=["solution"]
# There are four tuna to every hilsa. A length must therefore be more than four times as typical of
# hilsa before the hilsa of that length outnumber the tuna. The *other* class's prior goes on top.

# %% [markdown]
# Since the ratio does not depend on the market, one curve serves for all three. Only $\theta$
# moves.

# %%
ax = figures.ratio_and_bars(markets)
plots.title(ax, "Hilsa wins wherever the likelihood ratio exceeds the market's θ")

# %% [markdown]
# The vertical axis is logarithmic: each label is ten times the last. Calcutta's $\theta$ is low, so
# hilsa wins over a wide stretch. California's is high, and only the very top of the curve is above
# it.
#
# The curve is a hill, not a slope. It meets each level *twice*, sometimes at a negative length. On
# this axis it looks like a parabola, which is one reason to take logarithms. There is a more urgent
# reason.
#
# ## Why logarithms
#
# A crate arrives in London with 2,000 fish in it, all of one species, and the label has fallen off.
# We fill it with tuna, and see whether MAP can tell.
#
# Given the species, one fish's length says nothing about another's. The likelihood of the crate is
# then the product of the likelihoods of its fish.

# %%
crate = tuna.sample(2000, rng=0)
joint = np.array([0.5 * hilsa.pdf(crate).prod(), 0.5 * tuna.pdf(crate).prod()])
print(joint, names[joint.argmax()])

# %% [markdown] given=["5e-324"]
# With overwhelming evidence for tuna, we have answered hilsa, and nothing warned us.
#
# The smallest positive floating-point number is about $5 \times 10^{-324}$. Anything much smaller
# becomes zero, which is called **underflow**. Both products underflowed, and the tie went to the
# first class. The same happens to a single item that has many features, such as an image.
#
# The logarithm cures this. It is an increasing function, so it keeps the largest score the largest,
# and it turns products into sums. Give each class the **log score**
#
# $$g_c(x) = \ln P(c) + \ln p(x \mid c),$$
#
# and choose the class whose score is highest. Use `logpdf`, which never forms the tiny density.

# %%
scores = np.log(0.5) + np.array([hilsa.logpdf(crate).sum(), tuna.logpdf(crate).sum()])
print(scores.round(), names[scores.argmax()])

# %% [markdown]
# These are numbers of an ordinary size, and tuna's score is much higher. For two classes, the same
# step turns the ratio test into its **log form**: $A$ wins where
#
# $$\ln p(x \mid A) - \ln p(x \mid B) > \ln \theta.$$
#
# ### Exercise 3.2: Safe shortcuts
#
# *Predict · warm-up*
#
# Three of these changes never alter a MAP decision. Which one can?
#
# - **a.** Adding the same number to every class's log score.
# - **b.** Doubling every class's log score.
# - **c.** Doubling every class's log-likelihood, and leaving the log-priors as they are.
# - **d.** Measuring in inches, with the densities converted to match.

# %%
# BEGIN SOLUTION
unsafe_change = "c"
# END SOLUTION

lab.check("unsafe_change")

# %% [markdown] tags=["solution"]
# Shifting or stretching all the scores alike keeps their order. A change of units divides every
# density by twelve, which is one more shift. But doubling only the log-likelihoods counts the
# measurement twice, and so can overrule a prior that should have won.

# %% [markdown]
# Sometimes you want the posteriors themselves. Undoing the logarithm gives
#
# $$P(c \mid x) = \frac{e^{g_c}}{\sum_{c'} e^{g_{c'}}},$$
#
# where $c'$ runs over the classes. For the crate, that is zero divided by zero again. But subtract
# any number $m$ from every score, and top and bottom are both multiplied by $e^{-m}$, which
# cancels.
#
# ### Exercise 3.3: Back from logarithms
#
# *Implement · core*
#
# Turn one item's log scores into its posteriors. Choose $m$ so that your function works however low
# or high the scores are, and however far apart.


# %%
def posterior_from_logs(scores):
    """The posteriors, of shape (K,), for an array of log scores of shape (K,)."""
    # BEGIN SOLUTION
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()
    # END SOLUTION


lab.check("posterior_from_logs")

# %% [markdown] tags=["solution"]
# After we subtract the largest score, the winner's weight is exactly 1 and no weight is larger. So
# nothing overflows, and the sum is at least 1. A loser may still underflow, but then its posterior
# really is negligible. This is the *log-sum-exp* trick, and `posterior` uses it too.

# %% [markdown]
# ## Two Gaussians: a quadratic
#
# Now we can find out what that hill is.
#
# ### Exercise 3.A: The log-likelihood ratio
#
# *Derive · core*
#
# `N(x, mu, sigma)` stands for the density `exp(-(x - mu)^2 / (2 sigma^2)) / (sigma sqrt(2 pi))`.
# Start from $\ln \ell(x)$, which is `ln(N(x, mu_A, sigma_A) / N(x, mu_B, sigma_B))`. Type your steps
# as in exercise 1.A, and finish without `N`, `exp` or `pi`.

# %%
# BEGIN SOLUTION
log_ratio_steps = """
ln(N(x, mu_A, sigma_A)) - ln(N(x, mu_B, sigma_B))
-((x - mu_A)/sigma_A)^2/2 - ln(sigma_A) - ln(2 pi)/2 - ln(N(x, mu_B, sigma_B))
((x - mu_B)/sigma_B)^2/2 - ((x - mu_A)/sigma_A)^2/2 + ln(sigma_B / sigma_A)
"""
# END SOLUTION

lab.check("log_ratio_steps")

# %% [markdown] tags=["solution"]
# The logarithm turns each quotient into a difference, and undoes the exponential. Class $B$ gives
# three similar terms with opposite signs, so $\ln 2\pi$ cancels.

# %% [markdown] tags=["spoiler"]
# Class $A$ wins where
#
# $$\ln \ell(x) = \frac12 \left(\frac{x - \mu_B}{\sigma_B}\right)^2
# - \frac12 \left(\frac{x - \mu_A}{\sigma_A}\right)^2
# + \ln \frac{\sigma_B}{\sigma_A} > \ln \frac{P(B)}{P(A)}.$$
#
# The squares ask which mean is nearer, counted in each class's own standard deviations. The
# logarithms add a fixed amount, or *handicap*, which favours the narrower class and the more common
# one.
#
# Double both sides, multiply out, and bring everything to the left. The coefficients of $x^2$, $x$
# and 1 are
#
# $$a_2 = \frac{1}{\sigma_B^2} - \frac{1}{\sigma_A^2}, \qquad
# a_1 = 2\left(\frac{\mu_A}{\sigma_A^2} - \frac{\mu_B}{\sigma_B^2}\right), \qquad
# a_0 = \frac{\mu_B^2}{\sigma_B^2} - \frac{\mu_A^2}{\sigma_A^2}
# - 2 \ln \frac{\sigma_A\,P(B)}{\sigma_B\,P(A)}.$$

# %% [markdown]
# The hill is indeed a parabola. Class $A$ wins where $a_2 x^2 + a_1 x + a_0 > 0$, with the
# coefficients in the discussion above, so the thresholds are this quadratic's roots. In London it
# is $-3.36\,x^2 + 8.56\,x - 0.69 - 2 \ln 0.4$. `np.roots` solves it, and `bl.thresholds` does the
# whole job.

# %%
print("by hand:", np.sort(np.roots([-3.36, 8.56, -0.69 - 2 * np.log(0.4)])).round(6))
print("library:", bl.thresholds(london).round(6))

# %% [markdown]
# The root at 2.674754 is the threshold that chapter 01 found by searching. The other is new. Since
# $a_2$ is negative, the parabola opens downward, and hilsa wins *between* the two.
#
# ### Exercise 3.4: Every threshold
#
# *Implement · core*
#
# Find the thresholds between any two Gaussians. Only real roots are thresholds, and `np.roots`
# returns complex ones too, which `np.isreal` can tell apart. Take care with the case $a_2 = 0$ if
# you use the school formula instead.


# %%
def gaussian_thresholds(mean_a, std_a, mean_b, std_b, prior):
    """A list or array of the thresholds, in increasing order. P(A) = prior."""
    # BEGIN SOLUTION
    handicap = 2 * np.log(std_a * (1 - prior) / (std_b * prior))
    a2 = 1 / std_b**2 - 1 / std_a**2
    a1 = 2 * (mean_a / std_a**2 - mean_b / std_b**2)
    a0 = (mean_b / std_b) ** 2 - (mean_a / std_a) ** 2 - handicap
    roots = np.roots([a2, a1, a0])
    return np.sort(roots[np.isreal(roots)].real)
    # END SOLUTION


lab.check("gaussian_thresholds")

# %% [markdown] tags=["solution"]
# The three coefficients come straight from the derivation. `np.roots` drops a leading zero, so
# equal standard deviations need no special case. Complex roots mean that the parabola never reaches
# zero, and throwing them away leaves an empty array.

# %% [markdown]
# The next figure sets hilsa against a rival species of your own design, and draws your function's
# thresholds as dashed lines. It opens on tuna in California. Make the rival wider and narrower, and
# count the lines.

# %%
thresholds_of = lab.yours("gaussian_thresholds")


def draw_rival(ax, mean, std, prior):
    cuts = thresholds_of(1.75, 0.5, mean, std, prior)
    figures.contest(ax, hilsa, bl.Gaussian(mean, std=std), prior, cuts)
    plots.title(ax, "A threshold lies wherever the log scores cross")


plots.explore(
    draw_rival,
    mean=plots.Slider(1.0, 5.0, 4.25, step=0.25, label="rival's mean (ft)"),
    std=plots.Slider(0.25, 1.5, 1.25, step=0.05, label="rival's std (ft)"),
    prior=plots.Slider(0.01, 0.99, 0.05, step=0.01, label="P(hilsa)"),
)

# %% [markdown] given=["20%"]
# Each log score is a parabola, and the higher one wins. Changing a prior lifts one parabola and
# lowers the other. The narrower class has the steeper sides, so far enough out, *in either
# direction*, the wider class is on top.
#
# That explains the six-inch parcel. It is very unusual for either species: two and a half standard
# deviations short for a hilsa, and three for a tuna. Those are not very different, and California
# has nineteen tuna to every hilsa.
#
# ### Exercise 3.5: Always one threshold?
#
# *Test the claim · practice*
#
# > **Claim.** Between two Gaussian classes there is always exactly one threshold.
#
# You have seen that there can be two. A stubborn friend replies that there is always *at least*
# one, unless a class is very rare. Design a rival, different from hilsa, and a market in which each
# species makes up at least 20% of the fish, so that there is no threshold at all. `my_prior` is the
# prior of hilsa.

# %%
# BEGIN SOLUTION
my_mean, my_std, my_prior = 2.0, 0.75, 0.25
print("thresholds:", gaussian_thresholds(1.75, 0.5, my_mean, my_std, my_prior))
# END SOLUTION

lab.check("no_threshold")

# %% [markdown] tags=["solution"]
# A wider rival already wins both tails, so hilsa can win only in the middle. Put the rival's mean
# near the hilsa's and make it more common, and it takes the middle too. A quarter of these fish are
# hilsa, and yet at no length is hilsa the more probable.

# %% [markdown]
# The claim is false in both directions. When $\sigma_A \ne \sigma_B$, the sign of the discriminant
# $a_1^2 - 4 a_2 a_0$ decides between two thresholds and none. (If it is exactly zero, the parabolas
# touch without crossing, and the verdict never changes.)
#
# Exactly one threshold needs $a_2 = 0$: equal standard deviations $\sigma$, and different means.
# Then $x = -a_0 / a_1$, which tidies into
#
# $$x = \frac{\mu_A + \mu_B}{2} + \frac{\sigma^2}{\mu_B - \mu_A} \ln \frac{P(A)}{P(B)}.$$
#
# This is the midpoint of the means, pushed away from the more common class. Here are all three
# cases. For the middle one we invent a tuna that varies as little as a hilsa.

# %%
scarce = fish.with_priors([0.01, 0.99])
alike = bl.BayesClassifier({"hilsa": hilsa, "tuna": bl.Gaussian(4.25, std=0.5)}, [0.05, 0.95])
cases = {"P(hilsa) = 0.01": scarce, "equal spreads": alike, "California": california}
fig = figures.log_odds(cases)
plots.title(fig, "Two Gaussians can have zero, one or two thresholds")

# %% [markdown]
# Each curve is $\ln \ell(x) - \ln \theta$, which is half of our quadratic. It is called the
# **log-odds**, since it equals the logarithm of ${P(\text{hilsa} \mid x) / P(\text{tuna} \mid x)}$,
# and hilsa wins where it is above zero. On the left it never gets there: with one hilsa in a
# hundred, you need not measure at all. In the middle, equal spreads have straightened it into a
# line. On the right it rises just above zero, and hilsa wins between the roots.
#
# ### Exercise 3.6: The last hilsa
#
# *Derive · hard*
#
# Go back to our usual hilsa and tuna. As hilsa get rarer, the two thresholds close in, meet and
# vanish. At what prior of hilsa do they meet?

# %%
# BEGIN SOLUTION
peak = 8.56 / (2 * 3.36)
best_ratio = hilsa.pdf(peak) / tuna.pdf(peak)
vanishing_prior = 1 / (1 + best_ratio)
print(f"the ratio peaks at {peak:.3f} ft, where it is {best_ratio:.2f}")
# END SOLUTION

lab.check("vanishing_prior")

# %% [markdown] tags=["solution"]
# The roots meet when the level $\theta$ just touches the top of the hill. A parabola peaks at
# $-a_1 / (2a_2)$, which does not involve the priors, and is 1.274 feet. That is well short of the
# hilsa's mean, because a little to the left hilsa are nearly as common and tuna are much rarer. The
# ratio there is 27.04. Set it equal to $\theta = (1 - P(A)) / P(A)$ and solve, to get
# $P(A) = 0.0357$.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now state the MAP rule, compute it with logarithms, and find
# > every threshold between two Gaussians. The second part asks how much the lower threshold
# > matters, and then tries other densities, a rule without priors, and more than two classes.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## What the second root is worth
#
# Below the lower root, the best single threshold says hilsa and MAP says tuna. There MAP is right
# about the tuna and wrong about the hilsa, so the error falls by the difference of two weighted
# areas. Given a mean and a standard deviation, `norm.cdf` forms the standard score for us. In
# California:

# %%
low, high = bl.thresholds(california)
gained, lost = 0.95 * norm.cdf(low, 4.25, 1.25), 0.05 * norm.cdf(low, 1.75, 0.5)
print(f"gained {gained:.6f}  lost {lost:.6f}  net {gained - lost:.6f}")

# %% [markdown]
# Here is the same comparison for every market. Without a `threshold`, `bl.error_rates` measures the
# model's own rule, with all its roots.

# %%
print("market      hilsa between            upper root only  both roots")
for name, model in markets.items():
    low, high = bl.thresholds(model)
    one, both = bl.error_rates(model, threshold=high).error, bl.error_rates(model).error
    print(f"{name:10}  {low:9.6f} and {high:.6f}   {one:.7f}        {both:.7f}")

# %% [markdown]
# The errors with the upper root alone are those of chapter 01. In California the second root brings
# 0.046603 down to 0.0452915, and the difference is the 0.001311 that we just computed. Elsewhere it
# hardly matters.
#
# The last column cannot be beaten by any rule that uses length alone. It is called the **Bayes
# error**, and [chapter 07](07_bayes_error.ipynb) is devoted to it.
#
# But look at the lower roots in Calcutta and London. They are negative lengths! Our simulated fish
# are exactly Gaussian, so a few of them do have negative lengths. Real fish do not. Perhaps we
# should try a density that knows this.
#
# ## Classes that are not Gaussian
#
# The **Gamma** density lives on the positive numbers, and has its longer tail on the right. It has
# a *shape* $k$ and a *scale* $\tau$. Its mean is $k\tau$, its variance is $k\tau^2$, and its
# formula is
#
# $$p(x) = \frac{x^{k - 1}\,e^{-x/\tau}}{\Gamma(k)\,\tau^k}, \qquad x > 0.$$
#
# The constant $\Gamma(k)$ makes the area 1. For a whole number $k$ it is $(k - 1)!$. With shape 12
# we can give both species their old means, and nearly their old spreads. A `BayesClassifier`
# accepts SciPy's distributions as they are.

# %%
gamma_hilsa, gamma_tuna = gamma(12, scale=1.75 / 12), gamma(12, scale=4.25 / 12)
gamma_fish = bl.BayesClassifier({"hilsa": gamma_hilsa, "tuna": gamma_tuna})
fig = figures.two_families(fish, gamma_fish)
plots.title(fig, "Similar densities can give very different likelihood ratios")

# %% [markdown]
# On the left, the Gammas are near enough to the Gaussians that a small catch could hardly tell them
# apart. On the right, the ratios agree near the usual threshold, and differ on either side,
# above all among the shortest fish. For the Gammas there is no hill, only a slope.
#
# Logarithms show why. They turn the powers and the exponential into
#
# $$\ln p(x) = (k - 1) \ln x - \frac{x}{\tau} - k \ln \tau - \ln \Gamma(k).$$
#
# When two classes share a shape, the first and last terms cancel from the difference, and what
# remains is a straight line in $x$.
#
# ### Exercise 3.7: A threshold between Gammas
#
# *Derive · practice*
#
# Write out the log form of the rule for these two Gamma classes, and solve it for $x$. Where is the
# threshold in Calcutta, where the prior of hilsa is 0.9?

# %%
# BEGIN SOLUTION
tau_a, tau_b = 1.75 / 12, 4.25 / 12
gamma_threshold = (12 * np.log(tau_b / tau_a) - np.log(0.1 / 0.9)) / (1 / tau_a - 1 / tau_b)
# END SOLUTION

lab.check("gamma_threshold")

# %% [markdown] tags=["solution"]
# Hilsa wins where
#
# $$k \ln \frac{\tau_B}{\tau_A} - x \left(\frac{1}{\tau_A} - \frac{1}{\tau_B}\right) > \ln \theta.$$
#
# The left side falls steadily as $x$ grows, so it equals $\ln \theta$ just once, at 3.18 feet. That
# is near the Gaussians' upper root, and there is no lower one.

# %% [markdown]
# What do the Gammas say about the two parcels in California?

# %%
gamma_fish.with_priors([0.05, 0.95]).posterior(parcels).round(3)

# %% [markdown]
# Now the six-inch fish is a hilsa, with probability 0.997. The rule has not changed, only the
# model. MAP is the best rule *for the densities that you give it*, and a root far out in the tails
# rests on the part of a density that data tells you least about. When you meet one, ask whether you
# believe it.
#
# ## Maximum likelihood
#
# Suppose that you do not know which market you are in. You might leave the priors out, and name the
# class under which the measurement is most typical:
#
# $$\hat{c}(x) = \arg\max_c\,p(x \mid c).$$
#
# This is the **maximum likelihood** rule, or **ML**. It looks free of assumptions, but it is not.
# If all the priors are equal, they drop out of MAP and leave exactly this. **ML is MAP with equal
# priors.** For two classes it has $\theta = 1$, so it behaves everywhere as if it were in
# London.

# %%
print("MAP:", calcutta.predict([2.5, 3.0, 3.5], rule="map"))
print("ML: ", calcutta.predict([2.5, 3.0, 3.5], rule="ml"))

# %% [markdown]
# In Calcutta they disagree about the three-foot parcel of chapter 01. What does that cost?
#
# The two error rates of a fixed rule are areas under the densities, so they do not depend on the
# market. We can take ML's from London, and weight them with Calcutta's priors. Recall that type 1
# is a tuna called hilsa, and type 2 is a hilsa called tuna.

# %%
ml = bl.error_rates(london)
print(f"ML:  type 1 = {ml.type1:.5f}, type 2 = {ml.type2:.5f}")
print(f"ML  in Calcutta: {0.1 * ml.type1 + 0.9 * ml.type2:.4f}")
print(f"MAP in Calcutta: {bl.error_rates(calcutta).error:.4f}")

# %% [markdown]
# Ignoring the priors nearly doubles the mistakes, from 0.0210 to 0.0394.
#
# ### Exercise 3.8: Worse than not looking
#
# *Derive · core*
#
# A lazy trader never measures anything, and calls every fish a tuna. Where hilsa are rare enough,
# he makes fewer mistakes than ML does. Below what prior of hilsa does he win?

# %%
# BEGIN SOLUTION
lazy_prior = ml.type1 / (1 + ml.type1 - ml.type2)
# END SOLUTION

lab.check("lazy_prior")

# %% [markdown] tags=["solution"]
# The trader is wrong about every hilsa and no tuna, so his error is the prior of hilsa, $\pi$. ML's
# is $(1 - \pi) \times \text{type 1} + \pi \times \text{type 2}$. They are equal at $\pi = 0.0967$.
# California is well below that, so there it is better not to measure at all than to measure and
# ignore the priors.

# %% [markdown]
# Here are both rules in every possible market.

# %%
ax = figures.price_of_ml(markets)
plots.title(ax, "ML matches MAP only when the priors are equal")

# %% [markdown]
# ML's error is a straight line, because its two rates are fixed and only their weights change. MAP
# adapts to each market, so its curve lies below the line and touches it in London. The gap is the
# price of ignoring the priors, and it is widest where one species is rare.
#
# ML does have a virtue. It minimises the error in London, which is the plain average of the two
# rates, so it gives a rare class as much care as a common one.
#
# ## Three classes
#
# Our proof of MAP never counted the classes, so it holds for any number. Let's add shark, which are
# $N(7, 1.5^2)$, and make them a tenth of the market.

# %%
species = {"hilsa": hilsa, "tuna": tuna, "shark": bl.Gaussian(7, std=1.5)}
three = bl.BayesClassifier(species, priors=[0.6, 0.3, 0.1])
ax = plots.posteriors(three, xlim=(0.5, 10), xlabel="length (ft)")
plots.decision_bands(three, ax=ax).legend(loc="center left", bbox_to_anchor=(1, 0.5))
plots.title(ax, "Each species gets the lengths where its posterior is highest")

# %% [markdown]
# Any two classes are still compared by our quadratic. But a crossing is a threshold only if no
# third class is above it. The curves of hilsa and shark cross near three and a half feet, and
# nothing happens there, because tuna beats them both.
#
# ### Exercise 3.9: MAP for any number of classes
#
# *Implement · core*
#
# Write MAP for $K$ Gaussian classes and a whole array of lengths. It must work even for a length so
# extreme that every density underflows. `norm.logpdf(x, mean, std)` broadcasts its arguments, and
# `x[:, None]` is `x` as a column.


# %%
def map_rule(x, means, stds, priors):
    """Each length's class, counting from 0. x has shape (n,), the others (K,)."""
    # BEGIN SOLUTION
    scores = np.log(priors) + norm.logpdf(x[:, None], means, stds)
    return scores.argmax(axis=1)
    # END SOLUTION


lab.check("map_rule")

# %% [markdown] tags=["solution"]
# `x[:, None]` is a column, so broadcasting makes a table with a row for each fish and a column for
# each class. The log-priors are added to every row, and `argmax` along the row picks the winner. We
# never need the evidence, and never leave the logarithms.

# %% [markdown]
# ## Real data: three penguins
#
# Chapter 01 left out a third species, the Chinstrap. It is the rarest in the data, and much the
# same size as the Adelie. We fit a Gaussian to each species' flipper lengths, and use their shares
# as priors.

# %%
birds = bl.data.penguins().dropna(subset="flipper_length_mm")
shares = birds.species.value_counts(normalize=True)
fits = {name: bl.Gaussian.fit(group.flipper_length_mm) for name, group in birds.groupby("species")}
penguins = bl.BayesClassifier(fits, priors=shares)
penguins

# %% [markdown]
# To see ML's regions beside MAP's, we give a copy of the model equal priors, with
# `with_priors(None)`.

# %%
rules = {"MAP": penguins, "ML": penguins.with_priors(None)}
fig = figures.regions_by_rule(rules, xlim=(170, 235), xlabel="flipper length (mm)")
plots.title(fig, "The priors squeeze the Chinstraps into a narrow band")

# %% [markdown]
# Under MAP, the Chinstrap's curve is scaled down until it is on top only between its neighbours.
# Under ML it gets a band about twice as wide. Let's count what that does to the birds.

# %%
for rule in ("map", "ml"):
    right = penguins.predict(birds.flipper_length_mm, rule=rule) == birds.species
    found = right[birds.species == "Chinstrap"]
    print(f"{rule:3}  wrong: {(~right).sum()} of {len(right)}", end="   ")
    print(f"Chinstraps found: {found.sum()} of {len(found)}")

# %% [markdown]
# MAP makes fewer mistakes, 64 against 73, as we would expect. But it misses most of the Chinstraps:
# it finds 14 of the 68, where ML finds 38.
#
# ### Exercise 3.10: By weight alone
#
# *Apply to real data · practice*
#
# Suppose that you have scales but no ruler. Build the same kind of classifier from the column
# `body_mass_g`. How many of the Chinstraps does each rule identify correctly?

# %%
# BEGIN SOLUTION
masses = {name: bl.Gaussian.fit(group.body_mass_g) for name, group in birds.groupby("species")}
by_mass = bl.BayesClassifier(masses, priors=shares)
chinstraps = birds.body_mass_g[birds.species == "Chinstrap"]
found_by_map = np.sum(by_mass.predict(chinstraps, rule="map") == "Chinstrap")
found_by_ml = np.sum(by_mass.predict(chinstraps, rule="ml") == "Chinstrap")
# END SOLUTION

lab.check("chinstraps_found")

# %% [markdown] tags=["solution"]
# ML finds 50, and MAP finds none. Adelies weigh about the same as Chinstraps, vary a little more,
# and are twice as common, so the quadratic between the two has no real root. This is your
# counterexample from exercise 3.5, occurring in nature.

# %% [markdown]
# MAP has done what we asked: it makes few mistakes, counting all mistakes alike. If you came to
# study Chinstraps, you must ask for something else.
#
# ## Summary
#
# - **MAP** names the class with the largest posterior. If the model is right, no rule errs less.
# - For two classes, it compares the **likelihood ratio** with $\theta = P(B)/P(A)$.
# - Compute with **logarithms**. Products of densities underflow, and do so silently.
# - Two Gaussians give a **quadratic**, with zero, one or two thresholds. The wider class wins both
#   tails. Another family of densities may treat the tails quite differently.
# - **ML** is MAP with equal priors. Where the priors are far from equal, it can do worse than not
#   measuring at all.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# [Chapter 04](04_risk.ipynb) puts a price on each kind of mistake, and finds the rule that pays the
# least.
#
# ## Further reading
#
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, 2nd edition, sections 2.3
#   and 2.4, on the least error rate and on log scores, which they call discriminant functions.
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, section 1.5.1: the proof that
#   MAP is best, as a picture.
# - Pierre Blanchard, Desmond Higham and Nicholas Higham, "Accurately computing the log-sum-exp and
#   softmax functions", *IMA Journal of Numerical Analysis* (2021): why exercise 3.3 is safe.
# - The penguins were published by Gorman, Williams and Fraser (2014).
#   `bl.data.credit("penguins")` says whose copy we use.
