# %% [markdown]
# # 08 Learning from data
#
# After this chapter you will be able to
#
# - fit LDA and QDA, and say how much data each needs,
# - test a classifier fairly, on both its verdicts and its probabilities,
# - rescue a covariance matrix when there are too many features,
# - compare a generative classifier with a discriminative one, and move either to a new market.
#
# This chapter builds on [chapter 05](05_decision_boundaries.ipynb) and
# [chapter 07](07_bayes_error.ipynb).
#
# **Time:** about 50 minutes to read, and about 90 minutes more for the exercises. A good place to
# stop is marked after exercise 8.5. If you are in a hurry, do only the core exercises 8.1, 8.5,
# 8.8, 8.9 and 8.10.

# %%
import numpy as np

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch08 as figures

lab = bl.workbook.open_chapter(8)

# %% [markdown]
# A wrapped shark is much like a wrapped tuna, and this time nobody can tell the trader the
# densities. All she has is a notebook with the lengths and weights of ten fish of each kind. How
# good a classifier can she build from that? And how would she know?
#
# Our fish are **simulated**, so we can see what she cannot: the true model, and its Bayes error.

# %%
hilsa, tuna, shark = (bl.Gaussian(**bl.data.FISH[name]) for name in ["hilsa", "tuna", "shark"])
truth = bl.BayesClassifier({"tuna": tuna, "shark": shark})
print(f"Bayes error: {bl.bayes_error(truth).value:.4f}")

# %% [markdown]
# No classifier can do better than 0.1196. Here is her notebook, the **training set**: `X` holds the
# measurements and `y` the species.

# %%
def sample(truth, n, rng):
    """n rows from each class of a true model, and their labels."""
    X = np.vstack([gaussian.sample(n, rng) for gaussian in truth.models.values()])
    return X, np.repeat(truth.classes, n)


X, y = sample(truth, 10, np.random.default_rng(4))

# %% [markdown]
# ## Plug in the estimates
#
# The obvious plan is to estimate each class's Gaussian, and then use Bayes' rule as if the
# estimates were the truth. That is a **plug-in classifier**. Suppose that $N_c$ of the $N$ training
# rows belong to class $c$. With a hat to mark an estimate, and sums over that class's rows,
#
# $$\hat P(c) = \frac{N_c}{N}, \qquad \hat\mu_c = \frac{1}{N_c}\sum_i x_i, \qquad
# \hat\Sigma_c = \frac{1}{N_c}\sum_i (x_i - \hat\mu_c)(x_i - \hat\mu_c)^\top.$$
#
# These are the maximum-likelihood estimates: the values that make the training set most probable.
# You met the last two in [chapter 02](02_gaussians.ipynb). For the first, give class $c$ a prior
# $q$. Each row is in that class or not, so the labels have log-probability
# $N_c \ln q + (N - N_c)\ln(1 - q)$. Its slope is zero where $N_c/q = (N - N_c)/(1 - q)$, that is,
# at $q = N_c/N$.
#
# Let's plug them in, and classify a fish of six feet and twenty pounds.

# %%
fitted = {name: bl.Gaussian.fit(X[y == name]) for name in ["shark", "tuna"]}
bl.BayesClassifier(fitted, priors=[10 / 20, 10 / 20]).posterior([6, 20]).round(3)

# %% [markdown]
# The first column is for shark, so that is her verdict.
#
# Each class has its own covariance, so the boundary is quadratic, and the method is called
# **quadratic discriminant analysis**, or QDA. `bl.GaussianDiscriminant` does it in the manner of
# scikit-learn, Python's usual library for machine learning: `fit` learns, `predict` gives verdicts,
# and `predict_proba` gives posteriors, with the classes in alphabetical order. `"full"`, the
# default, asks for a full covariance matrix for each class.

# %%
import pandas as pd  # for the tables later in the chapter

qda = bl.GaussianDiscriminant("full").fit(X, y)
qda.predict_proba([[6, 20]]).round(3)

# %% [markdown]
# Another ten fish would have given other estimates. Step through the catches below, then try more
# fish.

# %%
def draw_fit(ax, n, catch):
    X, y = sample(truth, n, np.random.default_rng(catch))
    figures.against_truth(bl.GaussianDiscriminant("full").fit(X, y), truth, X, y, ax)
    plots.title(ax, "The fitted boundary depends on the luck of the catch")


size = plots.Slider(5, 200, 10, step=5, label="fish per class")
plots.explore(draw_fit, n=size, catch=plots.Slider(1, 20, 4))

# %% [markdown]
# With few fish the solid boundary swings wildly around the dashed one. With many it settles, first
# where the fish are dense. This swinging from sample to sample is the method's **variance**, and it
# has two cures: more data, or fewer things to estimate.
#
# ## Four kinds of covariance
#
# Suppose that all the classes have the *same* covariance. Then the boundary is a straight line, as
# chapter 05 showed, and the method is **linear discriminant analysis**, or LDA.
#
# How should we estimate that covariance? Subtract from each fish the mean of its own class. If the
# supposition holds, all these **residuals** scatter about zero in the same way, whatever the
# species. So we fit one covariance to all $N$ of them. This **pooled** estimate is
#
# $$\hat\Sigma = \frac{1}{N}\sum_{i=1}^{N} (x_i - \hat\mu_{y_i})(x_i - \hat\mu_{y_i})^\top
# = \sum_c \frac{N_c}{N}\,\hat\Sigma_c,$$
#
# where $y_i$ is the class of row $i$, and the second form groups the terms by class.
#
# ### Exercise 8.1: Pool the classes
#
# *Implement · core*
#
# Write the pooled covariance for any number of classes. `np.unique(y)` lists them.

# %%
def pooled_covariance(X, y):
    """The (d, d) pooled covariance, with divisor N. X has shape (N, d) and y has shape (N,)."""
    # BEGIN SOLUTION
    residuals = np.vstack([X[y == c] - X[y == c].mean(axis=0) for c in np.unique(y)])
    return residuals.T @ residuals / len(X)
    # END SOLUTION


lab.check("pooled_covariance")

# %% [markdown] tags=["solution"]
# Centring each class on its own mean removes the distance between the classes, and leaves the
# spread within them. The matrix product then adds up the outer products of all the residuals.

# %% [markdown]
# We can also simplify by setting every correlation to zero, which makes each covariance
# **diagonal**. If we then replace a class's variances by their average, it is **spherical**.

# %%
fig = figures.four_structures(*sample(truth, 60, np.random.default_rng(0)))
plots.title(fig, "The same fish, under four assumptions about the covariance")

# %% [markdown]
# The top two follow the tilt of the data. The diagonal ellipses cannot tilt. The spherical ones are
# circles, flattened here by the axes: they treat a foot as equal to a pound, and fit badly. Error
# that comes from a wrong assumption is called **bias**, and more data does not cure it.
#
# In return, the assumptions leave fewer parameters to estimate. A covariance matrix is symmetric,
# so its free entries are those on and above the diagonal, $d + (d - 1) + \dots + 1 = d(d + 1)/2$ in
# all. With $K$ classes:
#
# | `covariance` | Each class has | Covariance parameters |
# |:--|:--|:--|
# | `"full"` (QDA) | its own matrix | $K\,d(d + 1)/2$ |
# | `"shared"` (LDA) | the same matrix | $d(d + 1)/2$ |
# | `"diagonal"` | its own $d$ variances | $Kd$ |
# | `"spherical"` | one variance | $K$ |
#
# ### Exercise 8.2: Count the parameters
#
# *Calculate · warm-up*
#
# Later we will classify handwritten digits, with ten classes and $8 \times 8$ pixels as features.
# Exactly how many free parameters does QDA have in all, counting means and priors too? And LDA?

# %%
# BEGIN SOLUTION
per_covariance = 64 * (64 + 1) // 2
qda_parameters = (10 - 1) + 10 * 64 + 10 * per_covariance
lda_parameters = (10 - 1) + 10 * 64 + per_covariance
print(qda_parameters, lda_parameters)
# END SOLUTION

lab.check("parameter_counts")

# %% [markdown] tags=["solution"]
# Both need ten mean vectors and nine priors, since the last prior is whatever the others leave.
# The covariances have far more, and bring the totals to 21,449 and 2,729.

# %% [markdown]
# ## Testing fairly
#
# The trader wants to know how good her QDA is. So she runs it on the twenty fish in her notebook
# and counts the mistakes. That fraction is the **training error**.
#
# ### Exercise 8.3: Marking your own homework
#
# *Predict · warm-up*
#
# Averaged over many such notebooks, where does the training error lie?
#
# - **a.** It equals the classifier's error on new fish.
# - **b.** Below the error on new fish, but never below the Bayes error.
# - **c.** Below even the Bayes error.
# - **d.** Above the error on new fish.

# %%
# BEGIN SOLUTION
training_error = "c"
# END SOLUTION

lab.check("training_error")

# %% [markdown] tags=["solution"]
# The Bayes error limits a rule that is fixed before the fish arrive. This rule was fitted to these
# same fish, including their chance variations, so on them it can beat the true model.

# %% [markdown]
# The folded cell below simulates many notebooks, and tries each classifier on its own fish and on
# new ones.

# %%
def error(model, X, y):
    return np.mean(model.predict(X) != y)


# %% tags=["spoiler"]
rng, results = np.random.default_rng(0), []
for _ in range(200):
    notebook = sample(truth, 10, rng)
    model = bl.GaussianDiscriminant("full").fit(*notebook)
    results.append([error(model, *notebook), error(model, *sample(truth, 500, rng))])
print("training: {:.3f}  new fish: {:.3f}".format(*np.mean(results, axis=0)))

# %% [markdown] tags=["spoiler"]
# The training error is too optimistic. At 0.095 it even beats the Bayes error, while the error on
# new fish is 0.156.

# %% [markdown]
# A model learns the chance variations of its sample along with the pattern, which is called
# **overfitting**. So a fair test needs rows that it has not seen.
#
# With real data we cannot order new fish, so we hide some rows before we start. They are the **test
# set**, and the error on them is the **held-out error**. Here are the breast-cancer data of
# [chapter 04](04_risk.ipynb), with all thirty features. `train_test_split` deals the rows at
# random, and `stratify` keeps the share of each class the same in both parts.

# %%
from sklearn.model_selection import train_test_split

cancer = bl.data.breast_cancer()
cells, diagnosis = cancer.drop(columns="diagnosis"), cancer.diagnosis
X_train, X_test, y_train, y_test = train_test_split(
    cells, diagnosis, test_size=0.3, stratify=diagnosis, random_state=0
)

# %% [markdown]
# Each of $n$ test rows is an independent trial, as in chapter 07's simulations. So a held-out error
# $\hat E$ has a standard error of about $\sqrt{\hat E(1 - \hat E)/n}$.

# %%
lda = bl.GaussianDiscriminant("shared").fit(X_train, y_train)
E, n = error(lda, X_test, y_test), len(y_test)
print(f"training: {error(lda, X_train, y_train):.3f}")
print(f"held out: {E:.3f} ± {np.sqrt(E * (1 - E) / n):.3f}, on {n} rows")

# %% [markdown]
# The held-out error is 0.058, over twice the training error. But which mistakes are they? A
# **confusion matrix** counts every pairing of truth and verdict. Like a loss matrix, it has the
# truth in its rows.

# %%
pd.crosstab(y_test, lda.predict(X_test), rownames=["truth"], colnames=["verdict"])

# %% [markdown]
# Right answers lie on the diagonal.
#
# ### Exercise 8.4: Two questions from a patient
#
# *Apply to real data · warm-up*
#
# Estimate two probabilities from the matrix. If my tumour is malignant, how likely is LDA to call
# it benign (`p_missed`)? If LDA calls it benign, how likely is it to be malignant
# (`p_false_comfort`)?

# %%
# BEGIN SOLUTION
malignant, cleared = y_test == "malignant", lda.predict(X_test) == "benign"
p_missed = np.mean(cleared[malignant])
p_false_comfort = np.mean(malignant[cleared])
# END SOLUTION

lab.check("two_questions")

# %% [markdown] tags=["solution"]
# Both fractions have the same cell as their numerator. The first divides by its row, and the second
# by its column. The first is 0.14, far above the overall error: a small error can hide a serious
# failure on one class.

# %% [markdown]
# ### Cross-validation
#
# The standard error is nearly a third of our held-out error, because we tested on few rows.
# **Cross-validation** tests on all of them. Deal the rows into five **folds**, and hold out each
# fold in turn while fitting to the other four. Every row then gets a verdict from a model that
# never saw it.

# %%
from sklearn.model_selection import StratifiedKFold

folds = StratifiedKFold(5, shuffle=True, random_state=0)
mistakes = 0
for train, test in folds.split(cells, diagnosis):
    model = bl.GaussianDiscriminant("shared").fit(cells.iloc[train], diagnosis.iloc[train])
    mistakes += np.sum(model.predict(cells.iloc[test]) != diagnosis.iloc[test])
print(f"{mistakes / len(cells):.3f}")

# %% [markdown]
# scikit-learn's `cross_val_predict` runs that loop and returns the verdicts.

# %%
from sklearn.model_selection import cross_val_predict


def cv_error(model, X, y):
    return np.mean(cross_val_predict(model, X, y, cv=folds) != y)


print(f"{cv_error(bl.GaussianDiscriminant('shared'), cells, diagnosis):.3f}")

# %% [markdown]
# One rule keeps all this honest: **rows that helped to make a choice cannot judge it.** If you try
# twenty models and keep the best score, that score is partly luck. So make your choices by
# cross-validation within the training set, and use the test set once, at the end.
#
# ## How much data is enough?
#
# Back in the simulation, we can ask how a method does *on average* with $n$ training rows per
# class.

# %%
def average_error(covariance, truth, n, repeats=50):
    rng, errors = np.random.default_rng(0), []
    for _ in range(repeats):
        model = bl.GaussianDiscriminant(covariance).fit(*sample(truth, n, rng))
        errors.append(error(model, *sample(truth, 500, rng)))
    return np.mean(errors)


# %% [markdown]
# Here is a simulated world with any number of features, in which feature $j$ separates the means by
# $2/\sqrt{j}$. The covariances differ, so QDA's assumption is true there and LDA's is false.

# %%
def world(d):
    gaps = 2 / np.sqrt(np.arange(1, d + 1))
    a, b = bl.Gaussian(np.zeros(d), var=1), bl.Gaussian(gaps, var=1.5)
    return bl.BayesClassifier({"A": a, "B": b})


# %% [markdown] given=[40]
# ### Exercise 8.5: The more general model
#
# *Test the claim · core*
#
# > **Claim.** QDA includes LDA as a special case, so it is never worse.
#
# Choose a number of features `my_d`, up to 40, and of rows per class `my_n`, for which LDA's
# average error in `world(my_d)` is at least five percentage points *below* QDA's. Keep `my_n`
# above `my_d`.

# %%
# BEGIN SOLUTION
my_d, my_n = 10, 15
for covariance in ["full", "shared"]:
    print(f"{covariance:6}  {average_error(covariance, world(my_d), my_n):.2f}")
# END SOLUTION

lab.check("lda_wins")

# %% [markdown] tags=["solution"]
# With ten features and fifteen rows per class, QDA must estimate each covariance from barely more
# rows than columns. LDA estimates half as many entries from twice as many rows. Its small bias
# costs much less than QDA's variance.

# %% [markdown]
# The claim confuses the best classifier that QDA *could* express with the one that it *finds*. A
# **learning curve**, the error against the amount of training data, shows the difference. The
# folded cell below draws two.

# %% tags=["spoiler"]
easier = bl.BayesClassifier({"hilsa": hilsa, "tuna": tuna})
fig = figures.learning_curves(average_error, {"hilsa or tuna": easier, "tuna or shark": truth})
plots.title(fig, "LDA wins with few fish, but only QDA goes on to the Bayes error")

# %% [markdown] tags=["spoiler"]
# On the left, QDA starts worse and soon overtakes. Its assumption is true, so as the estimates
# converge its error falls to the Bayes error. LDA levels off above that, because hilsa and tuna
# have very different covariances. The gap that remains is its bias.
#
# On the right the covariances are alike, and LDA's bias is too small to matter. With ten fish of
# each kind, the trader should use LDA.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now fit LDA and QDA, and test their verdicts fairly. The second
# > part is about having many features, judging probabilities, and another way to build a classifier.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## The curse of dimensionality
#
# Could she measure more features instead of more fish? In `world`, every new feature carries new
# information. The folded cell below adds them, while it keeps the number of rows fixed.

# %% tags=["spoiler"]
ax = figures.more_features(average_error, world, n=30)
plots.title(ax, "More features lower the Bayes error, but soon raise the error we achieve")

# %% [markdown] tags=["spoiler"]
# The Bayes error keeps falling. But the models, fitted to 30 rows per class, improve at first and
# then get worse, QDA dramatically so.

# %% [markdown]
# A new feature can never raise the Bayes error, but it can raise the error of a fitted model. Each
# new feature brings a little information, and a new covariance with every other feature to
# estimate. With a fixed number of rows, the error therefore often falls at first and then rises,
# which is called **peaking**. It is one form of the **curse of dimensionality**: the more features
# a model has, the more rows it needs.
#
# With as many features as rows per class, QDA cannot be fitted at all. Two points always lie on a
# line, and three in a plane. In general the $n$ residuals of a class sum to zero, so they span at
# most $n - 1$ directions. If that is fewer than $d$, some direction has an estimated variance of
# zero. The covariance is then **singular**: it has no inverse, and defines no density.

# %%
rows, _ = sample(world(8), 5, np.random.default_rng(0))
print("rank:", np.linalg.matrix_rank(np.cov(rows[:5].T)))

# %% [markdown]
# Five rows with eight features give a matrix of rank **4**.
#
# ### Exercise 8.6: The fewest rows
#
# *Derive · hard*
#
# With $K = 4$ classes and $d = 20$ features, what is the smallest *total* number of rows with which
# QDA's covariances can all be invertible? And LDA's pooled covariance?

# %%
# BEGIN SOLUTION
qda_rows = 4 * (20 + 1)
lda_rows = 20 + 4
# END SOLUTION

lab.check("fewest_rows")

# %% [markdown] tags=["solution"]
# QDA needs $N_c - 1 \ge d$ in every class, so $K(d + 1) = 84$ rows. LDA collects $N_c - 1$
# directions from each class, $N - K$ in all, so it needs $d + K = 24$. With so few rows the
# matrices would be invertible, and still very poor estimates.

# %% [markdown]
# A feature that never varies within a class does the same damage, however many rows there are.
# These are real handwritten digits, each an image of 64 pixels, and some pixels are always blank.

# %%
digits = bl.data.digits()
pixels = digits.drop(columns="digit")
pixels_train, pixels_test, digit_train, digit_test = train_test_split(
    pixels, digits.digit, test_size=0.3, stratify=digits.digit, random_state=0
)

# %%
try:
    bl.GaussianDiscriminant("full").fit(pixels_train, digit_train)
except ValueError as problem:
    print(problem)

# %% [markdown]
# ### Shrinkage
#
# The trouble comes from directions in which the sample happens to be too thin. **Shrinkage**
# thickens them, by blending the estimate with a diagonal matrix $\Sigma_0$ of positive variances.
# The amount of shrinkage is $\gamma$:
#
# $$\hat\Sigma_\gamma = (1 - \gamma)\,\hat\Sigma + \gamma\,\Sigma_0, \qquad 0 \le \gamma \le 1.$$
#
# Along any direction $v$ the variance is now $(1 - \gamma)\,v^\top\hat\Sigma v + \gamma\,v^\top
# \Sigma_0 v$. The first term is never negative, and the second is positive whenever $\gamma > 0$.
# So any shrinkage at all makes the blend invertible.
#
# For $\Sigma_0$, the library takes each feature's variance over the whole training set, and it
# ignores features that never vary at all. The identity matrix is a common choice too, but it makes
# the result depend on the units.
#
# ### Exercise 8.7: Shrink a covariance
#
# *Implement · warm-up*
#
# Write the blend. You are given the diagonal of $\Sigma_0$, and the argument `s` is the shrinkage
# $\gamma$.

# %%
def shrink(cov, variances, s):
    """The (d, d) shrunk covariance. `cov` has shape (d, d) and `variances` has shape (d,)."""
    # BEGIN SOLUTION
    return (1 - s) * cov + s * np.diag(variances)
    # END SOLUTION


lab.check("shrink")

# %% [markdown] tags=["solution"]
# `np.diag` puts the variances on the diagonal and zeros elsewhere. So every covariance between two
# features is pulled toward zero, and every variance toward its entry in $\Sigma_0$.

# %% [markdown]
# Here is your function at work on four tuna that happen to lie nearly in a line.

# %%
my_shrink, four_tuna = lab.yours("shrink"), tuna.sample(4, rng=4)


def draw_shrunk(ax, s):
    figures.shrunk_ellipses(four_tuna, tuna, my_shrink, s, ax)
    plots.title(ax, "Shrinkage widens an ellipse that a small sample made too thin")


plots.explore(draw_shrunk, s=plots.Slider(0.0, 1.0, 0.0, step=0.02, label="shrinkage γ"))

# %% [markdown]
# With no shrinkage the estimate is a very thin ellipse, under which most real tuna would be almost
# impossible. A little brings it near the truth. Too much erases the correlation. We are trading
# variance for bias again, and cross-validation can find the best trade.

# %%
amounts = [0.0001, 0.001, 0.01, 0.1, 0.5, 1]
candidates = {s: bl.GaussianDiscriminant(shrinkage=s) for s in amounts}
errors = pd.Series({s: cv_error(m, pixels_train, digit_train) for s, m in candidates.items()})
ax = figures.shrinkage_curve(errors)
plots.title(ax, "On the digits, moderate shrinkage beats both extremes")

# %% [markdown]
# On the left the covariances are too thin, and at the far right every class has the same diagonal
# one. We take the lowest point between, and only now open the test set.

# %%
reader = bl.GaussianDiscriminant(shrinkage=errors.idxmin()).fit(pixels_train, digit_train)
print(f"γ = {errors.idxmin()}  held-out error: {error(reader, pixels_test, digit_test):.3f}")

# %% [markdown] given=[0.8]
# A model that could not be fitted at all now misreads about one digit in fifty.
#
# ## Can you believe the probabilities?
#
# The error judges only verdicts. To weigh costs, as chapter 04 did, we need the posteriors to be
# right too. A model is **calibrated** if, among the fish to which it gives a 0.8 chance of being a
# shark, eight in ten are sharks, and likewise for every other probability.
#
# A **reliability diagram** tests this. It groups held-out rows by their predicted probability, and
# plots how often the event happened in each group. We compare the trader's QDA with one that saw a
# hundred times as many fish.

# %%
from sklearn.metrics import log_loss  # for the end of this section

X_many, y_many = sample(truth, 1000, np.random.default_rng(1))
X_new, y_new = sample(truth, 5000, np.random.default_rng(2))
well_fed = bl.GaussianDiscriminant().fit(X_many, y_many)
models = {"10 fish per class": qda, "1,000 per class": well_fed}

# %%
_, ax = plots.subplots(figsize=(5.2, 4.6))
for name, model in models.items():
    plots.calibration(model.predict_proba(X_new)[:, 0], y_new == "shark", label=name, ax=ax)
ax.set(xlabel="predicted probability of shark", ylabel="share that were sharks")
plots.title(ax, "A small sample makes QDA overconfident")

# %% [markdown] given=["95%", 0.2]
# The bars are 95% intervals. The model with more data follows the diagonal. The trader's curve is
# flatter: above the diagonal on the left, and below it on the right. At both ends her model is
# nearly sure, and is wrong more often than it admits. It is **overconfident**.
#
# Was she just unlucky? A model that is 0.8 sure of its verdict claims a 0.2 chance of being wrong.
# Let's average that claim over many notebooks.

# %%
rng, claims = np.random.default_rng(0), []
for _ in range(200):
    model = bl.GaussianDiscriminant().fit(*sample(truth, 10, rng))
    claims.append(np.mean(1 - model.predict_proba(X_new).max(axis=1)))
print(f"claimed error: {np.mean(claims):.3f}")

# %% [markdown]
# These models claim an error of 0.101, but on new fish their real error, which we simulated after
# exercise 8.3, is 0.156. Overconfidence is usual with small samples, because plugging in treats
# rough estimates as exact.
#
# Calibration alone is not enough, since a model that always answers "one half" is calibrated here
# too. One number that rewards being both honest and informative is the **log loss**. It looks at
# the probability that the model gave to the *true* class of each test row:
#
# $$\text{log loss} = -\frac{1}{n}\sum_{i=1}^{n} \ln \hat P(y_i \mid x_i).$$
#
# Being certain and right costs nothing, answering "one half" costs $\ln 2$, and being certain and
# wrong costs infinitely much.
#
# Pretending to be more sure, or less, cannot improve it. If a fish is a shark with probability $p$
# and you announce $q$, your expected loss is $-p \ln q - (1 - p)\ln(1 - q)$. Its slope in $q$ is
#
# $$-\frac{p}{q} + \frac{1 - p}{1 - q} = \frac{q - p}{q(1 - q)},$$
#
# which is negative below $p$ and positive above it. The best thing to announce is the truth.
#
# ### Exercise 8.8: The log loss
#
# *Implement · core*
#
# Write the log loss for any number of classes.

# %%
def my_log_loss(posteriors, labels):
    """One number. `posteriors` has shape (n, K), and labels[i] is the true column of row i."""
    # BEGIN SOLUTION
    given_to_truth = posteriors[np.arange(len(labels)), labels]
    return -np.mean(np.log(given_to_truth))
    # END SOLUTION


lab.check("my_log_loss")

# %% [markdown] tags=["solution"]
# Indexing with two arrays picks one entry from each row. The other entries matter only because they
# leave less probability for the true class.

# %% [markdown]
# scikit-learn's `log_loss` takes the labels first, and puts a cap on the cost of any one row.

# %%
for name, model in models.items():
    loss = log_loss(y_new, model.predict_proba(X_new))
    print(f"{name:18} error {error(model, X_new, y_new):.3f}  log loss {loss:.3f}")

# %% [markdown]
# The log loss charges the trader's model both for its extra mistakes and for being too sure of
# them.
#
# ## Generative or discriminative?
#
# LDA and QDA are **generative**: they model how each class generates its features, and derive the
# boundary from that. A **discriminative** method fits the posterior, and so the boundary, directly.
#
# In chapter 05 a shared covariance made the log-odds linear:
#
# $$\ln\frac{P(A \mid x)}{1 - P(A \mid x)} = w^\top x + w_0,$$
#
# where $w = \Sigma^{-1}(\mu_A - \mu_B)$.
#
# ### Exercise 8.A: From score to posterior
#
# *Derive · warm-up*
#
# Write `p` for the posterior, and `z` for the score on the right. Start from `ln(p / (1 - p)) = z`
# and solve for `p`, with a line for each step.

# %%
# BEGIN SOLUTION
logistic_steps = """
p / (1 - p) = exp(z)
p = exp(z) - p exp(z)
p (1 + exp(z)) = exp(z)
p = 1 / (1 + exp(-z))
"""
# END SOLUTION

lab.check("logistic_steps")

# %% [markdown] tags=["solution"]
# Take exponentials, multiply by $1-p$, and collect the terms in $p$. Solve, and divide the
# numerator and denominator by $e^z$.

# %% [markdown] tags=["spoiler"]
# $$P(A \mid x) = \frac{1}{1 + e^{-(w^\top x + w_0)}}.$$
#
# This **logistic function** turns any score into a probability.

# %% [markdown]
# **Logistic regression** keeps the formula of exercise 8.A and forgets the Gaussians. It searches
# numerically for the $w$ and $w_0$ with the least log loss on the training set. Let's find $w$ both
# ways, with tuna as class $A$, since scikit-learn gives the weights of the second class. A fitted
# `GaussianDiscriminant` keeps its `BayesClassifier` in `model_`. We will explain `C` in a moment.
# The helper `regression` passes it on under the name that your release of scikit-learn uses.

# %%
from sklearn.linear_model import LogisticRegression


def regression(C, **options):
    renamed = hasattr(LogisticRegression(), "alpha")  # newer releases take alpha = 1 / C
    return LogisticRegression(tol=1e-8, **({"alpha": 1 / C} if renamed else {"C": C}), **options)


# %%
gaussians = bl.GaussianDiscriminant("shared").fit(X_many, y_many).model_.models
w = np.linalg.solve(gaussians["tuna"].cov, gaussians["tuna"].mean - gaussians["shark"].mean)
print("LDA:     ", w.round(2))
print("logistic:", regression(C=1000).fit(X_many, y_many).coef_[0].round(2))

# %% [markdown]
# These fish nearly satisfy LDA's assumptions, and the two results are close. Real data may not
# satisfy them, so let's cross-validate on the tumours.
#
# By default scikit-learn *shrinks* $w$ toward zero, and our LDA shrinks nothing. A larger `C` means
# less shrinkage: the default is 1, and `C=1000` leaves very little. So we try each method both
# ways.
#
# Shrinking $w$ treats the features equally only if they have similar scales. `StandardScaler` gives
# each a mean of 0 and a variance of 1, and `make_pipeline` makes that part of the model, so that it
# is fitted again for each fold.

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def logistic(C):
    return make_pipeline(StandardScaler(), regression(C, solver="newton-cholesky"))


# %% [markdown]
# `method="predict_proba"` asks for held-out posteriors instead of verdicts.

# %%
rivals = {
    "QDA": bl.GaussianDiscriminant("full"),
    "LDA": bl.GaussianDiscriminant("shared"),
    "logistic, barely shrunk": logistic(C=1000),
    "LDA, shrunk": bl.GaussianDiscriminant("shared", shrinkage=0.1),
    "logistic, shrunk": logistic(C=1),
}
for name, model in rivals.items():
    posteriors = cross_val_predict(model, cells, diagnosis, cv=folds, method="predict_proba")
    loss = log_loss(diagnosis, posteriors)
    print(f"{name:23}  error {cv_error(model, cells, diagnosis):.3f}  log loss {loss:.2f}")

# %% [markdown]
# In the first three rows the errors are too close to rank, but the log losses are not. QDA and
# logistic regression do far worse than LDA, even with the cap: when they are wrong, they are very
# sure. Logistic regression has a special reason. In each fold a hyperplane separates the training
# rows perfectly, so a longer $w$ always lowers the training loss. With no shrinkage at all, $w$
# would grow without limit.
#
# In the last two rows, shrinkage helps LDA's probabilities a little, and logistic regression's a
# great deal. Logistic regression is now the best of the five, but without enough shrinkage it has
# no advantage.
#
# A generative model has its own strengths. When its assumptions are near the truth it often needs
# less data. And since it knows what each class looks like, it can notice a row that resembles none
# of them, or cope with a missing feature, as [chapter 09](09_naive_bayes.ipynb) will.
#
# ### Exercise 8.9: Humbler QDA
#
# *Apply to real data · core*
#
# Can shrinkage repair QDA's probabilities? Cross-validate it on `cells` and `diagnosis`, using
# `folds`, with each shrinkage in `[0, 0.01, 0.1, 0.5, 1]`. Give the shrinkage with the least log
# loss, and that loss.

# %%
# BEGIN SOLUTION
losses = {}
for s in [0, 0.01, 0.1, 0.5, 1]:
    model = bl.GaussianDiscriminant(shrinkage=s)
    held_out = cross_val_predict(model, cells, diagnosis, cv=folds, method="predict_proba")
    losses[s] = log_loss(diagnosis, held_out)
best_shrinkage = min(losses, key=losses.get)
best_loss = losses[best_shrinkage]
# END SOLUTION

lab.check("humbler_qda")

# %% [markdown] tags=["solution"]
# A shrinkage of 0.5 brings the log loss down to 0.09, near that of shrunk logistic regression.
# Wider Gaussians give fewer extreme probabilities. We chose the best of five on these folds, so
# that figure is a little optimistic.

# %% [markdown]
# ## A new market, with no new fit
#
# The trader measured ten fish of each kind because that was convenient, and her model took one half
# as its prior. In her market only one fish in ten is a shark. A generative model keeps its priors
# apart from its densities, so she can swap them.

# %%
print(qda.predict_proba([[6, 20]]).round(3))
print(qda.with_priors({"shark": 0.1, "tuna": 0.9}).predict_proba([[6, 20]]).round(3))

# %% [markdown]
# The same fish is now probably a tuna. Logistic regression has no priors to swap, because they
# are already part of $w_0$. Yet it can be moved too.
#
# ### Exercise 8.10: Move any classifier
#
# *Derive · core*
#
# You have a model's posteriors and the priors under which it was trained, but no densities. Assume
# that $p(x \mid c)$ is the same in the new market. Use Bayes' rule to find the posteriors there,
# and write the result as a function.

# %%
def reweight(posteriors, old_priors, new_priors):
    """New posteriors, of shape (n, K) like the old. Both sets of priors have shape (K,)."""
    # BEGIN SOLUTION
    scores = posteriors / old_priors * new_priors
    return scores / scores.sum(axis=1, keepdims=True)
    # END SOLUTION


lab.check("reweight")

# %% [markdown] tags=["solution"]
# Bayes' rule gives $P(c \mid x) / P(c) = p(x \mid c) / p(x)$. So dividing by the old prior recovers
# the likelihood, apart from a factor that all classes share. Multiply by the new prior, and that
# factor vanishes when you normalise. For logistic regression this only shifts $w_0$.

# %% [markdown]
# ## Summary
#
# - A **plug-in classifier** uses estimates as if they were the truth. QDA gives each class its own
#   covariance, and LDA pools them.
# - Strong assumptions risk **bias**, and many parameters bring **variance**. With little data, the
#   wrong model can beat the right one.
# - Training error is too optimistic. Use a **test set** or **cross-validation**, and read the
#   **confusion matrix**.
# - With many features, covariances become noisy and then singular. **Shrinkage** makes them
#   invertible, and often better.
# - Judge probabilities by a **reliability diagram** and the **log loss**.
# - A **generative** model fits $p(x \mid c)$, and a **discriminative** one fits $P(c \mid x)$.
#   Either may need shrinkage. New priors need no new fit, if $p(x \mid c)$ stays the same.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# We passed quickly over the diagonal covariance. [Chapter 09](09_naive_bayes.ipynb) takes its
# assumption seriously, and extends it to features that are not numbers.
#
# ## Further reading
#
# - Trevor Hastie, Robert Tibshirani and Jerome Friedman, *The Elements of Statistical Learning*,
#   2nd edition: sections 4.3 and 4.4 on LDA, QDA and logistic regression, and 7.10 on
#   cross-validation.
# - Jerome Friedman, "Regularized discriminant analysis", *Journal of the American Statistical
#   Association*, 1989, on shrinkage.
# - G. V. Trunk, "A problem of dimensionality: a simple example", *IEEE Transactions on Pattern
#   Analysis and Machine Intelligence*, 1979, from which `world` is adapted.
# - The tumours are from Wolberg, Mangasarian, Street and Street (1993), and the digits from
#   Alpaydin and Kaynak (1998), both through the UCI Machine Learning Repository (CC BY 4.0).
#   `bl.data.credit("digits")` and `bl.data.credit("breast_cancer")` give the references.
