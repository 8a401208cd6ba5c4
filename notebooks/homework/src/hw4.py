# %% [markdown] given=[24]
# # Homework 4: Which kiln?
#
# This assignment is on chapters 08 and 09. Allow about two hours. It is worth 24 points.
#
# Type your student ID and your name between the quotes below, and run the cell. **Your numbers
# follow from your ID**, so your answers will differ from a classmate's, and will be marked against
# the ID that you type here.

# %%
STUDENT_ID = "sample"
STUDENT_NAME = ""

# %%
import numpy as np
import pandas as pd
from scipy.stats import binom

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
# ## Reading the clay
#
# Archaeologists are digging up a medieval market, and want to know where its pots were made. They
# have boxes of *sherds*, or broken pieces, from the market. They also have a few from the rubbish
# heaps of the kilns themselves, whose origin is certain. The kilns, the sherds and all their
# numbers are **simulated**.
#
# Each kiln dug its own clay, so chemistry is a clue. An old report gives the iron and the calcium
# in sherds from two kilns, one on a hill and one by a river. The measurements themselves are lost,
# and only this summary is left. Iron comes first, and both are percentages by mass.

# %%
n_hill, n_river = hw.number("hill sherds", 15, 19), hw.number("river sherds", 6, 9)
mean_hill = np.array([hw.number("hill iron", 6.6, 7.0, 0.05), hw.number("hill calcium", 3.6, 4.0, 0.05)])
mean_river = np.array([hw.number("river iron", 5.4, 5.8, 0.05), hw.number("river calcium", 4.8, 5.2, 0.05)])
hill_cross, river_cross = hw.number("hill cross", 0.08, 0.16, 0.01), hw.number("river cross", 0.20, 0.35, 0.01)
cov_hill = np.array([[hw.number("hill spread", 0.20, 0.30, 0.01), hill_cross], [hill_cross, 0.3]])
cov_river = np.array([[hw.number("river spread", 0.60, 0.80, 0.01), river_cross], [river_cross, 0.9]])

print(f"hill:  {n_hill:2} sherds, mean {mean_hill.tolist()}, covariance {cov_hill.tolist()}")
print(f"river: {n_river:2} sherds, mean {mean_river.tolist()}, covariance {cov_river.tolist()}")

# %% tags=["figure"]
from bayeslab import plots

plots.use_style()
figure, ax = plots.subplots(figsize=(5.6, 4.4))
angles = np.linspace(0, 2 * np.pi, 200)
circle = np.column_stack([np.cos(angles), np.sin(angles)])
for kiln, centre, spread, style in [("hill", mean_hill, cov_hill, "-"), ("river", mean_river, cov_river, "--")]:
    outline = centre + 2 * circle @ np.linalg.cholesky(spread).T
    (line,) = ax.plot(*outline.T, style, label=kiln)
    ax.plot(*centre, "o", color=line.get_color())
ax.set(xlabel="iron (% by mass)", ylabel="calcium (% by mass)", aspect="equal")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plots.title(ax, "Hill clay has more iron, and less calcium")

# %% [markdown]
# Each ellipse lies at a Mahalanobis distance of 2 from its mean. The river's is the larger, but it
# rests on very few sherds, so you decide to pool the covariances.
#
# ### Question 1: LDA without the data (2 points)
#
# The report's covariances are the *unbiased* ones, with divisor $N_c - 1$. Recover the LDA that
# chapter 08 would have fitted to the lost rows: its pooled covariance has divisor $N$, the number
# of sherds in all, and its priors are the kilns' shares of the sherds. Set `lda_w` to the vector
# $w$ (iron, then calcium) and `lda_w0` to the number $w_0$ in
#
# $$\ln\frac{P(\text{hill} \mid x)}{P(\text{river} \mid x)} = w^\top x + w_0.$$

# %%
# BEGIN SOLUTION
pooled = ((n_hill - 1) * cov_hill + (n_river - 1) * cov_river) / (n_hill + n_river)
lda_w = np.linalg.solve(pooled, mean_hill - mean_river)
lda_w0 = np.log(n_hill / n_river) - lda_w @ (mean_hill + mean_river) / 2
# END SOLUTION

# %% [markdown] tags=["solution"]
# Multiplying a covariance by its own divisor gives back the sum of the residuals' outer products,
# which is all that pooling needs. Halfway between the means the two densities are equal, so there
# the log-odds must be those of the prior. That fixes $w_0$.

# %% [markdown]
# ### Question 2: One sherd at a time (3 points)
#
# With so few sherds, you cannot spare a test set. So take cross-validation to its limit, in which
# every fold is a single row. Write a function that leaves out each row in turn, and fits LDA to the
# others. As in Question 1, the divisor is the number of rows fitted, and the priors are the classes'
# shares of those rows. The row that is left out must have no part in that fit.

# %%
def left_out(X, y):
    """X is an (N, d) array, and y an array of N labels: the integers 0 to K - 1, in any order.

    Return N numbers. Number i is the posterior of row i's true class, from LDA fitted to the
    other rows. Every class has at least three rows, and no pooled covariance is singular.
    """
    # BEGIN SOLUTION
    given_to_truth = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        model = bl.GaussianDiscriminant("shared").fit(X[others], y[others])
        given_to_truth.append(model.predict_proba(X[[i]])[0, y[i]])
    return np.array(given_to_truth)
    # END SOLUTION

# %% [markdown] tags=["solution"]
# The means, the covariance and the priors are all estimated afresh for each row. Minus the average
# logarithm of the result is the cross-validated log loss.

# %% [markdown]
# ## Other people's classifiers
#
# A museum has a classifier that also knows a third kiln, on the coast. Its curators tested it on
# held-out sherds, and took as many from each kiln as their drawers held. The market's mix is quite
# different: `market_shares` gives the share of each kiln there, in the order of `kilns`.

# %%
kilns = ["hill", "river", "coast"]
confusion = np.array([
    [hw.number("hill as hill", 34, 42), hw.number("hill as river", 6, 9), hw.number("hill as coast", 4, 6)],
    [hw.number("river as hill", 7, 10), hw.number("river as river", 22, 27), hw.number("river as coast", 3, 5)],
    [hw.number("coast as hill", 1, 2), hw.number("coast as river", 1, 3), hw.number("coast as coast", 70, 85)],
])
river_percent, coast_percent = hw.number("river share", 25, 35), hw.number("coast share", 5, 10)
market_shares = np.array([100 - river_percent - coast_percent, river_percent, coast_percent]) / 100

print(pd.DataFrame(confusion, pd.Index(kilns, name="truth"), pd.Index(kilns, name="verdict")))
print("\nmarket_shares:", market_shares.tolist())

# %% [markdown]
# ### Question 3: From the drawer to the market (2 points)
#
# You use this classifier at the market *unchanged*, so it treats each kiln's sherds just as it did
# in the test. Estimate its error there. Then estimate the probability that a sherd from the market
# really is from the coast, if the classifier says so.

# %%
# BEGIN SOLUTION
at_market = market_shares[:, np.newaxis] * confusion / confusion.sum(axis=1, keepdims=True)
market_error = 1 - np.trace(at_market)
really_coast = at_market[2, 2] / at_market[:, 2].sum()
# END SOLUTION

# %% [markdown] tags=["solution"]
# A row divided by its total is $P(\text{verdict} \mid \text{truth})$, and that is the part which
# travels. Multiplying by the market's shares gives a new joint table. Coastal sherds are the easy
# ones and filled the drawers, so both figures are much worse at the market than in the test.

# %% [markdown]
# ### Question 4: The best of many (2 points)
#
# A rival team tries `n_models` classifiers on one test set of `n_test` sherds, and reports the best.
# It made only five mistakes.

# %%
n_models, n_test = hw.number("models", 10, 24), hw.number("test sherds", 40, 44)
true_error = hw.number("true error", 0.24, 0.28, 0.005)
print(f"n_models = {n_models}, n_test = {n_test}, true_error = {true_error}")

# %% [markdown]
# Suppose that none is better than another: each gets each sherd wrong with probability
# `true_error`, independently of the other sherds and the other classifiers. What is the probability
# that the best of them makes five mistakes or fewer?
#
# `binom.cdf(k, n, p)` is the probability of at most `k` events in `n` independent trials.

# %%
# BEGIN SOLUTION
lucky_best = 1 - (1 - binom.cdf(5, n_test, true_error)) ** n_models
# END SOLUTION

# %% [markdown] tags=["solution"]
# The best makes more than five mistakes only if they all do. A score that would be a surprise from
# one classifier, about half its true error, is no surprise from the best of many. That is why rows
# which made a choice cannot judge it.

# %% [markdown]
# ## Judging by eye
#
# Chemistry is expensive, and looking is free. The hill and river kilns have now been dug again, and
# each new sherd described by its glaze, its *temper* (the grit mixed into the clay) and its rim.
# Each table below counts the same sherds.
#
# "Lost" is not a value. It means that the feature has worn away or broken off. The hill's heap
# lost more, because its soil is harsher. But that says nothing about what was there, and at the
# market, where all sherds lie in one soil, a loss says nothing about the kiln.

# %%
sherds = pd.Series({"hill": hw.number("hill total", 62, 70), "river": hw.number("river total", 22, 23)})


def tally(**counts):
    """A table from (hill, river) counts, with the remaining sherds in the row "lost"."""
    table = pd.DataFrame(counts, index=sherds.index).T
    table.loc["lost"] = sherds - table.sum()
    return table


glaze = tally(
    plain=(hw.number("hill plain", 12, 15), 3),
    green=(hw.number("hill green", 12, 15), hw.number("river green", 3, 5)),
    brown=(hw.number("hill brown", 5, 8), 5),
    yellow=(0, hw.number("river yellow", 5, 8)),
)
temper = tally(
    sand=(hw.number("hill sand", 12, 16), hw.number("river sand", 10, 12)),
    shell=(hw.number("hill shell", 22, 28), hw.number("river shell", 3, 5)),
    flint=(6, 4),
)
rim = tally(
    rolled=(hw.number("hill rolled", 12, 16), 3),
    square=(4, hw.number("river square", 6, 9)),
)
print(pd.concat({"glaze": glaze, "temper": temper, "rim": rim}))
print("\nsherds:", sherds.to_dict())

# %% [markdown]
# ### Question 5: A yellow sherd (2 points)
#
# A sherd has a yellow glaze and shell temper, and its rim is lost. What probability does naive Bayes
# give to the hill kiln? Use Laplace's rule for the features, and deal with missing values as chapter
# 09 does, in training as well as in prediction. The priors are the kilns' shares of all the
# `sherds`, unsmoothed.

# %%
# BEGIN SOLUTION
scores = sherds / sherds.sum()
for counted, value in [(glaze, "yellow"), (temper, "shell")]:
    seen = counted.drop("lost")
    scores = scores * (seen.loc[value] + 1) / (seen.sum() + len(seen))
p_hill = scores["hill"] / scores.sum()
# END SOLUTION

# %% [markdown] tags=["solution"]
# Each feature has its own denominator: the kiln's sherds that still have the feature, plus its
# number of values. The lost rim contributes no factor. Every sherd's kiln is known, so all of them
# count toward the priors.

# %% [markdown]
# ### Question 6: How much is a guess worth? (2 points)
#
# Another sherd shows *only* a yellow glaze. No hill sherd was yellow, so the raw counts rule that
# kiln out. But a catalogue of the region's pottery gives you a guess at the share of yellow glazes.

# %%
yellow_guess = hw.number("catalogue", 0.12, 0.18, 0.005)
print("yellow_guess =", yellow_guess)

# %% [markdown]
# Replace Laplace's rule by the m-estimate, with this guess and the same $m$ for both kilns. Keep the
# priors and the treatment of lost glazes. At what $m$ are the two kilns equally probable for this
# sherd? It need not be a whole number. Find it to within 0.05. A search is fine.

# %%
# BEGIN SOLUTION
ms = np.arange(0, 200, 0.01)[:, np.newaxis]
glazed = glaze.drop("lost").sum().to_numpy()
weighted = sherds.to_numpy() * (glaze.loc["yellow"].to_numpy() + ms * yellow_guess) / (glazed + ms)
tipping_m = ms[np.argmax(weighted[:, 0] > weighted[:, 1]), 0]
# END SOLUTION

# %% [markdown] tags=["solution"]
# At $m = 0$ the river wins outright. As $m$ grows both likelihoods approach the guess, and the prior,
# which favours the hill, takes over. Setting the two sides equal gives a quadratic with one positive
# root. It is large: the guess would have to be worth a whole box of sherds.

# %% [markdown]
# ## Chemistry and eye together
#
# ### Question 7: The size of a survey (2 points)
#
# A survey of the whole region will have more kilns and more chemical elements. It will record three
# categorical features: glaze with four values, temper with three, and a decoration.

# %%
n_kilns, n_elements = hw.number("kilns", 4, 8), hw.number("elements", 8, 16)
n_decorations = hw.number("decorations", 5, 12)
print(f"{n_kilns} kilns, {n_elements} elements, {n_decorations} values of decoration")

# %% [markdown]
# Its model is half LDA and half naive Bayes. Within a kiln, the elements are jointly Gaussian, with
# a mean of the kiln's own and one full covariance that all kilns share. Given the kiln, each
# categorical feature is independent of all the other features. How many free parameters does the
# whole classifier have, priors included?

# %%
# BEGIN SOLUTION
per_kiln = n_elements + (4 - 1) + (3 - 1) + (n_decorations - 1)
survey_parameters = (n_kilns - 1) + n_kilns * per_kiln + n_elements * (n_elements + 1) // 2
# END SOLUTION

# %% [markdown] tags=["solution"]
# Each kiln has a mean vector and three small tables, and the last entry of each table is not free.
# Nor is the last prior. The covariance is symmetric, and is counted once.

# %% [markdown]
# ### Question 8: Gaps in the chemistry (3 points)
#
# Sometimes the laboratory fails to measure an element, for reasons that have nothing to do with the
# sherd. Naive Bayes would drop that factor, but QDA has no separate factors to drop. Go back to the
# *reason* for dropping one, and write QDA's posterior for a row with gaps. Chapter 02 has the fact
# about Gaussians that you need.

# %%
def posterior_with_gaps(x, priors, means, covs):
    """x is an array of d numbers, with NaN for each gap. At least one number is present.

    The arrays priors, means and covs have shapes (K,), (K, d) and (K, d, d).
    Return the K posteriors, given the numbers that are present.
    """
    # BEGIN SOLUTION
    present = ~np.isnan(x)
    marginals = {k: bl.Gaussian(means[k][present], covs[k][np.ix_(present, present)]) for k in range(len(priors))}
    return bl.BayesClassifier(marginals, priors=priors).posterior([x[present]])[0]
    # END SOLUTION

# %% [markdown] tags=["solution"]
# The likelihood of what we saw is the integral over what we did not. A Gaussian's marginal is the
# Gaussian with those entries of the mean, and those rows and columns of the covariance, struck out.
# The correlations among the remaining elements stay.

# %% [markdown]
# ### Question 9: Five readings of one sherd (3 points)
#
# A hand-held scanner is cheap but noisy, so a technician reads the iron at five spots on each sherd,
# and gives all five to naive Bayes as separate features.
#
# Within a kiln the readings are jointly Gaussian. All five have the same mean, which depends on the
# kiln. All have the same variance, and every pair has the correlation `rho`. The variance and `rho`
# are the same for both kilns. Naive Bayes has had so much data that its means, variances and priors
# are exact.

# %%
rho = hw.number("rho", 0.40, 0.70, 0.01)
prior_hill = hw.number("prior of hill", 0.15, 0.30, 0.01)
announced = hw.number("announced", 0.970, 0.995, 0.001)
print(f"rho = {rho}, prior_hill = {prior_hill}, announced = {announced}")

# %% [markdown]
# The prior of the hill is `prior_hill`, and the river has the rest. For one sherd, naive Bayes says
# that the posterior of the hill is `announced`. What is the true posterior?
#
# You need no other numbers. Both models have linear log-odds, so compare their vectors $w$. It helps
# to work out what the true covariance matrix does to a vector of ones.

# %%
# BEGIN SOLUTION
prior_log_odds = np.log(prior_hill / (1 - prior_hill))
naive_evidence = np.log(announced / (1 - announced)) - prior_log_odds
true_posterior = 1 / (1 + np.exp(-prior_log_odds - naive_evidence / (1 + 4 * rho)))
# END SOLUTION

# %% [markdown] tags=["solution"]
# Each row of $\Sigma$ sums to $\sigma^2 (1 + 4\rho)$, so $\Sigma$ stretches a vector of ones by that
# factor, where the naive covariance stretches it by $\sigma^2$. The difference of the means is such a
# vector. So the naive $w$, and with it the whole weight of evidence, is $1 + 4\rho$ times too large.
# The prior was counted only once, and must be taken out before dividing and put back after.

# %% [markdown]
# ### Question 10: A letter to the director (3 points)
#
# The director of the dig has fitted QDA to twelve elements, using fifteen sherds from each of the
# three kilns. "It gets every one of those sherds right, and is nearly certain of each," she writes.
# "I shall label the whole market with it, and publish the probabilities."
#
# Reply in a hundred words or a little more. Say why her results are to be expected even of a poor
# classifier, what you would fit instead and how you would judge it, and what must change before any
# such model's probabilities apply to the market.

# %% [markdown] given=[78]
# **Your answer (letter):**
#
# Each kiln's covariance has 78 free entries, estimated from fifteen sherds. It is barely invertible,
# and moulds itself to their accidents, so those very sherds would be classified confidently even if
# the kilns were alike. Training error tells us almost nothing here, and on new sherds the model will
# be overconfident. I would pool the covariances, as LDA does, or shrink them, accepting some bias
# for much less variance. I would compare the candidates by leave-one-out log loss, since it is the
# probabilities that we publish, and remember that the winner's score is a little lucky. Finally,
# your priors are a third each only because you chose fifteen sherds from each kiln. We must replace
# them with the market's shares, which needs no new fit.

# %% [markdown] tags=["solution"]
# *Marking.* One point for overfitting: many parameters for few rows, judged on the training rows.
# One for a model with less variance (LDA, shrinkage, a diagonal covariance or fewer elements)
# together with a held-out or cross-validated test. One for replacing the equal priors. To call her
# covariances singular is a slip, since fifteen rows are enough for twelve features.

# %% tags=["solution"]
print(f"1: w = [{lda_w[0]:.4f}, {lda_w[1]:.4f}] and w0 = {lda_w0:.4f}")
print(f"3: {market_error:.4f} and {really_coast:.4f}   4: {lucky_best:.4f}")
print(f"5: {p_hill:.4f}   6: {tipping_m:.2f}   7: {survey_parameters}   9: {true_posterior:.4f}")

# %% tags=["questions"]
from functools import partial
from math import comb

from scipy.optimize import brentq
from scipy.special import expit, logit, softmax

from bayeslab.homework import Question, Written
from bayeslab.workbook import Function, Mistake, Value, Values


def log_density(x, mean, cov):
    """A Gaussian's, without the constant that all classes share."""
    return -((x - mean) @ np.linalg.solve(cov, x - mean) + np.linalg.slogdet(cov)[1]) / 2


def linear_rule(hill_weight, river_weight, odds=n_hill / n_river):
    """w and w0, read off the log-odds at the origin and one step along each axis."""
    cov = hill_weight * cov_hill + river_weight * cov_river
    points = np.vstack([np.zeros(2), np.eye(2)])
    at = np.array([log_density(x, mean_hill, cov) - log_density(x, mean_river, cov) for x in points])
    return {"lda_w": at[1:] - at[0], "lda_w0": at[0] + np.log(odds)}


def by_weights(X, y, refit=True, new_priors=True, column=None):
    """Leave a row out by giving it no weight."""
    result, members = [], np.eye(y.max() + 1)[y]
    for i, x in enumerate(X):
        weights = 1.0 - refit * np.eye(len(y))[i]
        sizes = weights @ members
        centres = (members.T * weights) @ X / sizes[:, np.newaxis]
        cov = ((X.T * weights) @ X - (centres.T * sizes) @ centres) / sizes.sum()
        slopes = np.linalg.solve(cov, centres.T).T
        priors = sizes if new_priors else members.sum(axis=0)
        posterior = softmax(slopes @ x - (slopes * centres).sum(axis=1) / 2 + np.log(priors))
        result.append(posterior[y[i]] if column is None else posterior[column])
    return np.array(result)


def in_market(shares, matrix=confusion):
    rates = [row / sum(row) for row in matrix]
    odds = shares[2] * rates[2][2] / (shares[0] * rates[0][2] + shares[1] * rates[1][2])
    error = sum(shares[i] * rates[i][j] for i in range(3) for j in range(3) if i != j)
    return {"market_error": error, "really_coast": odds / (1 + odds)}


def at_most(k):
    return sum(comb(n_test, i) * true_error**i * (1 - true_error) ** (n_test - i) for i in range(k + 1))


def some_model(p):
    """Summed over which model is the first to be lucky."""
    return sum(p * (1 - p) ** before for before in range(n_models))


hill_total, river_total = sherds


def by_odds(values=(4, 3), keep_lost=False, odds=hill_total / river_total):
    for table, value, size in zip((glaze, temper), ("yellow", "shell"), values, strict=True):
        hill_rows, river_rows = sherds if keep_lost else sherds - table.loc["lost"]
        odds *= (table.hill[value] + 1) / (table.river[value] + 1) * (river_rows + size) / (hill_rows + size)
    return odds / (1 + odds)


def by_quadratic(p, keep_lost=False):
    hill_rows, river_rows = sherds if keep_lost else sherds - glaze.loc["lost"]
    hill_side = hill_total * np.polymul([p, 0], [1, river_rows])
    river_side = river_total * np.polymul([p, glaze.river["yellow"]], [1, hill_rows])
    return np.roots(hill_side - river_side).max()


def survey(covariance=None, spare=1, priors=n_kilns - 1):
    entries = len(np.triu_indices(n_elements)[0]) if covariance is None else covariance
    return priors + entries + sum(n_kilns * size for size in (n_elements, 4 - spare, 3 - spare, n_decorations - spare))


def by_division(x, priors, means, covs):
    """p(present) = p(present, gaps) / p(gaps | present), with any numbers at all in the gaps."""
    gaps, filled, logs = np.isnan(x), np.nan_to_num(x), np.log(priors)
    for k, (mean, cov) in enumerate(zip(means, covs, strict=True)):
        precision = np.linalg.inv(cov)
        spread = np.linalg.inv(precision[gaps][:, gaps])
        centre = mean[gaps] - spread @ precision[gaps][:, ~gaps] @ (x - mean)[~gaps]
        logs[k] += log_density(filled, mean, cov) - log_density(filled[gaps], centre, spread)
    return softmax(logs)


def filled_with(fill, x, priors, means, covs):
    logs = [log_density(np.where(np.isnan(x), fill(m), x), m, c) for m, c in zip(means, covs, strict=True)]
    return softmax(np.log(priors) + logs)


def by_example(correlation):
    """Invent readings that make naive Bayes say `announced`, and give them to the true model."""

    def posterior(reading, cov):
        x = np.full(5, reading)
        return expit(logit(prior_hill) + log_density(x, np.ones(5), cov) - log_density(x, np.zeros(5), cov))

    reading = brentq(lambda r: posterior(r, np.eye(5)) - announced, 0, 5)
    return posterior(reading, np.where(np.eye(5), 1, correlation))


def offset_for(lda_w):
    """The w0 that goes with the student's own w. With w = 0, only the priors would be left."""
    at_midpoint = lda_w @ (mean_hill + mean_river) / 2
    return {"lda_w0": np.log(n_hill / n_river) - at_midpoint} if np.abs(lda_w).max() > 0.01 else None


def arrays(*lists):
    return tuple(map(np.array, lists))


total = n_hill + n_river
right_weights = ((n_hill - 1) / total, (n_river - 1) / total)
triangle = comb(n_elements + 1, 2)
three_covs = [
    [[1.0, 0.6, 0.3], [0.6, 2.0, -0.5], [0.3, -0.5, 1.5]],
    [[2.0, -0.8, 0.9], [-0.8, 1.0, 0.1], [0.9, 0.1, 3.0]],
    [[0.5, 0.2, -0.4], [0.2, 0.8, 0.3], [-0.4, 0.3, 1.2]],
]
three_kilns = ([0.5, 0.3, 0.2], [[6.0, 4.0, 2.0], [5.0, 5.0, 3.0], [6.5, 4.5, 3.5]], three_covs)
two_kilns = ([0.7, 0.3], [[6.8, 3.8], [5.6, 5.0]], [[[0.3, 0.1], [0.1, 0.3]], [[0.7, 0.3], [0.3, 0.9]]])

QUESTIONS = [
    Question(
        Values(
            "recovered_lda",
            linear_rule(*right_weights),
            atol=0.005,
            mistakes=[
                Mistake({"lda_w": linear_rule(n_hill / total, n_river / total)["lda_w"]}, "That pools the report's covariances as if their divisors were N_c. Undo the divisor that they really have.", credit=0.5),
                Mistake({"lda_w": linear_rule(0.5, 0.5)["lda_w"]}, "That is the plain average of the covariances. The kiln with more sherds has more say."),
                Mistake({"lda_w": linear_rule(*np.multiply(right_weights, total / (total - 2)))["lda_w"]}, "That pooled covariance has divisor N - 2. The question asks for divisor N.", credit=0.5),
                Mistake({name: -value for name, value in linear_rule(*right_weights).items()}, "Both signs are reversed, which gives the log-odds of the river against the hill.", credit=0.5),
                Mistake({"lda_w": -linear_rule(*right_weights)["lda_w"]}, "Those are the log-odds of the river against the hill.", credit=0.5),
                Mistake(linear_rule(*right_weights, odds=1), "`lda_w` is right, but `lda_w0` is that of equal priors. Add the log of the prior odds.", credit=0.25),
            ],
        ),
        points=2,
        split=True,
        follow=offset_for,
        reread='Chapter 08, "Four kinds of covariance"; Chapter 05, "A shared covariance: still straight"',
    ),
    Question(
        Function(
            "left_out",
            lambda X, y: by_weights(X, y),
            [
                arrays([[6.1, 4.2], [5.2, 4.9], [6.9, 3.8], [5.9, 4.6], [6.3, 5.1], [7.2, 4.7], [5.0, 3.9], [6.4, 3.5]], [0, 1, 0, 0, 1, 0, 1, 0]),
                arrays([[3.0], [1.0], [4.5], [2.5], [2.0], [6.0], [4.0], [0.5], [3.5], [5.0]], [2, 0, 1, 0, 1, 2, 1, 0, 1, 2]),
            ],
            atol=1e-9,
            mistakes=[
                Mistake(partial(by_weights, refit=False), "Those come from one fit to all the rows, so each row helped to judge itself."),
                Mistake(partial(by_weights, new_priors=False), "Your priors still count the row that is left out. They are estimates too.", credit=0.5),
                Mistake(partial(by_weights, column=0), "Those are all posteriors of class 0. Take each row's own class.", credit=0.5),
                Mistake(partial(by_weights, column=1), "Those are all posteriors of class 1. Take each row's own class.", credit=0.5),
            ],
        ),
        points=3,
        split=True,
        probability=True,
        reread='Chapter 08, "Testing fairly"',
    ),
    Question(
        Values(
            "at_the_market",
            in_market(market_shares),
            mistakes=[
                Mistake({"market_error": 1 - np.trace(confusion) / confusion.sum()}, "That is the error on the museum's mix of kilns. Weight each kiln's error by its share of the market."),
                Mistake({"really_coast": confusion[2, 2] / confusion[:, 2].sum()}, "That reads the column as it stands, which builds in the museum's mix. Coastal sherds are rarer at the market."),
                Mistake({"really_coast": in_market(market_shares * confusion.sum(axis=1))["really_coast"]}, "That multiplies raw counts by the market's shares. Divide each row by its total first, to remove the museum's mix."),
            ],
        ),
        points=2,
        split=True,
        probability=True,
        reread='Chapter 08, "Testing fairly"; Chapter 08, "A new market, with no new fit"',
    ),
    Question(
        Value(
            "lucky_best",
            some_model(at_most(5)),
            mistakes=[
                Mistake(at_most(5), "That is the chance for one classifier, named in advance. The team had many tries."),
                Mistake(n_models * at_most(5), "That is the expected number of lucky classifiers. Several can be lucky at once, so the chances do not add."),
                Mistake(some_model(at_most(4)), "That is for fewer than five mistakes. Exactly five counts too.", credit=0.5),
            ],
        ),
        points=2,
        probability=True,
        reread='Chapter 08, "Testing fairly"',
    ),
    Question(
        Value(
            "p_hill",
            by_odds(),
            mistakes=[
                Mistake(by_odds(keep_lost=True), "Your denominators count sherds whose feature is lost. Estimate each table from the sherds that have its feature."),
                Mistake(by_odds(values=(2, 2)), "That adds the number of kilns below the line. Laplace's rule adds the number of the feature's values."),
                Mistake(by_odds(values=(5, 4)), "That counts \"lost\" among the values when smoothing. It is not one.", credit=0.5),
                Mistake(by_odds(odds=1), "That would be right with equal priors. The hill has more sherds.", credit=0.25),
                Mistake(0.0, "That lets one zero count veto the hill. Smooth the counts first."),
            ],
        ),
        points=2,
        probability=True,
        reread='Chapter 09, "The zero-count problem"; Chapter 09, "Real data: penguins"',
    ),
    Question(
        Value(
            "tipping_m",
            by_quadratic(yellow_guess),
            atol=0.05,
            mistakes=[
                Mistake(by_quadratic(1 / 4), "That spreads the invented rows evenly over the four glazes. Use the catalogue's guess for p.", credit=0.25),
                Mistake(by_quadratic(yellow_guess, keep_lost=True), "Your N_c counts sherds whose glaze is lost. They count toward the priors, and not toward this table.", credit=0.5),
            ],
        ),
        points=2,
        reread='Chapter 09, "The zero-count problem"',
    ),
    Question(
        Value(
            "survey_parameters",
            survey(),
            mistakes=[
                Mistake(survey(covariance=n_kilns * triangle), "That gives each kiln a covariance of its own. They share one.", credit=0.25),
                Mistake(survey(covariance=n_elements**2), "That counts every entry of the covariance. It is symmetric.", credit=0.25),
                Mistake(survey(spare=0), "That counts every entry of the categorical tables. A kiln's probabilities for one feature sum to 1.", credit=0.25),
                Mistake(survey(priors=n_kilns), "The priors sum to 1, so the last of them is not free.", credit=0.5),
                Mistake(survey(priors=0), "That leaves out the priors.", credit=0.5),
            ],
        ),
        points=2,
        reread='Chapter 08, "Four kinds of covariance"; Chapter 09, "The naive assumption"',
    ),
    Question(
        Function(
            "posterior_with_gaps",
            by_division,
            [
                arrays([5.5, np.nan, 3.0], *three_kilns),
                arrays([np.nan, 4.8, np.nan], *three_kilns),
                arrays([6.2, 4.4, 2.6], *three_kilns),
                arrays([np.nan, 4.5], *two_kilns),
            ],
            atol=1e-9,
            mistakes=[
                Mistake(lambda x, p, m, c: by_division(x, p, m, c * np.eye(len(x))), "That is naive Bayes. The elements that are present are still correlated."),
                Mistake(partial(filled_with, lambda mean: mean), "That fills each gap with the class's mean, as if it had been measured. Integrate over the gap instead."),
                Mistake(partial(filled_with, np.zeros_like), "That reads a gap as a measurement of zero. Integrate over it instead."),
                Mistake(lambda x, p, m, c: by_division(x, np.ones(len(p)), m, c), "That normalises the likelihoods alone. The priors are missing.", credit=0.25),
            ],
        ),
        points=3,
        # No split: naive Bayes, or filling the gaps, passes every case but the first.
        probability=True,
        reread='Chapter 09, "Real data: penguins"; Chapter 02, "Marginals and conditionals"',
    ),
    Question(
        Value(
            "true_posterior",
            by_example(rho),
            mistakes=[
                Mistake(expit(logit(announced) / (1 + 4 * rho)), "That scales down the prior along with the evidence. Only the evidence was counted too often.", credit=0.5),
                Mistake(expit(logit(prior_hill) + (logit(announced) - logit(prior_hill)) / 5), "That treats the five readings as exact copies. With rho below 1, each adds something new."),
                Mistake(announced, "Exact means and variances do not make naive Bayes right. It still ignores the correlation."),
            ],
        ),
        points=3,
        probability=True,
        reread='Chapter 09, "Where naive Bayes goes wrong"',
    ),
    Written("letter", points=3, reread='Chapter 08, "The curse of dimensionality"; Chapter 08, "A new market, with no new fit"'),
]
