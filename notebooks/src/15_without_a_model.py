# %% [markdown]
# # 15 Without a model
#
# After this chapter you will be able to
#
# - estimate a density of any shape, and choose how much to smooth it,
# - turn a vote among neighbours into a posterior, under any priors and costs,
# - say what many features do to these methods,
# - estimate a range for the Bayes error from data, and say how far to trust it.
#
# You need costs from [chapter 04](04_risk.ipynb), the Bayes error from
# [chapter 07](07_bayes_error.ipynb), and cross-validation from
# [chapter 08](08_learning_from_data.ipynb).
#
# **Time:** about 45 minutes to read, and about 115 minutes more for the exercises. A good place to
# stop is marked after exercise 15.5. If you are in a hurry, do only the core exercises 15.2, 15.A,
# 15.4, 15.7, 15.9 and 15.11.

# %%
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import gaussian_kde, norm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch15 as figures

lab = bl.workbook.open_chapter(15)

# %% [markdown]
# Male and female penguins look alike, but males are heavier. A field assistant sends you the mass
# of a bird, 4.7 kg, and forgets to note its species. That is heavier than the average male. So is
# it a male?
#
# Let's do what we have always done, and fit a Gaussian to each class. These are real birds, with
# about as many females as males, so we use equal priors.

# %%
birds = bl.data.penguins().dropna(subset=["sex", "body_mass_g"])
mass, sex = birds.body_mass_g.to_numpy() / 1000, birds.sex.to_numpy()
females, males = mass[sex == "female"], mass[sex == "male"]
bells = bl.BayesClassifier({"female": bl.Gaussian.fit(females), "male": bl.Gaussian.fit(males)})
print(f"P(female | 4.7 kg) = {bells.posterior(4.7)[0, 0]:.2f}")

# %% [markdown]
# The model says male. Before we trust it, we lay it over the data.

# %%
ax = plots.histograms(mass, sex, bins=np.arange(2.51, 6.6, 0.2))
plots.densities(bells, xlim=(2.4, 6.6), xlabel="body mass (kg)", ax=ax)
plots.title(ax, "Each sex has two peaks, and a Gaussian has only one")

# %% [markdown]
# Each sex is a mixture of small species and a large one, the Gentoo. A bird of 4.7 kg is an
# ordinary female Gentoo, and lies in the gap between the two kinds of male. More birds would not
# help, because no Gaussian has this shape.
#
# We could look for a better formula. In this chapter we do without one, and let the data supply the
# shape. Such methods are called **nonparametric**.
#
# ## Count what is near
#
# Draw a small region around $x$, with volume $V$. (With one feature that is a length, and with two
# an area.) If the density is nearly constant there, an item falls inside with probability about
# $p(x)\,V$. If $k$ of our $n$ items fell inside, that probability is also about $k/n$. So
#
# $$\hat p(x) = \frac{k}{nV}.$$
#
# The whole chapter comes from this formula. It needs a region that is small, so that the density is
# nearly constant, and also large, so that the count is reliable.
#
# ### Exercise 15.1: A density from a count
#
# *Calculate · warm-up*
#
# Of 200 tuna, 12 are between 4 and 4.5 feet long and also weigh between 14 and 17 pounds. Estimate
# the density of tuna in the middle of that box.

# %%
# BEGIN SOLUTION
box_density = 12 / (200 * (4.5 - 4) * (17 - 14))
# END SOLUTION

lab.check("box_density")

# %% [markdown] tags=["solution"] given=[0.06, 1.5, 0.04]
# The box holds 0.06 of the tuna, and its area is 1.5. So the density is 0.04 per foot per pound.
# The same count in a larger box would mean a lower density.

# %% [markdown]
# A histogram applies the formula to a fixed row of boxes. But somebody must choose where the boxes
# begin.

# %%
fig = figures.shifted_bins(males, width=0.6, starts=[2.71, 3.01])
plots.title(fig, "The same males, in boxes of the same width, give different shapes")

# %% [markdown]
# We only moved the edges, and the first panel's deep valley has almost gone. There is a second fault.
# A bird near an edge is judged by distant birds in its own box, while close ones in the next box
# count for nothing.
#
# ## Parzen windows
#
# The cure is to centre the box on $x$, and move it as $x$ moves. Let its width be $h$. A bird at
# $x_i$ is then counted whenever $x$ is within $h/2$ of it, and adds $1/(nh)$ to the estimate. So we
# can also think of it this way: put a box of area 1 on *every bird*, and take their average.
#
# Any shape of area 1 will do in place of the box. A Gaussian with standard deviation $h$ gives a
# smooth curve:
#
# $$\hat p(x) = \frac{1}{n} \sum_{i=1}^{n} \frac{1}{h\sqrt{2\pi}}
# \exp\left(-\frac{(x - x_i)^2}{2h^2}\right).$$
#
# This is a **Parzen window** estimate, or **kernel density estimate**, and $h$ is its
# **bandwidth**. It is an average of densities, so it is a density too. With several features, put
# a Gaussian of several features on each row.

# %%
ax = figures.windows(np.array([3.2, 3.4, 3.5, 3.8, 4.7]), h=0.2)
plots.title(ax, "Five birds give five small bells, which add up to the estimate")

# %% [markdown]
# Each bird has its own bell curve. Where birds are close together, the bells add up to a peak. We
# use Gaussians, but we no longer assume that the *class* is Gaussian.
#
# ### Exercise 15.2: A bell on every bird
#
# *Implement · core*
#
# Write the estimate for one feature, at a whole array of points. `norm.pdf(x, mean, std)`
# broadcasts its arguments, and `x[:, None]` is `x` as a column.


# %%
def parzen(x, data, h):
    """The estimate at each x, of shape (m,). x has shape (m,) and data has shape (n,)."""
    # BEGIN SOLUTION
    return norm.pdf(x[:, None], data, h).mean(axis=1)
    # END SOLUTION


lab.check("parzen")

# %% [markdown] tags=["solution"]
# Broadcasting makes a table with a row for each point and a column for each bird. The mean along a
# row averages all the bells at that point. There is nothing to fit: the data is the model.

# %% [markdown]
# Here is your function on the penguins. Move the bandwidth to both ends.

# %%
density_of = lab.yours("parzen")


def draw_smooth(ax, h):
    figures.smoothed(ax, {"female": females, "male": males}, density_of, h)
    plots.title(ax, "The bandwidth decides how much detail is left")


plots.explore(draw_smooth, h=plots.Slider(0.02, 1.0, 0.15, label="bandwidth (kg)", log=True))

# %% [markdown]
# With a narrow window, the curves follow every chance variation in the sample. With a wide one, the
# two peaks become one. These are the variance and the bias of chapter 08, and here we can calculate
# both.
#
# ## How wide a window?
#
# **Bias.** Averaged over all possible samples, the estimate at $x$ is the true density, averaged
# over the window. That is the mean of $p(x + hz)$, where $z \sim N(0, 1)$. For a smooth density and
# a small $h$, Taylor's formula gives
#
# $$p(x + hz) \approx p(x) + hz\,p'(x) + \tfrac12 h^2 z^2\,p''(x).$$
#
# The mean of $z$ is 0 and the mean of $z^2$ is 1, so the bias is about $\tfrac12 h^2 p''(x)$. Peaks
# come out too low, and valleys too high. With $d$ features, each adds such a term.
#
# **Variance.** Go back to the box, whose volume with $d$ features is $V = h^d$. The count $k$ is
# binomial with a small probability, so its variance is close to its mean, $n\,p(x)\,V$. Dividing
# $k$ by $nV$ divides its variance by $(nV)^2$, which leaves $p(x)/(nh^d)$. A bell changes only the
# constant in front.
#
# The mean squared error of the estimate is the squared bias plus the variance:
#
# $$a\,h^4 + \frac{b}{n\,h^d},$$
#
# where $a$ and $b$ depend on the density, but not on $h$ or $n$.
#
# ### Exercise 15.A: The best bandwidth
#
# *Derive · core*
#
# At the best bandwidth the slope is zero. Start from `4 a h^3 - d b / (n h^(d + 1)) = 0`, and solve
# for `h`, with a line for each step. Write a root as a power, such as `x^(1/3)`.

# %%
# BEGIN SOLUTION
bandwidth_steps = """
4 a h^3 = d b / (n h^(d + 1))
h^(d + 4) = d b / (4 a n)
h = (d b / (4 a n))^(1/(d + 4))
"""
# END SOLUTION

lab.check("bandwidth_steps")

# %% [markdown] tags=["solution"]
# Multiply both sides by $h^{d + 1}$, so that the exponents add, and take the root. The error grows
# without limit for very small and very large $h$, so this one flat point is its minimum.

# %% [markdown] tags=["spoiler"]
# The best bandwidth is proportional to $n^{-1/(d + 4)}$. The window should shrink as data arrives,
# but so slowly that the count inside it still grows. Then bias and variance both go to zero.

# %% [markdown]
# We do not know $a$ and $b$, so SciPy's `gaussian_kde` makes a guess, called Scott's rule. With one
# feature, it multiplies the data's standard deviation by the **factor** $n^{-1/5}$.

# %%
scott = females.std(ddof=1) * len(females) ** (-1 / 5)
print(f"bandwidth: {scott:.2f} kg")
print(f"by hand: {norm.pdf(4.7, females, scott).mean():.4f}")
print(f"SciPy:   {gaussian_kde(females).pdf(4.7)[0]:.4f}")

# %% [markdown]
# A `BayesClassifier` takes these estimates as it takes any other densities. So all that you know
# about priors, costs and rejecting still applies.

# %%
smooth = bl.BayesClassifier({"female": gaussian_kde(females), "male": gaussian_kde(males)})
print(f"P(female | 4.7 kg) = {smooth.posterior(4.7)[0, 0]:.2f}")
ax = plots.densities(smooth, xlim=(2.4, 6.6), xlabel="body mass (kg)")
plots.decision_bands(smooth, ax=ax)
plots.title(ax, "As the mass grows, the verdict changes three times")

# %% [markdown]
# Our bird is now more probably a female. As the mass rises, the verdict goes female, male, female,
# male, which two Gaussians could never give: [chapter 03](03_map_and_ml.ipynb) showed that they
# have at most two thresholds.
#
# Is it really better? Training error cannot tell us, since a narrow window lets each bird vote for
# itself. We cross-validate.

# %%
from sklearn.model_selection import StratifiedKFold


def cv_error(fit):
    wrong = 0
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(mass, sex):
        classes = {c: fit(mass[train][sex[train] == c]) for c in ["female", "male"]}
        wrong += np.sum(bl.BayesClassifier(classes).predict(mass[test]) != sex[test])
    return wrong / len(mass)


# %% [markdown]
# The argument `bw_method` replaces Scott's factor, so we can try other widths too. `partial` fills
# in that argument, and leaves the data for later.

# %%
print(f"Gaussians     {cv_error(bl.Gaussian.fit):.2f}")
print(f"Scott's rule  {cv_error(gaussian_kde):.2f}")
for factor in [0.02, 0.2, 2]:
    print(f"factor {factor:<5}  {cv_error(partial(gaussian_kde, bw_method=factor)):.2f}")

# %% [markdown]
# The error falls from 0.41 to 0.23. A very narrow window loses part of that gain, and a very wide
# one loses all of it. Between them, the exact width matters little, because a verdict depends only
# on which curve is higher.
#
# ### Exercise 15.3: Another colony
#
# *Apply to real data · practice*
#
# Probabilities are more sensitive. Give both sexes a bandwidth of exactly 0.15 kg. On a day when
# only 30% of the birds on land are female, what is the probability that a bird of 4.7 kg is female?

# %%
# BEGIN SOLUTION
joint_female = 0.3 * norm.pdf(4.7, females, 0.15).mean()
joint_male = 0.7 * norm.pdf(4.7, males, 0.15).mean()
p_female = joint_female / (joint_female + joint_male)
# END SOLUTION

lab.check("p_female")

# %% [markdown] tags=["solution"]
# This is Bayes' rule, with Parzen estimates as the likelihoods. To get the same from
# `gaussian_kde`, give it the factor `0.15 / data.std(ddof=1)`, which differs between the sexes.

# %% [markdown]
# ## Nearest neighbours
#
# One bandwidth must serve both where the data is crowded and where it is sparse. There is another
# way to use $k/(nV)$: fix the count, and let the volume vary. Grow a ball around $x$ until it holds
# $k$ training rows, of any class. These are the **$k$ nearest neighbours** of $x$.
#
# Suppose that $k_c$ of them belong to class $c$, which has $n_c$ rows in all. Then
#
# $$\hat p(x \mid c) = \frac{k_c}{n_c V}, \qquad \hat P(c) = \frac{n_c}{n}.$$
#
# Their product is $k_c/(nV)$, and the sum of those products is $k/(nV)$. So in Bayes' rule the
# volume cancels:
#
# $$\hat P(c \mid x) = \frac{k_c}{k}.$$
#
# **The posterior is the class's share of the neighbours**, and MAP is a vote among them.
#
# We try it on **simulated** points, so that we know the truth. Class $A$ is $N(0, I)$. Class $B$ is
# twice as wide, and is moved by 3 along the first feature.


# %%
def world(d):
    a, b = bl.Gaussian(np.zeros(d), var=1), bl.Gaussian(3 * np.eye(d)[0], var=4)
    return bl.BayesClassifier({"A": a, "B": b})


truth = world(2)
X, y = truth.sample(200, rng=0)

# %% [markdown]
# ### Exercise 15.4: Ask the neighbours
#
# *Implement · core*
#
# Estimate the posterior of $A$ at each of several points. `cdist(points, X)` is a table of
# Euclidean distances, with a row for each point. `np.argsort` gives the positions that would sort
# each row. You may assume that no distances tie.


# %%
def neighbour_share(points, X, is_a, k):
    """Shape (m,). points is (m, d), X is (n, d), and is_a is (n,), True for rows of class A."""
    # BEGIN SOLUTION
    nearest = np.argsort(cdist(points, X), axis=1)[:, :k]
    return is_a[nearest].mean(axis=1)
    # END SOLUTION


lab.check("neighbour_share")

# %% [markdown] tags=["solution"]
# After sorting, the first $k$ columns hold the row numbers of each point's neighbours. Indexing
# `is_a` with them gives the votes, and the mean of the votes is the share for $A$.

# %% [markdown]
# The next figure colours the plane by your function. The stronger the colour, the larger that
# class's share of the vote. The dashed circle is the true boundary.

# %%
share_of = lab.yours("neighbour_share")


def draw_votes(ax, k):
    figures.votes(ax, truth, X, y, lambda points: share_of(points, X, y == "A", k))
    plots.title(ax, "More neighbours give a smoother posterior")


plots.explore(draw_votes, figsize=(7, 4.6), k=plots.Slider(1, 199, 1, step=2, label="neighbours k"))

# %% [markdown]
# With one neighbour, every posterior is 0 or 1, and a point among the other class gets a small
# region of its own. With about fifteen, the boundary follows the circle where the classes meet,
# though not on the left, where there is little data. With nearly all the points, the vote is the
# same everywhere, and only the prior is left. So $k$ does the job of the bandwidth.
#
# In scikit-learn this is `KNeighborsClassifier`.

# %%
from sklearn.neighbors import KNeighborsClassifier

voters = KNeighborsClassifier(15).fit(X, y)
print(f"15 neighbours: {voters.predict_proba([[1.5, 0]])[0, 0]:.2f}")
print(f"the truth:     {truth.posterior([1.5, 0])[0, 0]:.2f}")

# %% [markdown] given=[357, 212, 20]
# A vote seems to need no priors, but look again at the derivation. We put in $n_c/n$, the shares of
# the training set. For other priors, start again from the likelihood $\hat p(x \mid c)$.
#
# ### Exercise 15.5: A vote at the clinic
#
# *Calculate · practice*
#
# A training set has 357 benign tumours and 212 malignant ones. You use 15 neighbours, at a clinic
# where one tumour in ten is malignant.
#
# What is the probability of malignancy if 5 of the neighbours are malignant (`p_malignant`)? A
# missed cancer costs 20 times as much as a false alarm, and right decisions cost nothing. What is
# the smallest number of malignant neighbours at which you should decide "malignant"
# (`fewest_votes`)?

# %%
# BEGIN SOLUTION
votes = np.arange(16)
for_malignant, for_benign = 0.1 * votes / 212, 0.9 * (15 - votes) / 357
p_malignant = for_malignant[5] / (for_malignant[5] + for_benign[5])
fewest_votes = votes[20 * for_malignant > for_benign].min()
# END SOLUTION

lab.check("clinic_vote")

# %% [markdown] tags=["solution"]
# The likelihood is $k_c/(n_c V)$, and $V$ still cancels. So each neighbour's vote has the weight
# $P(c)/n_c$. A third of the votes then gives a posterior of only 0.086. But the costs put the
# cutoff at one in twenty-one, and four votes are enough to pass it.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now classify with windows and with neighbours. The second part
# > asks how good neighbours can be, and what they can tell us about the Bayes error.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## How good is one neighbour?
#
# The simplest rule of all copies the label of the single nearest row. In 1967, Thomas Cover and
# Peter Hart found how well it does with endless data.
#
# Take two classes, and let $m$ be the smaller of the two posteriors at $x$. The best rule errs
# there with probability $m$, so the Bayes error is its average over all items: $E = \overline{m}$.
#
# As the training set grows, the nearest neighbour comes as close to $x$ as we like. If the
# posteriors are continuous, it then has the same posteriors as $x$. So its label and the true label
# are like two independent tosses of the same unfair coin. The rule errs when they differ, which can
# happen in two ways:
#
# $$P(\text{error} \mid x) = m(1 - m) + (1 - m)m = 2m(1 - m).$$
#
# Where $m$ is 0.2, that is 0.32. The neighbour is as close as it can be, and still it is sometimes
# of the less probable class. Would more neighbours help?
#
# ### Exercise 15.6: A second neighbour
#
# *Test the claim · practice*
#
# > **Claim.** With endless data, a vote of two neighbours errs exactly as often as one neighbour.
#
# A fair coin settles a tied vote. Work out the error at $x$ for two neighbours and for three, in
# terms of $m$. Give both at $m = 0.2$. Then give your verdict on the claim, `True` or `False`.

# %%
# BEGIN SOLUTION
m = 0.2
minority_two = m**2 + 2 * m * (1 - m) / 2
minority_three = m**3 + 3 * m**2 * (1 - m)
error_two = minority_two * (1 - m) + (1 - minority_two) * m
error_three = minority_three * (1 - m) + (1 - minority_three) * m
pair_claim = True
# END SOLUTION

lab.check("second_neighbour")

# %% [markdown] tags=["solution"] given=[0.104]
# Two neighbours choose the less probable class with probability $m^2 + m(1 - m) = m$, just as one
# does. So the error is again 0.32. Three choose it with probability 0.104, and their error is
# 0.2624.

# %% [markdown] tags=["spoiler"]
# The claim is true, for every $m$. If two neighbours agree, the second adds nothing. If they
# disagree, the coin picks one of them. Either way you have copied one neighbour.
#
# A third does help. As $k$ grows, the vote finds the more probable class more and more surely, and
# the error falls towards $m$. So neighbours can reach the Bayes error, if $k$ grows without limit
# while $k/n$ goes to zero.

# %% [markdown]
# ## A range for the Bayes error
#
# Now average $2m(1 - m)$ over all items, to get the nearest neighbour's overall error,
# $E_{\text{NN}}$. The mean of a square is the square of the mean plus the variance, so
#
# $$E_{\text{NN}} = 2\,\overline{m} - 2\,\overline{m^2} = 2E(1 - E) - 2\operatorname{Var}(m).$$
#
# A variance is never negative, and no rule beats the Bayes error. That gives the **Cover-Hart
# bounds**:
#
# $$E \le E_{\text{NN}} \le 2E(1 - E).$$
#
# With endless data, copying one neighbour makes at most twice as many mistakes as knowing the true
# densities.
#
# We can also read the bounds backwards. We cannot measure $E$, but we can measure how often the
# nearest neighbour errs.
#
# ### Exercise 15.7: Read it backwards
#
# *Derive · core*
#
# Find the smallest Bayes error that the bounds allow for a given $E_{\text{NN}}$. Solve on paper,
# and write the result as a function.


# %%
def least_bayes_error(nn_error):
    """One number. nn_error is a number from 0 to 0.5, and there are two classes."""
    # BEGIN SOLUTION
    return (1 - np.sqrt(1 - 2 * nn_error)) / 2
    # END SOLUTION


lab.check("least_bayes_error")

# %% [markdown] tags=["solution"]
# Completing the square turns the upper bound into $(1 - 2E)^2 \le 1 - 2E_{\text{NN}}$. With two
# classes $E$ is at most one half, so $1 - 2E$ is not negative, and we can take square roots.

# %% [markdown]
# To measure $E_{\text{NN}}$, we classify each row by its nearest *other* row. This is
# cross-validation with one row in each fold, and is called **leave-one-out**. With no argument,
# `kneighbors` finds those rows. `bl.nearest_neighbour_bounds` gives both ends of the range.

# %%
X_many, y_many = truth.sample(20_000, rng=0)
other = KNeighborsClassifier(1).fit(X_many, y_many).kneighbors(return_distance=False)[:, 0]
print(f"by hand: the nearest neighbour errs {np.mean(y_many[other] != y_many):.2f}")
bounds = bl.nearest_neighbour_bounds(X_many, y_many)
print(f"library: E is between {bounds.lower:.2f} and {bounds.upper:.2f}")
print(f"truth:   E = {bl.bayes_error(truth).value:.4f}")

# %%
ax = figures.cover_hart(bounds.lower, bounds.upper, bl.bayes_error(truth).value)
plots.title(ax, "The nearest neighbour's error gives a range for the Bayes error")

# %% [markdown]
# With endless data, every problem with two classes lies in the shaded region. Our measurement cuts
# across it, from 0.10 to 0.18, and the true 0.1228 is inside. Unlike the bounds of chapter 07,
# these used no densities at all.
#
# ## Many features
#
# Our argument needed the nearest neighbour to be near. Let's see how near it is. Here are 500
# **simulated** points, spread evenly in a cube with 1,000 features.

# %%
cloud = np.random.default_rng(0).random((500, 1000))

# %% [markdown]
# ### Exercise 15.8: Near and far
#
# *Test the claim · practice*
#
# > **Claim.** With many independent features, the nearest point is almost as far away as the
# > farthest.
#
# Let "almost" mean at least four fifths. Find the distances from `cloud[0]` to the other points,
# and divide the smallest by the largest. Give this ratio for the first two features, and for all of
# them. Then give your verdict on the claim, `True` or `False`.

# %%
# BEGIN SOLUTION
in_plane, in_cube = cdist(cloud[:1, :2], cloud[1:, :2]), cdist(cloud[:1], cloud[1:])
ratio_few = in_plane.min() / in_plane.max()
ratio_many = in_cube.min() / in_cube.max()
distance_claim = True
# END SOLUTION

lab.check("near_and_far")

# %% [markdown] tags=["solution"]
# With two features, the nearest point is a tiny fraction as far away as the farthest. With all of
# them, it is about nine tenths as far. Leave out `cloud[0]` itself, whose distance is zero.

# %% [markdown] tags=["spoiler"]
# The claim is true. A squared distance is a sum of $d$ independent terms. Its mean grows as $d$,
# but its standard deviation only as $\sqrt d$. So, compared with their size, the distances differ
# less and less. Add features below, and watch the histogram become narrow.


# %% tags=["spoiler"]
def draw_distances(ax, d):
    figures.distances(ax, cloud[:, : round(d)])
    plots.title(ax, "The more features there are, the less the distances differ")


plots.explore(draw_distances, d=plots.Slider(1, 1000, 10, label="features d", log=True))

# %% [markdown]
# Now a contest. We draw from `world(20)`, with as many training rows as before.

# %%
X_train, y_train = world(20).sample(200, rng=0)
X_test, y_test = world(20).sample(2000, rng=1)

# %% [markdown]
# ### Exercise 15.9: Twenty features
#
# *Test the claim · core*
#
# > **Claim.** A method that assumes no shape can learn any shape, so it does no worse than a method
# > that assumes one.
#
# Fit `bl.GaussianDiscriminant()` to the training rows, and give its error on the test rows. Do the
# same with 1, 5 and 15 neighbours, and give the least of those three errors. Then give your verdict
# on the claim, `True` or `False`.

# %%
# BEGIN SOLUTION
rivals = [bl.GaussianDiscriminant(), *(KNeighborsClassifier(k) for k in [1, 5, 15])]
errors = [np.mean(rival.fit(X_train, y_train).predict(X_test) != y_test) for rival in rivals]
gaussian_error, neighbour_error = errors[0], min(errors[1:])
shape_claim = False
print(np.round(errors, 4))
# END SOLUTION

lab.check("twenty_features")

# %% [markdown] tags=["solution"]
# The Gaussians err about 0.06 of the time. The best of the three votes errs 0.30, although we let
# it choose its $k$ on the test rows.

# %% [markdown] tags=["spoiler"] given=[160, 109]
# The claim is false. For independent points, the mean squared distance is the sum of all their
# variances, plus the squared distance between their means. From one $B$ to another, that is
# $20 \times (4 + 4) = 160$. From a $B$ to an $A$, it is $20 \times (4 + 1) + 9 = 109$. So a $B$'s
# neighbours are mostly of the wrong class!
#
# You may object that these classes really are Gaussian. So let's try LDA, whose assumption of a
# shared covariance is false here.

# %% tags=["spoiler"]
lda = bl.GaussianDiscriminant("shared").fit(X_train, y_train)
print(f"LDA: {np.mean(lda.predict(X_test) != y_test):.2f}")

# %% [markdown] tags=["spoiler"]
# Even the wrong model beats the neighbours. More data would help them, but how much more? For windows,
# put the best bandwidth of exercise 15.A into the mean squared error. Both terms are then
# proportional to $n^{-4/(d + 4)}$. To halve that error, you need $2^{(d + 4)/4}$ times as many rows:
# between two and three times for one feature, and sixty-four times for twenty. A reasonable
# assumption can do the work of a great deal of data.

# %% [markdown]
# Neighbours do make an assumption: that rows which are close have similar posteriors. What is close
# depends on the units, as [chapter 06](06_distances.ipynb) showed. So if the features have
# different units, first divide each by its standard deviation.
#
# ## Real data: how hard are the tumours?
#
# Chapter 07 left a question open. What is the least error possible with the thirty measurements of
# the breast-cancer data?

# %%
cancer = bl.data.breast_cancer()
cells, diagnosis = cancer.drop(columns="diagnosis"), cancer.diagnosis

# %% [markdown]
# ### Exercise 15.10: Ask the Gaussians
#
# *Test the claim · practice*
#
# > **Claim.** The Bayes error of Gaussians fitted to data is close to the Bayes error of the data.
#
# Fit `bl.GaussianDiscriminant` to all the rows, with `"full"` covariances (QDA) and with a
# `"shared"` one (LDA). Give the `bl.bayes_error(...).value` of each fitted `model_`. Then give your
# verdict on the claim, `True` or `False`.

# %%
# BEGIN SOLUTION
qda_floor = bl.bayes_error(bl.GaussianDiscriminant("full").fit(cells, diagnosis).model_).value
lda_floor = bl.bayes_error(bl.GaussianDiscriminant("shared").fit(cells, diagnosis).model_).value
fitted_claim = False
print(f"QDA {qda_floor:.6f}  LDA {lda_floor:.3f}")
# END SOLUTION

lab.check("ask_the_gaussians")

# %% [markdown] tags=["solution"]
# QDA says 0.000026, and LDA says 0.027, a thousand times as much. Each is the error that we would
# have if that model were the truth, and they cannot both be close to the real one.

# %% [markdown] tags=["spoiler"]
# The claim is false. The two models' Bayes errors differ by a factor of a thousand, but the data
# has only one Bayes error.
#
# It is false for the penguins too. No rule can beat the Bayes error of the data, but our windows
# err much less than the Bayes error of the Gaussians.

# %% tags=["spoiler"]
print(f"Bayes error of the Gaussians: {bl.bayes_error(bells).value:.2f}")
print(f"held-out error of the windows: {cv_error(gaussian_kde):.2f}")

# %% [markdown]
# ### Exercise 15.11: Ask the neighbours again
#
# *Apply to real data · core*
#
# Find the Cover-Hart range for the tumours, after giving every feature a standard deviation of 1.

# %%
# BEGIN SOLUTION
tumours_lower, tumours_upper = bl.nearest_neighbour_bounds(cells / cells.std(), diagnosis)
print(f"{tumours_lower:.3f} to {tumours_upper:.3f}")
# END SOLUTION

lab.check("tumour_range")

# %% [markdown] tags=["solution"]
# The range is 0.025 to 0.049. Without rescaling, the areas have by far the largest numbers, so they
# choose the neighbours almost alone, and both ends come out higher.

# %% [markdown] tags=["spoiler"]
# Compare the Bayes errors of exercise 15.10. LDA's is inside the range, and QDA's is far below it.
# Have we proved QDA wrong? First we should test the method on a case where we know the answer. We
# **simulate** ten data sets of the same size from QDA's own Gaussians.

# %% tags=["spoiler"]
qda = bl.GaussianDiscriminant().fit((cells / cells.std()).to_numpy(), diagnosis).model_
ranges = [bl.nearest_neighbour_bounds(*qda.sample(len(cells), rng=seed)) for seed in range(10)]
print("average range: {:.3f} to {:.3f}".format(*np.mean(ranges, axis=0)))
print(f"true Bayes error: {bl.bayes_error(qda).value:.6f}")

# %% [markdown] tags=["spoiler"]
# Here the Bayes error really is 0.000026, and yet the range is almost the same as before. With
# thirty features, a few hundred rows are far too few for bounds that assume endless data. So the
# range cannot prove QDA wrong. The evidence against that model is its own mistakes, which we
# counted in chapter 07.

# %% [markdown]
# The two ends of the range deserve different trust. The upper end is the held-out error of a real
# rule, so the Bayes error is no higher, apart from luck. The lower end needs neighbours that are
# truly near. Trust it only with few features and many rows, and only if it stays the same when you
# drop half of the rows. Even that is no proof. Data can show that a problem is easy, but without
# assumptions it cannot show that a better rule will never be found.
#
# ## Summary
#
# - A density is about $k/(nV)$. **Histograms** fix the boxes, **Parzen windows** centre one on $x$,
#   and **nearest neighbours** fix the count.
# - The **bandwidth**, or $k$, trades bias against variance. Choose it by cross-validation.
# - A class's share of the neighbours estimates its posterior, under the priors of the training set.
#   Other priors and costs apply as they always did.
# - With endless data and two classes, one neighbour errs between $E$ and $2E(1 - E)$. Read
#   backwards, this gives a range for the Bayes error, whose lower end may be too high.
# - Before you use these methods with many features, think about their units, and about exercises
#   15.8 and 15.9.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# This is the end of the book. Our likelihoods have come from Gaussians, tables and graphs, and now
# from the rows themselves. What we did with them never changed: multiply by the prior, weigh the
# costs, and test the result on data that it has not seen. Try the neighbours on your own file from
# [chapter 12](12_project.ipynb). If they clearly beat your model, it has missed something.
#
# ## Further reading
#
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, 2nd edition, chapter 4:
#   windows and neighbours, with the bounds for any number of classes.
# - Thomas Cover and Peter Hart (1967), "Nearest neighbor pattern classification", *IEEE
#   Transactions on Information Theory*.
# - Bernard Silverman, *Density Estimation for Statistics and Data Analysis*, chapter 3, on choosing
#   a bandwidth.
# - András Antos, Luc Devroye and László Györfi (1999), "Lower bounds for Bayes error estimation":
#   why no estimate of the Bayes error can promise its accuracy for every problem.
# - `bl.data.credit("penguins")` and `bl.data.credit("breast_cancer")` give the sources of the data.
