# %% [markdown] given=[24]
# # Homework 1: Counterfeit coins
#
# This assignment is on chapters 01 and 02. Allow about two hours. It is worth 24 points.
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
# keep four significant digits. Partly right work can earn part of the marks. You may add cells.
# `hw.check` tells you whether an answer has the right *form*, and nothing about whether it is
# right.
#
# The cells that call `hw.number` pick your numbers from a range. Run them as they are, and work
# from what they print, or from the variables that they set.
#
# ## Two quick tests
#
# A company that runs ticket machines keeps finding fake coins in them, and has asked you to design
# a better coin slot. The coins and all their numbers are **simulated**.
#
# The present slot has a magnet, which flags coins of the wrong metal. Neither it nor any other
# test is perfect.

# %%
p_fake = hw.number("share of fakes", 0.02, 0.12, 0.005)
flag_if_fake = hw.number("magnet, fake", 0.70, 0.90, 0.01)
flag_if_genuine = hw.number("magnet, genuine", 0.03, 0.09, 0.005)

print("P(fake)              =", p_fake)
print("P(flagged | fake)    =", flag_if_fake)
print("P(flagged | genuine) =", flag_if_genuine)

# %% [markdown]
# ### Question 1: A flagged coin (2 points)
#
# The magnet flags a coin. What is the probability that the coin is fake?

# %%
# BEGIN SOLUTION
p_flagged = p_fake * flag_if_fake + (1 - p_fake) * flag_if_genuine
fake_if_flagged = p_fake * flag_if_fake / p_flagged
# END SOLUTION

# %% [markdown] tags=["solution"]
# The evidence counts both ways of being flagged. Genuine coins are seldom flagged, but there are so
# many of them that they make up a large part of it.

# %% [markdown]
# ### Question 2: A second opinion (2 points)
#
# A microphone listens to each coin as it drops, since a fake tends to sound dull. The two tests
# are related: a coin of odd metal is more likely both to be flagged and to sound dull.

# %%
dull_if_fake = hw.number("sound, fake", 0.70, 0.73, 0.01)
dull_if_genuine = hw.number("sound, genuine", 0.05, 0.10, 0.01)
dull_if_flagged_fake = hw.number("sound, flagged fake", 0.74, 0.77, 0.01)
dull_if_flagged_genuine = hw.number("sound, flagged genuine", 0.30, 0.50, 0.01)

print("P(dull | fake)             =", dull_if_fake)
print("P(dull | genuine)          =", dull_if_genuine)
print("P(dull | flagged, fake)    =", dull_if_flagged_fake)
print("P(dull | flagged, genuine) =", dull_if_flagged_genuine)

# %% [markdown]
# A coin is flagged *and* sounds dull. What is the probability that it is fake? You may not need
# all four numbers.

# %%
# BEGIN SOLUTION
joint_fake = p_fake * flag_if_fake * dull_if_flagged_fake
joint_genuine = (1 - p_fake) * flag_if_genuine * dull_if_flagged_genuine
fake_if_both = joint_fake / (joint_fake + joint_genuine)
# END SOLUTION

# %% [markdown] tags=["solution"]
# Within a class, the product rule gives $P(\text{flagged}, \text{dull} \mid c) =
# P(\text{flagged} \mid c)\, P(\text{dull} \mid \text{flagged}, c)$. Using $P(\text{dull} \mid c)$
# for the last factor would count the odd metal twice.

# %% [markdown]
# ## Weighing the coin
#
# The new slot will have a scale. Within each class the mass is Gaussian. Fakes are lighter on
# average, and made with less care.

# %%
genuine_mean, genuine_std = 8.75, hw.number("genuine std", 0.05, 0.07, 0.002)
fake_mean = hw.number("fake mean", 8.45, 8.55, 0.01)
fake_std = hw.number("fake std", 0.18, 0.24, 0.005)
tolerance = hw.number("tolerance", 0.08, 0.11, 0.005)

print(f"genuine: mean {genuine_mean} g, standard deviation {genuine_std} g")
print(f"fake:    mean {fake_mean} g, standard deviation {fake_std} g")
print(f"tolerance: {tolerance} g")

# %% tags=["figure"]
from bayeslab import plots

plots.use_style()
masses = np.linspace(7.8, 9.2, 400)
figure, ax = plots.subplots()
ax.plot(masses, norm.pdf(masses, genuine_mean, genuine_std), label="genuine")
ax.plot(masses, norm.pdf(masses, fake_mean, fake_std), label="fake")
window = (genuine_mean - tolerance, genuine_mean + tolerance)
ax.axvspan(*window, color=plots.GREY, alpha=0.2, label="accepted")
ax.set(xlabel="mass (g)", ylabel="density (per g)")
ax.legend()
plots.title(ax, "Some fakes weigh just what a genuine coin does")

# %% [markdown]
# The slot accepts a coin whose mass lies within `tolerance` of `genuine_mean`, on either side: the
# grey window. See how each curve has some area on the wrong side of the window's edges.
#
# ### Question 3: The errors of a window (2 points)
#
# What fraction of the genuine coins is refused? What fraction of the fakes is accepted?

# %%
# BEGIN SOLUTION
genuine_refused = 2 * norm.cdf(-tolerance / genuine_std)
edges = np.array([genuine_mean - tolerance, genuine_mean + tolerance])
fakes_accepted = np.diff(norm.cdf(edges, fake_mean, fake_std))[0]
# END SOLUTION

# %% [markdown] tags=["solution"]
# The first is two equal tails of the genuine density. The second is the area of the fake density
# between the edges. Both are conditional on the class, so no prior enters.

# %% [markdown]
# ### Question 4: The best window (3 points)
#
# Keep the window centred on `genuine_mean`. Which tolerance, in grams, makes the fewest errors
# among all the coins that are put in? Find it to within a thousandth of a gram. A search is fine.

# %%
# BEGIN SOLUTION
widths = np.linspace(0, 0.5, 5001)
refused = 2 * norm.cdf(-widths / genuine_std)
upper, lower = (norm.cdf(genuine_mean + w, fake_mean, fake_std) for w in (widths, -widths))
best_tolerance = widths[np.argmin((1 - p_fake) * refused + p_fake * (upper - lower))]
# END SOLUTION

# %% [markdown] tags=["solution"]
# The total error weights each error rate by the prior of its class. Fakes are rare, so the best
# window is wide: it lets many fakes through in order to refuse very few genuine coins.

# %% [markdown]
# ### Question 5: Any number of classes (3 points)
#
# Foreign coins turn up too, and next year there may be a new kind of fake. Write Bayes' rule for
# $K$ classes, each with a Gaussian mass. Check for yourself that each row of the result sums to 1.

# %%
def posteriors(x, priors, means, stds):
    """x is an array of n masses; the others are arrays of K numbers, one for each class.

    Return an (n, K) array whose entry [i, k] is P(class k | x[i]).
    """
    # BEGIN SOLUTION
    joint = priors * norm.pdf(x[:, np.newaxis], means, stds)
    return joint / joint.sum(axis=1, keepdims=True)
    # END SOLUTION

# %% [markdown] tags=["solution"]
# A column of masses against a row of classes broadcasts to the table of likelihoods. Each coin has
# its own evidence, the sum of its row.

# %% [markdown]
# ## Mass and diameter together
#
# A gauge adds a second feature. To see how the two vary, you measure a dozen genuine coins. Each
# row of `coins` is a mass in grams and a diameter in millimetres.

# %%
diameter_std = hw.number("diameter std", 0.08, 0.12, 0.005)
correlation = hw.number("correlation", 0.70, 0.80, 0.01)
cross = correlation * genuine_std * diameter_std
mint_mean = np.array([genuine_mean, 23.4])
mint_cov = np.array([[genuine_std * genuine_std, cross], [cross, diameter_std * diameter_std]])

coins = hw.sample("a dozen coins", 12, mint_mean, mint_cov, decimals=3)
print(coins)

# %% [markdown]
# ### Question 6: An estimate (2 points)
#
# Find the *unbiased* estimate of the covariance matrix from `coins`, as a $2 \times 2$ array.

# %%
# BEGIN SOLUTION
deviations = coins - coins.mean(axis=0)
coin_cov = deviations.T @ deviations / (len(coins) - 1)
# END SOLUTION

# %% [markdown] tags=["solution"]
# The deviations are measured from the sample's own mean, which makes them a little too small.
# Dividing by $n - 1$ makes up for that on average.

# %% [markdown]
# ### Question 7: What the scale says about the gauge (3 points)
#
# Once a coin has been weighed, you know something about its diameter. Write a function that gives
# the distribution of the second feature of a two-dimensional Gaussian, given the first.

# %%
def second_given_first(x1, mean, cov):
    """x1 is a number, mean an array of shape (2,) and cov an array of shape (2, 2).

    Return two numbers: the mean and the standard deviation of the second feature, given x1.
    """
    # BEGIN SOLUTION
    slope = cov[0, 1] / cov[0, 0]
    return mean[1] + slope * (x1 - mean[0]), np.sqrt(cov[1, 1] - slope * cov[0, 1])
    # END SOLUTION

# %% [markdown] tags=["solution"]
# The conditional mean moves along a line of slope $\Sigma_{12} / \Sigma_{11}$. The variance shrinks
# by the part that the first feature explains, whatever value that feature takes.

# %% [markdown]
# ### Question 8: A suspect (2 points)
#
# From here on, use the true distribution of genuine coins, which the mint has given you as
# `mint_mean` and `mint_cov`. Here is a coin that is a little light and a little wide.

# %%
lightness = hw.number("lightness", 1.1, 1.35, 0.05) * genuine_std
wideness = hw.number("wideness", 1.0, 1.25, 0.05) * diameter_std
suspect = (mint_mean + [-lightness, wideness]).round(3)

print("suspect:  ", suspect)
print("mint_mean:", mint_mean)
print("mint_cov:", mint_cov.round(8), sep="\n")

# %% [markdown]
# Find its Mahalanobis distance $D$ from the genuine coins.

# %%
# BEGIN SOLUTION
offset = suspect - mint_mean
suspect_distance = np.sqrt(offset @ np.linalg.solve(mint_cov, offset))
# END SOLUTION

# %% [markdown] tags=["solution"]
# $D^2 = (x - \mu)^\top \Sigma^{-1} (x - \mu)$. The offset points across the narrow direction of the
# ellipse, so $D$ is far larger than either feature alone suggests.

# %% [markdown]
# ### Question 9: The verdict (2 points)
#
# Among fakes, mass and diameter are independent Gaussians. Their mass is as before, and their
# diameter has the mint's mean and *three times* its standard deviation. With the prior `p_fake`,
# and no magnet or microphone, what is the probability that the suspect is fake?

# %%
# BEGIN SOLUTION
forged = bl.Gaussian([fake_mean, mint_mean[1]], np.diag([fake_std, 3 * diameter_std]) ** 2)
slot = bl.BayesClassifier(
    {"genuine": bl.Gaussian(mint_mean, mint_cov), "fake": forged},
    priors={"genuine": 1 - p_fake, "fake": p_fake},
)
suspect_is_fake = slot.posterior([suspect])[0, 1]
# END SOLUTION

# %% [markdown] tags=["solution"]
# Bayes' rule is unchanged: the likelihoods are now two-dimensional densities. Independence makes
# the fakes' covariance diagonal, with the *squares* of the standard deviations on the diagonal.

# %% [markdown]
# ### Question 10: Advice to the company (3 points)
#
# An engineer proposes a simpler slot: accept a coin if its mass and its diameter are *each* within
# two standard deviations of the mint's mean. In about a hundred words, say what that slot does with
# your suspect and why your own calculation sees it differently. Describe the shape of the region
# that you would accept, and one fact about the ticket machines that should change its size.

# %% [markdown]
# **Your answer (advice):**
#
# The engineer's slot accepts the suspect, since each feature alone is ordinary. But genuine coins
# that are light are also narrow, so one that is light and wide lies far outside their cloud, as its
# Mahalanobis distance shows. The engineer's region is a rectangle, two of whose corners hold
# almost no genuine coins. I would accept a region close to a tilted ellipse along the direction of
# correlation, where the posterior of genuine is the larger. It should shrink at machines where
# fakes are more common, because the prior belongs to the place and not to the coin.

# %% [markdown] tags=["solution"]
# *Marking.* One point each for the role of the correlation, for the tilted ellipse against the
# rectangle, and for the prior (or the costs of the two errors) setting its size.

# %% tags=["solution"]
print(f"1: {fake_if_flagged:.4f}   2: {fake_if_both:.4f}")
print(f"3: {genuine_refused:.4f} and {fakes_accepted:.4f}   4: {best_tolerance:.4f}")
print("6:", coin_cov.round(6).tolist())
print(f"8: {suspect_distance:.4f}   9: {suspect_is_fake:.4f}")

# %% tags=["questions"]
from statistics import NormalDist

from scipy.optimize import brentq
from scipy.spatial.distance import mahalanobis
from scipy.stats import multivariate_normal

from bayeslab.homework import Question, Written
from bayeslab.workbook import Function, Mistake, Value, Values

genuine, fake = NormalDist(genuine_mean, genuine_std), NormalDist(fake_mean, fake_std)
prior_odds = p_fake / (1 - p_fake)
magnet = flag_if_fake / flag_if_genuine
one_tail = genuine.cdf(genuine_mean - tolerance)
inside = fake.cdf(genuine_mean + tolerance) - fake.cdf(genuine_mean - tolerance)
NO_PRIOR = "That would be right if fakes were as common as genuine coins. The prior is missing."


def chance(odds):
    return odds / (1 + odds)


def balance(odds):
    """The tolerance at which a wider window gains as many genuine coins as fakes."""

    def gain(w):
        edges = (genuine_mean - w, genuine_mean + w)
        return sum(genuine.pdf(edge) - odds * fake.pdf(edge) for edge in edges)

    return brentq(gain, 0, 0.5)


def table(x, priors, means, stds):
    classes = list(zip(priors, means, stds, strict=True))
    return np.array([[p * NormalDist(m, s).pdf(mass) for p, m, s in classes] for mass in x])


def by_row(joint):
    return np.array([row / sum(row) for row in joint])


def by_precision(x1, mean, cov):
    precision = np.linalg.inv(cov)
    return mean[1] - precision[0, 1] / precision[1, 1] * (x1 - mean[0]), precision[1, 1] ** -0.5


def ratio(genuine_cov):
    """The suspect's likelihood as a fake, over that as a genuine coin."""
    diameter = NormalDist(mint_mean[1], 3 * diameter_std)
    as_fake = fake.pdf(suspect[0]) * diameter.pdf(suspect[1])
    return as_fake / multivariate_normal(mint_mean, genuine_cov).pdf(suspect)


def after_sound(fake_if_flagged):
    """The student's own posterior, as the prior for the microphone. Near 1, it would hardly move."""
    if not 0 < fake_if_flagged < 0.98:
        return None
    return chance(fake_if_flagged / (1 - fake_if_flagged) * dull_if_flagged_fake / dull_if_flagged_genuine)


def verdict_at(suspect_distance):
    """The posterior with the student's own D in the genuine density. A huge D would make it 1."""
    posterior = chance(prior_odds * ratio(mint_cov) * np.exp((suspect_distance**2 - distance**2) / 2))
    return posterior if suspect_distance > 0 and posterior < 0.99 else None


def arrays(*lists):
    return tuple(map(np.array, lists))


distance = mahalanobis(suspect, mint_mean, np.linalg.inv(mint_cov))
uncorrelated = np.diag(np.diag(mint_cov))

# Question 2, with the condition "flagged" left out for both classes, or for only one.
for_both = chance(prior_odds * magnet * dull_if_fake / dull_if_genuine)
for_fakes = chance(prior_odds * magnet * dull_if_fake / dull_if_flagged_genuine)
for_genuine = chance(prior_odds * magnet * dull_if_flagged_fake / dull_if_genuine)
in_one_class = [
    Mistake(for_fakes, "For the fakes, that uses P(dull | fake). The coin is already flagged, so this factor must be conditional on that too: P(dull | flagged, fake)."),
    Mistake(for_genuine, "For the genuine coins, that uses P(dull | genuine). The coin is already flagged, so this factor must be conditional on that too: P(dull | flagged, genuine)."),
]
if np.isclose(for_genuine, for_both, rtol=1e-3):
    in_one_class.pop()  # the two cannot be told apart, and the message of `for_both` fits either

QUESTIONS = [
    Question(
        Value(
            "fake_if_flagged",
            chance(prior_odds * magnet),
            mistakes=[
                Mistake(chance(magnet), NO_PRIOR),
                Mistake(p_fake * flag_if_fake, "That is P(fake and flagged). Divide it by the evidence, P(flagged)."),
            ],
        ),
        points=2,
        probability=True,
        reread="Chapter 01, \"Bayes' rule\"",
    ),
    Question(
        Value(
            "fake_if_both",
            chance(prior_odds * magnet * dull_if_flagged_fake / dull_if_flagged_genuine),
            mistakes=[
                Mistake(for_both, "That treats the tests as independent within a class. The second factor of the product rule is conditional on the first result."),
                Mistake(chance(prior_odds * dull_if_flagged_fake / dull_if_flagged_genuine), "That leaves out the magnet. Being flagged is evidence too, and has a factor of its own."),
                *in_one_class,
            ],
        ),
        points=2,
        follow=after_sound,
        probability=True,
        reread="Chapter 01, \"Bayes' rule\"",
    ),
    Question(
        Values(
            "window_errors",
            {"genuine_refused": 2 * one_tail, "fakes_accepted": inside},
            mistakes=[
                Mistake({"genuine_refused": one_tail}, "That is one tail. A genuine coin is also refused when it is too heavy.", credit=0.5),
                Mistake({"fakes_accepted": 1 - fake.cdf(genuine_mean - tolerance)}, "That accepts every fake above the lower edge. The window has an upper edge too.", credit=0.5),
                Mistake({"fakes_accepted": p_fake * inside}, "That is a fraction of all coins. A fraction of the fakes is conditional on the class, and takes no prior.", credit=0.25),
            ],
        ),
        points=2,
        split=True,
        probability=True,
        reread='Chapter 01, "Errors are areas"',
    ),
    Question(
        Value(
            "best_tolerance",
            balance(prior_odds),
            atol=0.001,
            mistakes=[
                Mistake(balance(1), "That minimises the plain sum of the two error rates. Weight each by the prior of its class."),
                Mistake(2 * balance(prior_odds), "That is the window's whole width. The tolerance runs from its centre to an edge.", credit=0.5),
            ],
        ),
        points=3,
        reread='Chapter 01, "Priors belong to the market"',
    ),
    Question(
        Function(
            "posteriors",
            lambda x, priors, means, stds: by_row(table(x, priors, means, stds)),
            [
                arrays([8.5, 8.6, 8.75], [0.9, 0.1], [8.75, 8.5], [0.06, 0.2]),
                arrays([7.6, 8.0, 8.4, 8.7], [0.7, 0.1, 0.2], [8.7, 8.4, 7.8], [0.3, 0.4, 0.25]),
                arrays([5.0, 6.5], [0.1, 0.2, 0.3, 0.4], [4.0, 5.0, 6.0, 7.0], [2.0, 0.5, 1.5, 0.8]),
            ],
            atol=1e-9,
            mistakes=[
                Mistake(table, "Those are priors times likelihoods. Divide each row by its sum, the evidence."),
                Mistake(lambda x, p, m, s: by_row(table(x, np.ones(len(p)), m, s)), "That normalises the likelihoods alone. The priors are missing."),
                Mistake(lambda *given: by_row(table(*given).T).T, "Your columns sum to 1. The evidence sums over the classes, along each row.", credit=0.25),
            ],
        ),
        points=3,
        split=True,
        probability=True,
        reread="Chapter 01, \"Bayes' rule\"",
    ),
    Question(
        Value(
            "coin_cov",
            np.cov(coins, rowvar=False),
            mistakes=[
                Mistake(np.cov(coins, rowvar=False, ddof=0), "That divides by n, which gives the maximum-likelihood estimate. It is biased low.", credit=0.5),
                Mistake(np.corrcoef(coins, rowvar=False), "That is the correlation matrix. A covariance keeps the features' units."),
                Mistake(np.cov(coins), "`np.cov` takes each row as a feature unless told otherwise. Here each row is a coin.", credit=0.25),
            ],
        ),
        points=2,
        reread='Chapter 02, "Mean and covariance"',
    ),
    Question(
        Function(
            "second_given_first",
            by_precision,
            [
                (3.0, *arrays([1.0, 2.0], [[2.0, 0.6], [0.6, 1.0]])),
                (-1.0, *arrays([0.5, 10.0], [[4.0, -3.0], [-3.0, 9.0]])),
                (7.0, *arrays([2.0, -3.0], [[0.5, 0.0], [0.0, 6.0]])),
            ],
            mistakes=[
                Mistake(lambda *given: np.power(by_precision(*given), [1, 2]), "The mean is right, but the second number is the variance.", credit=0.5),
                Mistake(lambda x1, m, c: (by_precision(x1, m, c)[0], c[1, 1] ** 0.5), "The mean is right, but that spread is the marginal one. Knowing a correlated feature narrows it.", credit=0.25),
                Mistake(lambda x1, m, c: by_precision(x1, m[::-1], c[::-1, ::-1]), "That is the first feature given the second. The indices are swapped.", credit=0.5),
            ],
        ),
        points=3,
        reread='Chapter 02, "Marginals and conditionals"',
    ),
    Question(
        Value(
            "suspect_distance",
            distance,
            mistakes=[
                Mistake(distance**2, "That is D squared.", credit=0.5),
                Mistake(mahalanobis(suspect, mint_mean, np.linalg.inv(uncorrelated)), "That scales each feature by its own spread, and ignores their correlation."),
                Mistake(mahalanobis(suspect, mint_mean, mint_cov), "That multiplies by the covariance. The distance uses its inverse."),
            ],
        ),
        points=2,
        reread='Chapter 02, "Whitening and the Mahalanobis distance"',
    ),
    Question(
        Value(
            "suspect_is_fake",
            chance(prior_odds * ratio(mint_cov)),
            mistakes=[
                Mistake(chance(ratio(mint_cov)), NO_PRIOR),
                Mistake(chance(prior_odds * ratio(uncorrelated)), "That treats the features as independent in both classes. Among genuine coins they are correlated."),
            ],
        ),
        points=2,
        follow=verdict_at,
        probability=True,
        reread='Chapter 02, "The density"; Chapter 02, "One Gaussian for each class"',
    ),
    Written("advice", points=3, reread='Chapter 02, "Whitening and the Mahalanobis distance"; Chapter 01, "Priors belong to the market"'),
]
