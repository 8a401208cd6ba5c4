# %% [markdown]
# # 06 Distances
#
# After this chapter you will be able to
#
# - measure from a point to a point, from a point to a class, and from a class to a class,
# - say when "choose the nearest class" is the MAP rule, and when it is not,
# - derive the Kullback-Leibler divergence and the Bhattacharyya distance of two Gaussians,
# - rank features by how well they separate classes, whatever their units.
#
# We use whitening from [chapter 02](02_gaussians.ipynb) and the penalties of
# [chapter 05](05_decision_boundaries.ipynb).
#
# **Time:** about 50 minutes to read, and about 130 minutes more for the exercises. A good place to
# stop is marked after exercise 6.6. If you are in a hurry, do only the core exercises 6.3, 6.4, 6.7
# and 6.8.

# %%
import numpy as np
from scipy.stats import lognorm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch06 as figures

lab = bl.workbook.open_chapter(6)

# %% [markdown]
# The trader has two apprentices, and neither likes probability. They sort fish by a simpler
# rule: compare the fish with the average hilsa and the average tuna, and choose the nearer.
#
# One writes lengths in feet and the other in inches. They measure the same fish, make no slip in
# their arithmetic, and disagree about its species. How can that be, and what should "nearer" mean?
#
# Here are the two species of our **simulated** story, and the disputed fish in its parcel. The
# features are length in feet and weight in pounds.

# %%
hilsa = bl.Gaussian(**bl.data.FISH["hilsa"])
tuna = bl.Gaussian(**bl.data.FISH["tuna"])
parcel = np.array([3.25, 10.0])
print(f"mean hilsa {hilsa.mean}   mean tuna {tuna.mean}")

# %% [markdown]
# ## From a point to a point
#
# The distance that a ruler measures is the **Euclidean distance**: square the differences, add
# them, and take the square root. Put any power $p \ge 1$ in place of the square, and you have the
# **Minkowski distance**,
#
# $$\lVert x - y \rVert_p = \left(\sum_{i=1}^{d} \lvert x_i - y_i \rvert^p\right)^{1/p}.$$
#
# With $p = 1$ the differences simply add, as for a walk along a grid of streets: this is the
# *city-block* distance. As $p$ grows, the largest difference dominates the sum, until at
# $p = \infty$ it is all that counts. Here is the way from the parcel to the mean hilsa.

# %%
for p in (1, 2, 4, np.inf):
    print(f"p = {p:3}  distance = {bl.minkowski_distance(parcel, hilsa.mean, p):.3f}")

# %% [markdown]
# ### Exercise 6.1: A family of rulers
#
# *Implement · warm-up*
#
# Write the formula in NumPy, for any finite $p > 0$. We will try powers below 1 too, to see what
# goes wrong with them.

# %%
def minkowski(x, y, p):
    """The distance, one number, between the arrays x and y, each of shape (d,)."""
    # BEGIN SOLUTION
    return np.sum(np.abs(x - y) ** p) ** (1 / p)
    # END SOLUTION


lab.check("minkowski")

# %% [markdown] tags=["solution"]
# The absolute value stops differences of opposite sign from cancelling when $p$ is odd. The final
# root undoes the power, so that doubling every difference doubles the distance.

# %% [markdown]
# To understand a distance, draw its "circle": all the points at distance 1 from the origin.

# %%
ruler = lab.yours("minkowski")


def draw_circle(ax, p):
    figures.unit_circle(ax, ruler, p)
    plots.title(ax, "The circle swells towards a square as p grows")


plots.explore(draw_circle, p=plots.Slider(0.5, 8.0, 1.0, step=0.25, label="power p"))

# %% [markdown]
# At $p = 1$ the circle is a diamond, and at $p = 2$ it is round. Below 1 its sides bend inwards,
# and something breaks. To deserve the name of distance, or **metric**, a measure must keep three
# rules.
#
# 1. It is zero from a thing to itself, and positive otherwise.
# 2. It is **symmetric**: the way back is as long as the way there.
# 3. It obeys the **triangle inequality**: a detour is never shorter than the direct way.
#
# With $p = \tfrac12$, the direct way from $(0, 0)$ to $(1, 1)$ measures $(1 + 1)^2 = 4$, and the
# detour through $(1, 0)$ only $1 + 1 = 2$. That is why we asked for $p \ge 1$.
#
# The apprentices both use the Euclidean distance, a perfectly good metric. Let's follow their
# arithmetic.

# %%
for unit, scale in [("feet", [1, 1]), ("inches", [12, 1])]:
    to_hilsa = bl.minkowski_distance(parcel * scale, hilsa.mean * scale)
    to_tuna = bl.minkowski_distance(parcel * scale, tuna.mean * scale)
    print(f"{unit:6}  to hilsa {to_hilsa:5.2f}   to tuna {to_tuna:5.2f}")

# %%
fig = figures.apprentices(hilsa, tuna, parcel)
plots.title(fig, "The same rule in other units draws another boundary")

# %% [markdown]
# Both panels are drawn in feet, so that you can compare them. In feet, the differences in length
# are small numbers, and weight decides almost alone. In inches they are twelve times larger, and
# length takes over. The parcel changes sides.
#
# Neither apprentice is right. Adding squared feet to squared pounds declares that one foot matters
# as much as one pound, and nothing about fish says so. No choice of $p$ repairs this. We need to
# know how many pounds count as much as one foot, and the class itself can tell us.
#
# ## From a point to a class
#
# A class has a spread as well as a mean. Chapter 02 used it as the ruler, in the **Mahalanobis
# distance** $D_c$ from the point $x$ to the class $c$:
#
# $$D_c^2(x) = (x - \mu_c)^\top \Sigma_c^{-1} (x - \mu_c).$$
#
# It is the Euclidean distance after whitening, so it counts standard deviations. Which class is
# nearer now?

# %%
print(f"to hilsa {hilsa.mahalanobis(parcel):.2f}   to tuna {tuna.mahalanobis(parcel):.2f}")

# %% [markdown]
# The parcel is 3.03 standard deviations from the hilsa and only 1.64 from the tuna. Tuna vary so
# much that the same foot or pound is fewer standard deviations for them.
#
# ### Exercise 6.2: A third apprentice
#
# *Predict · warm-up*
#
# A third apprentice records two strange features: length *plus* weight, and length *minus* weight.
# She works out each species' mean and covariance in those features. Compared with ours, her
# Mahalanobis distances are:
#
# - **a.** Larger, all by the same factor.
# - **b.** Exactly the same.
# - **c.** Different, because her features have another correlation.
# - **d.** Meaningless, because she has added feet to pounds.

# %%
# BEGIN SOLUTION
mixed_features = "b"
# END SOLUTION

lab.check("mixed_features")

# %% [markdown] tags=["solution"]
# She can recover length and weight from her two numbers, so she has lost nothing. Whatever her
# features do to the offset from the mean, they also do to the cloud that serves as the ruler.

# %% [markdown] tags=["spoiler"]
# Let's settle every such question at once. Take new features $y = Tx + t$, where $T$ is an
# invertible matrix and $t$ a shift. The offset from the mean becomes $T(x - \mu)$, and the
# covariance becomes $T \Sigma T^\top$. So the new squared distance is
#
# $$(x - \mu)^\top T^\top \, (T^\top)^{-1} \Sigma^{-1} T^{-1} \, T (x - \mu)
# = (x - \mu)^\top \Sigma^{-1} (x - \mu).$$
#
# Each $T$ meets its inverse, so **no invertible matrix or shift alters a Mahalanobis distance**. A
# change of units is the special case of a diagonal $T$, so with this ruler the apprentices will
# always agree.

# %% [markdown]
# ### When is the nearest class the most probable?
#
# Agreeing is not the same as being right. Chapter 05 showed that among Gaussians the MAP rule picks
# the class with the lowest *penalty*,
#
# $$D_c^2(x) + \ln \lvert \Sigma_c \rvert - 2 \ln P(c).$$
#
# So MAP is a nearest-class rule with two *handicaps*, fixed amounts that count against a class: one
# for being spread out, and one for being rare. Each assumption that we add removes something.
#
# | Assume | What drops out | MAP chooses the class with the least |
# |:--|:--|:--|
# | equal priors | $-2 \ln P(c)$ | $D_c^2 + \ln \lvert \Sigma_c \rvert$ |
# | also one shared $\Sigma$ | $\ln \lvert \Sigma_c \rvert$ | Mahalanobis distance |
# | also $\Sigma = \sigma^2 I$ | the common factor $1/\sigma^2$ | Euclidean distance to its mean |
#
# The last two rows are the **minimum-distance classifiers**. So the apprentices were using
# probability after all. Their rule is MAP for equally common, equally spread, perfectly round
# classes, and a class that is round in feet is not round in inches.
#
# Our species do not share a covariance, so the handicap for spread matters. Take chapter 05's fish
# of three feet and nine pounds again. A Gaussian's `log_det` is $\ln \lvert \Sigma \rvert$.

# %%
for name, species in [("hilsa", hilsa), ("tuna", tuna)]:
    D2, handicap = species.mahalanobis([3.0, 9.0]) ** 2, species.log_det
    print(f"{name:5}  D² {D2:.4f}   ln|Σ| {handicap:7.4f}   sum {D2 + handicap:.4f}")

# %% [markdown]
# It is nearer to the tuna, and yet at equal priors it is more probably a hilsa. A wide class is
# near to everything, but it must spread its probability thinly.
#
# ### Exercise 6.3: A market where nearest is best
#
# *Derive · core*
#
# The two handicaps can offset each other. Find the prior of hilsa at which "choose the smaller
# Mahalanobis distance" is exactly the MAP rule for `hilsa` and `tuna`, at every $x$.

# %%
# BEGIN SOLUTION
root_dets = np.sqrt([np.linalg.det(hilsa.cov), np.linalg.det(tuna.cov)])
nearest_prior = root_dets[0] / root_dets.sum()
# END SOLUTION

lab.check("nearest_prior")

# %% [markdown] tags=["solution"]
# We need $\ln \lvert \Sigma_c \rvert - 2 \ln P(c)$ to be the same for both classes, so $P(c)$ must
# be proportional to $\sqrt{\lvert \Sigma_c \rvert}$. That gives 0.130. The nearest-class rule has a
# hidden prior: it takes each class to be common in proportion to the area of its ellipse.

# %% [markdown]
# ## From a class to a class
#
# Now a question about no particular fish. How far apart are the two *species*? If
# we knew, we could tell in advance whether a feature is worth measuring.
#
# The gap between the means will not do: it has units, and it ignores the spreads. We must compare
# whole densities. To keep the formulas short, write $a(x)$ for $p(x \mid A)$ and $b(x)$ for
# $p(x \mid B)$. As usual, $A$ is hilsa and $B$ is tuna. We start with one feature, length.

# %%
hilsa_length, tuna_length = hilsa.marginal(0), tuna.marginal(0)
hilsa_length, tuna_length

# %% [markdown]
# ### The Kullback-Leibler divergence
#
# Think of the log-likelihood ratio of [chapter 03](03_map_and_ml.ipynb), $\ln(a(x)/b(x))$, as a
# fish's vote for $A$ over $B$. If the classes are far apart, members of $A$ should vote strongly
# for $A$. Their *average* vote is the **Kullback-Leibler divergence**:
#
# $$\mathrm{KL}(A \Vert B) = \int a(x) \ln \frac{a(x)}{b(x)}\,dx.$$
#
# An average can be simulated. Draw many hilsa, and let them vote.

# %%
x = hilsa_length.sample(100_000, rng=0)
votes = hilsa_length.logpdf(x) - tuna_length.logpdf(x)
print(f"average vote {votes.mean():.2f}   share of negative votes {np.mean(votes < 0):.1%}")

# %% [markdown]
# A few hilsa vote for tuna, but the average can never be negative. The logarithm lies below its
# tangent at 1, that is, $\ln w \le w - 1$. Put $w = b/a$. Each density has area 1, so
#
# $$-\mathrm{KL}(A \Vert B) = \int a \ln \frac{b}{a}\,dx
# \le \int a \left(\frac{b}{a} - 1\right) dx \le \int b\,dx - \int a\,dx = 0.$$
#
# Equality needs $w = 1$ throughout, so the divergence is zero only for identical densities.
#
# For two Gaussians we can do the integral. The vote is
#
# $$\ln \frac{a(x)}{b(x)} = \ln \frac{\sigma_B}{\sigma_A} -
# \frac{(x - \mu_A)^2}{2\sigma_A^2} + \frac{(x - \mu_B)^2}{2\sigma_B^2}.$$
#
# Among members of $A$, the average of $(x - \mu_A)^2$ is $\sigma_A^2$. For the last term, let
# $\delta = \mu_A - \mu_B$ and expand $((x - \mu_A) + \delta)^2$. The cross term averages to zero,
# which leaves $\sigma_A^2 + \delta^2$. So
#
# $$\mathrm{KL}(A \Vert B) = \ln \frac{\sigma_B}{\sigma_A} - \frac12 +
# \frac{\sigma_A^2 + \delta^2}{2\sigma_B^2}.$$

# %%
by_hand = np.log(1.25 / 0.5) - 1 / 2 + (0.5**2 + (1.75 - 4.25) ** 2) / (2 * 1.25**2)
print(f"by hand {by_hand:.6f}   library {bl.kl_divergence(hilsa_length, tuna_length):.6f}")

# %% [markdown]
# The formula gives 2.496291, and the simulation was close. This measure keeps the first
# rule of a metric. What about the other two?
#
# ### Exercise 6.4: Two rules to break
#
# *Test the claim · core*
#
# > **Claim.** The Kullback-Leibler divergence is a distance.
#
# Choose three Gaussians $A$, $B$ and $C$, as a list of three `(mean, std)` pairs, that break both
# rules:
#
# - $\mathrm{KL}(A \Vert B)$ differs from $\mathrm{KL}(B \Vert A)$, and
# - $\mathrm{KL}(A \Vert C)$ is more than $\mathrm{KL}(A \Vert B) + \mathrm{KL}(B \Vert C)$.

# %%
# BEGIN SOLUTION
three_classes = [(0, 1), (2, 2), (4, 1)]
A, B, C = (bl.Gaussian(mean, std=std) for mean, std in three_classes)
print(f"there {bl.kl_divergence(A, B):.2f}   back {bl.kl_divergence(B, A):.2f}")
detour = bl.kl_divergence(A, B) + bl.kl_divergence(B, C)
print(f"direct {bl.kl_divergence(A, C):.3f}   detour {detour:.3f}")
# END SOLUTION

lab.check("three_classes")

# %% [markdown] tags=["solution"]
# $B$ is wider than $A$, so the divergence is 0.82 one way and 2.81 the other. It also lies halfway
# to $C$, and the detour through it costs 3.625, against 8 for the direct way.

# %% [markdown]
# The claim is false, which is why we say "divergence".

# %% [markdown] tags=["spoiler"]
# It grows as the *square* of the gap, so two short steps can cost less than one long one. And our
# own fish show how different the two directions can be.

# %% tags=["spoiler"]
print(f"KL(hilsa‖tuna) = {bl.kl_divergence(hilsa_length, tuna_length):9.6f}")
print(f"KL(tuna‖hilsa) = {bl.kl_divergence(tuna_length, hilsa_length):9.6f}")

# %% tags=["spoiler"]
fig = figures.votes({"hilsa": hilsa_length, "tuna": tuna_length})
plots.title(fig, "A hilsa could be a small tuna, but most tuna could not be a hilsa")

# %% [markdown] tags=["spoiler"]
# Each panel shows how one species votes for itself; notice the different scales. No hilsa can give
# a strong vote, because the wide tuna density covers every length that a hilsa has. But a long tuna
# is far out in the hilsa's thin tail, and its vote is enormous. Such fish pull the average far up.

# %% [markdown]
# For classification the divergence has another defect. Very large votes raise the average, but once
# a fish's species is clear, a stronger vote prevents no more mistakes. We should look instead at
# the place where mistakes happen: the overlap.
#
# ### The Bhattacharyya distance
#
# The geometric mean $\sqrt{a(x)\,b(x)}$ is large only where *both* densities are. Its area is the
# **Bhattacharyya coefficient** $\rho$ (which has nothing to do with the correlation), and minus its
# logarithm is the **Bhattacharyya distance**:
#
# $$\rho = \int \sqrt{a(x)\,b(x)}\,dx, \qquad D_{\mathrm{Bh}} = -\ln \rho.$$
#
# Since $(\sqrt a - \sqrt b)^2 \ge 0$, we have $\sqrt{ab} \le (a + b)/2$, and so $\rho \le 1$.
# Identical classes have $\rho = 1$ and distance zero. Classes that never overlap have $\rho = 0$
# and are infinitely far apart. Swapping $a$ and $b$ changes nothing.

# %%
def draw_overlap(ax, mean, std):
    figures.overlap(ax, hilsa_length, bl.Gaussian(mean, std=std))
    plots.title(ax, "The smaller the shaded area, the further apart the classes")


plots.explore(
    draw_overlap,
    mean=plots.Slider(1.75, 6.0, 4.25, step=0.25, label="tuna's mean (ft)"),
    std=plots.Slider(0.25, 2.0, 1.25, step=0.05, label="tuna's std (ft)"),
)

# %% [markdown]
# The shaded curve always runs between the two densities. Slide the tuna's mean onto the hilsa's:
# the area stays below 1 until the spreads match too.
#
# This integral can also be written as an average. Since $\sqrt{ab} = b\,\sqrt{a/b}$, it is the
# average of $\sqrt{a/b}$ over members of $B$. For $B$ we take the wider class, whose samples visit
# the whole overlap.

# %%
x = tuna_length.sample(100_000, rng=0)
rho = np.mean(np.sqrt(hilsa_length.pdf(x) / tuna_length.pdf(x)))
print(f"ρ = {rho:.2f}   distance = {-np.log(rho):.2f}")

# %% [markdown]
# ### Exercise 6.A: The overlap of two Gaussians
#
# *Derive · hard*
#
# Find $\rho$ for two Gaussians. Type one step on each line, starting from
#
# `integral(sqrt(N(x, mu_A, sigma_A) N(x, mu_B, sigma_B)), x)`
#
# and end with no integral. `N` is the Gaussian density. You may use `delta` for $\mu_A - \mu_B$,
# `u` for $1/(4\sigma_A^2)$, `v` for $1/(4\sigma_B^2)$, and `m` for $(u\mu_A + v\mu_B)/(u + v)$.
# Your last line must not contain `u`, `v` or `m`.

# %%
# BEGIN SOLUTION
overlap_steps = r"""
integral(exp(-u (x - mu_A)^2 - v (x - mu_B)^2), x) / sqrt(2 pi sigma_A sigma_B)
integral(exp(-(u + v) (x - m)^2 - u v delta^2 / (u + v)), x) / sqrt(2 pi sigma_A sigma_B)
sqrt(pi / (u + v)) exp(-u v delta^2 / (u + v)) / sqrt(2 pi sigma_A sigma_B)
sqrt(2 sigma_A sigma_B / (sigma_A^2 + sigma_B^2)) exp(-delta^2 / (4 (sigma_A^2 + sigma_B^2)))
"""
# END SOLUTION

lab.check("overlap_steps")

# %% [markdown] tags=["solution"]
# The root halves both exponents. Complete the square about $m$. The term without $x$ comes out of
# the integral, and leaves a Gaussian without its constant, whose area is $\sqrt{\pi/(u + v)}$. Then
# replace $u$ and $v$.

# %% [markdown] tags=["spoiler"]
# Completing the square gives
#
# $$\int e^{-u(x - \mu_A)^2 - v(x - \mu_B)^2}\,dx = \sqrt{\frac{\pi}{u + v}}\,e^{-uv\delta^2/(u + v)}.$$
#
# With $\bar\sigma^2 = (\sigma_A^2 + \sigma_B^2)/2$ for the average variance, this leads to
#
# $$\rho = \frac{\sqrt{\sigma_A\sigma_B}}{\bar\sigma}\,e^{-\delta^2/(8\bar\sigma^2)}, \qquad
# D_{\mathrm{Bh}} = \frac{\delta^2}{8\bar\sigma^2} +
# \frac12 \ln \frac{\bar\sigma^2}{\sigma_A\sigma_B}.$$

# %% tags=["spoiler"]
average_var = (0.5**2 + 1.25**2) / 2
from_means = (1.75 - 4.25) ** 2 / (8 * average_var)
from_spreads = np.log(average_var / (0.5 * 1.25)) / 2
print(f"by hand {from_means:.6f} + {from_spreads:.6f} = {from_means + from_spreads:.6f}")
print(f"library {bl.bhattacharyya_distance(hilsa_length, tuna_length):.6f}")

# %% [markdown]
# For our fish the distance is 1.047851. It has two parts: the first rewards different means, and
# the second different spreads. The first grows as the square of the gap, so this "distance" also
# breaks the triangle inequality.
#
# ### Exercise 6.5: Apart, with the same mean
#
# *Derive · hard*
#
# Two Gaussians have the same mean, and one is $r$ times as wide as the other:
# $\sigma_B = r\sigma_A$, with $r > 1$. For which $r$ is $\rho = \tfrac12$? Use the result of
# exercise 6.A.

# %%
# BEGIN SOLUTION
coefficient = 2 / 0.5**2  # of r, in r**2 - coefficient * r + 1 = 0
width_ratio = (coefficient + np.sqrt(coefficient**2 - 4)) / 2
# END SOLUTION

lab.check("width_ratio")

# %% [markdown] tags=["solution"]
# With $\delta = 0$ we have $\rho^2 = 2r/(1 + r^2)$. Setting that to $\tfrac14$ gives
# $r^2 - 8r + 1 = 0$, whose larger root is 7.873. The other root is its reciprocal: the same pair,
# swapped. Spread alone can separate classes, but only if the spreads are very different.

# %% [markdown]
# The part for the means looks very like a squared Mahalanobis distance, and the two distances are
# often confused.
#
# ### Exercise 6.6: Is a fish a distribution?
#
# *Test the claim · practice*
#
# > **Claim.** The Bhattacharyya distance measures how far a point is from a distribution.
#
# A point has no density, but we can imitate one with a very narrow Gaussian. Take a fish of exactly
# the hilsa's mean length, which any sensible measure would put at distance zero. Find a standard
# deviation for this "point" that puts it more than 5 away from `hilsa_length`.

# %%
# BEGIN SOLUTION
point_std = 1e-6
print(f"{bl.bhattacharyya_distance(bl.Gaussian(1.75, std=point_std), hilsa_length):.2f}")
# END SOLUTION

lab.check("point_std")

# %% [markdown] tags=["solution"]
# The means agree, so only the second part is left, and it grows without limit as one spread
# shrinks. At a millionth of a foot, the most typical hilsa possible is 6.21 from its own species,
# several times further than the tuna are.

# %% [markdown]
# The claim is false. Bhattacharyya compares two distributions. For a point and a distribution, use
# Mahalanobis.

# %% [markdown] tags=["spoiler"]
# As the Gaussian that imitates a point shrinks to zero width, its distance from every other Gaussian
# grows without limit.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now measure between points, from a point to a class, and between
# > two classes with one feature. The second part goes on to several features, and uses the distances
# > to choose among real measurements.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Changing the features
#
# Exercise 6.2 tested the Mahalanobis distance by mixing the features. Let's give the two measures
# between classes a test of their own.
#
# ### Exercise 6.7: A warped tape measure
#
# *Predict · core*
#
# A warped tape reads $e^x$ for a fish of length $x$. It stretches long fish far more than short
# ones, and neither species is Gaussian on it. What happens to the two measures?
#
# - **a.** Both grow, because the means move apart.
# - **b.** The divergence stays the same, and the Bhattacharyya distance changes.
# - **c.** Both stay the same.
# - **d.** Neither is defined any more.

# %%
# BEGIN SOLUTION
warped_tape = "c"
# END SOLUTION

lab.check("warped_tape")

# %% [markdown] tags=["solution"]
# The true length can be recovered from the reading, so each fish has the same likelihood ratio as
# before. Both measures are averages of a function of that ratio, over the same fish.

# %% [markdown] tags=["spoiler"]
# Suppose that a reversible change of features stretches the neighbourhood of $x$ by a factor $J$.
# The same fish now cover $J$ times the room, so both densities there are divided by $J$, and the
# ratio $a/b$ stays as it was. Both of our measures average a function of that ratio over the same
# fish. So **no reversible change of features alters them**, whether it is linear or not.
#
# If $x$ is Gaussian, $e^x$ is called *log-normal*, and SciPy describes it by $\sigma$ and $e^\mu$.
# Our library has no formula for such classes and integrates numerically, so this is a real test.

# %% tags=["spoiler"]
warped_hilsa = lognorm(0.5, scale=np.exp(1.75))
warped_tuna = lognorm(1.25, scale=np.exp(4.25))
print(f"KL            {bl.kl_divergence(warped_hilsa, warped_tuna):.6f}")
print(f"Bhattacharyya {bl.bhattacharyya_distance(warped_hilsa, warped_tuna):.6f}")

# %% [markdown]
# ## Several features
#
# Three steps will take us to $d$ dimensions, with no new integrals.
#
# ### Step 1: add independent features
#
# Take two features that are independent *within each class*. Then $a(x) = a_1(x_1)\,a_2(x_2)$, and
# likewise for $b$. The logarithm turns products into sums, so a fish's vote is
#
# $$\ln \frac{a}{b} = \ln \frac{a_1}{b_1} + \ln \frac{a_2}{b_2}.$$
#
# Average both sides over $A$, and you see that **the divergences add**. The integral for $\rho$
# splits into one integral for each feature:
#
# $$\rho = \int \sqrt{a_1 b_1}\,dx_1 \int \sqrt{a_2 b_2}\,dx_2 = \rho_1\,\rho_2.$$
#
# Take $-\ln$ of both sides, and **the Bhattacharyya distances add** too. The same holds for any
# number of features.
#
# ### Step 2: make the features independent
#
# Length and weight are not independent within a species. But there is always a matrix that makes
# them independent in both Gaussians at once, and the discussion of exercise 6.7 is about such
# changes. It is easiest to see on two made-up classes that lean different ways.

# %%
leaning = bl.Gaussian([-3, 2], [[1, -0.7], [-0.7, 1]]), bl.Gaussian([0, 0], [[3, 1], [1, 1]])
fig = figures.untangle(*leaning)
plots.title(fig, "Whiten one class, then turn until the other lines up with the axes")

# %% [markdown]
# In the middle panel we have whitened $B$. On the right we have turned the plane until the
# eigenvectors of $A$'s new covariance lie along the axes, which leaves the round $B$ round. Call
# the two steps together $T$. Now $B$ has covariance $I$, and $A$ has a diagonal covariance
# $\Lambda$ with entries $\lambda_i$. In a Gaussian, uncorrelated features are independent, so we
# may add.
#
# The gap $\delta = \mu_A - \mu_B$ is now a vector, and becomes $T\delta$, with entries $g_i$. So
# new feature $i$ has the gap $g_i$, and the variances $\sigma_A^2 = \lambda_i$ and
# $\sigma_B^2 = 1$. Put those into our one-feature formula for the divergence, and add them up:
#
# $$\mathrm{KL}(A \Vert B) = \frac12 \sum_i \left(\lambda_i - 1 + g_i^2 - \ln \lambda_i\right).$$
#
# Let's try that on the fish, with tuna as $B$.

# %%
whiten = np.linalg.inv(np.linalg.cholesky(tuna.cov))
lambdas, turn = np.linalg.eigh(whiten @ hilsa.cov @ whiten.T)
new_gaps = turn.T @ whiten @ (hilsa.mean - tuna.mean)
parts = (lambdas - 1 + new_gaps**2 - np.log(lambdas)) / 2
print(f"{parts[0]:.3f} + {parts[1]:.3f} = {parts.sum():.3f}")

# %% [markdown]
# ### Step 3: return to the original features
#
# We would like a formula that does not need $T$. Take the terms of the sum one at a time.
#
# **The gaps.** In the new features $B$ has covariance $I$, so $\sum_i g_i^2$ is the squared
# Mahalanobis distance between the means, under $B$'s covariance. The discussion of exercise 6.2
# shows how to remove $T$ from that:
#
# $$\sum_i g_i^2 = \delta^\top \Sigma_B^{-1} \delta.$$
#
# **The logarithms.** The determinant of a diagonal matrix is the product of its diagonal, so
# $\prod_i \lambda_i = \lvert \Lambda \rvert / \lvert I \rvert$. And $T$ multiplies the determinant
# of every covariance by the same factor, $\lvert T \rvert^2$, which cancels from this ratio. So
#
# $$\sum_i \ln \lambda_i = \ln \frac{\lvert \Sigma_A \rvert}{\lvert \Sigma_B \rvert}.$$
#
# **The variances.** The sum of a matrix's diagonal entries is its **trace**, written tr. It obeys
# $\operatorname{tr}(MN) = \operatorname{tr}(NM)$, since both add up every $M_{ij} N_{ji}$. So
#
# $$\sum_i \lambda_i = \operatorname{tr}(T \Sigma_A T^\top) = \operatorname{tr}(T^\top T \Sigma_A).$$
#
# Solving $T \Sigma_B T^\top = I$ gives $\Sigma_B = (T^\top T)^{-1}$, so we can replace $T^\top T$
# by $\Sigma_B^{-1}$.
#
# The term $-1$ occurs $d$ times. So for any two Gaussians,
#
# $$\mathrm{KL}(A \Vert B) = \frac12 \left(\operatorname{tr}(\Sigma_B^{-1} \Sigma_A) - d +
# \delta^\top \Sigma_B^{-1} \delta -
# \ln \frac{\lvert \Sigma_A \rvert}{\lvert \Sigma_B \rvert}\right).$$

# %%
delta = hilsa.mean - tuna.mean
trace = np.trace(np.linalg.solve(tuna.cov, hilsa.cov))
gap = delta @ np.linalg.solve(tuna.cov, delta)
by_hand = (trace - 2 + gap - (hilsa.log_det - tuna.log_det)) / 2
print(f"by hand {by_hand:.6f}   library {bl.kl_divergence(hilsa, tuna):.6f}")

# %% [markdown]
# That agrees with the sum in step 2. The Bhattacharyya distance follows the same route. New feature
# $i$ has the average variance $(1 + \lambda_i)/2$, so adding the results of exercise 6.A gives
#
# $$D_{\mathrm{Bh}} = \frac18 \sum_i \frac{g_i^2}{(1 + \lambda_i)/2} +
# \frac12 \ln \prod_i \frac{(1 + \lambda_i)/2}{\sqrt{\lambda_i}}.$$
#
# Those average variances are the diagonal of $(I + \Lambda)/2$, which is what $T$ makes of the
# average covariance $\bar\Sigma = (\Sigma_A + \Sigma_B)/2$. So the sum is again a squared
# Mahalanobis distance, now under $\bar\Sigma$, and the product is again a ratio of determinants:
#
# $$D_{\mathrm{Bh}} = \frac18\,\delta^\top \bar\Sigma^{-1} \delta + \frac12 \ln
# \frac{\lvert \bar\Sigma \rvert}{\sqrt{\lvert \Sigma_A \rvert \, \lvert \Sigma_B \rvert}}.$$
#
# ### Exercise 6.8: Bhattacharyya in any dimension
#
# *Implement · core*
#
# Write $D_{\mathrm{Bh}}$ for any two Gaussians. `np.linalg.slogdet(cov)[1]` gives
# $\ln \lvert \Sigma \rvert$.

# %%
def bhattacharyya(mean_a, cov_a, mean_b, cov_b):
    """The distance, one number. The means have shape (d,), and the covariances (d, d)."""
    # BEGIN SOLUTION
    delta, average = mean_a - mean_b, (cov_a + cov_b) / 2
    log_a, log_b, log_average = (np.linalg.slogdet(cov)[1] for cov in (cov_a, cov_b, average))
    return delta @ np.linalg.solve(average, delta) / 8 + (log_average - (log_a + log_b) / 2) / 2
    # END SOLUTION


lab.check("bhattacharyya")

# %% [markdown] tags=["solution"]
# The average covariance is the ruler for the gap between the means. In logarithms, the square root
# of a product becomes the average of two terms, and no determinant can overflow or underflow.

# %% [markdown]
# What does weight add to length?

# %%
for name, features in [("length", [0]), ("weight", [1]), ("both", [0, 1])]:
    distance = bl.bhattacharyya_distance(hilsa.marginal(features), tuna.marginal(features))
    print(f"{name:6}  {distance:.3f}")

# %% [markdown]
# Together they give 1.766, well short of the sum. A long fish is usually heavy, so its weight
# repeats much of what its length has told us.
#
# ## Real data: which measurement is worth taking?
#
# The Palmer penguins of [chapter 01](01_bayes_rule.ipynb) come in three species, with four
# measurements: three in millimetres and one in grams. Let's set the apprentices' rule to work. By
# our table, it is the MAP rule for equally common classes that all have covariance $I$.

# %%
measures = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
birds = bl.data.penguins().dropna(subset=measures)
fitted = {name: bl.Gaussian.fit(group[measures]) for name, group in birds.groupby("species")}
X = birds[measures].to_numpy()

# %%
spheres = {name: bl.Gaussian(g.mean, var=1) for name, g in fitted.items()}
apprentice = bl.BayesClassifier(spheres)
print(f"wrong about {np.sum(apprentice.predict(X) != birds.species)} of {len(birds)} birds")

# %% [markdown]
# It gets 124 of the 342 birds wrong. Masses differ by hundreds of grams and bills by a few
# millimetres, so in effect the rule uses only the mass.
#
# ### Exercise 6.9: A better ruler
#
# *Apply to real data · practice*
#
# Give each bird to the species in `fitted` from which its Mahalanobis distance is least. How many
# birds are wrong now?

# %%
# BEGIN SOLUTION
distances = [model.mahalanobis(X) for model in fitted.values()]
nearest = np.array(list(fitted))[np.argmin(distances, axis=0)]
birds_wrong = np.sum(nearest != birds.species)
# END SOLUTION

lab.check("birds_wrong")

# %% [markdown] tags=["solution"]
# Only **4** are wrong, with the same birds and the same means. Each feature now counts by how
# unusual its value is, and not by the size of its unit.

# %% [markdown]
# Now for distances between classes. Adelies and Chinstraps are the two species that are most alike.
# If you could take only one measurement to tell them apart, which should it be?

# %%
adelie, chinstrap = fitted["Adelie"], fitted["Chinstrap"]
for i, measure in enumerate(measures):
    distance = bl.bhattacharyya_distance(adelie.marginal(i), chinstrap.marginal(i))
    mean_gap = abs(adelie.mean[i] - chinstrap.mean[i])
    print(f"{measure:17}  gap between means {mean_gap:5.2f}   Bhattacharyya {distance:.3f}")

# %% [markdown]
# Body mass has the largest gap, thanks to its small unit, and is nearly useless. Bill length wins
# easily, and bill depth comes last. Now suppose that you may take a second measurement as well.

# %%
for i in (1, 2, 3):
    distance = bl.bhattacharyya_distance(adelie.marginal([0, i]), chinstrap.marginal([0, i]))
    print(f"bill length and {measures[i]:17}  {distance:.3f}")

# %%
bills = {"Adelie": adelie.marginal([0, 1]), "Chinstrap": chinstrap.marginal([0, 1])}
two = birds[birds.species != "Gentoo"]
labels = {"xlabel": "bill length (mm)", "ylabel": "bill depth (mm)"}
ax = plots.regions(bl.BayesClassifier(bills), two[measures[:2]], two.species, **labels)
plots.title(ax, "Bill depth is useless alone, and useful beside bill length")

# %% [markdown]
# Bill depth, the worst feature alone, is the best one to add: it lifts the distance from 1.410 to
# 1.929, with body mass close behind. Both species cover the same depths. But within each, a deeper
# bill tends to be a longer one, so depth tells us what length to *expect*, and the boundary leans
# to make use of it. A ranking of single features cannot see this.
#
# ### Exercise 6.10: Two tests for a wine
#
# *Apply to real data · hard*
#
# `bl.data.wine()` holds thirteen chemical measurements of Italian wines, and their `cultivar`. A
# laboratory can afford two tests to tell cultivar `"B"` from `"C"`. Find the pair of columns on
# which Gaussians fitted to those two cultivars have the largest Bhattacharyya distance. Give the
# two names in a list.

# %%
# BEGIN SOLUTION
from itertools import combinations

wine = bl.data.wine().set_index("cultivar")


def separation(columns):
    b, c = (bl.Gaussian.fit(wine.loc[cultivar, list(columns)]) for cultivar in "BC")
    return bl.bhattacharyya_distance(b, c)


best_pair = list(max(combinations(wine.columns, 2), key=separation))
singles = sorted(wine.columns, key=lambda column: -separation([column]))[:2]
print(f"best pair {separation(best_pair):.2f}   {singles} {separation(singles):.2f}")
# END SOLUTION

lab.check("best_pair")

# %% [markdown] tags=["solution"]
# Flavanoids and colour intensity reach 2.42, and the two best single tests together only 1.87. The
# winning pair does not even contain the best single test, so adding one feature at a time would
# miss it too. With so few columns we can simply try every pair.

# %% [markdown]
# ## Summary
#
# | Measure | From, to | A metric? | Depends on the units? |
# |:--|:--|:--|:--|
# | Minkowski | point, point | for $p \ge 1$ | yes |
# | Mahalanobis | point, class | between points, for one fixed $\Sigma$ | no |
# | Kullback-Leibler | class, class | no, and not symmetric | no |
# | Bhattacharyya | class, class | no, but symmetric | no |
#
# - For Gaussians, MAP chooses the least squared Mahalanobis distance plus handicaps for spread and
#   rarity. Minimum-distance classifiers are the cases in which the handicaps are equal.
# - Between classes, both measures respond to differences of spread as well as of mean, and both add
#   over features that are independent within each class.
# - Before you trust a measure, ask what a change of features does to it. The discussions of
#   exercises 6.2 and 6.7 give the general rules.
# - The best features one by one need not be the best features together.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# We have trusted that a larger distance means an easier problem. [Chapter 07](07_bayes_error.ipynb)
# turns the Bhattacharyya distance into a guarantee about the error, and shows how far that trust
# can go.
#
# ## Further reading
#
# - Keinosuke Fukunaga, *Introduction to Statistical Pattern Recognition*, 2nd edition, chapters 2
#   and 3: diagonalising two covariances at once, and the Bhattacharyya distance.
# - Thomas Cover and Joy Thomas, *Elements of Information Theory*, 2nd edition, chapter 2, where the
#   divergence is called relative entropy.
# - Thomas Cover (1974), "The best two independent measurements are not the two best", *IEEE
#   Transactions on Systems, Man, and Cybernetics*: judged by the error, even independent features
#   cannot be ranked one by one.
# - `bl.data.credit("penguins")` and `bl.data.credit("wine")` give the sources of the data.
