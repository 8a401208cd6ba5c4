# %% [markdown]
# # 13 Estimating parameters
#
# After this chapter you will be able to
#
# - derive maximum-likelihood estimates, and measure how good they are,
# - put a prior on a parameter, and find its posterior, its MAP estimate and an interval,
# - say which prior lies behind each kind of smoothing,
# - build a classifier that allows for how little data it has seen.
#
# You need MAP and ML from [chapter 03](03_map_and_ml.ipynb), QDA and the log loss from
# [chapter 08](08_learning_from_data.ipynb), and smoothing from [chapter 09](09_naive_bayes.ipynb).
#
# **Time:** about 45 minutes to read, and about 125 minutes more for the exercises. A good place to
# stop is marked after exercise 13.6. If you are in a hurry, do only the core exercises 13.3, 13.A,
# 13.4, 13.9 and 13.10.

# %%
import numpy as np
from scipy import stats

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch13 as figures

lab = bl.workbook.open_chapter(13)

# %% [markdown]
# A trader opens a stall in a new town. The first three fish that she unwraps are all hilsa, so she
# estimates the share of hilsa as three out of three. Her prior for tuna is now zero. If the next
# parcel is six feet long, Bayes' rule will tell her that it is certainly a hilsa.
#
# Her count was right. Her mistake was to treat an estimate from three fish as if it were the truth.
# What should she believe instead?
#
# A number that fixes a model, such as a share, a mean or a variance, is a **parameter**. Chapter 03
# chose an unknown *class* by ML or by MAP. We will choose an unknown parameter in the same two
# ways, and then find that we need not choose at all. As before, the fish are **simulated** and the
# penguins are real.
#
# ## Maximum likelihood
#
# Call the share of hilsa $q$. If the fish arrive independently, the probability of a particular
# sequence of $n$ fish, of which $k$ are hilsa, is
#
# $$P(\text{data} \mid q) = q^k (1 - q)^{n - k}.$$
#
# With the data fixed and $q$ varying, this is the **likelihood** of $q$. Here it is for three
# catches, each curve divided by its greatest height.

# %%
_, ax = plots.subplots()
grid = np.linspace(0, 1, 201)
for k, n, line in [(3, 3, ":"), (3, 4, "--"), (30, 40, "-")]:
    likelihood = grid**k * (1 - grid) ** (n - k)
    ax.plot(grid, likelihood / likelihood.max(), line, color=plots.INK, label=f"{k} hilsa in {n}")
ax.set(xlabel="share of hilsa, q", ylabel="relative likelihood")
ax.legend()
plots.title(ax, "Two likelihoods can have the same peak and very different widths")

# %% [markdown]
# The **maximum-likelihood (ML) estimate** is the position of the peak. Chapter 08 found it by
# setting the slope of the logarithm to zero, and got $\hat q = k/n$. (For the trader's dotted curve
# the peak is at the edge, where the slope need not be zero.) The other two curves give the same
# estimate, though one rests on ten times as many fish. The estimate ignores the curve's width.
#
# ### A Gaussian
#
# The same method works for a density. For lengths $x_1, \dots, x_n$ from $N(\mu, \sigma^2)$, add up
# the log-densities:
#
# $$\ln p(\text{data} \mid \mu, \sigma)
# = -n \ln \sigma - \frac{1}{2\sigma^2} \sum_i (x_i - \mu)^2 + \text{constant}.$$
#
# Let $\bar x$ be the average, and let $S = \sum_i (x_i - \bar x)^2$, which is called the
# **scatter**. Write $x_i - \mu$ as $(x_i - \bar x) + (\bar x - \mu)$, and square it. The cross terms
# add up to zero, because the deviations from an average do. That leaves an identity which we will
# use several times:
#
# $$\sum_i (x_i - \mu)^2 = S + n(\bar x - \mu)^2.$$
#
# Whatever $\sigma$ is, we want this sum to be small, so $\hat\mu = \bar x$. What remains of the
# log-likelihood is $-n \ln \sigma - S/(2\sigma^2)$. Its slope, $-n/\sigma + S/\sigma^3$, changes from
# positive to negative at
#
# $$\hat\sigma^2 = \frac{S}{n}.$$
#
# [Chapter 02](02_gaussians.ipynb) gave this result without proof. Let's check it on five tuna, by
# trying many values of $\sigma$.

# %%
five = np.array([3.1, 5.6, 4.4, 2.9, 5.0])
sigmas = np.linspace(0.5, 2, 1501)
log_likelihoods = stats.norm.logpdf(five[:, None], five.mean(), sigmas).sum(axis=0)
print(f"search:  {sigmas[log_likelihoods.argmax()]:.3f}")
print(f"formula: {np.sqrt(np.sum((five - five.mean()) ** 2) / 5):.3f}")
print("library:", bl.Gaussian.fit(five))

# %% [markdown]
# ### Exercise 13.1: Another density
#
# *Derive · practice*
#
# Chapter 03 also described tuna by a Gamma density. With shape 12 and scale $\tau$, one fish has
#
# $$\ln p(x \mid \tau) = 11 \ln x - \frac{x}{\tau} - 12 \ln \tau + \text{constant}.$$
#
# Derive the ML estimate of $\tau$ on paper. What is it for the lengths in `five`?

# %%
# BEGIN SOLUTION
ml_scale = five.sum() / (12 * 5)
# END SOLUTION

lab.check("ml_scale")

# %% [markdown] tags=["solution"]
# Summed over the fish, the slope in $\tau$ is $\sum_i x_i/\tau^2 - 12n/\tau$. It is zero at
# $\hat\tau = \bar x/12 = 0.35$. The Gamma's mean is $12\tau$, so again ML makes the model's mean
# equal to the average of the data.

# %% [markdown] given=[0.7, 0.49]
# ### How good is an estimate?
#
# Another catch would give another estimate, so we judge a method over all possible catches. Its
# **bias** is its average minus the truth. Its **mean squared error** is the average of
# $(\text{estimate} - \text{truth})^2$.
#
# We often want some function of a parameter. The chance that two fish are both hilsa, for example,
# is $q^2$. Describing each market by $q^2$ does not change which market explains the data best, so
# the ML estimate of $q^2$ is simply $\hat q^2$.
#
# Some of this chapter's claims are true, and some are false. For each one, work out the evidence
# first. Then give your verdict: `True` if the evidence supports the claim, and `False` if it refutes
# it.
#
# ### Exercise 13.2: On average
#
# *Test the claim · practice*
#
# > **Claim.** ML estimates have no bias.
#
# In a market with $q = 0.7$, and so $q^2 = 0.49$, you catch three fish. Find the averages of
# $\hat q$ and of $\hat q^2$ over all such catches, and give your verdict.
# `stats.binom.pmf(k, 3, 0.7)` is the probability of catching `k` hilsa.

# %%
# BEGIN SOLUTION
possible = np.arange(4)
chances = stats.binom.pmf(possible, 3, 0.7)
average_share = np.sum(chances * (possible / 3))
average_square = np.sum(chances * (possible / 3) ** 2)
bias_verdict = False
# END SOLUTION

lab.check("bias_claim")

# %% [markdown] tags=["solution"]
# The share is right on average, but its square averages 0.56, which is above 0.49. The average of a
# square is the square of the average *plus the variance*, and $\hat q$ varies from catch to catch.

# %% [markdown] tags=["spoiler"]
# The claim is false. One ML estimate may be unbiased, but a curved function of it, which is also an
# ML estimate, is usually not. The Gaussian's $S/n$ is biased too. Take averages in our identity,
# with the true $\mu$: the left side gives $n\sigma^2$, and the last term gives $\sigma^2$. So
# $E[S] = (n - 1)\sigma^2$, as in chapter 02. Both biases fall like $1/n$.

# %% [markdown]
# For a variance we have two estimates, ML's $S/n$ and chapter 02's $S/(n - 1)$. To compare them,
# here are many catches of four hilsa, one catch to a row. The true variance is 0.25.

# %%
catches = np.random.default_rng(0).normal(1.75, 0.5, size=(100_000, 4))
print(catches[:2].round(2), "true variance:", 0.5**2)

# %% [markdown]
# ### Exercise 13.3: Two divisors
#
# *Test the claim · core*
#
# > **Claim.** For a Gaussian's variance, $S/n$ has a smaller mean squared error than the unbiased
# > $S/(n - 1)$.
#
# Use `catches` to find the mean squared error of each, and give your verdict.

# %%
# BEGIN SOLUTION
mse_ml = np.mean((catches.var(axis=1) - 0.25) ** 2)
mse_unbiased = np.mean((catches.var(axis=1, ddof=1) - 0.25) ** 2)
divisor_verdict = True
print(f"{mse_ml:.3f} {mse_unbiased:.3f}")
# END SOLUTION

lab.check("divisor_claim")

# %% [markdown] tags=["solution"]
# ML's error is 0.027, against 0.042. Dividing by the smaller number removes the bias, but it also
# enlarges the random variation, so the total error rises.

# %% [markdown] tags=["spoiler"]
# The claim is true, for every $n \ge 2$. A mean squared error is the variance plus the square of the
# bias. For Gaussian data the variance of $S$ is known to be $2(n - 1)\sigma^4$, so $S/n$ has the
# error $(2n - 1)\sigma^4/n^2$. That is below $2\sigma^4/n$, while the unbiased estimate's
# $2\sigma^4/(n - 1)$ is above it. A little bias can be worth having.

# %% [markdown]
# ## A prior for a share
#
# The trader knew something before she began: a market with no tuna at all would be unusual. To use
# that, treat $q$ as we treated the class. Give it a prior density, and apply Bayes' rule:
#
# $$p(q \mid \text{data}) \propto p(q)\,P(\text{data} \mid q).$$
#
# The work is easiest if the prior has the same form as the likelihood. That form is the **Beta**
# density, with two positive numbers $a$ and $b$:
#
# $$\text{Beta}(a, b): \quad p(q) \propto q^{a - 1} (1 - q)^{b - 1}.$$
#
# Beta(1, 1) is flat, and Beta(2, 2) is a low hill around one half. Multiply by the likelihood, and
# the powers add:
#
# $$p(q \mid \text{data}) \propto q^{a + k - 1} (1 - q)^{b + n - k - 1}.$$
#
# This is $\text{Beta}(a + k,\ b + n - k)$. **To update, add the hilsa to $a$ and the tuna to $b$.**
# A prior whose posterior stays in the same family is called **conjugate**. Let's check the rule on
# the trader's three fish, with a Beta(2, 2) prior, by multiplying the curves themselves.

# %%
shares = np.linspace(0, 1, 1001)
product = stats.beta.pdf(shares, 2, 2) * shares**3
by_product = product / (product.sum() * 0.001)  # so that the area is 1
print(np.allclose(by_product, stats.beta.pdf(shares, 2 + 3, 2 + 0), rtol=1e-4))

# %% [markdown]
# The posterior is the full answer, but we often want a summary. One is its peak, or **mode**. This
# is the **MAP estimate**: as in chapter 03, it maximises the log-likelihood plus the log-prior.
#
# ### Exercise 13.A: The MAP estimate
#
# *Derive · core*
#
# Suppose that both powers in the posterior are positive, so that the peak is not at an edge. The
# slope of its logarithm is zero where `(a + k - 1)/q - (b + n - k - 1)/(1 - q) = 0`. Solve for `q`,
# with one equation on each line.

# %%
# BEGIN SOLUTION
mode_steps = """
(a + k - 1) (1 - q) = (b + n - k - 1) q
a + k - 1 = (a + b + n - 2) q
q = (k + a - 1) / (n + a + b - 2)
"""
# END SOLUTION

lab.check("mode_steps")

# %% [markdown] tags=["solution"]
# Multiply by $q(1 - q)$, and collect the terms in $q$. The result is the ML estimate for a catch
# with $a - 1$ extra hilsa and $b - 1$ extra tuna.

# %% [markdown] tags=["spoiler"]
# With a flat prior nothing is added, and MAP equals ML, just as it did for classes with equal
# priors. With Beta(2, 2), the mode is $(k + 1)/(n + 2)$, which is Laplace's rule.

# %% [markdown] given=["90%", "5%"]
# A second summary is the **mean**. For Beta$(a, b)$, the integral of chapter 09 gives
#
# $$E[q] = \frac{\int_0^1 q^{a} (1 - q)^{b - 1}\,dq}{\int_0^1 q^{a - 1} (1 - q)^{b - 1}\,dq}
# = \frac{a}{a + b}, \qquad \text{so} \qquad E[q \mid \text{data}] = \frac{k + a}{n + a + b}.$$
#
# Under a flat prior this is $(k + 1)/(n + 2)$, which is how that chapter found Laplace's rule.
#
# A third summary keeps the width. A 90% **credible interval** holds 90% of the posterior's area, and
# we will leave 5% on each side. Given the prior and the data, $q$ lies in it with probability 0.9.
#
# ### Exercise 13.4: Summarise the posterior
#
# *Implement · core*
#
# Return three numbers: the posterior's mean, and the two ends of this interval.
# `stats.beta.ppf(area, a, b)` is the point that has the given area to its left, under Beta$(a, b)$.


# %%
def share_summary(k, n, a, b):
    """(mean, low, high) for the share, after k hilsa in n fish and a Beta(a, b) prior."""
    # BEGIN SOLUTION
    new_a, new_b = a + k, b + n - k
    low, high = stats.beta.ppf([0.05, 0.95], new_a, new_b)
    return new_a / (new_a + new_b), low, high
    # END SOLUTION


lab.check("share_summary")

# %% [markdown] tags=["solution"]
# Update first, and then read everything from the new Beta. The upper end has 5% of the area to its
# right, and so 95% to its left.

# %% [markdown]
# The next figure draws your function's mean and interval, as the trader's fish arrive. The true
# share in her town is 0.7. Add fish, and then try a prior that is confident and wrong, with a small
# $a$ and a large $b$.

# %%
summary_of = lab.yours("share_summary")
is_hilsa = np.random.default_rng(26).random(200) < 0.7


def draw_belief(ax, n, a, b):
    k = int(is_hilsa[:n].sum())
    figures.belief(ax, k, n, a, b, summary_of(k, n, a, b), truth=0.7)
    plots.title(ax, f"What to believe after {k} hilsa in {n} fish")


plots.explore(
    draw_belief,
    n=plots.Slider(0, 200, 3, label="fish seen, n"),
    a=plots.Slider(1, 20, 1, label="prior's a"),
    b=plots.Slider(1, 20, 1, label="prior's b"),
)

# %% [markdown]
# After three hilsa and a flat prior, the peak is at 1, but the interval reaches below one half. The
# trader knows very little yet. With many fish, the posterior gathers near the truth. A wrong prior
# delays this, and its effect fades once $n$ is much larger than $a + b$.
#
# ### Exercise 13.5: One more fish
#
# *Test the claim · practice*
#
# > **Claim.** One more observation can make the posterior wider.
#
# You began with a flat prior, and have seen ten fish, all hilsa. Find the posterior's standard
# deviation now, after an eleventh fish if it is a hilsa, and after an eleventh fish if it is a tuna.
# Use `stats.beta.std(a, b)`, and give your verdict.

# %%
# BEGIN SOLUTION
std_now = stats.beta.std(11, 1)
std_if_hilsa = stats.beta.std(12, 1)
std_if_tuna = stats.beta.std(11, 2)
width_verdict = True
# END SOLUTION

lab.check("width_claim")

# %% [markdown] tags=["solution"]
# Another hilsa narrows the posterior a little, from 0.077 to 0.071. A tuna widens it to 0.096,
# because it makes moderate shares plausible again, after ten hilsa had made them unlikely.

# %% [markdown] tags=["spoiler"]
# The claim is true: a surprise can leave you less sure. But surprises are rare. The variance now
# equals the average variance after the next fish, plus the variance of where the mean will move. So
# *on average* the variance cannot grow.

# %% [markdown]
# ### More than two values
#
# With $V$ values, such as three species or three islands, there are $V$ shares $q_v$ that sum to 1.
# If value $v$ was seen $N_v$ times, the likelihood is $\prod_v q_v^{N_v}$. The prior of the same
# form is the **Dirichlet**,
#
# $$p(q_1, \dots, q_V) \propto \prod_v q_v^{\alpha_v - 1},$$
#
# and again the powers add, so each $\alpha_v$ becomes $\alpha_v + N_v$. Taken alone, one share is a
# Beta: its $a$ is its own $\alpha_v$, and its $b$ is the sum of the others. So, with
# $m = \sum_v \alpha_v$,
#
# $$E[q_v \mid \text{data}] = \frac{N_v + \alpha_v}{n + m}.$$
#
# This is chapter 09's m-estimate, with the guess $\alpha_v/m$. The rows that we invented there act
# as a Dirichlet prior. The library's `alpha` gives every value the same $\alpha_v$. Here are the
# islands on which the Gentoo penguins were found.

# %%
penguins = bl.data.penguins()
on_island = penguins.groupby(["species", "island"]).size().unstack(fill_value=0).loc["Gentoo"]
table = bl.NaiveBayes(alpha=2).fit(penguins[["island"]], penguins.species).tables_["island"]
print(on_island.to_dict())
print("by hand:", stats.dirichlet.mean(on_island.to_numpy() + 2).round(4))
print("library:", table["Gentoo"].to_numpy().round(4))

# %% [markdown]
# All 124 were on Biscoe, yet each of the other islands keeps a small probability.
#
# ### Exercise 13.6: No shark yet
#
# *Calculate · warm-up*
#
# You have seen six hilsa, three tuna and no shark. Your prior was a Dirichlet with every
# $\alpha_v = 2$. What is the posterior mean of the share of shark? And what is that share at the
# peak of the Dirichlet posterior? For the peak, ask which counts would have a likelihood of the same
# form. ML turns counts into their proportions.

# %%
# BEGIN SOLUTION
shark_mean = (0 + 2) / (9 + 3 * 2)
shark_map = (0 + 2 - 1) / (9 + 3 * 2 - 3)
# END SOLUTION

lab.check("shark_share")

# %% [markdown] tags=["solution"]
# The posterior is Dirichlet(8, 5, 2), so the mean is 0.133. Its powers are 7, 4 and 1, and their
# proportions give the peak, with 0.083 for shark. That is Laplace's rule. So one formula can be the
# mean under one prior, and the mode under another.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now estimate a parameter by ML, and find the posterior of a
# > share. The second part looks harder at priors and peaks, and then builds a classifier that uses
# > the whole posterior.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Another way to write the parameter
#
# A second trader thinks in **odds**, $r = q/(1 - q)$, the number of hilsa for each tuna. He can
# always convert back, with $q = r/(1 + r)$, so the two traders describe the same markets.
#
# ### Exercise 13.7: A flat prior
#
# *Test the claim · practice*
#
# > **Claim.** A flat prior says nothing: however you write the parameter, it treats ranges of equal
# > width alike.
#
# Give $q$ a flat prior. Find the probability that the odds are between 0 and 1, and the probability
# that they are between 1 and 2. Give your verdict.

# %%
# BEGIN SOLUTION
p_first_range = 1 / (1 + 1) - 0
p_second_range = 2 / (1 + 2) - 1 / (1 + 1)
flat_verdict = False
# END SOLUTION

lab.check("flat_claim")

# %% [markdown] tags=["solution"]
# Odds of 0, 1 and 2 are shares of 0, 1/2 and 2/3. Under a flat prior the probability of a range of
# shares is its width, so the first range is three times as probable as the second.

# %% [markdown] tags=["spoiler"]
# The claim is false. A prior can be flat for the share or flat for the odds, but not for both. Every
# prior says something. When the data are few, try several, and see whether your decision changes.

# %% [markdown]
# To convert a whole density, note that a short stretch $\Delta r$ holds the same probability as the
# stretch $\Delta q$ that matches it. So $p(r)\,\Delta r = p(q)\,\Delta q$. Both widths are positive,
# even if one parameter falls as the other rises, so we take the size of the slope:
#
# $$p(r) = p(q)\,\left\lvert\frac{dq}{dr}\right\rvert = \frac{p(q)}{(1 + r)^2}, \qquad \text{where } q = \frac{r}{1 + r}.$$
#
# ### Exercise 13.8: Two traders
#
# *Test the claim · hard*
#
# > **Claim.** The MAP estimate does not depend on how the parameter is written.
#
# Both traders hold the same belief, that $q$ is Beta(8, 4). She finds the peak of $p(q)$. He finds
# the peak of $p(r)$, and converts it to a share. Find both shares, by calculus or by a fine search,
# and give your verdict.

# %%
# BEGIN SOLUTION
her_share = (8 - 1) / (8 + 4 - 2)
best_odds = (8 - 1) / (4 + 1)
his_share = best_odds / (1 + best_odds)
peak_verdict = False
# END SOLUTION

lab.check("peak_claim")

# %% [markdown] tags=["solution"]
# She gets 0.7. His density is proportional to $r^7/(1 + r)^{12}$. The slope of its logarithm is
# $7/r - 12/(1 + r)$, which is zero at $r = 7/5$. That is a share of 0.583.

# %% tags=["spoiler"]
fig = figures.share_and_odds(8, 4)
plots.title(fig, "One belief, written in two ways, has two different peaks")

# %% [markdown] tags=["spoiler"]
# The claim is false. Each shaded band holds a tenth of the probability, and the same markets, in
# both panels. The odds stretch the bands on the right, which must get lower to keep their area. So
# the peak moves left. ML is not affected, because a likelihood is not a density over the parameter.
# The MAP rule for classes is not affected either, because it compares probabilities.

# %% [markdown]
# ## A prior for a mean
#
# Now for lengths. Suppose that we know $\sigma$, and believe that $\mu$ is near some guess $\mu_0$,
# with the prior $N(\mu_0, \sigma_0^2)$. Add the log-prior to the log-likelihood, and use our
# identity:
#
# $$\ln p(\mu \mid \text{data})
# = -\frac{n(\bar x - \mu)^2}{2\sigma^2} - \frac{(\mu - \mu_0)^2}{2\sigma_0^2} + \text{constant}.$$
#
# This is a parabola in $\mu$, so the posterior is another Gaussian, and its peak is also its mean.
#
# ### Exercise 13.B: The posterior mean
#
# *Derive · practice*
#
# The slope is zero where `n (xbar - mu)/sigma^2 - (mu - mu_0)/sigma_0^2 = 0`. Solve for `mu`.

# %%
# BEGIN SOLUTION
mean_steps = """
m = sigma^2 / sigma_0^2
n (xbar - mu) = m (mu - mu_0)
mu = (n xbar + m mu_0) / (n + m)
"""
# END SOLUTION

lab.check("mean_steps")

# %% [markdown] tags=["solution"]
# Multiply by $\sigma^2$, and give the ratio of the two variances a name, $m$. Collecting the terms
# in $\mu$ then leaves a weighted average of the data and the guess.

# %% [markdown] tags=["spoiler"]
# It is the m-estimate again. The prior counts as $m = \sigma^2/\sigma_0^2$ invented fish of length
# $\mu_0$, and **shrinks** the average towards the guess. The coefficient of $\mu^2$ in the parabola
# shows that the posterior's variance is $\sigma^2/(n + m)$. Chapter 08's shrinkage of a covariance
# is a blend of the same kind.

# %% [markdown]
# ## The predictive distribution
#
# A classifier has no use for the parameter itself. It needs the probability of the *next fish*. So
# far we have plugged in one estimate, and ignored every other value that might be true. But the
# rules of probability say what to do with an unknown: average over it. For the share,
#
# $$P(\text{next is hilsa} \mid \text{data}) = \int_0^1 q\;p(q \mid \text{data})\,dq.$$
#
# This is the **predictive** probability. Here it is just the posterior mean, so with a flat prior
# the trader should give the next fish a probability of 4/5 of being a hilsa. That answers her
# question: tuna keep a prior of 1/5, so a six-foot parcel can be called a tuna.
#
# Averaging is more than plugging in the mean, though. The chance that her next *two* fish are hilsa
# is the average of $q^2$. It is $4/5 \times 5/6$, and not $(4/5)^2$, because the first of them would
# update her posterior.
#
# For a length, we average Gaussian densities over both unknowns:
#
# $$p(x \mid \text{data})
# = \iint p(x \mid \mu, \sigma)\;p(\mu, \sigma \mid \text{data})\,d\mu\,d\sigma.$$
#
# We take a prior that is flat in $\mu$ and in $\ln \sigma$, which means $p(\mu, \sigma) \propto
# 1/\sigma$. It is usually called **Jeffreys' prior**, and it gives the same answers in feet as in
# inches. Its area is infinite, but the posterior's area is finite once we have two different
# lengths.
#
# The integral takes three steps. **First**, find the evidence for any catch: likelihood times prior,
# integrated over the parameters. By our identity,
#
# $$p(\text{data}) \propto \iint \frac{1}{\sigma^{n + 1}}
# \exp\left(-\frac{S + n(\bar x - \mu)^2}{2\sigma^2}\right) d\mu\,d\sigma
# \propto \int_0^\infty \frac{e^{-S/(2\sigma^2)}}{\sigma^n}\,d\sigma \propto S^{-(n - 1)/2}.$$
#
# The integral over $\mu$ is the area under a bell curve, which is proportional to $\sigma$. In the
# other, substitute $\sigma = u\sqrt{S}$. The power of $S$ comes out, and what stays depends only on
# $n$.
#
# **Second**, add a fish of length $x$. The average moves by $(x - \bar x)/(n + 1)$. Use the identity
# with this new average as $\mu$, and add the new fish's own square. The new scatter is
#
# $$S' = S + \frac{n(x - \bar x)^2}{(n + 1)^2} + \frac{n^2 (x - \bar x)^2}{(n + 1)^2}
# = S + \frac{n}{n + 1}(x - \bar x)^2.$$
#
# **Third**, by the product rule, $p(x \mid \text{data}) = p(\text{data}, x)/p(\text{data})$. Only the
# numerator depends on $x$. It is the evidence for $n + 1$ fish, so it is proportional to
# $(S')^{-n/2}$:
#
# $$p(x \mid \text{data}) \propto \left(1 + \frac{n\,(x - \bar x)^2}{(n + 1)\,S}\right)^{-n/2}.$$
#
# This is not a Gaussian. It is **Student's t**, whose general form is
# $\bigl(1 + (x - \bar x)^2/(\nu \Psi)\bigr)^{-(\nu + 1)/2}$. Matching the two gives its **degrees of
# freedom** $\nu$ and its squared scale $\Psi$:
#
# $$\nu = n - 1, \qquad \Psi = \frac{S\,(n + 1)}{n\,(n - 1)}.$$
#
# ### Exercise 13.9: The next fish
#
# *Implement · core*
#
# Write the predictive density. `stats.t.pdf(x, df, loc, scale)` takes the degrees of freedom, the
# centre, and a scale in the same units as $x$.


# %%
def predictive_pdf(x, lengths):
    """p(x | lengths), with the same shape as x. `lengths` has shape (n,), and n >= 2."""
    # BEGIN SOLUTION
    n, centre = len(lengths), lengths.mean()
    scatter = np.sum((lengths - centre) ** 2)
    squared_scale = scatter * (n + 1) / (n * (n - 1))
    return stats.t.pdf(x, n - 1, centre, np.sqrt(squared_scale))
    # END SOLUTION


lab.check("predictive_pdf")

# %% [markdown] tags=["solution"]
# Read $\Psi$ as $S/(n - 1)$ times $1 + 1/n$. The 1 is for the fish's own variation, and the $1/n$ is
# for our doubt about the mean. Doubt about the spread is what makes it a t.

# %% [markdown]
# Here is your function, beside the plug-in Gaussian and the true density of tuna. The short marks
# are the measured fish, and the right panel shows the same curves on a logarithmic axis.

# %%
density_of = lab.yours("predictive_pdf")
tuna = bl.Gaussian(4.25, std=1.25)


def draw_next(axes, n, catch):
    lengths = np.random.default_rng(catch).normal(4.25, 1.25, n)
    figures.next_fish(axes, lengths, density_of, tuna)
    plots.title(axes[0].figure, "The predictive has heavier tails than the plug-in")


plots.explore(
    draw_next,
    ncols=2,
    figsize=(8, 3.4),
    n=plots.Slider(2, 60, 4, label="tuna measured, n"),
    catch=plots.Slider(1, 20, 7),
)

# %% [markdown] given=["95%"]
# When a small catch happens to lie close together, the plug-in treats quite ordinary tuna as almost
# impossible. The predictive remembers that $\sigma$ may be larger than it looks. Its tails fall like
# a power, far more slowly than a Gaussian's. As $n$ grows, both approach the truth.
#
# Is that the right amount of doubt? Let's take the first three hilsa in each row of `catches`, and
# ask how often the fourth falls in the central 95% of each density.

# %%
seen, fourth = catches[:, :3], catches[:, 3]
centres, scatters = seen.mean(axis=1), 3 * seen.var(axis=1)
for name, density in [
    ("plug-in", stats.norm(centres, np.sqrt(scatters / 3))),
    ("predictive", stats.t(2, centres, np.sqrt(scatters * 4 / (3 * 2)))),
]:
    low, high = density.interval(0.95)
    print(f"{name:10}  {np.mean((low < fourth) & (fourth < high)):.0%}")

# %% [markdown]
# The plug-in's 95% interval holds only 70% of those fish. The predictive's interval holds the right
# share.
#
# ## Real data: five penguins of each kind
#
# With $d$ features, $S$ is the scatter matrix of chapter 02, and the prior is
# $\lvert\Sigma\rvert^{-(d + 1)/2}$. The same three steps, which we will not repeat with matrices,
# have the determinant $\lvert S \rvert$ in place of $S$. They give
#
# $$p(x \mid \text{data}) \propto
# \left(1 + \frac{n}{n + 1}(x - \bar x)^\top S^{-1} (x - \bar x)\right)^{-n/2}.$$
#
# In $d$ dimensions a t has the power $-(\nu + d)/2$. So this is a t with centre $\bar x$, and
#
# $$\nu = n - d, \qquad \Psi = \frac{S\,(n + 1)}{n\,(n - d)}.$$
#
# It needs more rows than features. To classify, give each class its own t, and use Bayes' rule as
# always. The library does that when you pass `predictive=True`. (Its priors for the classes are still
# their shares of the rows.) We measure the bills of five birds of each species, picked at random.

# %%
birds = penguins.dropna(subset="bill_length_mm")
bills, species = birds[["bill_length_mm", "bill_depth_mm"]].to_numpy(), birds.species.to_numpy(str)
rows_of = [np.flatnonzero(species == name) for name in np.unique(species)]


def pick(n, rng):
    """True for n random birds of each species, and False for the rest."""
    chosen = [rng.choice(rows, n, replace=False) for rows in rows_of]
    return np.isin(np.arange(len(species)), chosen)


# %%
few = pick(5, np.random.default_rng(0))
careful = bl.GaussianDiscriminant(predictive=True).fit(bills[few], species[few])

gentoos = bills[few & (species == "Gentoo")]
S = 5 * np.cov(gentoos.T, ddof=0)
by_hand = stats.multivariate_t(gentoos.mean(axis=0), S * 6 / (5 * 3), df=3)
print(f"by hand: {by_hand.logpdf([45, 15]):.4f}")
print(f"library: {careful.model_.models['Gentoo'].logpdf([[45, 15]])[0]:.4f}")

# %% [markdown] given=["90%"]
# The next figure colours the places where each classifier is at least 90% sure, and leaves the rest
# grey. The large points are the training birds, and the small ones are all the others.


# %%
def draw_sure(axes, n, draw):
    train = pick(n, np.random.default_rng(draw))
    figures.where_sure(axes, bills, species, train)
    plots.title(axes[0].figure, "The predictive is sure of less, until it has seen more birds")


plots.explore(
    draw_sure,
    ncols=2,
    figsize=(8, 3.8),
    n=plots.Slider(5, 50, 5, step=5, label="birds per species"),
    draw=plots.Slider(0, 20, 0, label="random draw"),
)

# %% [markdown]
# In the first draw, the five Chinstraps happen to lie near a line. The plug-in gives the species only a
# thin strip, and is sure that many Chinstraps beside it are Gentoos. The predictive leaves most of
# those birds in the grey. With fifty birds of each kind, the two pictures are nearly the same.
#
# One draw may be lucky, so we make 300, and find the log loss on the birds that were left out. A few
# of the plug-in's losses are huge, so we report the median, and how often the predictive does better.


# %%
def held_out_loss(model, train):
    log_p = model.fit(bills[train], species[train]).predict_log_proba(bills[~train])
    return -log_p[species[~train, None] == model.classes_].mean()


rivals = [bl.GaussianDiscriminant(), bl.GaussianDiscriminant(predictive=True)]
rng = np.random.default_rng(0)
print("birds  plug-in  predictive  predictive wins")
for n in [5, 10, 50]:
    draws = [pick(n, rng) for _ in range(300)]
    plug, pred = np.array([[held_out_loss(model, train) for train in draws] for model in rivals])
    print(f"{n:5}  {np.median(plug):7.3f}  {np.median(pred):10.3f}  {np.mean(pred < plug):15.0%}")

# %% [markdown]
# With five birds of each species, the predictive cuts the loss from about 0.7 to about 0.2. With
# fifty, the gap has almost closed, because the posterior is so narrow that one point can stand for
# all of it.
#
# Unlike chapter 08's shrinkage, the predictive has no amount to tune. But it allows only for doubt
# about the parameters. If the classes are far from Gaussian, it can still be sure and wrong.
#
# ### Exercise 13.10: Sure and wrong
#
# *Apply to real data · core*
#
# Use the columns `flipper_length_mm` and `body_mass_g` of `birds`. Fit both classifiers to the rows
# marked in `few`. For how many of the *other* birds does each give the true species a probability
# below 0.01?

# %%
# BEGIN SOLUTION
sizes = birds[["flipper_length_mm", "body_mass_g"]].to_numpy()
surprises = []
for predictive in [False, True]:
    fitted = bl.GaussianDiscriminant(predictive=predictive).fit(sizes[few], species[few])
    p_truth = fitted.predict_proba(sizes[~few])[species[~few, None] == fitted.classes_]
    surprises.append(np.sum(p_truth < 0.01))
plug_in_surprises, predictive_surprises = surprises
print(f"out of {len(p_truth)} birds")
# END SOLUTION

lab.check("surprises_counted")

# %% [markdown] tags=["solution"]
# The plug-in gives the truth less than one chance in a hundred for 14 of the 327 birds, and the
# predictive never does. Yet its verdicts are no better here: both often confuse Adelies with
# Chinstraps, which are much the same size. The difference is that the predictive shows its doubt.

# %% [markdown]
# ### Learning as the birds arrive
#
# Every formula in this chapter used the data only through counts, averages and scatters. These are
# **sufficient statistics**: the likelihood depends on nothing else. And our second step showed how
# to update them without the old rows. `partial_fit` does that, so learning one year at a time gives
# the same classifier as learning all at once.

# %%
yearly = bl.GaussianDiscriminant(predictive=True)
for year in [2007, 2008, 2009]:
    batch = (birds.year == year).to_numpy()
    yearly.partial_fit(bills[batch], species[batch], classes=np.unique(species))

at_once = bl.GaussianDiscriminant(predictive=True).fit(bills, species)
print(np.allclose(yearly.predict_proba(bills), at_once.predict_proba(bills)))

# %% [markdown]
# ## Summary
#
# - **ML** takes the peak of the likelihood, and **MAP** the peak of the posterior. Both ignore the
#   width, which a **credible interval** shows.
# - Judge an estimate by its **mean squared error**, and not only by its bias.
# - With a **conjugate** prior, updating is adding: counts to a Beta or a Dirichlet, and fish to a
#   Gaussian mean. Laplace's rule, the m-estimate and a shrunk mean all come from such priors.
# - A density changes shape when its parameter is rewritten, so say which form a prior or a peak
#   belongs to.
# - The **predictive** averages over the parameters. For a Gaussian class with Jeffreys' prior it is
#   **Student's t**. It matters most when the rows are few.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# In [chapter 14](14_text.ipynb), each word of a language gets a share of its own. Most words are
# rare, so even a long text leaves much to the prior.
#
# ## Further reading
#
# - Allen Downey, *Think Bayes*, 2nd edition, chapters 4 and 18: a share on a grid, and conjugate
#   priors.
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, 2nd edition, sections 3.2 to
#   3.6, on ML, Bayesian estimation and sufficient statistics.
# - Andrew Gelman and others, *Bayesian Data Analysis*, 3rd edition, chapter 3, for the Gaussian with
#   unknown mean and covariance.
# - Brian Ripley, *Pattern Recognition and Neural Networks* (1996), on predictive classifiers. R's
#   package MASS offers one, as `method = "predictive"`.
# - The penguins were published by Gorman, Williams and Fraser (2014).
#   `bl.data.credit("penguins")` says whose copy we use.
