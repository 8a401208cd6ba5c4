# %% [markdown] given=[24]
# # Homework 3: Quake or blast?
#
# This assignment is on chapters 05 to 07. Allow about two hours. It is worth 24 points.
#
# Type your student ID and your name between the quotes below, and run the cell. **Your numbers
# follow from your ID**, so your answers will differ from a classmate's, and will be marked against
# the ID that you type here.

# %%
STUDENT_ID = "sample"
STUDENT_NAME = ""

# %%
import numpy as np
from scipy.stats import norm

import bayeslab as bl
from bayeslab.homework import Homework

hw = Homework(STUDENT_ID)

# %% [markdown]
# Replace each `...` with your answer, and keep the names. Any correct method earns the points: by
# hand, in NumPy or with `bayeslab`. Give probabilities as fractions of 1, and if you type a number,
# keep four significant digits. Logarithms are natural, and all mistakes cost the same. You may add
# cells. `hw.check` tells you whether an answer has the right *form*, and nothing about whether it
# is right. Partly right work can earn part of the marks.
#
# The cells that call `hw.number` pick your numbers from a range. Run them as they are, and work
# from what they print, or from the variables that they set.
#
# ## Two waves
#
# An observatory in the mountains keeps a catalogue of small earthquakes. Its instruments also feel
# blasts from a quarry, and the occasional rockfall, and your job is to tell them apart. The events
# and all their numbers are **simulated**.
#
# Each event sends out a fast *P wave* and a slower *S wave*. Their levels in decibels are the
# features $x_1$ and $x_2$, always in that order. To begin with, the three classes are Gaussians that
# share one covariance.

# %%
quake_mean = np.array([hw.number("quake P", 38, 42, 0.5), hw.number("quake S", 46, 50, 0.5)])
blast_mean = quake_mean + [hw.number("blast P", 3, 4, 0.5), -hw.number("blast S", 6, 7, 0.5)]
rockfall_mean = quake_mean - [hw.number("fall P", 9, 11, 0.5), hw.number("fall S", 8, 10, 0.5)]
cross = hw.number("covariance", 10, 13)
p_variance, s_variance = hw.number("P variance", 16, 20), hw.number("S variance", 19, 24)
shared_cov = np.array([[p_variance, cross], [cross, s_variance]], dtype=float)
nudge = [hw.number("tremor P", 0.25, 1.0, 0.25), hw.number("tremor S", 0.5, 1.5, 0.25)]
tremor = np.array([blast_mean[0], quake_mean[1]]) - nudge

print("quake_mean:   ", quake_mean.tolist())
print("blast_mean:   ", blast_mean.tolist())
print("rockfall_mean:", rockfall_mean.tolist())
print("shared_cov:   ", shared_cov.tolist())
print("tremor:       ", tremor.tolist())

# %% tags=["figure"]
from bayeslab import plots

plots.use_style()
figure, ax = plots.subplots(figsize=(6.4, 5.4))
drawn = {"quake": quake_mean, "blast": blast_mean, "rockfall": rockfall_mean}
for index, (name, mean) in enumerate(drawn.items()):
    colour = plots.class_color(name, index)
    plots.ellipse(bl.Gaussian(mean, shared_cov), color=colour, label=name, ax=ax)
ax.plot(*tremor, "*", color=plots.INK, markersize=11, label="tremor")
ax.set(xlabel="P level, x₁ (dB)", ylabel="S level, x₂ (dB)", aspect="equal")
ax.legend(loc="upper left")
plots.title(ax, "Blasts have weak S waves for their P waves")

# %% [markdown]
# The rings are at Mahalanobis distances 1 and 2. They all lean the same way, because a large event
# is loud in both waves. The star is last night's `tremor`. Its P level is nearer the blasts' mean,
# and its S level is nearer the quakes'.
#
# ### Question 1: A verdict that depends on the units (2 points)
#
# An assistant knows that the tremor was no rockfall. He compares its Euclidean distances to
# `quake_mean` and `blast_mean`, and calls it a quake. Now suppose that S levels were written in
# another unit, which multiplies every $x_2$, in the means too, by a positive factor $k$. At which
# $k$ would his verdict change?

# %%
# BEGIN SOLUTION
excess = (tremor - quake_mean) ** 2 - (tremor - blast_mean) ** 2
unit_factor = np.sqrt(-excess[0] / excess[1])
# END SOLUTION

# %% [markdown] tags=["solution"]
# The factor multiplies each squared difference in $x_2$ by $k^2$, so the distances tie where
# `excess[0] + k**2 * excess[1]` is zero. Below that, the P level has the larger say, and the tremor
# becomes a blast. No choice of $k$ would change a Mahalanobis distance.

# %% [markdown]
# ### Question 2: Where three regions meet (2 points)
#
# The MAP rule does better, and uses the share of each class among all events.

# %%
blasts_per_100, rockfalls_per_100 = hw.number("blasts", 22, 30), hw.number("rockfalls", 5, 10)
shares = np.array([100 - blasts_per_100 - rockfalls_per_100, blasts_per_100, rockfalls_per_100]) / 100

print("shares of quake, blast and rockfall:", shares.tolist())

# %% [markdown]
# With these priors, there is one point at which all three classes have the same posterior. Find it,
# as $[x_1, x_2]$, to within a hundredth of a decibel.

# %%
# BEGIN SOLUTION
centres = np.array([quake_mean, blast_mean, rockfall_mean])
normals = np.linalg.solve(shared_cov, (centres[0] - centres[1:]).T).T
offsets = np.log(shares[0] / shares[1:]) - (normals * (centres[0] + centres[1:]) / 2).sum(axis=1)
meeting_point = np.linalg.solve(normals, -offsets)
# END SOLUTION

# %% [markdown] tags=["solution"]
# Quake against blast is one line, $w^\top x + w_0 = 0$, and quake against rockfall is another.
# Solve the two equations together. The third line must pass through the same point.

# %% [markdown]
# ### Question 3: The lost mean (3 points)
#
# From here on there are no rockfalls.
#
# A second quarry closed long ago, and all that survives of its blasts is this rule in a logbook.

# %%
old_slope = hw.number("old slope", 1.5, 1.9, 0.1)
old_margin = hw.number("old margin", 5.0, 7.0, 0.5)
old_offset = round(old_slope * quake_mean[0] - quake_mean[1] + old_margin, 2)

print(f"quake if x2 > {old_slope} * x1 - {old_offset}, and otherwise blast")

# %% [markdown]
# The logbook says that this was the MAP rule for *equal* priors. Quakes had today's `quake_mean`,
# and both classes had today's `shared_cov`. What was the mean of the old quarry's blasts? Give it as
# $[x_1, x_2]$, to within a hundredth of a decibel. Remember that multiplying $w$ and $w_0$ by a
# positive number leaves a rule unchanged.

# %%
# BEGIN SOLUTION
normal = np.array([-old_slope, 1])
direction = shared_cov @ normal
lost_mean = quake_mean - 2 * (normal @ quake_mean + old_offset) / (normal @ direction) * direction
# END SOLUTION

# %% [markdown] tags=["solution"]
# Since $w = \Sigma^{-1}(\mu_A - \mu_B)$, the lost mean lies from the quakes' mean along $\Sigma w$.
# The line does not give the length of $w$, but with equal priors it passes through the midpoint. So
# go along that direction as far as the line, and then as far again. In the whitened plane, this is
# an ordinary mirror image.

# %% [markdown]
# ## When the covariances differ
#
# ### Question 4: From one ellipse to another (2 points)
#
# Better records show that today's blasts have a covariance of their own. It is $t$ times
# `blast_shape`, where the positive number $t$ depends on how carefully the quarry measures its
# charges. Quakes keep `shared_cov`.

# %%
lean = hw.number("blast covariance", -2.0, -0.5, 0.5)
spreads = hw.number("blast P variance", 4, 6, 0.5), hw.number("blast S variance", 7, 9, 0.5)
blast_shape = np.array([[spreads[0], lean], [lean, spreads[1]]])

print("blast_shape:", blast_shape.tolist())

# %% [markdown]
# When $t$ is tiny, the boundary is an ellipse around the blasts. When it is huge, the boundary is an
# ellipse around the quakes. For one range of $t$ in between, it is a hyperbola (counting two crossing
# lines as a hyperbola). Find the ends of that range, as `[lower, upper]`, each to within a hundredth.

# %%
# BEGIN SOLUTION
hyperbola_range = np.sort(np.linalg.eigvals(np.linalg.solve(blast_shape, shared_cov)).real)
# END SOLUTION

# %% [markdown] tags=["solution"]
# Write $S$ for `blast_shape`. The conic changes its kind where an eigenvalue of
# $Q_0 = \Sigma^{-1} - (tS)^{-1}$ passes through zero. Then $Q_0 v = 0$ for some $v$, which says that
# $t$ is an eigenvalue of $\Sigma S^{-1}$, and so of its transpose. Searching for the two sign changes
# of $\lvert Q_0 \rvert$ works too. The means and the priors play no part.

# %% [markdown]
# ### Question 5: The price of a ruler (3 points)
#
# The observatory would like to keep a straight boundary, even if the best one is curved. Write a
# function that gives the exact error of *any* linear rule, in any number of dimensions. You need no
# integral over a region: within each class, the number $w^\top x + w_0$ is itself Gaussian.

# %%
def linear_error(w, w0, mean_a, cov_a, mean_b, cov_b, prior_a):
    """The rule says A where w @ x + w0 > 0, and B elsewhere. The classes are Gaussian.

    w and the means have shape (d,), the covariances (d, d), and w0 and prior_a are numbers.
    Return one number: the probability that the rule is wrong.
    """
    # BEGIN SOLUTION
    a_missed = norm.cdf(0, w @ mean_a + w0, np.sqrt(w @ cov_a @ w))
    b_missed = norm.sf(0, w @ mean_b + w0, np.sqrt(w @ cov_b @ w))
    return prior_a * a_missed + (1 - prior_a) * b_missed
    # END SOLUTION

# %% [markdown] tags=["solution"]
# This is the change of features $Tx + t$, where $T$ has the single row $w^\top$. The new feature has
# mean $w^\top \mu + w_0$ and variance $w^\top \Sigma w$. Each class has one tail on the wrong side
# of zero, and the priors weight the two.

# %% [markdown]
# ## The rumble
#
# After the two waves, the ground goes on rumbling. A new instrument takes one reading of the rumble
# every second. Given the class, these readings are independent, and all have the same Gaussian
# density. In this part they are the only features. Every event is now a quake or a blast, and the
# prior of blast is `p_blast`.

# %%
p_blast = hw.number("share of blasts", 0.20, 0.30, 0.01)
quake_rumble = bl.Gaussian(20.0, std=hw.number("quake rumble std", 2.8, 3.2, 0.1))
blast_level = hw.number("blast rumble mean", 18.0, 18.6, 0.1)
blast_rumble = bl.Gaussian(blast_level, std=hw.number("blast rumble std", 1.9, 2.2, 0.1))
n_seconds = hw.number("seconds", 12, 20)
target_error = hw.number("target", 0.004, 0.012, 0.001)

print("p_blast =", p_blast)
print("quake_rumble:", quake_rumble)
print("blast_rumble:", blast_rumble)
print(f"n_seconds = {n_seconds}   target_error = {target_error}")

# %% [markdown]
# ### Question 6: How fast the evidence grows (2 points)
#
# After `n_seconds` readings, the instrument shows the log-odds
#
# $$\ln \frac{P(\text{blast} \mid \text{readings})}{P(\text{quake} \mid \text{readings})}.$$
#
# What is the average of this number, over events that really are blasts?

# %%
# BEGIN SOLUTION
average_log_odds = np.log(p_blast / (1 - p_blast)) + n_seconds * bl.kl_divergence(blast_rumble, quake_rumble)
# END SOLUTION

# %% [markdown] tags=["solution"]
# The log-odds start from those of the priors, and each reading adds its vote. Among blasts, the
# average vote for blast is $\mathrm{KL}(\text{blast} \Vert \text{quake})$.

# %% [markdown]
# ### Question 7: How long to listen (2 points)
#
# The director wants a Bayes error of at most `target_error`. Use the overlap $\rho$ of $n$ readings,
# and the priors, to bracket the time that this takes. Treat $n$ as a real number of seconds, and do
# not round it to a whole one.
#
# - `long_enough` is the $n$ at which the Bhattacharyya bound equals the target.
# - `too_short` is the $n$ at which chapter 07's lower bound equals the target.

# %%
# BEGIN SOLUTION
each_second = bl.bhattacharyya_distance(quake_rumble, blast_rumble)
prior_product = p_blast * (1 - p_blast)
long_enough = np.log(np.sqrt(prior_product) / target_error) / each_second
too_short = np.log(prior_product / (target_error * (1 - target_error))) / (2 * each_second)
# END SOLUTION

# %% [markdown] tags=["solution"]
# Independent readings add their distances, so $\rho = e^{-n D_{\mathrm{Bh}}}$. The upper bound
# reaches the target $E$ when $\sqrt{P(A)P(B)}\,\rho = E$. The lower bound reaches it when
# $P(A)P(B)\rho^2 = E(1 - E)$, which takes less than half as long.

# %% [markdown]
# ## Up or down?
#
# Cheap sensors are scattered over the valley, and each reports only whether the ground first moved
# *up* or *down*. A blast pushes outward in every direction, so nearly all of them say up. A quake
# pushes some and pulls others. Given the class, the sensors are independent and alike. In this part
# their reports are the only features, and the prior of blast is still `p_blast`.

# %%
up_if_blast = hw.number("up, blast", 0.88, 0.95, 0.01)
up_if_quake = hw.number("up, quake", 0.42, 0.52, 0.01)
n_sensors = hw.number("sensors", 6, 9)

print("P(up | blast) =", up_if_blast)
print("P(up | quake) =", up_if_quake)
print("n_sensors =", n_sensors)

# %% [markdown]
# ### Question 8: The floor, exactly (2 points)
#
# What is the Bayes error of a classifier that sees the reports of all `n_sensors` sensors? Give the
# exact value, not a bound or a simulation. There are few enough patterns of reports to list them
# all, and `itertools.product` can do the listing.

# %%
# BEGIN SOLUTION
from scipy.stats import binom

ups = np.arange(n_sensors + 1)
alpha = (1 - p_blast) * binom.pmf(ups, n_sensors, up_if_quake)
beta = p_blast * binom.pmf(ups, n_sensors, up_if_blast)
sensor_error = np.minimum(alpha, beta).sum()
# END SOLUTION

# %% [markdown] tags=["solution"]
# The integral of $\min(\alpha, \beta)$ becomes a sum over the patterns. Patterns with the same number
# of ups have the same probabilities, so the binomial distribution can gather them.

# %% [markdown]
# ### Question 9: A ceiling for any network (3 points)
#
# Next year's sensors will have $M$ possible reports, and there will be too many patterns to list.
# Write the Chernoff bound for $n$ sensors that are independent and alike, given the class. Start from
# its definition, with a sum over patterns in place of the integral, and find a way to avoid that sum.
# The result must be right to one part in a thousand. A fine grid of exponents will do.

# %%
def network_bound(chances_a, chances_b, prior_a, n):
    """chances_a and chances_b have shape (M,): one sensor's chance of each report, in each class.

    No chance is zero. prior_a is a number, and n is the number of sensors, which may be hundreds.
    Return one number: the bound at the best exponent s, from 0 to 1 inclusive.
    """
    # BEGIN SOLUTION
    s = np.linspace(0, 1, 2001)
    one_sensor = (chances_a ** s[:, None] * chances_b ** (1 - s[:, None])).sum(axis=1)
    return np.min(prior_a**s * (1 - prior_a) ** (1 - s) * one_sensor**n)
    # END SOLUTION

# %% [markdown] tags=["solution"]
# A pattern's probability is a product over the sensors, so the sum over patterns splits into $n$
# equal sums over one sensor's reports. The priors enter once. They also pull on the best exponent,
# so it must be found afresh for each $n$.

# %% [markdown]
# ### Question 10: A note to the director (3 points)
#
# The director has seen your two times from question 7, and has had two pieces of advice.
#
# 1. A firm says that its neural network, trained on ten million events, meets the target from the
#    rumble alone in *half* of `too_short`.
# 2. A colleague says that your own figures prove that it takes at least `long_enough`.
#
# In about a hundred and fifty words, judge each claim, and say how you would find the time that is
# really needed. Then name one assumption that your figures rest on, and how you would check it on
# real events.

# %% [markdown]
# **Your answer (note):**
#
# If our model is right, the firm is wrong. At any time below `too_short`, the lower bound puts the
# Bayes error above the target, and no classifier with the same readings can beat the Bayes error.
# More training data only brings a classifier closer to it.
#
# The colleague has read a ceiling as a floor. `long_enough` is sure to suffice, but the bound is
# generous, and the time that we really need lies between the two. To find it, I would simulate many
# events for each length of time, apply the MAP rule, and put an interval around each error.
#
# Both figures are facts about the model. They assume that the readings are independent given the
# class. If one second mostly repeats the last, the distances do not add, and we may need far longer.
# I would measure the correlation between successive readings, within each class, on real events.

# %% [markdown] tags=["solution"]
# *Marking.* One point for refuting the firm by the lower bound, whatever its training data. One for
# "sufficient, not necessary", with a way to find the true time: simulation, or the exact error. One
# for an assumption (independence, Gaussian tails, the priors) with a check that could reveal its
# failure.

# %% tags=["solution"]
print(f"1: {unit_factor:.4f}   2: {meeting_point.round(3).tolist()}")
print("3: [{:.3f}, {:.3f}]".format(*lost_mean), f"  4: {hyperbola_range.round(3).tolist()}")
print(f"6: {average_log_odds:.4f}   7: {long_enough:.2f} and {too_short:.2f}   8: {sensor_error:.5f}")

# %% tags=["questions"]
from itertools import product
from math import dist, erfc, prod

from scipy.optimize import brentq, minimize_scalar

from bayeslab.homework import Question, Written
from bayeslab.workbook import Function, Mistake, Value, Values

precision = np.linalg.inv(shared_cov)
HUNDREDTH = {"rtol": 0, "atol": 0.01, "rounding": False}


def lead(k):
    """How much further the tremor is from the quakes' mean than from the blasts'."""
    x, quake, blast = np.array([tremor, quake_mean, blast_mean]) * [1, k]
    return dist(x, quake) - dist(x, blast)


def three_way_tie(metric, handicaps):
    """Solve for the point, and for the part of the penalty that all three classes share there."""
    means = (quake_mean, blast_mean, rockfall_mean)
    rows = [[*(2 * metric @ mean), 1] for mean in means]
    return np.linalg.solve(rows, np.add([mean @ metric @ mean for mean in means], handicaps))[:2]


def foot(metric):
    """The point of the logbook's line that is nearest to the quakes' mean."""
    start, along = np.array([0, -old_offset]), np.array([1, old_slope])
    return start + along * (along @ metric @ (quake_mean - start)) / (along @ metric @ along)


def singular_at():
    """The determinant of Q0 is a quadratic in 1/t, so three values of it give its roots."""
    dets = [np.linalg.det(precision - u * np.linalg.inv(blast_shape)) for u in (0, 1, 2)]
    return np.sort(1 / np.roots(np.polyfit([0, 1, 2], dets, 2)))


def whitened_length(w, cov):
    return np.linalg.norm(w @ np.linalg.cholesky(cov))


def tails(w, w0, mean_a, cov_a, mean_b, cov_b, prior_a, spread=whitened_length):
    """Whiten each class, and measure from its mean to the boundary."""
    margins = (w @ mean_a + w0) / spread(w, cov_a), -(w @ mean_b + w0) / spread(w, cov_b)
    return np.dot([prior_a, 1 - prior_a], [erfc(margin / 2**0.5) / 2 for margin in margins])


levels, step = np.linspace(-10, 50, 601, retstep=True)
as_quake, as_blast = quake_rumble.pdf(levels), blast_rumble.pdf(levels)
votes = np.log(as_blast / as_quake)
vote_of_blasts, vote_of_quakes = step * votes @ as_blast, step * votes @ as_quake
head_start = np.log(p_blast) - np.log1p(-p_blast)
overlap = step * np.sqrt(as_quake * as_blast).sum()


def seconds(bound, prior=p_blast):
    """When a bound, given as a function of the Bhattacharyya bound, reaches the target."""
    return brentq(lambda n: bound((prior * (1 - prior)) ** 0.5 * overlap**n) - target_error, 1, 999)


def floor(ceiling):
    return (1 - (1 - 4 * ceiling**2) ** 0.5) / 2


def summed(patterns, weights=(1 - p_blast, p_blast)):
    """The smaller weighted probability of each pattern of reports, added up."""
    classes = list(zip(weights, (up_if_quake, up_if_blast), strict=True))
    return sum(min(w * prod(p if up else 1 - p for up in seen) for w, p in classes) for seen in patterns)


def log_bound(s, chances_a, chances_b, prior_a, n):
    """The bound's logarithm, from the average of a power of the likelihood ratio in class B."""
    average = chances_b @ (chances_a / chances_b) ** s
    return np.log1p(-prior_a) + s * np.log(prior_a / (1 - prior_a)) + n * np.log(average)


def best_s(*given):
    return minimize_scalar(log_bound, bounds=(0, 1), args=given, options={"xatol": 1e-9}).x


def least_bound(chances_a, chances_b, prior_a, n):
    given = chances_a, chances_b, prior_a, n
    return np.exp(log_bound(best_s(*given), *given))


def same_overlap(long_enough):
    """A wrong distance for one reading changes both times by the same factor."""
    return {"too_short": long_enough * seconds(floor) / seconds(float)} if long_enough > 1 else None


def arrays(*items):
    return tuple(np.array(item, dtype=float) if isinstance(item, list) else item for item in items)


tie, handicaps = brentq(lead, 0, 10), -2 * np.log(shares)
every_pattern = list(product([True, False], repeat=n_sensors))

QUESTIONS = [
    Question(
        Value(
            "unit_factor",
            tie,
            mistakes=[
                Mistake(tie**2, "That is k squared. The factor multiplies each difference before it is squared.", credit=0.5),
                Mistake(1 / tie, "That is the factor for the P levels. The question multiplies the S levels.", credit=0.5),
            ],
        ),
        points=2,
        reread='Chapter 06, "From a point to a point"',
    ),
    Question(
        Value(
            "meeting_point",
            three_way_tie(precision, handicaps),
            **HUNDREDTH,
            mistakes=[
                Mistake(three_way_tie(precision, 0), "That point is equally far from all three classes. The priors move the tie away from it."),
                Mistake(three_way_tie(precision, -handicaps), "The priors are upside down. A border should slide towards the rarer class.", credit=0.25),
                Mistake(three_way_tie(precision, handicaps / 2), "The priors have half their due. Beside a squared distance, the handicap is -2 ln P(c).", credit=0.5),
                Mistake(three_way_tie(np.diag(1 / np.diag(shared_cov)), handicaps), "That uses the variances alone. The correlation turns the borders."),
            ],
        ),
        points=2,
        reread='Chapter 05, "A shared covariance: still straight"; Chapter 05, "Three classes"',
    ),
    Question(
        Value(
            "lost_mean",
            2 * foot(precision) - quake_mean,
            **HUNDREDTH,
            mistakes=[
                Mistake(2 * foot(np.eye(2)) - quake_mean, "That is the ordinary mirror image. The boundary is the perpendicular bisector only for spherical classes."),
                Mistake(foot(precision), "That is the midpoint of the two means, on the line itself. The lost mean is as far again.", credit=0.5),
                Mistake(2 * foot(shared_cov) - quake_mean, "That steps along the inverse covariance times w. Solve the formula for w for the difference of the means."),
            ],
        ),
        points=3,
        reread='Chapter 05, "A shared covariance: still straight"',
    ),
    Question(
        Value(
            "hyperbola_range",
            singular_at(),
            **HUNDREDTH,
            canonical=lambda ends: np.sort(np.ravel(ends)),
            mistakes=[
                Mistake(np.diag(shared_cov) / np.diag(blast_shape), "That compares the classes along the two axes only. An ellipse needs one class to be the wider in every direction."),
                Mistake(np.linalg.eigvalsh(shared_cov) / np.linalg.eigvalsh(blast_shape), "That compares the eigenvalues of the two covariances, which belong to different directions. Look at the eigenvalues of Q0."),
                Mistake(1 / singular_at(), "Those are the values of 1/t. The factor multiplies the blasts' covariance, not its inverse.", credit=0.5),
                Mistake(np.sqrt(singular_at()), "Those are factors for the standard deviations. Here t multiplies the covariance.", credit=0.5),
            ],
        ),
        points=2,
        reread='Chapter 05, "Every conic"',
    ),
    Question(
        Function(
            "linear_error",
            lambda w, w0, mean_a, cov_a, mean_b, cov_b, prior_a: tails(w, w0, mean_a, cov_a, mean_b, cov_b, prior_a),
            [
                arrays([-1, 2], 0.5, [0, 1], [[2, 0.6], [0.6, 1]], [2, -1], [[1, -0.5], [-0.5, 3]], 0.7),
                arrays([3, 1], -2.0, [0, 0], [[1, 0.3], [0.3, 2]], [1, 2], [[4, 1], [1, 1]], 0.4),
                arrays([1, -1, 0.5], -1.0, [2, 0, 1], [[2, 1, 0], [1, 2, 0.5], [0, 0.5, 1]], [0, 1, 0], [[1, 0, 0.4], [0, 3, 0], [0.4, 0, 2]], 0.15),
            ],
            rtol=1e-4,
            mistakes=[
                Mistake(lambda *given: tails(*given[:-1], 0.5), "That averages the two error rates equally. Weight each by the prior of its class.", credit=0.25),
                Mistake(lambda *given: tails(*given, spread=lambda w, cov: w @ cov @ w), "That divides by the variance of the score. A standard score divides by its standard deviation.", credit=0.5),
                Mistake(lambda *given: tails(*given, spread=lambda w, cov: (w**2 @ np.diag(cov)) ** 0.5), "That adds the features' variances as if they were independent. The covariances count too."),
                Mistake(lambda *given: 1 - tails(*given), "That is the chance of being right. Class A is missed where the score is negative.", credit=0.5),
            ],
        ),
        points=3,
        split=True,
        probability=True,
        reread='Chapter 06, "From a point to a class"; Chapter 07, "Three ways to compute it"',
    ),
    Question(
        Value(
            "average_log_odds",
            head_start + n_seconds * vote_of_blasts,
            atol=0.002,
            mistakes=[
                Mistake(n_seconds * vote_of_blasts, "That is the average log-likelihood ratio. The log-odds also hold the priors.", credit=0.25),
                Mistake(head_start - n_seconds * vote_of_quakes, "That is the divergence the other way round. The class that you average over comes first."),
                Mistake(head_start + vote_of_blasts, "That is after one reading. Independent readings add their votes."),
                Mistake(n_seconds * (head_start + vote_of_blasts), "That counts the priors at every reading. There is one event, so they count once."),
            ],
        ),
        points=2,
        reread='Chapter 06, "From a class to a class"; Chapter 06, "Several features"',
    ),
    Question(
        Values(
            "listening_times",
            {"long_enough": seconds(float), "too_short": seconds(floor)},
            rtol=0.002,
            rounding=False,
            mistakes=[
                Mistake({"long_enough": seconds(float, prior=0.5)}, "That uses half the overlap, which is the bound for equal or unknown priors. You know the priors.", credit=0.25),
                Mistake({"too_short": 2 * seconds(floor)}, "The lower bound has the square of the overlap in it, so it falls twice as fast.", credit=0.5),
                Mistake({"long_enough": seconds(floor), "too_short": seconds(float)}, "The two have changed places. Only an upper bound on the error can promise that a time is long enough.", credit=0.5),
            ],
        ),
        points=2,
        split=True,
        follow=same_overlap,
        reread='Chapter 07, "The Bhattacharyya bound"; Chapter 07, "A bound from below"',
    ),
    Question(
        Value(
            "sensor_error",
            summed(every_pattern),
            mistakes=[
                Mistake(summed(every_pattern, weights=(1, 1)), "That takes the smaller likelihood. Weight each class by its prior before you compare them."),
                Mistake(summed({tuple(sorted(seen)) for seen in every_pattern}), "That counts one pattern for each number of ups. Most numbers of ups can come about in many orders."),
                Mistake(1 - summed(every_pattern), "That adds up the larger weighted probabilities, which gives the chance of being right.", credit=0.5),
            ],
        ),
        points=2,
        probability=True,
        reread='Chapter 07, "The Bayes error"',
    ),
    Question(
        Function(
            "network_bound",
            least_bound,
            [
                arrays([0.5, 0.5], [0.95, 0.05], 0.7, 8),
                arrays([0.6, 0.3, 0.1], [0.2, 0.3, 0.5], 0.1, 5),
                arrays([0.4, 0.3, 0.2, 0.1], [0.3, 0.3, 0.15, 0.25], 0.5, 200),
                arrays([0.5, 0.5], [0.6, 0.4], 0.9, 2),
            ],
            rtol=1e-3,
            mistakes=[
                Mistake(lambda *given: np.exp(log_bound(0.5, *given)), "That is the Bhattacharyya bound, with s at one half. Chernoff's takes the best s."),
                Mistake(lambda a, b, prior, n: least_bound(a, b, prior, 1) ** n, "That raises the priors to the power n as well. They enter once, however many sensors there are."),
                Mistake(lambda a, b, prior, n: least_bound(a, b, 1 - prior, n), "The priors have each other's exponents. A class's prior takes the same exponent as its chances."),
                Mistake(lambda a, b, prior, n: np.exp(log_bound(best_s(a, b, 0.5, n), a, b, prior, n)), "That chooses s without the priors. They are part of what is to be made least."),
            ],
        ),
        points=3,
        split=[0, 1, 1, 0],  # s = 1/2 passes the first case, and the smaller prior the last
        reread='Chapter 07, "The Chernoff bound"',
    ),
    Written("note", points=3, reread='Chapter 07, "What data can and cannot buy"; Chapter 07, "All the bounds together"'),
]
