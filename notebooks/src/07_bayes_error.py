# %% [markdown]
# # 07 Bayes error and its bounds
#
# After this chapter you will be able to
#
# - say how well any classifier could possibly do, and prove it,
# - compute that error exactly, by quadrature, and by simulation with an interval,
# - derive the Bhattacharyya and Chernoff bounds above it, and a bound below it,
# - say what these numbers promise about real data, and what they do not.
#
# We use the decision regions of [chapter 05](05_decision_boundaries.ipynb) and the Bhattacharyya
# distance of [chapter 06](06_distances.ipynb).
#
# **Time:** about 45 minutes to read, and about 135 minutes more for the exercises. A good place to
# stop is marked after exercise 7.6. If you are in a hurry, do only the core exercises 7.2, 7.4, 7.6
# and 7.11.

# %%
import numpy as np
from scipy.stats import norm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch07 as figures

lab = bl.workbook.open_chapter(7)

# %% [markdown]
# A salesman visits the London market, where hilsa and tuna are equally common. His machine measures
# the length of a fish and names the species. It was trained on a million fish, he says, and is
# wrong only once in a hundred. How it works is a secret.
#
# You do not need the secret. From the fish alone, you can prove that he is not telling the truth.
# Here are the **simulated** species of our story once more.

# %%
hilsa, tuna = bl.Gaussian(1.75, std=0.5), bl.Gaussian(4.25, std=1.25)
london = bl.BayesClassifier({"hilsa": hilsa, "tuna": tuna})

# %% [markdown]
# ## The error at one point
#
# Take all the fish of one length $x$. If a rule calls them class $c$, it is right about the share
# $P(c \mid x)$ and wrong about the rest. The best that it can do is to name the class with the
# largest posterior, as MAP does. That leaves the **conditional error**
#
# $$P(\text{error} \mid x) = 1 - \max_c P(c \mid x).$$
#
# With two classes, this is simply the smaller posterior.
#
# ### Exercise 7.1: What is left over
#
# *Implement · warm-up*
#
# Write the conditional error for a table of posteriors, with any number of classes.

# %%
def conditional_error(posteriors):
    """Return shape (n,). `posteriors` has shape (n, K), and each row sums to 1."""
    # BEGIN SOLUTION
    return 1 - posteriors.max(axis=1)
    # END SOLUTION


lab.check("conditional_error")

# %% [markdown] tags=["solution"]
# The verdict is wrong whenever the truth is *any* of the other classes, so all their posteriors
# count. Taking the smallest one works only when there is just one other class.

# %% [markdown]
# Let's draw it for every length, and see where London's mistakes come from.

# %%
error_at = lab.yours("conditional_error")


def draw_doubt(axes, prior):
    figures.doubt(axes, london.with_priors([prior, 1 - prior]), error_at)
    plots.title(axes[0].figure, "Mistakes happen where there is doubt and there are fish")


prior_slider = plots.Slider(0.05, 0.95, 0.5, step=0.05, label="P(hilsa)")
plots.explore(draw_doubt, ncols=2, figsize=(8, 3.2), prior=prior_slider)

# %% [markdown]
# On the left, the conditional error peaks at one half on each decision boundary. One peak is at the
# second threshold of [chapter 03](03_map_and_ml.ipynb), among impossibly short fish. It costs
# almost nothing, because almost no fish are there. On the right we have multiplied by the density
# of fish, $p(x)$, and that peak has vanished.
#
# ## The Bayes error
#
# The area on the right is the overall error of the MAP rule. It is called the **Bayes error**, and
# we write it $E$, with no brackets, to tell it from an expected value $E[\cdot]$:
#
# $$E = \int P(\text{error} \mid x)\,p(x)\,dx.$$
#
# Any other rule is at least as wrong at every $x$, and so at least as wrong on average. Tossing
# coins between verdicts only averages such rules. **No classifier that sees only $x$ can beat the
# Bayes error.**
#
# From here on we take two classes, $A$ and $B$, and give short names to their weighted densities:
#
# $$\alpha(x) = P(A)\,p(x \mid A), \qquad \beta(x) = P(B)\,p(x \mid B).$$
#
# The posteriors are $\alpha/p(x)$ and $\beta/p(x)$. Multiply the smaller by $p(x)$, and the
# evidence cancels:
#
# $$E = \int \min(\alpha, \beta)\,dx.$$

# %%
ax = plots.error_areas(london, weighted=True, xlim=(0, 8), xlabel="length (ft)")
plots.title(ax, "The Bayes error is the area under the lower of the two curves")

# %% [markdown]
# The area comes in two pieces. In the region $R_A$ where we decide $A$, the lower curve is $\beta$.
# In the region $R_B$, it is $\alpha$. So the same error is also
#
# $$\begin{aligned} E &= P(B) \int_{R_A} p(x \mid B)\,dx \\
# &\quad + P(A) \int_{R_B} p(x \mid A)\,dx, \end{aligned}$$
#
# which is the type 1 and type 2 errors of [chapter 01](01_bayes_rule.ipynb), each weighted by its
# prior.
#
# ### Exercise 7.2: Flat densities
#
# *Calculate · core*
#
# Class $A$ is uniform from 0 to 2, and class $B$ is uniform from 1 to 5. The prior of $A$ is two
# fifths. Sketch $\alpha$ and $\beta$, and find the Bayes error.

# %%
# BEGIN SOLUTION
flat_error = min(0.4 / (2 - 0), 0.6 / (5 - 1)) * (2 - 1)
# END SOLUTION

lab.check("flat_error")

# %% [markdown] tags=["solution"]
# The curves are rectangles, of heights $0.4/2$ and $0.6/4$. They overlap only from 1 to 2, where
# $B$'s is the lower, so the area is 0.15. Every mistake is made on a member of $B$: the best rule
# need not share its errors fairly.

# %% [markdown]
# ## Three ways to compute it
#
# ### Exactly
#
# If we know the regions and can integrate over them, we are done. Hilsa is chosen between two
# thresholds, so we need the tuna's area inside them and the hilsa's area outside.

# %%
low, high = bl.thresholds(london)
tuna_inside = norm.cdf(high, 4.25, 1.25) - norm.cdf(low, 4.25, 1.25)
hilsa_outside = 1 - (norm.cdf(high, 1.75, 0.5) - norm.cdf(low, 1.75, 0.5))
print(f"between {low:.6f} and {high:.6f}:  E = {0.5 * tuna_inside + 0.5 * hilsa_outside:.7f}")

# %% [markdown]
# There is our answer to the salesman. Whatever is inside his machine, in the long run it is wrong
# about at least 6.79% of London's fish, or one in fifteen.
#
# `bl.bayes_error` does the same sum. It returns an `Estimate`, which names the method used and
# keeps the number in `.value`.

# %%
markets = {name: london.with_priors(priors) for name, priors in bl.data.MARKETS.items()}
for name, market in markets.items():
    print(f"{name:10}  {bl.bayes_error(market)}")

# %% [markdown]
# When right decisions are free and mistakes have unequal costs, the same argument gives the Bayes
# *risk* of [chapter 04](04_risk.ipynb): multiply each curve by the cost of missing its class, and
# take the area under the lower one. Here a tuna called hilsa costs 5 and the reverse 1, and the
# result is the least possible cost per fish.

# %%
bl.bayes_risk(london.with_loss([[0, 1], [5, 0]]))

# %% [markdown]
# Back to counting mistakes. One case has a formula worth remembering: two Gaussians with a shared
# covariance and equal priors, in any dimension. Whiten them. They become unit spheres whose centres
# are $\Delta$ apart, where $\Delta$ is the Mahalanobis distance between the means. The boundary is
# the perpendicular bisector, so only the coordinate along the line of centres matters. A point is
# misclassified when that coordinate strays more than $\Delta/2$ towards the other class. The
# coordinate is a Gaussian with standard deviation 1, so for either class the chance is
#
# $$E = \Phi(-\Delta/2).$$
#
# ### Exercise 7.3: One in a hundred
#
# *Calculate · practice*
#
# Suppose that two equally common species did share a covariance. How large must $\Delta$ be for the
# salesman's claim to come true of them? Use a normal table, or `norm.ppf`, the inverse of $\Phi$.

# %%
# BEGIN SOLUTION
needed_gap = -2 * norm.ppf(0.01)
# END SOLUTION

lab.check("needed_gap")

# %% [markdown] tags=["solution"]
# Each class must leave one part in a hundred beyond the midpoint, so $-\Delta/2 = \Phi^{-1}(0.01)$
# and $\Delta = 4.65$. The two tails are averaged, not added, because each is weighted by a prior of
# one half.

# %% [markdown]
# ### By quadrature
#
# Other densities may have no convenient $\Phi$. But the form with the minimum needs no thresholds
# at all: cut the line into thin strips and add up their areas. That is **quadrature**.

# %%
width = 0.001
grid = np.arange(-5, 12, width)
alpha, beta = 0.5 * hilsa.pdf(grid), 0.5 * tuna.pdf(grid)
print(f"by hand {np.minimum(alpha, beta).sum() * width:.6f}")
print("library", bl.bayes_error(london, method="quadrature"))

# %% [markdown]
# This works for any densities of one feature. It is too slow for many features: a hundred strips
# for each of ten features make a hundred billion billion cells.
#
# ### By simulation
#
# In many dimensions, we draw $n$ items from the model, classify them, and count the mistakes.

# %%
X, y = london.sample(10_000, rng=0)
mistaken = london.predict(X) != y
print(f"wrong about {mistaken.sum()} of {len(y)} fish")

# %% [markdown]
# Another catch would give another count, so an estimate is of little use without its uncertainty.
# Each fish scores 1 with probability $E$ and 0 otherwise. A variance is the mean of the square
# minus the square of the mean. This score equals its own square, so its variance is $E - E^2$. The
# average $\hat E$ of $n$ independent scores has $1/n$ of that variance, and its standard deviation,
# the **standard error**, is
#
# $$\sqrt{\frac{E(1 - E)}{n}}.$$
#
# We do not know $E$, so we put $\hat E$ in its place. An average of many scores is nearly Gaussian,
# so the interval that reaches 1.96 standard errors to each side of $\hat E$ contains the truth in
# about 95% of catches.
#
# ### Exercise 7.4: An honest estimate
#
# *Implement · core*
#
# Write that interval, given the number of mistakes and the number of items.

# %%
def error_interval(wrong, n):
    """Return (low, high), the 95% interval for the error after `wrong` mistakes in n trials."""
    # BEGIN SOLUTION
    estimate = wrong / n
    reach = 1.96 * np.sqrt(estimate * (1 - estimate) / n)
    return estimate - reach, estimate + reach
    # END SOLUTION


lab.check("error_interval")

# %% [markdown] tags=["solution"]
# The $n$ is under the square root, so one more correct digit costs a hundred times as many items.
# The dimension appears nowhere, which is the great virtue of simulation.

# %%
interval_of = lab.yours("error_interval")


def draw_catches(ax, n):
    figures.catches(ax, london, interval_of, round(n))
    plots.title(ax, "With enough fish, about 19 intervals in 20 contain the Bayes error")


plots.explore(draw_catches, n=plots.Slider(10, 100_000, 1000, step=0.5, label="fish", log=True))

# %% [markdown]
# Each bar is one catch. Some estimates fall *below* the Bayes error: that is luck, and not a better
# classifier. Now slide down to ten fish. Many catches have no mistakes at all, and their intervals
# shrink to a single point at zero, which is wrong. Trust this interval only once you have seen ten
# mistakes or so.
#
# In a simulation we can do better than count. Give each fish the score
# $e = P(\text{error} \mid x)$, instead of the 0 or 1 that happened to come up. The mean is still
# $E$. But with two classes $e \le \tfrac12$, so the mean of $e^2$ is at most $E/2$. The variance is
# then at most $E/2 - E^2$: less than half of what it was.

# %%
chances = london.posterior(X).min(axis=1)
for name, scores in [("counting", mistaken), ("averaging", chances)]:
    print(f"{name:9}  {scores.mean():.4f} ± {scores.std() / np.sqrt(len(scores)):.4f}")
print("library   ", bl.bayes_error(london, method="simulation", n=10_000, rng=3))

# %% [markdown]
# The library averages too, here on another catch. The number after ± is one standard error.
#
# ## What data can and cannot buy
#
# But the salesman had a million fish. This function draws a training catch of `n` fish from
# `truth`, which is a `BayesClassifier` with equal priors, such as `london`. It fits a Gaussian to
# each class, and tests the resulting classifier on fresh fish.

# %%
def error_after_training(truth, n):
    X, y = truth.sample(n, rng=1)
    trained = bl.BayesClassifier({c: bl.Gaussian.fit(X[y == c]) for c in truth.classes})
    X, y = truth.sample(200_000, rng=2)
    return np.mean(trained.predict(X) != y)


# %% [markdown]
# ### Exercise 7.5: A million fish
#
# *Test the claim · practice*
#
# > **Claim.** With enough training data, the error goes to zero.
#
# Invent a species, as a pair `(mean, std)`, whose mean is at least half a foot from the hilsa's.
# Make it so that, at equal priors, a classifier trained on a million fish still gets more than a
# quarter wrong. To try it, put it in a `BayesClassifier` with `hilsa`, and give that to
# `error_after_training`.

# %%
# BEGIN SOLUTION
lookalike = (2.25, 0.5)
rivals = bl.BayesClassifier({"hilsa": hilsa, "other": bl.Gaussian(lookalike[0], std=lookalike[1])})
print(f"trained {error_after_training(rivals, 1_000_000):.2f}   {bl.bayes_error(rivals)}")
# END SOLUTION

lab.check("lookalike")

# %% [markdown] tags=["solution"]
# These species are one standard deviation apart, so $E = \Phi(-\tfrac12) = 0.31$. A million fish
# determine both densities almost perfectly. They cannot stop the densities from overlapping.

# %% [markdown]
# The claim is false. Data can remove our ignorance of the densities, but the Bayes error was
# computed with the densities *known*. It is a floor, below which training cannot go, and in London
# a small catch is enough to come near it.

# %%
for n in (10, 100, 10_000, 1_000_000):
    print(f"trained on {n:9,} fish:  error {error_after_training(london, n):.3f}")

# %% [markdown]
# To lower the floor, we need another *feature*. A new feature can never raise the Bayes error,
# since a classifier is free to ignore it. Let's give the machine a pair of scales.

# %%
both = {name: bl.Gaussian(**bl.data.FISH[name]) for name in ("hilsa", "tuna")}
bl.bayes_error(bl.BayesClassifier(both))

# %% [markdown]
# With length and weight the floor falls to 2.39%, still above what the salesman claimed. The
# boundary is now a conic, and integrating over its inside is hard. For two Gaussians the library
# can do it, by a method beyond this book. But a number gives no insight, so let's find a formula.
#
# ## The Bhattacharyya bound
#
# The awkward part of $\int \min(\alpha, \beta)$ is the minimum, which switches from one curve to
# the other at the boundary. Let's replace it with something smooth. If $\alpha$ is the smaller,
# then $\alpha = \sqrt{\alpha\alpha} \le \sqrt{\alpha\beta}$, and likewise for $\beta$. So
#
# $$\min(\alpha, \beta) \le \sqrt{\alpha\beta}.$$
#
# Integrate both sides. The priors come out in front, and what remains is the Bhattacharyya
# coefficient $\rho$ of chapter 06:
#
# $$\begin{aligned} E &\le \sqrt{P(A)P(B)} \int \sqrt{p(x \mid A)\,p(x \mid B)}\,dx \\
# &= \sqrt{P(A)P(B)}\;\rho. \end{aligned}$$
#
# This is the **Bhattacharyya bound**. It needs no decision regions, and for Gaussians we already
# have $\rho = e^{-D_{\mathrm{Bh}}}$ in closed form. Two numbers that sum to 1 have a product of at
# most $\tfrac14$, so even without knowing the priors we can say
#
# $$E \le \sqrt{P(A)P(B)}\;\rho \le \frac{\rho}{2}.$$

# %%
ax = figures.cover(london)
plots.title(ax, "The geometric mean covers the error, and touches it on the boundary")

# %% [markdown]
# The dark area is the error, and the whole area under the dashed curve is the bound. That curve
# touches the minimum where $\alpha = \beta$. Elsewhere it lies above the minimum, so the bound is
# simple but loose.

# %%
rho = np.exp(-bl.bhattacharyya_distance(hilsa, tuna))
for name, market in markets.items():
    by_hand = np.sqrt(market.priors.prod()) * rho
    print(f"{name:10}  by hand {by_hand:.6f}   library {bl.bhattacharyya_bound(market):.6f}")

# %% [markdown]
# London's bound, 0.175345, is $\rho/2$ and holds in every market. It is more than twice London's
# true error. Still, a formula can answer questions that would take many simulations.
#
# ### Exercise 7.6: Many weak features
#
# *Derive · core*
#
# Two equally common classes have $d$ features, independent within each class. Each feature is
# $N(0, 1)$ in one class and $N(1, 1)$ in the other. What is the least $d$ for which the
# Bhattacharyya bound guarantees an error below one in a thousand?

# %%
# BEGIN SOLUTION
distance_needed = np.log(np.sqrt(0.5 * 0.5) / 0.001)
features_needed = int(np.ceil(8 * distance_needed))
# END SOLUTION

lab.check("features_needed")

# %% [markdown] tags=["solution"] given=[500]
# Each feature adds $\tfrac18$ to the Bhattacharyya distance, so the bound is $\tfrac12 e^{-d/8}$.
# That is below $1/1000$ once $d > 8 \ln 500$, so we need 50. Every feature multiplies the bound by
# the same factor: weak evidence, if it is independent given the class, lowers it exponentially.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now compute the Bayes error in three ways, and bound it from
# > above. The second part tightens that bound, adds one from below, and tries both on real data.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## The Chernoff bound
#
# The square root gives both curves the same power, but other powers work too. Take any $s$ from 0
# to 1, and split the minimum $m$ into two factors, $m = m^s\,m^{1-s}$. The first factor is at most
# $\alpha^s$ and the second at most $\beta^{1-s}$, so
# $\min(\alpha, \beta) \le \alpha^s \beta^{1-s}$. Integrate:
#
# $$\begin{aligned} E &\le P(A)^s P(B)^{1-s} \\
# &\quad\times\int p(x \mid A)^s\,p(x \mid B)^{1-s}\,dx. \end{aligned}$$
#
# Every $s$ gives a true bound, so we may keep the least. That is the **Chernoff bound**. It is
# never worse than Bhattacharyya's, which is the candidate $s = \tfrac12$. Nor is it worse than the
# smaller prior, since $s = 1$ gives $P(A)$ and $s = 0$ gives $P(B)$.
#
# ### The integral for Gaussians
#
# Start with one feature. Raising a Gaussian density to the power $s$ raises its constant to that
# power, and multiplies its exponent by $s$. So with $u = s/(2\sigma_A^2)$ and
# $v = (1 - s)/(2\sigma_B^2)$, we must integrate
#
# $$\frac{\exp\left(-u(x - \mu_A)^2 - v(x - \mu_B)^2\right)}
# {\sqrt{2\pi}\,\sigma_A^s \sigma_B^{1-s}}.$$
#
# Chapter 06 integrated this very exponential. With $\delta = \mu_A - \mu_B$, the result is
#
# $$\frac{\exp\left(-\frac{uv}{u + v}\,\delta^2\right)}
# {\sigma_A^s \sigma_B^{1-s} \sqrt{2(u + v)}}.$$
#
# Minus its logarithm is the **Chernoff distance** $k(s)$, so the bound is
#
# $$E \le P(A)^s P(B)^{1-s}\,e^{-k(s)}.$$
#
# ### Exercise 7.A: The Chernoff distance
#
# *Derive · practice*
#
# Start from this formula for $k(s)$:
#
# `-ln(exp(-u v delta^2 / (u + v)) / (sigma_A^s sigma_B^(1-s) sqrt(2(u + v))))`
#
# Remove `u` and `v`, with a line for each step. Finish with a multiple of `delta^2` plus a term
# without `delta`. You may use `sigma_s`, where
#
# $$\sigma_s^2 = (1 - s)\,\sigma_A^2 + s\,\sigma_B^2.$$

# %%
# BEGIN SOLUTION
chernoff_steps = """
u v delta^2 / (u + v) + ln(sigma_A^s sigma_B^(1-s) sqrt(2(u + v)))
u v delta^2 / (u + v) + ln(sigma_A^s sigma_B^(1-s) sigma_s / (sigma_A sigma_B))
u v delta^2 / (u + v) + ln(sigma_s / (sigma_A^(1-s) sigma_B^s))
s (1-s) delta^2 / (2 sigma_s^2) + ln(sigma_s / (sigma_A^(1-s) sigma_B^s))
"""
# END SOLUTION

lab.check("chernoff_steps")

# %% [markdown] tags=["solution"]
# The logarithm splits the fraction into two terms. Over a common denominator,
# $u + v = \sigma_s^2/(2\sigma_A^2\sigma_B^2)$. Put that under the root, and collect the powers.
# Then divide $uv$ by it.

# %% [markdown] tags=["spoiler"]
# $$k(s) = \frac{s(1 - s)\,\delta^2}{2\sigma_s^2} +
# \ln \frac{\sigma_s}{\sigma_A^{1-s}\,\sigma_B^s}.$$
#
# The first term comes from the means and the second from the spreads. Put $s = \tfrac12$, and you
# have $D_{\mathrm{Bh}}$ again.

# %% [markdown]
# The next two exercises use $k(s)$. If you skipped exercise 7.A, open its discussion.
#
# ### Exercise 7.7: Two classes of one shape
#
# *Predict · practice*
#
# Two Gaussians have different means, the same covariance and equal priors. Which $s$ gives the
# least bound?
#
# - **a.** Zero or one.
# - **b.** One half.
# - **c.** It depends on how far apart the means are.
# - **d.** Every $s$ gives the same bound.

# %%
# BEGIN SOLUTION
best_exponent = "b"
# END SOLUTION

lab.check("best_exponent")

# %% [markdown] tags=["solution"]
# The priors give one half for every $s$. With a shared covariance the logarithm vanishes, which
# leaves $k(s) = s(1 - s)\Delta^2/2$, largest in the middle. Chernoff improves on Bhattacharyya only
# when the classes differ in their spreads or in their priors.

# %% [markdown]
# ### Exercise 7.8: A bound for every exponent
#
# *Implement · practice*
#
# Write the bound at a given $s$, for two Gaussians of one feature.

# %%
def chernoff_at(s, prior_a, mean_a, std_a, mean_b, std_b):
    """The bound on the error, with the exponent s on class A. All arguments are numbers."""
    # BEGIN SOLUTION
    var_s = (1 - s) * std_a**2 + s * std_b**2
    from_means = s * (1 - s) * (mean_a - mean_b) ** 2 / (2 * var_s)
    from_spreads = np.log(np.sqrt(var_s) / (std_a ** (1 - s) * std_b**s))
    return prior_a**s * (1 - prior_a) ** (1 - s) * np.exp(-from_means - from_spreads)
    # END SOLUTION


lab.check("chernoff_at")

# %% [markdown] tags=["solution"]
# The prior of $A$ takes the exponent $s$, but its variance takes the weight $1 - s$. The swap comes
# from adding the *inverse* variances $u$ and $v$ over a common denominator.

# %%
bound_at = lab.yours("chernoff_at")


def draw_exponents(ax, prior, std):
    model = bl.BayesClassifier({"hilsa": hilsa, "tuna": bl.Gaussian(4.25, std=std)})
    figures.exponents(ax, model.with_priors([prior, 1 - prior]), bound_at)
    plots.title(ax, "Every exponent gives a bound, and Chernoff takes the least")


std_slider = plots.Slider(0.5, 2.5, 1.25, step=0.25, label="tuna's std (ft)")
plots.explore(draw_exponents, prior=prior_slider, std=std_slider)

# %% [markdown]
# The curve runs from one prior to the other, and never dips below the true error. At equal priors,
# make the tuna as narrow as the hilsa, and compare the curve with your answer to exercise 7.7. Make
# hilsa rare, and the lowest point slides to the right. The library searches for that point.

# %%
bl.chernoff_bound(london)

# %% [markdown]
# For several features, the three steps of chapter 06 work again, because $k(s)$ too adds over
# features that are independent within each class, and survives any reversible change of features.
# With $\Sigma_s = (1 - s)\,\Sigma_A + s\,\Sigma_B$,
#
# $$\begin{aligned} k(s) &= \frac{s(1 - s)}{2}\,\delta^\top \Sigma_s^{-1} \delta \\
# &\quad + \frac12 \ln
# \frac{\lvert \Sigma_s \rvert}{\lvert \Sigma_A \rvert^{1-s}\,\lvert \Sigma_B \rvert^s}.
# \end{aligned}$$
#
# ## A bound from below
#
# An upper bound promises that some classifier does well. To refute a salesman we must show that
# none does, and $\rho$ can give us that too.
#
# The smaller of two numbers is their average minus half their difference:
#
# $$\min(\alpha, \beta) = \tfrac12(\alpha + \beta) - \tfrac12\lvert \alpha - \beta \rvert.$$
#
# Integrate. The left side gives $E$, and the areas of $\alpha$ and $\beta$ sum to 1. Rearrange, and
# factor $\alpha - \beta$ as a difference of two squares:
#
# $$1 - 2E = \int \lvert \alpha - \beta \rvert\,dx
# = \int \lvert \sqrt\alpha - \sqrt\beta \rvert \, (\sqrt\alpha + \sqrt\beta)\,dx.$$
#
# A dot product is at most the product of the two lengths. For functions this is the
# **Cauchy-Schwarz inequality**, $(\int fg)^2 \le \int f^2 \int g^2$, with equality when $f$ is a
# constant multiple of $g$. It gives
#
# $$(1 - 2E)^2 \le \int (\sqrt\alpha - \sqrt\beta)^2\,dx \int (\sqrt\alpha + \sqrt\beta)^2\,dx.$$
#
# Expand the squares. Each is $\alpha + \beta \mp 2\sqrt{\alpha\beta}$, and the area of
# $\sqrt{\alpha\beta}$ is the Bhattacharyya bound. So the right side is
#
# $$\left(1 - 2\sqrt{P(A)P(B)}\,\rho\right)\left(1 + 2\sqrt{P(A)P(B)}\,\rho\right)
# = 1 - 4P(A)P(B)\rho^2.$$
#
# Take the square root and solve for $E$:
#
# $$E \ge \frac12 \left(1 - \sqrt{1 - 4P(A)P(B)\rho^2}\right).$$

# %%
by_hand = (1 - np.sqrt(1 - 4 * 0.5 * 0.5 * rho**2)) / 2
print(f"by hand {by_hand:.7f}   library {bl.bhattacharyya_lower_bound(london):.7f}")

# %% [markdown]
# The error is more than 3%. That alone refutes the salesman, and we never had to find a threshold.
# Could a cleverer argument get a higher floor out of $\rho$?
#
# ### Exercise 7.9: Touch the floor
#
# *Derive · hard*
#
# Let the feature take just a few values, so that integrals become sums, and let the priors be
# equal. Give two lists of probabilities, one for each class, whose Bayes error *equals* the lower
# bound. The classes must overlap without being identical.

# %%
# BEGIN SOLUTION
chances_a, chances_b = [0.8, 0.2], [0.2, 0.8]
# END SOLUTION

lab.check("touch_the_floor")

# %% [markdown] tags=["solution"]
# Cauchy-Schwarz is exact when $\lvert \sqrt\alpha - \sqrt\beta \rvert / (\sqrt\alpha + \sqrt\beta)$
# is constant, which means that every value is equally doubtful. Here $E = 0.2$ and $\rho = 0.8$, so
# the bound is $\tfrac12(1 - \tfrac35) = 0.2$. No formula in $\rho$ alone can do better.

# %% [markdown]
# ## All the bounds together
#
# We now have a chain: lower bound $\le E \le$ Chernoff $\le$ Bhattacharyya $\le \rho/2$. Here it is
# for the fish, for the circular boundary of chapter 05, and for two crossed ellipses, all with
# equal priors.

# %%
circle = {"A": bl.Gaussian([0, 0], var=1), "B": bl.Gaussian([3, 0], var=4)}
crossed = {"A": bl.Gaussian([0, 0], var=[1, 4]), "B": bl.Gaussian([2, 1], var=[4, 1])}
print(f"{'':9}{'lower':11}{'exact':14}{'Chernoff (s)':19}Bhattacharyya")
for name, classes in [("fish", london.models), ("circle", circle), ("crossed", crossed)]:
    model = bl.BayesClassifier(classes)
    lower, exact = bl.bhattacharyya_lower_bound(model), bl.bayes_error(model).value
    best, upper = bl.chernoff_bound(model), bl.bhattacharyya_bound(model)
    chernoff = f"{best.value:.6f} ({best.exponent:.4f})"
    print(f"{name:9}{lower:.7f}  {exact:.10f}  {chernoff}  {upper:.6f}")

# %% [markdown]
# In each row the bounds miss the truth by a factor of about two. Does that last as a problem gets
# easier? We take two classes, one twice as wide as the other. First we move them apart, and then we
# give them more and more features, independent within each class. The priors are unequal, so that
# all five curves differ.

# %%
def two_classes(gap, d):
    A, B = bl.Gaussian(np.zeros(d), std=1), bl.Gaussian(np.full(d, gap), std=2)
    return bl.BayesClassifier({"A": A, "B": B}, priors=[0.8, 0.2])


fig, (left, right) = plots.subplots(1, 2, figsize=(8.4, 3.8))
gaps, sizes = np.linspace(0, 12, 25), range(1, 122, 6)
plots.error_bounds(lambda g: two_classes(g, 1), gaps, xlabel="gap, with one feature", ax=left)
plots.error_bounds(lambda d: two_classes(1, d), sizes, xlabel="features, gap 1", ax=right)
plots.title(fig, "As the problem gets easier, the error falls fast and its bounds move apart")

# %% [markdown]
# The order never changes, and the shaded band always holds the error. At the far left, with no gap,
# the Chernoff bound is just the smaller prior, which is the error of guessing without looking. The
# other upper bounds do not even promise that.
#
# The scale is logarithmic, so a straight line is an exponential decay, and a constant vertical
# distance is a constant *factor*. The band widens, so the factor of two does not last. But on the
# right, the Chernoff bound runs nearly parallel to the error. Chernoff proved that with many such
# features, all alike, its rate of decay is the true one. The Bhattacharyya bound falls
# a little too slowly. The lower bound, which for small $\rho$ is about $P(A)P(B)\rho^2$, falls at
# twice Bhattacharyya's rate, and is soon far below the error.
#
# Can the bounds mislead us?
#
# ### Exercise 7.10: A better bound, a worse problem
#
# *Test the claim · hard*
#
# > **Claim.** Of two problems, the one with the smaller bound has the smaller error.
#
# Replace London's tuna with another species, given as `(mean, std)`. Make the Bhattacharyya bound
# *smaller* than London's and the Bayes error *larger*. Few species do both, so calculate before
# you guess.

# %%
# BEGIN SOLUTION
misleading = (3.22, 0.5)
other = bl.Gaussian(misleading[0], std=misleading[1])
rivals = bl.BayesClassifier({"hilsa": hilsa, "other": other})
print(f"bound {bl.bhattacharyya_bound(rivals):.4f}   error {bl.bayes_error(rivals).value:.4f}")
# END SOLUTION

lab.check("misleading")

# %% [markdown] tags=["solution"]
# Give the newcomer the hilsa's spread. Then the bound is $\tfrac12 e^{-\Delta^2/8}$ and the error
# is $\Phi(-\Delta/2)$. Solve each for London's value, and choose a $\Delta$ between the two
# solutions. Ours lowers the bound from 0.1753 to 0.1697, and raises the error from 0.0679 to
# 0.0708.

# %% [markdown]
# The claim is false, and the folded cell below shows a clearer counterexample from this chapter.

# %% tags=["spoiler"]
for name, market in markets.items():
    bound, error = bl.bhattacharyya_bound(market), bl.bayes_error(market).value
    print(f"{name:10}  bound {bound:.4f}   error {error:.4f}")

# %% [markdown] tags=["spoiler"]
# California has a smaller bound than Calcutta, and twice the error.

# %% [markdown]
# A smaller upper bound need not mean a smaller error. Ranking features by Bhattacharyya distance is
# a good guide, but it is a proof only when one problem's upper bound lies below the other's lower
# bound.
#
# ## Real data: irises and tumours
#
# Edgar Anderson measured fifty flowers from each of three species of iris. Two of the species,
# versicolor and virginica, are hard to tell apart. We fit a Gaussian to each, and compare what the
# model promises with the mistakes that it makes on the flowers.

# %%
iris = bl.data.iris().query("species != 'setosa'")
sepals, petals = ["sepal_length_cm", "sepal_width_cm"], ["petal_length_cm", "petal_width_cm"]
for name, columns in [("sepals", sepals), ("petals", petals), ("all four", sepals + petals)]:
    fits = {c: bl.Gaussian.fit(group[columns]) for c, group in iris.groupby("species")}
    model = bl.BayesClassifier(fits)
    lower, upper = bl.bhattacharyya_lower_bound(model), bl.chernoff_bound(model).value
    wrong = np.sum(model.predict(iris[columns]) != iris.species)
    chain = f"lower {lower:.3f} ≤ E {bl.bayes_error(model).value:.3f} ≤ Chernoff {upper:.3f}"
    print(f"{name:8}  {chain}   wrong about {wrong} of {len(iris)}")

# %% [markdown]
# Theory and count agree as well as a hundred flowers allow. The sepals' lower bound, 0.226, is
# above the petals' upper bound, 0.117. So if these Gaussians describe the species, no classifier
# that uses only the sepals will ever match the petals.
#
# That "if" deserves a test. The breast-cancer data of [chapter 04](04_risk.ipynb) has thirty
# features.

# %%
cancer = bl.data.breast_cancer()
measurements = cancer.drop(columns="diagnosis")
cancer.diagnosis.value_counts().to_dict()

# %% [markdown]
# ### Exercise 7.11: Too good to be true
#
# *Apply to real data · core*
#
# Use `bl.Gaussian.fit` on all the measurements of each diagnosis, with the shares in the data as
# priors. Find the model's Bhattacharyya bound, and the number of these patients that it
# misclassifies. Are the two compatible?

# %%
# BEGIN SOLUTION
fitted = {c: bl.Gaussian.fit(rows) for c, rows in measurements.groupby(cancer.diagnosis)}
screen = bl.BayesClassifier(fitted, priors=cancer.diagnosis.value_counts(normalize=True))
cancer_bound = bl.bhattacharyya_bound(screen)
cancer_mistakes = np.sum(screen.predict(measurements) != cancer.diagnosis)
# END SOLUTION

lab.check("too_good")

# %% [markdown] tags=["solution"]
# The bound is 0.000208, which promises less than one mistake among all these patients. The model
# makes 14, on the very data that it was fitted to. The bound is right for the fitted Gaussians, so
# they must describe these patients badly.

# %% [markdown]
# The bound holds for any densities, but we computed its $\rho$ from fitted Gaussians. Are these
# classes Gaussian? Let's count how many benign cases lie beyond each Mahalanobis distance from
# their mean.

# %%
ax = figures.tails(measurements[cancer.diagnosis == "benign"])
plots.title(ax, "Real patients stray much further than a Gaussian allows")

# %% [markdown]
# With thirty features, a Gaussian puts a typical case five or six from its mean, and almost none
# beyond eight. The data go on far past that. A small error comes entirely from the tails, which is
# where a fitted model is least to be trusted. **The Bayes error of a model is a fact about the
# model.** It describes the world only as far as the model does.
#
# ## Summary
#
# - The **Bayes error** is the average of one minus the largest posterior. For two classes it is the
#   area under the lower weighted density. No classifier with the same features does better.
# - It can be found exactly, by quadrature, or by simulation, whose standard error falls as
#   $1/\sqrt n$ in any dimension.
# - More data can at best bring a classifier down to the Bayes error. To go lower in the same
#   market, you need better features.
# - The **Bhattacharyya** coefficient $\rho$ bounds the error from both sides, with no need for
#   decision regions. **Chernoff's** free exponent tightens the upper bound.
# - Bounds need not rank problems as their errors do. They hold for any densities, but a bound
#   computed from a wrong model can fail on real data.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# Most of this book has taken the densities as given. [Chapter 08](08_learning_from_data.ipynb) asks
# what it costs to learn them, with the Bayes error as the target.
#
# ## Further reading
#
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, 2nd edition, sections 2.7
#   and 2.8: error integrals, and the bounds for Gaussians.
# - Thomas Kailath (1967), "The divergence and Bhattacharyya distance measures in signal selection",
#   *IEEE Transactions on Communication Technology*: the bounds from both sides.
# - Thomas Cover and Joy Thomas, *Elements of Information Theory*, 2nd edition, chapter 11: why
#   Chernoff's rate is the true one.
# - `bl.data.credit("iris")` and `bl.data.credit("breast_cancer")` give the sources of the data.
