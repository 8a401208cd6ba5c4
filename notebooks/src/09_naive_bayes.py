# %% [markdown]
# # 09 Naive Bayes
#
# After this chapter you will be able to
#
# - say why a joint table cannot be learned from a small sample, and what naive Bayes assumes
#   instead,
# - work a naive Bayes prediction by hand, with categories and numbers together,
# - deal with zero counts and missing values,
# - recognise three ways in which naive Bayes goes wrong.
#
# This chapter builds on [chapter 08](08_learning_from_data.ipynb).
#
# **Time:** about 50 minutes to read, and about 110 minutes more for the exercises. A good place to
# stop is marked after exercise 9.6. If you are in a hurry, do only the core exercises 9.A, 9.3,
# 9.4, 9.6 and 9.7.

# %%
import numpy as np
from scipy.stats import norm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch09 as figures

lab = bl.workbook.open_chapter(9)

# %% [markdown]
# A fisherman tells the trader about a creature that he let out of his net. It lives in the water,
# has no legs, cannot fly, and gives birth to live young. Was it a mammal?
#
# All she has to go on is a table of twenty animals. It comes from the lecture slides for Tan,
# Steinbach and Kumar's *Introduction to Data Mining*, as does the tax table later in this chapter.

# %%
animals = bl.data.animals()
animals

# %% [markdown]
# These features are **categorical**: each takes one of a few values, with no arithmetic between
# them. So there is no Gaussian to fit, and no density. The likelihood $P(x \mid c)$ is a plain
# probability, which we can estimate by counting.

# %%
traits = animals.drop(columns="mammal")
kind = animals.mammal.map({"yes": "mammal", "no": "other"}).rename("kind")
creature = {"gives_birth": "yes", "flies": "no", "in_water": "yes", "legs": "no"}

# %% [markdown]
# ## The full table
#
# The direct way is to count the animals that match the creature in every feature.

# %%
import pandas as pd

kind[(traits == pd.Series(creature)).all(axis=1)].to_dict()

# %% [markdown] given=[13]
# Two of the seven mammals match, and one of the thirteen others. With the shares of the classes as
# priors, Bayes' rule gives
#
# $$P(\text{mammal} \mid x)
# = \frac{\frac{7}{20} \cdot \frac{2}{7}}
# {\frac{7}{20} \cdot \frac{2}{7} + \frac{13}{20} \cdot \frac{1}{13}}
# = \frac{2}{3}.$$
#
# This is the **full Bayes classifier**. It keeps a **joint table**, with a cell for every
# combination of values, and assumes nothing about how the features are related.

# %%
bl.JointBayes().fit(traits, kind).predict_proba(pd.DataFrame([creature])).round(6)

# %% [markdown]
# But the answer rests on just three animals. Here is the whole table, with the creature's cell
# outlined.

# %%
fig = figures.joint_counts(traits, kind, creature)
plots.title(fig, "Twenty animals leave most of the joint table empty")

# %% [markdown]
# Each class has $2 \times 2 \times 3 \times 2$ cells, and most are empty in both. For a creature in
# one of those, Bayes' rule gives $0/0$, and the classifier has nothing to say.
#
# More data helps slowly. If a cell has a small probability $q$, then $n$ rows put about $nq$ in it,
# with a standard deviation of about $\sqrt{nq}$. To know $q$ to within a tenth of its value, you
# need about a hundred rows *in that cell*. And each new feature at least doubles the number of
# cells. This is chapter 08's curse of dimensionality.
#
# A table for one feature alone, a **marginal**, has no such trouble. All the rows of a class are
# shared among just two or three cells, however many other features there are.

# %%
pd.crosstab(traits.gives_birth, kind)

# %% [markdown]
# ## The naive assumption
#
# Can we build the joint probability from the marginals? Write $x_1, \dots, x_d$ for the features.
# The product rule, used again and again, gives
#
# $$P(x \mid c) = P(x_1 \mid c)\;P(x_2 \mid x_1, c) \cdots P(x_d \mid x_1, \dots, x_{d-1}, c).$$
#
# That is exact, and no help, since the last factor needs the whole table. So we assume that *once
# the class is known, the other features, even taken together, say nothing about any one feature*.
# Then each factor no longer depends on the features before it:
#
# $$P(x \mid c) = \prod_{j=1}^{d} P(x_j \mid c), \qquad
# P(c \mid x) \propto P(c) \prod_{j=1}^{d} P(x_j \mid c).$$
#
# This is **naive Bayes**. Its assumption is that the features are *mutually independent given the
# class*. That is the subject of [chapter 10](10_conditional_independence.ipynb). It is plainly
# false here, since the mammals that live in water are the very ones without legs. We accept some
# bias to be rid of a great deal of variance.
#
# ### Exercise 9.1: What the assumption saves
#
# *Calculate · warm-up*
#
# A questionnaire has thirty yes-or-no questions. Exactly how many free parameters does
# $P(x \mid c)$ have for *one* class, in the joint table and in naive Bayes? A probability is not
# free if the others determine it.

# %%
# BEGIN SOLUTION
joint_parameters = 2**30 - 1
naive_parameters = 30
# END SOLUTION

lab.check("parameter_counts")

# %% [markdown] tags=["solution"]
# The joint table has a cell for each of the $2^{30}$ ways to answer, and they must sum to 1. That
# leaves over a billion parameters. Naive Bayes needs only the chance of a yes to each question.

# %% [markdown]
# Now for the creature. Each factor is the share of a class that matches it in one feature.

# %%
factors = (traits == pd.Series(creature)).groupby(kind).mean()
factors.round(3)

# %% [markdown]
# Multiply along each row for the likelihood, and then by the prior.

# %%
likelihood = factors.prod(axis=1)
joint = kind.value_counts(normalize=True) * likelihood
steps = {"likelihood": likelihood, "times prior": joint, "posterior": joint / joint.sum()}
pd.DataFrame(steps).round(6)

# %% [markdown]
# The priors bring the likelihoods, 0.0600 and 0.0042, to 0.0210 and 0.0027, so the creature is a
# mammal with probability 0.884876. This time all twenty animals were used.
#
# `bl.NaiveBayes` agrees. (We will come to `alpha` shortly.)

# %%
zoologist = bl.NaiveBayes(alpha=0).fit(traits, kind)
zoologist.predict_proba(pd.DataFrame([creature])).round(6)

# %% [markdown]
# ### Exercise 9.2: Many small factors
#
# *Implement · practice*
#
# Write the naive Bayes posterior of one record. It must still work with thousands of features, so
# remember what [chapter 03](03_map_and_ml.ipynb) said about long products.

# %%
def naive_posterior(priors, factors):
    """The (K,) posteriors, from (K,) priors. factors[k, j] > 0 is P(x_j | class k)."""
    # BEGIN SOLUTION
    scores = np.log(priors) + np.log(factors).sum(axis=1)
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()
    # END SOLUTION


lab.check("naive_posterior")

# %% [markdown] tags=["solution"]
# A product of thousands of probabilities underflows to zero, so we add logarithms instead.
# Subtracting the largest score divides every class by the same number, which changes no posterior
# and makes the largest weight exactly 1.

# %% [markdown]
# ### Weighing the evidence
#
# Logarithms also make a prediction easy to read, since the log-odds are a sum:
#
# $$\ln\frac{P(A \mid x)}{P(B \mid x)}
# = \ln\frac{P(A)}{P(B)} + \sum_{j=1}^{d} \ln\frac{P(x_j \mid A)}{P(x_j \mid B)}.$$
#
# Each feature adds its own **weight of evidence**, whatever the others say. (This is a different
# use of the word from the evidence $p(x)$ in Bayes' rule.)

# %%
ax = plots.evidence(zoologist, creature)
plots.title(ax, "Giving birth decides the case")

# %% [markdown]
# The prior leans toward "other". Giving birth outweighs it by far, and the remaining three features
# hardly matter.
#
# ### Exercise 9.A: A linear rule
#
# *Derive · core*
#
# A feature `x` is 0 or 1. It is 1 with probability `p` in class $A$, and `q` in class $B$. So its
# weight of evidence is
#
# `ln(p^x (1-p)^(1-x) / (q^x (1-q)^(1-x)))`
#
# Step by step, rewrite this as a linear function of `x`, with no `x` in a logarithm.

# %%
# BEGIN SOLUTION
linear_steps = """
x ln(p) + (1-x) ln(1-p) - x ln(q) - (1-x) ln(1-q)
x ln(p / q) + (1-x) ln((1-p) / (1-q))
x ln(p (1-q) / (q (1-p))) + ln((1-p) / (1-q))
"""
# END SOLUTION

lab.check("linear_steps")

# %% [markdown] tags=["solution"]
# The logarithm turns products into sums, and exponents into multipliers. Pair the terms, multiply
# out $1-x$, and collect everything that multiplies $x$.

# %% [markdown] tags=["spoiler"]
# The weight of evidence is
#
# $$x\ln\frac{p(1-q)}{q(1-p)} + \ln\frac{1-p}{1-q}.$$
#
# Add such a term for each feature, and the constants join the prior's term. The log-odds become
# $w^\top x + w_0$: with binary features, **naive Bayes is a linear rule**, like LDA.

# %% [markdown]
# ## Numbers and categories together
#
# Each feature can have its own kind of model. For a number we can fit a Gaussian in each class, and
# use its density as the factor. With numbers alone, that is chapter 08's diagonal covariance.
#
# Here are ten tax returns from the same slides. Which taxpayers evade?

# %%
tax = bl.data.tax()
tax

# %% [markdown]
# To follow the slides we divide the variances by $n - 1$, which is `ddof=1`. The fitted model
# keeps a small table for each feature, with a column for each class: "no" for the honest and "yes"
# for the evaders.

# %%
returns = tax.drop(columns="evaded")
auditor = bl.NaiveBayes(alpha=0, ddof=1).fit(returns, tax.evaded)
for table in auditor.tables_.values():
    print(table.rename_axis(columns="evaded").round(3), end="\n\n")

# %% [markdown]
# A new return claims no refund, and is from a married person who earns 120 thousand. Its likelihood
# among the honest is two probabilities times a density.

# %%
print(f"{4 / 7 * 4 / 7 * norm.pdf(120, 110, np.sqrt(2975)):.6f}")

# %% [markdown] given=[0.0024, 80]
# That is 0.002349. (The slides round the density first, and print 0.0024.) Mixing probabilities
# with densities does no harm, because every class gets the same mixture, and the units cancel in
# the posterior.
#
# ### Exercise 9.3: An audit by hand
#
# *Calculate · core*
#
# Another return claims no refund, and is from a single person who earns 80 thousand. Use the three
# tables to find the probability that this person evaded. Three of the ten in the training set did.

# %%
# BEGIN SOLUTION
honest = 0.7 * 4 / 7 * 2 / 7 * norm.pdf(80, 110, np.sqrt(2975))
evading = 0.3 * 1 * 2 / 3 * norm.pdf(80, 90, np.sqrt(25))
p_evaded = evading / (honest + evading)
# END SOLUTION

lab.check("p_evaded")

# %% [markdown] tags=["solution"]
# Each class gets its prior, two entries from the tables and one density. Evaders start as the
# minority, but all three features favour them, and the posterior is 0.75.

# %% [markdown]
# ## The zero-count problem
#
# For the married taxpayer, we computed only one class's likelihood. The method `explain` lays out
# the factors of both classes, and each one's weight of evidence for the first class.

# %%
married = {"refund": "no", "status": "married", "income_thousands": 120}
auditor.explain(married).round(4)

# %% [markdown]
# None of the three evaders was married, so that factor is exactly 0, and so are the likelihood and
# the posterior of "yes". (The income's factor is tiny too, but only *rounds* to zero.) The weight
# of evidence is infinite. No other fact could ever make this model suspect a married person, all
# because of three returns.
#
# The cure is **smoothing**: pretend to have seen each value once more than we did. If $N_{vc}$ of a
# class's $N_c$ rows have the value $v$, the numerator becomes $N_{vc} + 1$. What should the
# denominator be?
#
# ### Exercise 9.4: The denominator
#
# *Test the claim · core*
#
# > **Claim.** With $K$ classes, the smoothed estimate is $(N_{vc} + 1)/(N_c + K)$.
#
# Take $K = 2$. Invent a feature, and list how many rows of one class have each of its values. Make
# the claimed "probabilities" of those values add up to $3/2$ or more.

# %%
# BEGIN SOLUTION
my_counts = [2, 1, 0, 0, 0, 0, 0]
claimed = (np.array(my_counts) + 1) / (sum(my_counts) + 2)
print(claimed, f"sum: {claimed.sum():.1f}")
# END SOLUTION

lab.check("my_counts")

# %% [markdown] tags=["solution"]
# Think of the day of the week on which three returns were filed. Seven values each gain a row, but
# the denominator gains only two, so the estimates add up to 2. The claimed formula works only where
# a feature happens to have as many values as there are classes.

# %% [markdown]
# The classes have nothing to do with it. If the feature has $V$ values, we have invented $V$ rows,
# and so **Laplace's rule** is
#
# $$\hat P(v \mid c) = \frac{N_{vc} + 1}{N_c + V}.$$
#
# This is Bayes' rule, applied to the unknown probability itself. Take $V = 2$, and give the first
# value's probability $q$ a flat prior. If $k$ of $n$ rows have that value, the posterior density of
# $q$ is proportional to the likelihood, $q^k (1 - q)^{n-k}$.
#
# The chance that the next row has the value is $q$, averaged over that posterior. Using the
# standard integral $\int_0^1 q^a (1 - q)^b\,dq = a!\,b!/(a + b + 1)!$, that is
#
# $$\frac{\int_0^1 q^{k+1} (1 - q)^{n-k}\,dq}{\int_0^1 q^{k} (1 - q)^{n-k}\,dq}
# = \frac{(k + 1)!}{k!} \cdot \frac{(n + 1)!}{(n + 2)!} = \frac{k + 1}{n + 2}.$$
#
# The library's `alpha` is the number added to each count, and it is 1 unless you say otherwise. The
# priors of the classes are not smoothed.

# %%
bl.NaiveBayes().fit(returns, tax.evaded).tables_["status"].round(3)

# %% [markdown]
# The chance that an evader is married is now $(0 + 1)/(3 + 3)$. And the creature?

# %%
bl.NaiveBayes().fit(traits, kind).predict_proba(pd.DataFrame([creature])).round(6)

# %% [markdown]
# It is still a mammal, but with probability 0.799907. Smoothing has made the model less sure.
#
# More generally, suppose that before seeing the data you would guess a probability $p$ for the
# value $v$, and that your guess is worth $m$ rows. Adding those rows gives the **m-estimate**:
#
# $$\hat P(v \mid c) = \frac{N_{vc} + mp}{N_c + m}
# = \frac{N_c}{N_c + m} \cdot \frac{N_{vc}}{N_c} + \frac{m}{N_c + m} \cdot p.$$
#
# The second form shows a blend of the data and the guess, just like chapter 08's shrinkage. As
# $N_c$ grows, the guess fades. Laplace's rule is the case $m = V$ and $p = 1/V$. Note that $p$ is a
# guess about the feature's *value*, and is not the prior of the class.
#
# ### Exercise 9.5: The m-estimate
#
# *Implement · warm-up*
#
# Write the m-estimate for all the values of one feature in one class.

# %%
def m_estimate(counts, m, p):
    """The (V,) estimates. `counts` and the guesses `p` have shape (V,), and m is a number."""
    # BEGIN SOLUTION
    return (counts + m * p) / (counts.sum() + m)
    # END SOLUTION


lab.check("m_estimate")

# %% [markdown] tags=["solution"]
# The counts add up to $N_c$. The guesses add up to 1, so the invented rows add up to $m$, and the
# estimates sum to 1 whatever $m$ is.

# %% [markdown]
# No mammal in our table lives in water "sometimes", so the raw counts say that otters are
# impossible. Here is your function on that feature, with an even guess.

# %%
estimate_of = lab.yours("m_estimate")
in_water = pd.crosstab(traits.in_water, kind).mammal


def draw_smoothing(ax, m):
    figures.smoothed_bars(in_water, estimate_of(in_water.to_numpy(), m, np.full(3, 1 / 3)), ax)
    plots.title(ax, "Smoothing pulls every estimate toward the guess")


plots.explore(draw_smoothing, m=plots.Slider(0, 50, 3, label="invented rows, m"))

# %% [markdown]
# At $m = 3$ you see Laplace's rule. At $m = 7$ the guess weighs as much as the seven mammals, and
# each bar is halfway to the dotted line. With a large $m$ every class gets nearly the same table,
# and the feature stops counting.
#
# ## Real data: penguins
#
# Besides four measurements, the Palmer penguins of [chapter 01](01_bayes_rule.ipynb) have two
# categorical features, island and sex. We keep all three species. Naive Bayes takes the table as it
# is.

# %%
from sklearn.model_selection import train_test_split

penguins = bl.data.penguins()
birds = penguins.drop(columns=["species", "year"])
X_train, X_test, y_train, y_test = train_test_split(
    birds, penguins.species, test_size=0.3, stratify=penguins.species, random_state=0
)
list(X_train.columns)

# %%
birder = bl.NaiveBayes().fit(X_train, y_train)
pd.crosstab(y_test, birder.predict(X_test), rownames=["truth"], colnames=["verdict"])

# %% [markdown]
# It gets all but **2** of the held-out birds right. Let's ask why it took a Chinstrap for an
# Adelie.

# %%
mistaken = X_test[(y_test == "Chinstrap") & (birder.predict(X_test) == "Adelie")]
ax = plots.evidence(birder, mistaken)
plots.title(ax, "A small Chinstrap is taken for an Adelie")

# %% [markdown]
# The island points to Chinstrap. It is outweighed by the prior, and by three measurements that all
# say the same thing: this bird is small.
#
# ### Missing values
#
# Real tables have holes, and so does this one.

# %%
print(f"birds with a missing value: {penguins.isna().any(axis=1).sum()}")

# %% [markdown]
# ### Exercise 9.6: A torn notebook
#
# *Test the claim · core*
#
# > **Claim.** A row with a missing value cannot be used, and must be dropped.
#
# Suppose that four of the six columns of `X_test` are lost, so that the claim would have us drop
# every bird. Name two columns to keep, such that `birder` still gets more than nine birds in ten
# right. `X_test[kept].reindex(columns=X_test.columns)` fills the other four with NaN.

# %%
# BEGIN SOLUTION
kept = ["bill_length_mm", "island"]
torn = X_test[kept].reindex(columns=X_test.columns)
print(f"error: {np.mean(birder.predict(torn) != y_test):.3f}")
# END SOLUTION

lab.check("kept")

# %% [markdown] tags=["solution"]
# The bill's length picks out the Adelies, and the other two species never share an island in these
# data. With two thirds of every row missing, and no new fit, the error is 0.038.

# %% [markdown]
# How did the model manage? If $x_1$ is unknown, the likelihood of what we did see is a sum over all
# the values that $x_1$ might have had. Only one factor depends on $x_1$, and it sums to 1:
#
# $$P(x_2, \dots, x_d \mid c) = \sum_{x_1} P(x_1 \mid c) \prod_{j=2}^{d} P(x_j \mid c)
# = \prod_{j=2}^{d} P(x_j \mid c).$$
#
# For a density, replace the sum by an integral. So **drop the factor, and keep the row**. The same
# goes for training, where each table is estimated from the rows that have its feature.
#
# This is safe if values are missing by accident, for reasons related neither to the class nor to
# the value that is missing. If the scales fail only for the heaviest birds, the masses that remain
# are too low, and "missing" is itself evidence. It is then better treated as a value of its own.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now work a naive Bayes prediction by hand, and deal with zero
# > counts and missing values. The second part is about three ways in which the model goes wrong.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Where naive Bayes goes wrong
#
# ### Counting the evidence twice
#
# What can the false assumption cost? Take the extreme case.
#
# ### Exercise 9.7: The same witness, three times
#
# *Predict · core*
#
# Two classes have equal priors. From one feature, naive Bayes gives class $A$ a posterior of $3/4$.
# By accident, that column gets copied, so that it appears three times in the table. You fit the
# model again. What posterior does it now give to $A$, for the same record?

# %%
# BEGIN SOLUTION
echoed_posterior = 3**3 / (3**3 + 1)
# END SOLUTION

lab.check("echoed_posterior")

# %% [markdown] tags=["solution"]
# The feature multiplies the odds by three. Each copy has the same table, so it does so again, and
# the posterior rises to 0.964. The copies hold no new information, and the right answer is still
# $3/4$.

# %% [markdown] given=[0.8]
# What if the features are correlated, without being copies? In our **simulated** fish, length and
# weight have a correlation of 0.8 within each species. We give naive Bayes and QDA plenty of tuna
# and shark, so that any fault is bias and not variance.

# %%
catch = bl.data.fish(20_000, priors={"tuna": 0.5, "shark": 0.5})
sizes, new_sizes, species, new_species = train_test_split(
    catch.drop(columns="species"), catch.species, test_size=0.5, random_state=0
)
naive, qda = bl.NaiveBayes().fit(sizes, species), bl.GaussianDiscriminant().fit(sizes, species)

# %%
fig = figures.overconfidence(naive, qda, new_sizes, new_species)
plots.title(fig, "Naive Bayes cannot see the correlation, and here it is overconfident")

# %% [markdown]
# On the left, its ellipses cannot tilt. It takes a great length and a great weight as two separate
# signs of a shark, when the second mostly follows from the first. On the right is the result: a
# reliability curve that is flatter than the diagonal.

# %%
from sklearn.metrics import log_loss

for name, model in {"naive Bayes": naive, "QDA": qda}.items():
    posteriors = model.predict_proba(new_sizes)
    claimed = np.mean(1 - posteriors.max(axis=1))
    actual = np.mean(model.predict(new_sizes) != new_species)
    loss = log_loss(new_species, posteriors)
    print(f"{name:12} claimed error {claimed:.3f}  actual {actual:.3f}  log loss {loss:.3f}")

# %% [markdown]
# QDA errs about as often as its posteriors claim. Naive Bayes claims an error of 0.128, and its
# real error is 0.183.
#
# Counting twice is not the whole explanation. Give the two species their average covariance, and
# find the coefficients $w$ of [chapter 05](05_decision_boundaries.ipynb)'s linear rule, with and
# without the correlation.

# %%
tuna, shark = (bl.Gaussian(**bl.data.FISH[name]) for name in ["tuna", "shark"])
gap, pooled = shark.mean - tuna.mean, (shark.cov + tuna.cov) / 2
for name, w in {"correlated": np.linalg.solve(pooled, gap), "naive": gap / np.diag(pooled)}.items():
    print(f"{name:10}  length {w[0]:+.2f}  weight {w[1]:+.2f}")

# %% [markdown] given=[0.8]
# A positive coefficient favours shark, and naive Bayes gives weight the *wrong sign*. Sharks are
# heavier on average, so it finds $+0.20$. But of two fish of the same length, the heavier is
# usually more like a tuna, and the right coefficient is $-0.44$.
#
# Nor does correlation always make naive Bayes too sure. Here are two simulated classes with the
# same correlation of 0.8, whose means differ *against* it: one feature is higher in $B$, and the
# other lower.

# %%
tilted = [[1, 0.8], [0.8, 1]]
across = bl.BayesClassifier({"A": bl.Gaussian([0, 0], tilted), "B": bl.Gaussian([1, -1], tilted)})
unsure = bl.NaiveBayes().fit(*across.sample(100_000, rng=0))
points, labels = across.sample(100_000, rng=1)
print(f"claimed error {np.mean(1 - unsure.predict_proba(points).max(axis=1)):.2f}")
print(f"actual error  {np.mean(unsure.predict(points) != labels):.2f}")

# %% [markdown]
# It claims an error of 0.28 and makes only 0.06, so it is **underconfident**. The noise moves both
# features together, and mostly cancels from their difference. These two features say *more* than
# two independent ones would.
#
# Yet its verdicts here are as good as any. A verdict depends only on the *sign* of the log-odds,
# which can be right when the size is wrong. That is why naive Bayes can classify well when its
# assumption is false. Be careful about using its probabilities to weigh costs.
# [Chapter 11](11_graphs.ipynb) improves them by putting a dependence back.
#
# ### Features that say nothing
#
# A feature with the same distribution in every class multiplies them all by the same factor, and
# cancels. So it seems safe to include every column that we have.
#
# Let's simulate that. One feature is $N(0, 1)$ in class $A$ and $N(3, 1)$ in class $B$. All the
# others are noise, $N(0, 1)$ in both.

# %%
def noisy_sample(n, noise, rng):
    """n rows per class, with one useful feature and `noise` useless ones."""
    X = rng.standard_normal((2 * n, 1 + noise))
    X[n:, 0] += 3
    return X, np.repeat(["A", "B"], n)


def noisy_error(n, noise, repeats=60):
    """The error of naive Bayes on new rows, averaged over many training sets."""
    rng, errors = np.random.default_rng(0), []
    for _ in range(repeats):
        model = bl.NaiveBayes().fit(*noisy_sample(n, noise, rng))
        X, y = noisy_sample(500, noise, rng)
        errors.append(np.mean(model.predict(X) != y))
    return np.mean(errors)


# %% [markdown] given=["25%"]
# ### Exercise 9.8: Harmless noise
#
# *Test the claim · practice*
#
# > **Claim.** Irrelevant features do naive Bayes no harm.
#
# Choose a number of rows per class, from 5 to 1,000, and a number of noise features, up to 500,
# that push the average error above 25%.

# %%
# BEGIN SOLUTION
my_n, my_noise = 8, 100
print(f"without noise: {noisy_error(my_n, 0):.2f}  with: {noisy_error(my_n, my_noise):.2f}")
# END SOLUTION

lab.check("harmful_noise")

# %% [markdown] tags=["solution"]
# With eight rows, the two classes' estimates of a noise feature differ by chance. The model takes
# each difference for evidence, and a hundred such differences outweigh the one useful feature.

# %% [markdown] tags=["spoiler"]
# The factors would cancel if we knew them, but we estimate them. Each noise feature then adds a
# small random weight of evidence, whose variance is roughly proportional to $1/n$. Variances add,
# so the harm depends on the number of noise features *per row*.

# %% tags=["spoiler"]
for n in [10, 1000]:
    alone, crowded = noisy_error(n, 0), noisy_error(n, 200)
    print(f"{n:4} rows per class: {alone:.3f} alone, {crowded:.3f} with 200 noise features")
print(f"Bayes error: {norm.cdf(-1.5):.3f}")

# %% [markdown] tags=["spoiler"]
# With 10 rows per class, the noise takes the error from about 8% to 37%, not much better than
# guessing. With 1,000 rows the same noise only takes it from 6.7% to 7.5%. The claim becomes true
# as the sample grows without limit, but is badly wrong for small samples, just where naive Bayes is
# most attractive.

# %% [markdown]
# ### One wild value
#
# A count can change by only one when a row is wrong. Is the rest of the model as steady? Here is
# naive Bayes on two of the penguins' measurements. The cell is folded, because it gives away an
# answer to exercise 9.6.

# %% tags=["spoiler"] after="kept"
pair = ["bill_length_mm", "flipper_length_mm"]
clean = bl.NaiveBayes().fit(X_train[pair], y_train)
print(f"held-out error: {np.mean(clean.predict(X_test[pair]) != y_test):.3f}")

# %%
print(f"first training bird: {y_train.iloc[0]}, bill {X_train.bill_length_mm.iloc[0]} mm")

# %% [markdown] given=["15%"]
# ### Exercise 9.9: One typing mistake
#
# *Test the claim · hard*
#
# > **Claim.** Naive Bayes is robust to outliers, because one row is averaged with all the others.
#
# Change just one number, that first bird's bill length, in a copy of `X_train[pair]`. Find a value
# that takes the held-out error above 15%.

# %%
# BEGIN SOLUTION
wild_bill = 4110
spoiled = X_train[pair].copy()
spoiled.iloc[0, 0] = wild_bill
print(f"{np.mean(bl.NaiveBayes().fit(spoiled, y_train).predict(X_test[pair]) != y_test):.3f}")
# END SOLUTION

lab.check("wild_bill")

# %% [markdown] tags=["solution"]
# A decimal point that slips two places is enough, and the error rises to 0.22. One value at a
# distance $z$ from the rest moves the mean by about $z/n$, and adds about $z^2/n$ to the variance.
# Neither has any limit.

# %% [markdown]
# Even a milder slip, leaving out the decimal point, does visible damage.

# %%
mistyped = X_train[pair].copy()
mistyped.iloc[0, 0] = 411
misled = bl.NaiveBayes().fit(mistyped, y_train)
fig = figures.bills({"as measured": clean, "with 41.1 typed as 411": misled})
plots.title(fig, "One wild value flattens the Adelies' Gaussian")

# %% [markdown]
# A variance is an average of *squares*, so one distant value can outweigh all the rest. The
# Adelies' density is now low everywhere, so they lose borderline bills that they used to win.
# Absurdly, the species with the shortest bills now wins the very longest.
#
# Plot each column before you fit it. If wild values are real, cut the column into a few ranges and
# treat it as categorical.
#
# ## Real data: handwritten digits
#
# Take chapter 08's digits, and record only whether each pixel is inked, meaning at least half dark.
# We leave out the pixels at the edges that are almost never inked.

# %%
digits = bl.data.digits()
ink = digits.drop(columns="digit") > 7
ink = ink.loc[:, ink.sum() >= 20]
ink_train, ink_test, digit_train, digit_test = train_test_split(
    ink, digits.digit, test_size=0.3, stratify=digits.digit, random_state=0
)

# %%
seen = len(ink_test.merge(ink_train.drop_duplicates()))
print(f"{ink.shape[1]} pixels; {seen} of {len(ink_test)} test images also occur in training")

# %% [markdown]
# The joint table would have $2^{47}$ cells for each digit, and could say something about only 17 of
# the 540 test images. Naive Bayes needs one number for each pixel and digit, so we can look at the
# entire model.

# %%
reader = bl.NaiveBayes().fit(ink_train, digit_train)
fig = figures.digit_tables(reader)
plots.title(fig, "Naive Bayes knows where the ink goes, but not that it comes in strokes")

# %% [markdown]
# The top row shows each pixel's chance of ink, from white for never to black for always. The bottom
# row is the model's own handwriting, drawn by tossing a separate coin for each pixel. The specks
# and broken strokes appear because the model treats the pixels as independent.
#
# ### Exercise 9.10: How good, and how sure?
#
# *Apply to real data · practice*
#
# Find `reader`'s error on the test images. Then find the error that it claims on them: the average
# probability that its own verdict is wrong.

# %%
# BEGIN SOLUTION
actual_error = np.mean(reader.predict(ink_test) != digit_test)
claimed_error = np.mean(1 - reader.predict_proba(ink_test).max(axis=1))
# END SOLUTION

lab.check("digit_errors")

# %% [markdown] tags=["solution"]
# It reads about nine digits in ten, which is good for a model made only of counts. But it errs
# about twice as often as it claims, because neighbouring pixels repeat one another. Chapter 08's
# shrunk QDA, which had the correlations and the shades of grey, did much better.

# %% [markdown]
# ## Summary
#
# - A **joint table** grows exponentially with the number of features, and stays mostly empty.
# - **Naive Bayes** assumes that the features are mutually independent given the class. It
#   multiplies one factor for each, a probability or a density, so their **weights of evidence**
#   add. With binary features, it is a linear rule (see 9.A's folded discussion).
# - One zero count makes a class impossible. **Laplace's rule** adds 1 to the numerator, and the
#   number of *values* to the denominator. The **m-estimate** blends the counts with any guess.
# - For a value that is **missing** by accident, drop the factor and keep the row.
# - Features that repeat one another make it **overconfident**. Other correlations can make it
#   underconfident, or give a feature the wrong sign.
# - Irrelevant features do harm when rows are few, and one outlier can ruin a Gaussian column.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# Everything here rested on one assumption. [Chapter 10](10_conditional_independence.ipynb) says
# exactly what it means, and how to test it.
#
# ## Further reading
#
# - Pang-Ning Tan, Michael Steinbach and Vipin Kumar, *Introduction to Data Mining*, on Bayesian
#   classifiers. The animals and the tax returns are from the book's lecture slides.
# - Tom Mitchell, *Machine Learning*, chapter 6, for the m-estimate and naive Bayes on text.
# - Pedro Domingos and Michael Pazzani, "On the optimality of the simple Bayesian classifier under
#   zero-one loss", *Machine Learning*, 1997: why the verdicts can survive a false assumption.
# - The penguins were published by Gorman, Williams and Fraser (2014), and prepared by Horst, Hill
#   and Gorman (2020; CC0). The digits are from Alpaydin and Kaynak (1998; CC BY 4.0).
#   `bl.data.credit("penguins")` and `bl.data.credit("digits")` give the references.
