# %% [markdown]
# # 12 Project: your own data
#
# After this chapter you will be able to
#
# - take a CSV or Excel file to a classifier, and catch faults that make it look too good,
# - choose among models, and say whether the winner's lead is more than luck,
# - check a model's probabilities and assumptions, and apply your own priors and costs,
# - write a short report that a sceptic could check.
#
# **Time:** about 50 minutes to read, and about 110 minutes more for the exercises. A good place to
# stop is marked after exercise 12.6. If you are in a hurry, do only the core exercises 12.3, 12.4,
# 12.5 and 12.8. Your own file will take longer.

# %%
import numpy as np
from scipy.stats import binom

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch12 as figures

lab = bl.workbook.open_chapter(12)

# %% [markdown]
# Male and female penguins look alike. A DNA test tells them apart, but it needs a blood sample and
# a laboratory. A field team asks you: could we decide with callipers and a spring balance instead?
# And how often would we regret it?
#
# With the simulated fish we knew the densities, the priors and the costs. This time there is only
# a file, and someone who will act on what you say.
#
# ## Choose a file
#
# Work through the chapter once as it stands, on the real penguins of
# [chapter 01](01_bayes_rule.ipynb). Then put a file of your own beside this notebook, change the
# next two lines, and choose **Run ▸ Restart Kernel and Run All Cells**.

# %%
path = bl.data.example_file()  # or your own, such as "survey.xlsx"
label = "sex"  # the column to predict

# %% [markdown]
# Your file needs a row of column names, and then one row for each case. The other columns may hold
# numbers or categories, and may have gaps. A few dozen rows of each class are enough to start.
#
# The analysis will follow your file. The exercises and the parts marked **Penguins** will not.

# %%
import pandas as pd

pd.set_option("display.html.use_mathjax", False)  # a $ in your data is not a formula
pd.set_option("display.max_colwidth", None)  # show long names in full

# %%
table = bl.read_table(path)
table.head()

# %% [markdown]
# `read_table` works out the separator and the decimal mark, and says so when it cannot be sure.
# Compare these rows with your spreadsheet before you go on.
#
# ## Audit the table
#
# A classifier will learn from whatever you give it, including your typing mistakes. `audit` looks
# for them.
#
# **Penguins.** Let's spoil a copy of the birds in five common ways.

# %%
spoiled = bl.data.penguins().dropna().drop(columns="year")
spoiled["row"] = range(len(spoiled))
spoiled.loc[[0, 5], "sex"] = "Male"
spoiled.loc[[1, 2], "sex"] = "unsure"
spoiled.loc[4, "bill_length_mm"] = 367  # for 36.7
spoiled.loc[[6, 7], "body_mass_g"] = -999
bl.data.audit(spoiled, "sex")

# %% [markdown] given=[999]
# Without the audit, "Male" would be a class of its own, and the running number and the code -999
# would count as measurements. The audit reports the two suspect numbers but does not change them,
# because only you know whether they are real. One such value can change which model wins.
#
# ### Exercise 12.1: A harmless column?
#
# *Predict · warm-up*
#
# The penguin file lists all the Adelies, then all the Gentoos, then all the Chinstraps. Suppose
# that you predict *species*, keep the row number as a feature, and hold out a random quarter of the
# rows as a test. Next season's birds will be numbered in the order they are caught. What happens?
#
# - **a.** The model does well on the test, and as well next season.
# - **b.** It does well on the test, and badly next season.
# - **c.** It does badly on the test, which warns you in time.
# - **d.** It ignores the column, since a row number says nothing about a bird.

# %%
# BEGIN SOLUTION
row_number = "b"
# END SOLUTION

lab.check("row_number")

# %% [markdown] tags=["solution"]
# In this file the row number fixes the species, in the test rows as much as in the others. So the
# model relies on it and passes the test. Next season the link is gone. A held-out test protects
# you only against patterns that are absent from the held-out rows.

# %% [markdown] tags=["spoiler"]
# The column reveals the label in every row of your file, but not in future rows. So no test on that
# file can find the trouble.

# %% [markdown]
# A column that gives the label away is a **leak**. The audit catches the obvious ones. For the rest,
# ask of each column: *will I know this at the moment I must decide?* If not, remove it before the
# audit, with `table = table.drop(columns="its name")`.
#
# Now for the real audit. We ask for eight rows in each class, which leaves two for testing and
# enough for five folds of cross-validation.

# %%
audit = bl.data.audit(table, label, min_rows=8)
audit

# %% [markdown]
# Read every line, because the audit can guess wrongly. When it leaves out a column or some labelled
# rows, it gives the argument that brings them back, such as `keep=["age"]`. Add that to the call
# above. Later steps also say what they leave out. If the table cannot be used, the split below
# stops with the reason.
#
# **Penguins.** The sex of 11 birds is unknown, which leaves 333. We keep `year`, but a model for
# next season should not, since that year will be new.
#
# ## Split before you look
#
# Rows that helped to make a choice cannot judge it ([chapter 08](08_learning_from_data.ipynb)).
# That includes a choice made by eye, so we set the test rows aside before we draw anything. From
# here on, class names are text even if they look like numbers.

# %%
from sklearn.model_selection import train_test_split

# %%
X, y = audit.table[audit.features], audit.table[label].astype(str)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.25, stratify=y, random_state=0
)
print(f"{len(X_train):,} rows to train on, and {len(X_test):,} to test on")

# %% [markdown]
# A random split assumes that the rows are separate cases. If your file has several rows for one
# patient, or is a series in time, a test row will closely resemble some training rows, and
# the scores below may be too good. The simplest cure is to keep one row for each patient, or rows
# that are far apart in time.
#
# First, how common is each class?

# %%
shares = y_train.value_counts(normalize=True).sort_index()
shares.to_frame("share").round(3)

# %% [markdown] given=["95%", 1000]
# ### Exercise 12.2: An impressive score
#
# *Test the claim · warm-up*
#
# > **Claim.** A classifier that is right 95% of the time has learned something from the features.
#
# Invent a table of 1,000 rows and three classes, each with eight rows or more, on which a rule that
# never looks at a feature is right at least 95% of the time. Give the sizes of the classes, as a
# list.

# %%
# BEGIN SOLUTION
class_sizes = [960, 25, 15]
# END SOLUTION

lab.check("class_sizes")

# %% [markdown] tags=["solution"]
# Always name the largest class. That is the MAP rule when there is nothing to measure, and it is
# right as often as that class occurs. It also misses every case of the two rare classes, which are
# often the ones you care about.

# %% [markdown]
# A score means nothing until you know what the prior alone achieves. We will keep that **baseline**
# in every comparison. Next, look at the features. The figure shows up to four, starting with the
# one that says most about the class.

# %%
figures.features(X_train, y_train)

# %% [markdown]
# Do the classes differ at all? A categorical feature is drawn as bars: look for a category whose
# bars differ in length. A numeric feature is drawn as histograms: look for one hump in each class,
# and for wild values that the audit missed. If a positive number has a long tail, try its logarithm:
# before the audit, write `table["fee"] = np.log1p(table["fee"])`, and later do the same to any new file.
#
# **Penguins.** Males are larger, but no one measurement separates the sexes. Several
# histograms have two humps, because each sex is a mixture of three species. Remember that.
#
# ## Compare models
#
# Naive Bayes takes the table as it is. The models of chapter 08 need numbers without gaps, so we put
# a step in front of them. `project.AsNumbers` gives each category a column of zeros and ones,
# standardises every column, and fills a gap with the column's mean.
#
# The step goes inside a pipeline, so that it never learns from a held-out row. `DummyClassifier` is
# the baseline.

# %%
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from bayeslab.workbook import project


# %%
def on_numbers(model):
    return make_pipeline(project.AsNumbers(), model)


models = {
    "prior only": DummyClassifier(strategy="prior"),
    "naive Bayes": bl.NaiveBayes(),
    "LDA": on_numbers(bl.GaussianDiscriminant("shared", shrinkage=0.02)),
    "shrunk LDA": on_numbers(bl.GaussianDiscriminant("shared", shrinkage=0.5)),
    "QDA": on_numbers(bl.GaussianDiscriminant("full", shrinkage=0.02)),
    "logistic regression": on_numbers(LogisticRegression(tol=1e-6, max_iter=2000)),
}

# %% [markdown]
# A little shrinkage keeps the covariances invertible, and a lot may help when rows are few. A column
# of zeros and ones is not Gaussian, and the scores will show whether that matters.
#
# `project.held_out` cross-validates every model on the same five folds of the training rows. We
# rank them by log loss and not by error, because we are going to weigh costs with their
# probabilities. Both scores assume the file's class shares.

# %%
held_out = project.held_out(models, X_train, y_train)
scores = project.scores(held_out, y_train)
scores.round(3)

# %% [markdown]
# **Penguins.** LDA leads with a log loss of 0.234, against 0.693 for the prior alone. It errs on
# 10% of the birds, and naive Bayes on 30%.
#
# Would the same model win on another sample? The last two columns
# answer that. On row $i$, a model's loss is $-\ln P(\text{true class} \mid x_i)$. Call two models'
# losses $a_i$ and $b_i$. Their log losses differ by the mean of the differences
# $d_i = a_i - b_i$, which we call the **gap**, $\bar d$. The variance of a mean of $n$ independent
# terms is the variance of one term divided by $n$, so
#
# $$\text{standard error of } \bar d = \frac{\hat\sigma}{\sqrt n}, \qquad
# \hat\sigma^2 = \frac{1}{n - 1} \sum_i (d_i - \bar d)^2.$$
#
# Why subtract row by row? Because
# $\operatorname{Var}(a - b) = \operatorname{Var} a + \operatorname{Var} b - 2\operatorname{Cov}(a, b)$,
# and the covariance is often large: a row that is hard for one model is usually hard for the other.
# Pairing cancels the luck that they share.
#
# ### Exercise 12.3: Is the lead real?
#
# *Implement · core*
#
# Write a function that returns the gap and its standard error.

# %%
def paired_gap(a, b):
    """Return (mean of a - b, its standard error). a and b both have shape (n,)."""
    # BEGIN SOLUTION
    d = a - b
    return d.mean(), d.std(ddof=1) / np.sqrt(len(d))
    # END SOLUTION


lab.check("paired_gap")

# %% [markdown] tags=["solution"]
# After the first line there is only one sample, the differences, and we want the standard error of
# its mean. `ddof=1` makes NumPy divide by $n - 1$. If one model were worse by the same amount on
# every row, the standard error would be 0, however much the rows varied.

# %%
figures.comparison(scores)

# %% [markdown]
# Each bar reaches two standard errors either side of the gap. A model whose bar touches the dashed
# line may be as good as the winner. Take this as a rough guide: the folds share training rows, so
# the $d_i$ are not quite independent. If "prior only" touches the line, you have no evidence yet
# that your features help.
#
# **Penguins.** Logistic regression and QDA may be as good as LDA. Naive Bayes is far behind.
#
# We go on with the winner. If a simpler model ties with it, you may put that one's name here.

# %%
best = scores.index[0]
P = held_out[best]
P.head(3).round(3)

# %% [markdown] given=["40%", "50%", 100, 50, 40]
# Every one of these probabilities came from held-out rows. Why, then, do we still need a test set?
#
# ### Exercise 12.4: The winner's curse
#
# *Test the claim · core*
#
# > **Claim.** The winner's held-out error is a fair estimate of its true error.
#
# Take $m$ "models" that each toss a coin for every row, so that each has a true error of 50%. Score
# them on 100 held-out rows. Find an $m$, no larger than 50, for which the winner is more likely
# than not to show an error of 40% or less.
#
# `binom.cdf(k, n, p)` is the probability of at most `k` mistakes in `n` rows, if each has
# probability `p`.

# %%
# BEGIN SOLUTION
lucky = binom.cdf(40, 100, 0.5)
n_models = 25
print(f"one model: {lucky:.4f}   the best of {n_models}: {1 - (1 - lucky) ** n_models:.3f}")
# END SOLUTION

lab.check("n_models")

# %% [markdown] tags=["solution"]
# One coin does that well with probability 0.0284. The winner does worse only if all $m$ do, which
# has probability $(1 - 0.0284)^m$, and that falls below a half at $m = 25$. Each score is fair by
# itself. Picking the smallest is what makes it unfair.

# %% [markdown]
# The winner's lead is partly luck, especially if you try many models. Only rows that took no part
# in the choice can give a fair figure.
#
# ## Check the model
#
# ### Do its probabilities mean what they say?
#
# Chapter 08's reliability diagram followed one class. To cover any number of classes at once, we
# follow the model's **confidence**, which is its largest posterior. Of the rows where that is near
# 0.8, a calibrated model gets about 80% right. We draw the winner, with naive Bayes for comparison.

# %%
fig, ax = plots.subplots(figsize=(4.8, 4.4))
for name in dict.fromkeys([best, "naive Bayes"]):
    confidence, right = held_out[name].max(axis=1), held_out[name].idxmax(axis=1) == y_train
    plots.calibration(confidence, right, label=name, ax=ax)
    print(f"{name}: mean confidence {confidence.mean():.1%}, right {right.mean():.1%} of the time")
ax.set(xlabel="confidence", ylabel="share of rows that were right")
plots.title(ax, "A calibrated model follows the diagonal")

# %% [markdown]
# Points below the diagonal are overconfident, and points above it underconfident. A point with a
# long bar comes from few rows, so look for a trend. If the winner is far off, the costs that we
# apply below will move its decisions by the wrong amount. A very rare class hardly shows here.
#
# **Penguins.** LDA claims 89% on average and achieves 90%. Naive Bayes claims 81% and achieves 70%.
# [Chapter 09](09_naive_bayes.ipynb) suggests why.
#
# ### Are the features independent, given the class?
#
# Naive Bayes assumes that all of them are independent together. One dependent pair refutes that,
# but independent pairs do not prove it, as [chapter 10](10_conditional_independence.ipynb) showed.
# `project.dependence` runs that chapter's G-test on pairs. The test needs counts, so any measurement
# is cut into a lower and an upper half within each class, and rare categories are pooled. If two
# features are independent, so are these groups.
#
# Many tests give many chances of a false alarm. The chance of at least one is
# no more than the sum of the separate chances. So with $m$ pairs we call a pair dependent only if
# its p-value is below $0.05/m$.

# %%
pairs = project.dependence(X_train, y_train)
pairs.head(6)

# %% [markdown] given=[4000]
# The strongest evidence comes first. Under independence, $G$ averages about its degrees of freedom,
# `dof`. `rows` counts the rows used, without gaps and without classes too small for the test.
# "No evidence" is not proof of independence.
#
# **Penguins.** The assumption fails badly, and the two humps told us why. Species affects the
# island and every measurement, so it is a fork that stays open when we condition on sex alone.
# Naive Bayes counts the evidence for a big species several times, and mistakes it for evidence of a male.
# Here is that explanation as a graph, in the manner of [chapter 11](11_graphs.ipynb).

# %%
story = [("species", "island"), ("species", "mass"), ("species", "bill")]
story += [("sex", "mass"), ("sex", "bill")]
ax = plots.dag(bl.DAG(story), observed="sex", path=["island", "species", "mass"])
plots.title(ax, "Penguins: species links the features, even when sex is known")

# %% [markdown]
# The open path from island to mass is marked. It goes through species, so the graph makes a
# prediction that could fail: observe species as well, and those two should become independent.
# First we confirm the dependence, given sex alone.

# %%
birds = bl.data.penguins().dropna()
birds["heavy"] = birds.body_mass_g > 4000
bird_counts = bl.JointTable.from_frame(birds[["island", "heavy", "sex", "species"]])
bird_counts.g_test("island", "heavy", given="sex")

# %% [markdown]
# ### Exercise 12.5: Close the fork
#
# *Apply to real data · core*
#
# Test island against `heavy` given both sex and species. Give the statistic $G$, and say whether
# the test rejects independence at the level 0.05 (`True` or `False`).

# %%
# BEGIN SOLUTION
closed = bird_counts.g_test("island", "heavy", given=["sex", "species"])
fork_G, fork_rejected = closed.statistic, closed.pvalue < 0.05
print(closed)
# END SOLUTION

lab.check("close_the_fork")

# %% [markdown] tags=["solution"]
# $G$ falls from 144 to 0.19, so the test does not reject the graph. But few birds take part. In each
# group's table, empty rows and columns are dropped before the degrees of freedom are counted.
# Gentoos and Chinstraps were each found on one island, and no female Adelie is heavy. Only the male
# Adelies are left, which gives $(3 - 1)(2 - 1) = 2$.

# %% [markdown]
# ### How much room is left?
#
# The Bayes error of [chapter 07](07_bayes_error.ipynb) is the least error possible with given features,
# and for real data **we cannot know it**. The held-out error is an upper bound, apart from luck,
# since the best rule is at least as good as ours. This chapter has no lower bound, but
# [chapter 15](15_without_a_model.ipynb) gives a rough one.
#
# What we can compute is the Bayes error of a *model*. `project.overlap` fits Gaussians to the
# two classes that are most often confused, if they have numeric features and enough rows.

# %%
print(project.overlap(X_train, y_train, P))

# %% [markdown] given=["25%"]
# If it gives a Bayes error, compare the two numbers. If the held-out error is much higher, the
# classes may have another shape, or the rows are so few that chance differences look real. If it is
# much lower, the winner has found something that the Gaussians miss, perhaps in the categories.
#
# **Penguins.** The two are close. It is tempting to conclude that nobody could do better.
#
# ### Exercise 12.6: Under the floor
#
# *Test the claim · practice*
#
# > **Claim.** No rule can beat the Bayes error of Gaussians fitted to the classes.
#
# Invent two classes of one feature, each a list of ten numbers. Every number in `class_a` must be
# below every number in `class_b`, so that a threshold makes no mistakes. Yet `fitted_error` must be
# above 25%.

# %%
def fitted_error(a, b):
    fitted = bl.BayesClassifier({"A": bl.Gaussian.fit(a), "B": bl.Gaussian.fit(b)})
    return bl.bayes_error(fitted).value


# BEGIN SOLUTION
class_a = [-100, -9, -8, -7, -6, -5, -4, -3, -2, -1]
class_b = [1, 2, 3, 4, 5, 6, 7, 8, 9, 100]
print(f"{fitted_error(class_a, class_b):.1%}")
# END SOLUTION

lab.check("under_the_floor")

# %% [markdown] tags=["solution"]
# Each class has a long tail that points away from the other. A Gaussian is symmetric, so to cover
# that tail it must spread as far the other way, over its rival. The fitted pair has a Bayes error
# of 31%, on classes that do not overlap at all. Incomes, prices and waiting times all have such
# tails.

# %% [markdown]
# So a fitted Bayes error can be too high, and chapter 07 showed that it can be too low. Even when it
# agrees with the held-out error, a new feature or a model of another shape may do better.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now audit a table, choose a model and check it. The second
# > part adds your priors and costs, tests the rule once, and writes the report.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## State the priors and the costs
#
# Two things depend on where the rule will be used, and not on the file.
#
# The first is the **priors**. The models took them from the shares of the classes in the file. That
# is right if the file is a random sample of the cases you will meet, and wrong if someone chose
# to collect as many sick patients as healthy ones. Give yours by name, or as a list in the order of
# `shares`.

# %%
priors = shares  # or your own, such as {"female": 0.3, "male": 0.7}

# %%
stated = project.class_priors(priors, shares.index)
pd.DataFrame({"share in the file": shares, "your prior": stated}).round(3)

# %% [markdown]
# Changing them needs no new fit, whichever model won. `project.reweight` does what you did in the
# last exercise of chapter 08: it divides each posterior by the old prior, multiplies by the new,
# and normalises. That assumes that only the classes' shares change.
#
# The second is the **loss** of [chapter 04](04_risk.ipynb), with a row for each truth and a column
# for each decision. To start, we call the rarest class the **watched class**. We say that missing
# one of its cases is four times as bad as any other mistake. **That figure is invented.** For a
# real decision, ask the people who will pay the costs.

# %%
watched, miss_cost = shares.idxmin(), 4  # or your own, such as "female", 10
watched = project.class_named(watched, shares.index)
loss = pd.DataFrame(1 - np.eye(len(shares)), index=shares.index, columns=shares.index)
loss.loc[watched] *= miss_cost
loss.rename_axis(index="truth", columns="decision")

# %% [markdown]
# **Penguins.** Imagine that the team wants to fit trackers to males only.
# Missing a male wastes a little time. Fitting a tracker to a female spoils the study.
#
# People are seldom sure of their costs, so find out how much the answer depends on them. The figure
# moves the held-out probabilities to the watched class's prior, and then takes the decision of
# least risk.

# %%
def draw_stakes(ax, prior, cost):
    figures.stakes(ax, P, y_train, watched, prior, cost)


plots.explore(
    draw_stakes,
    prior=plots.Slider(0.001, 0.999, np.clip(stated[watched], 0.001, 0.999), step=0.001),
    cost=plots.Slider(0.1, 100, np.clip(miss_cost, 0.1, 100), log=True, label="cost of a miss"),
)

# %% [markdown] given=["30%"]
# As a miss costs more, the rule names the watched class more often: fewer misses, and more false
# alarms. Where the curves are flat, the exact cost hardly matters. A lower prior for the watched
# class moves both curves to the right, because a rarer class needs a higher cost to be chosen.
#
# ### Exercise 12.7: A rule for the field
#
# *Derive · hard*
#
# A model was trained on equal numbers of each sex, and reports $q = P(\text{female} \mid x)$. The
# team takes it to a beach where only 30% of the birds are female. Calling a female male costs 4,
# and calling a male female costs 1. Above what value of $q$ should they say "female"?

# %%
# BEGIN SOLUTION
q_threshold = 0.7 / (0.7 + 4 * 0.3)
# END SOLUTION

lab.check("q_threshold")

# %% [markdown] tags=["solution"]
# The old priors are equal, so the new posteriors are proportional to $0.3\,q$ and $0.7\,(1 - q)$.
# Saying "male" risks $4 \times 0.3\,q$, and saying "female" risks $1 \times 0.7\,(1 - q)$, with the
# same factor left out of both. They balance at $q = 0.368$. The prior odds and the cost enter only
# through their product, which is why one slider can undo the other.

# %% [markdown]
# ## Test once
#
# Every choice is now made. We fit the winner to all the training rows, and then
# find the posteriors, move them to our priors, and take the decision of least risk.

# %%
from sklearn.base import clone

final = clone(models[best]).fit(X_train, y_train)


def decide(rows):
    posteriors = project.probabilities(final, rows)
    posteriors = project.reweight(posteriors, shares, priors)
    return (posteriors @ loss).idxmin(axis=1)

# %% [markdown]
# Now use the test rows. If you go back and change something because of what you see here, they
# have influenced the choice, and your report should say so.

# %%
counts = project.confusion(y_test, decide(X_test))
counts

# %% [markdown]
# **Penguins.** Just **1** female is called male, but **7** males are called female. We asked
# for that: the rule makes the cheap mistake to avoid the costly one.
#
# We cannot just average the costs of the test rows, because they come in the
# file's proportions, which need not be our priors. Instead we estimate the rates within each class,
# which do not depend on the proportions. If $N_{ij}$ of the $N_i$ rows of class $i$ got decision
# $j$, then by the product rule
#
# $$\begin{aligned} &\text{expected cost} \\
# &\quad = \sum_i \sum_j P(c_i)\,P(\text{decide } j \mid c_i)\,L_{ij} \\
# &\quad \approx \sum_i P(c_i) \sum_j \frac{N_{ij}}{N_i}\,L_{ij}. \end{aligned}$$
#
# ### Exercise 12.8: The price of a rule
#
# *Implement · core*
#
# Write the estimate as a function.

# %%
def expected_cost(N, priors, L):
    """One number. N and L are (K, K), with a row for each truth, and priors is (K,)."""
    # BEGIN SOLUTION
    rates = N / N.sum(axis=1, keepdims=True)
    return priors @ (rates * L).sum(axis=1)
    # END SOLUTION


lab.check("expected_cost")

# %% [markdown] tags=["solution"]
# Each row of `rates` sums to 1. Multiplying by the loss entry by entry, and summing along the row,
# gives the mean cost of one class. The priors then mix the classes. With two classes and zero-one
# loss, this is the total error of chapter 01.

# %% [markdown] given=["3%", "5%", 84]
# A test set is a sample too, and a small one. Suppose that yours had come out perfect.
#
# ### Exercise 12.9: A perfect score
#
# *Test the claim · practice*
#
# > **Claim.** A rule that makes no mistakes on 84 test rows almost never errs.
#
# Find a true error rate above 3% at which a rule would still get all of 84 independent rows right
# at least 5% of the time. Give it as a number between 0 and 1.

# %%
# BEGIN SOLUTION
hidden_error = 0.035
print(f"chance of a perfect score: {(1 - hidden_error) ** 84:.4f}")
# END SOLUTION

lab.check("hidden_error")

# %% [markdown] tags=["solution"]
# A rule with error $e$ gets $n$ rows right with probability $(1 - e)^n \approx \exp(-ne)$. That is
# 0.05 when $ne = -\ln 0.05$, which is nearly 3. So a perfect score on $n$ rows cannot exclude an
# error of about $3/n$. This is known as the *rule of three*.

# %% [markdown] given=["95%", "2.5%"]
# The same reasoning works for any count of mistakes. Keep every error rate under which your count
# would not be in the lowest or the highest 2.5% of outcomes, and you have a **95% confidence
# interval**. Always report it beside the error.
#
# ## Report
#
# Others must see what you assumed, what you measured, and how far the measurement could be off.
# `project.report` gathers those from the cells above. It gives the error at your priors, which is the
# expected cost when every mistake costs 1. It recommends the rule only if the cost is two standard
# errors below the baseline's. Very unequal costs need many test rows, since a small test may miss a
# costly mistake.

# %%
print(project.report(audit, scores, best, pairs, priors, loss, counts))

# %% [markdown]
# **Penguins.** At our invented costs, the answer is yes. On the test, the rule cut the cost from 0.506 a bird
# to 0.131, and erred on one bird in ten. But do not promise that: a test this small allows any
# error from 4% to 18%, and the higher rates in the slider figure suggest that we were lucky.
#
# Only you can write the rest. Add a cell, and answer these questions:
#
# 1. Who will act on the decision, and where did your priors and costs come from?
# 2. How were the rows collected, and how might future cases differ from them?
# 3. What did the checks of calibration and independence show, and did it change your choice?
# 4. What would you measure next?
#
# ## Use it
#
# Finally, the cases for which nobody knows the answer: the rows without a label, if there are any,
# or a second file. `audit.prepare` cleans them in the same way as the old rows.

# %%
cases = table[table[label].isna()]  # or a second file: bl.read_table("new cases.xlsx")

# %%
new = audit.prepare(cases)
added = pd.DataFrame({f"decided {label}": decide(new), "gaps in the row": new.isna().sum(axis=1)})
decided = pd.concat([added, cases], axis=1)
print(f"rows decided: {len(decided):,}")
decided

# %% [markdown]
# The rule answers even for a row that is mostly gaps. Do not trust it there. To save every row, with
# your own columns, give a file name. No existing file is replaced.

# %%
save_as = None  # or a name, such as "decisions.xlsx" or "decisions.csv"
if save_as:
    print("Saved as", project.save(decided, save_as))

# %% [markdown] given=[0.25]
# **Penguins.** Two of these birds were never measured. For the other nine there is one more option,
# the reject action of chapter 04: pay for the DNA test.
#
# ### Exercise 12.10: Which birds go to the laboratory?
#
# *Apply to real data · hard*
#
# A second study wants females, so its costs are the other way round: calling a male female costs 4,
# and calling a female male costs 1. A DNA test costs 0.25 and is never wrong.
#
# Fit LDA without shrinkage to the four `measurements` of `birds`, the 333 of known sex. Which birds
# of `unsexed` are worth testing? Give their index labels, as a list or a set.

# %%
measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
unsexed = bl.data.penguins().dropna(subset=measurements)
unsexed = unsexed[unsexed.sex.isna()]

# BEGIN SOLUTION
lda = bl.GaussianDiscriminant("shared").fit(birds[measurements], birds.sex)
risks = lda.predict_proba(unsexed[measurements]) @ np.array([[0, 1], [4, 0]])
to_laboratory = unsexed.index[risks.min(axis=1) > 0.25].tolist()
print(pd.Series(risks.min(axis=1), unsexed.index).round(2).to_dict())
# END SOLUTION

lab.check("to_laboratory")

# %% [markdown] tags=["solution"]
# The classes are in sorted order, female and then male, so the loss has its 4 in the second row. A
# test is worth its price when even the better guess risks more. Bird 268 could well be either sex.
# Birds 8 and 11 are very probably female, but the small chance of a male is multiplied by 4. The
# other six birds need no test.

# %% [markdown]
# ## Summary
#
# - **Audit** the table first. Then look for leaks yourself: will you know each column when you must
#   decide?
# - **Split** before you look, and open the test rows once. Choosing a winner makes its own score
#   look too good.
# - **Compare** models with each other and with the prior alone, row by row, with standard errors.
# - **Check** that the probabilities are calibrated before you weigh costs with them. A failed
#   independence test may explain why they are not. A fitted model's Bayes error describes the
#   model, not the data.
# - **State** the priors and costs. They come from the place of use, and need no new fit.
# - **Report** the cost beside the baseline, and the error at your priors with its interval.

# %%
lab.progress()

# %% [markdown]
# To revise for an exam on paper, run `lab.practice("1-11")`. It mixes problems from those chapters.

# %%
lab.practice("1-11")

# %% [markdown]
# We began with a fish in a parcel, and the rule has not changed since: multiply prior by
# likelihood, and choose the action of least expected cost. The rest of the course was about where
# the likelihood comes from, and how far to trust it. Now go back to the top, and put in a file of
# your own.
#
# Three more chapters go further. Read [chapter 13](13_estimating_parameters.ipynb) if your classes
# have few rows, [chapter 14](14_text.ipynb) if your data is text, and
# [chapter 15](15_without_a_model.ipynb) if your classes are not Gaussian.
#
# ## Further reading
#
# - Trevor Hastie, Robert Tibshirani and Jerome Friedman, *The Elements of Statistical Learning*,
#   2nd edition, section 7.10, on the wrong and the right way to cross-validate.
# - Marco Saerens, Patrice Latinne and Christine Decaestecker, "Adjusting the outputs of a
#   classifier to new a priori probabilities", *Neural Computation* 14 (2002), which also estimates
#   the new priors.
# - James Hanley and Abby Lippman-Hand, "If nothing goes wrong, is everything all right?", *JAMA*
#   249 (1983), on the rule of three.
# - Polito, Clucas, Hart and Trivelpiece, "A simplified method of determining the sex of
#   *Pygoscelis* penguins using bill measurements", *Marine Ornithology* 40 (2012): a real study of
#   this kind, with DNA tests kept for the doubtful birds.
# - The penguins were published by Gorman, Williams and Fraser (2014), and are CC0.
#   `bl.data.credit("penguins")` gives the full reference.
