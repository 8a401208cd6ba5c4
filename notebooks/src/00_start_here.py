# %% [markdown]
# # 00 Start here
#
# This workbook is about one question. You have measured something, and you must say what kind of
# thing it is: which species, which diagnosis, which digit. You cannot be sure. What is the best
# decision, and how often will even the best decision be wrong?
#
# Probability answers both parts exactly, and you will derive, program and test the answers
# yourself. This chapter shows you around.
#
# **Time:** about 25 minutes to read, and about 20 minutes more for the exercises. A good place to
# stop is marked after exercise 0.1. If you are in a hurry, do only the core exercise 0.3.
#
# Click on the cell below and press **Shift+Enter** to run it. Every chapter starts with a cell like
# this one.

# %%
import numpy as np

import bayeslab as bl
from bayeslab import plots

lab = bl.workbook.open_chapter(0)

# %% [markdown]
# ## Your progress
#
# The next cell shows how far you are in every chapter, and where to go on. Come back here and run
# these two cells whenever you want to know.

# %%
lab.course()

# %% [markdown] given=[10]
# ## The map
#
# You need a first course in probability, a first course in linear algebra, and a little NumPy. With
# all its exercises a chapter takes two to three hours, so each one marks a good place to stop.
#
# | Chapter | Its question | Builds on | Also assumes |
# |:--|:--|:--|:--|
# | [01 Bayes' rule](01_bayes_rule.ipynb) | How do a measurement and prior knowledge combine? | | integrals as areas |
# | [02 Gaussians](02_gaussians.ipynb) | How do we describe several features at once? | 01 | matrices, eigenvectors |
# | [03 MAP and maximum likelihood](03_map_and_ml.ipynb) | Which class is the most probable? | 01, 02 | logarithms, quadratics |
# | [04 Risk](04_risk.ipynb) | What if some mistakes cost more than others? | 03 | expected values |
# | [05 Decision boundaries](05_decision_boundaries.ipynb) | What shape is the border between classes? | 02 to 04 | conic sections |
# | [06 Distances](06_distances.ipynb) | How far is a point from a class, or one class from another? | 02, 05 | |
# | [07 Bayes error and its bounds](07_bayes_error.ipynb) | How well can any classifier do? | 05, 06 | standard errors |
# | [08 Learning from data](08_learning_from_data.ipynb) | What if we must estimate the model? | 05, 07 | |
# | [09 Naive Bayes](09_naive_bayes.ipynb) | What if there are too many features to model together? | 08 | |
# | [10 Conditional independence](10_conditional_independence.ipynb) | When does one variable say nothing about another? | 09 | |
# | [11 Graphs and the Markov assumption](11_graphs.ipynb) | How can a drawing state our assumptions? | 10 | |
# | [12 Project](12_project.ipynb) | What should you decide, on your own data? | 01 to 11 | |
# | [13 Estimating parameters](13_estimating_parameters.ipynb) | How far can we trust an estimate from a few examples? | 03, 08, 09 | slopes, integrals |
# | [14 Text](14_text.ipynb) | What can word counts tell us? | 08, 09 | |
# | [15 Without a model](15_without_a_model.ipynb) | What if no formula fits a class? | 04, 07, 08 | Taylor's formula |
#
# The project ends the main course. Chapters 13 to 15 go further, and you can read them in any order.
#
# One story runs through the book: telling tuna from hilsa, a herring of the Bay of Bengal. The fish
# are **simulated**, so that we always know the truth. Every chapter from 01 on also works on real
# data.
#
# ## Exercises
#
# An exercise is a cell with a gap in it, marked `...`. Replace the dots with your answer and run
# the cell. Its last line checks your work.
#
# ### Exercise 0.1: Be wrong on purpose
#
# *Predict · warm-up*
#
# A basket holds 45 hilsa and 15 tuna. What is the probability that a fish picked at random is a
# tuna? First answer `15 / 45`, which is wrong, and read what the check says. Then correct it.

# %%
# BEGIN SOLUTION
p_tuna = 15 / (45 + 15)
# END SOLUTION

lab.check("p_tuna")

# %% [markdown] tags=["solution"]
# Every fish is equally likely to be picked, so the probability is the number of tuna divided by the
# number of fish, which is 0.25. Dividing by the number of hilsa would give the odds.

# %% [markdown] given=[2.464, 2.5]
# The checks know the common mistakes. If yours is not one of them, the check tries small changes to
# your code, and when one works it tells you what kind of slip you made, and where. Being wrong
# costs nothing here, so try things.
#
# You may give a formula or a rounded number, a list or an array, and use any method that works.
# Three significant digits are enough. A two-digit answer that ends in 5 could be a guess, so if you
# round 2.464 to 2.5, the check asks for more digits.
#
# If you are stuck, click on **Hint 1** under the check's message. The next hint is folded inside
# it, and the worked solution is inside the last hint. You can also ask by the exercise's number.
# Each time you run this cell you get one more hint.

# %%
lab.hint("0.1")

# %% [markdown]
# When your answer is right, you may want to compare it with the worked solution. In later chapters,
# add a cell for this call with the **+** button in the toolbar.

# %%
lab.solution("0.1")

# %% [markdown]
# There are six kinds of exercise. You will *predict* a result before you see it, *calculate* a
# number from a formula, *derive* a formula yourself, *implement* it, *apply* it to real data, and
# *test a claim*. The claims are things that sound right and are often repeated. Your job is to look
# for a case where they fail, but take care: some of the later ones are true. Exercises with a
# letter, such as 1.A, are derivations in which you type formulas, a line for each step.
#
# Text and figures that would give an answer away are folded. They are part of the chapter, so open
# them when you have tried the exercise.
#
# A *warm-up* takes a few minutes, and a *hard* exercise may take twenty. The *core* exercises are
# the ones not to miss, and the others give you *practice*. A chapter runs to its end without your
# answers, so you can skip an exercise and come back.
#
# ## Sliders
#
# Some figures can move. They open as still pictures, and their sliders appear when you run the
# cell. Try it.

# %%
hilsa = bl.Gaussian(1.75, std=0.5)


def draw_fish(ax, mean):
    fish = bl.BayesClassifier({"hilsa": hilsa, "tuna": bl.Gaussian(mean, std=1.25)})
    plots.densities(fish, xlim=(0, 9), xlabel="length (ft)", ax=ax)
    plots.title(ax, "The less the classes overlap, the easier they are to tell apart")


plots.explore(draw_fish, mean=plots.Slider(2.0, 6.0, 4.25, step=0.25, label="tuna's mean (ft)"))

# %% [markdown]
# Each curve shows which lengths are common in one species. Where both curves are well above zero, a
# fish could be either. Hilsa are blue and tuna are orange throughout the book.
#
# ## Stopping and coming back
#
# Save with **Ctrl+S** (**⌘S** on a Mac) before you stop. The file keeps your answers and the
# figures, and the workbook remembers which exercises were right.
#
# Variables are not saved. They live in the **kernel**, the Python program that runs your cells, and
# tomorrow you will have a new one. So click on the place where you stopped, and choose **Run ▸ Run
# All Above Selected Cell**. That takes a few seconds. If you forget, the cell that you run will
# remind you.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You now know how the workbook works. The second part lists the
# > notation, and the NumPy that you will need.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Notation
#
# You need not learn this table now. Each symbol is explained when it first appears.
#
# | Symbol | Meaning |
# |:--|:--|
# | $A$, $B$, or $c_1, \dots, c_K$ | the classes; $c$ is any one of them (in chapter 01 only, $B$ is a threshold) |
# | $x$ | one item's $d$ features, as a column vector; $x^\top$ is its transpose |
# | $X$ | $n$ items, one to a row |
# | $P(\cdot)$, $p(\cdot)$ | a probability, a density |
# | $P(c)$, $p(x \mid c)$, $P(c \mid x)$ | prior, likelihood, posterior |
# | $N(\mu, \sigma^2)$, $N(\mu, \Sigma)$ | a Gaussian, with its mean and its variance or covariance matrix |
# | $x \sim N(\mu, \Sigma)$ | $x$ is drawn from that distribution |
# | $\Phi(z)$ | the area under $N(0, 1)$ to the left of $z$ |
# | $E[\cdot]$; $E$ alone | an expected value; an error rate, such as the Bayes error (in the G-test, an expected count) |
# | $\lvert \Sigma \rvert$ | a determinant |
# | $D$ | the Mahalanobis distance |
# | $\rho$ | a correlation; in chapters 06 and 07, the overlap of two densities |
# | $\ell(x)$, $\theta$ | the likelihood ratio, and the critical ratio that it must exceed |
# | $g_c$, $q_c$ | a class's log score, and its penalty |
# | $\tau$, $s$, $\gamma$ | a Gamma density's scale, the Chernoff exponent, the amount of shrinkage |
# | $L_{ij}$, or `L[i, j]` | the cost of deciding $j$ when the truth is $i$ |
# | $X \perp Y \mid Z$ | the variables $X$ and $Y$ are independent, given $Z$ |
# | $\hat\mu$, $\bar x$, $S$ | an estimate of $\mu$; an average; the scatter around it |
# | $q$, $\text{Beta}(a, b)$ | in chapter 13, an unknown share, and a belief about it |
# | $\alpha$, $m$ | invented counts, for each value and in all (in chapter 14, $m$ is a text's length, and in 15 the smaller posterior) |
# | $\nu$, $\Psi$ | the degrees of freedom of Student's t, and its squared scale |
# | $w$, $w_0$ | the weights of a linear rule, and its offset |
# | $h$, $k$, $E_{\text{NN}}$ | a window's bandwidth; a count, such as of neighbours; the nearest neighbour's error |
# | $\ln$ | the natural logarithm, `np.log` |
#
# ## The NumPy you need
#
# **Points are rows.** A set of $n$ fish with $d$ features each is an array of shape `(n, d)`. Here
# are three fish, each with a length in feet and a weight in pounds.

# %%
X = np.array([[2.0, 6.0], [4.0, 15.0], [3.0, 9.0]])
X.shape

# %% [markdown]
# `X[0]` is the first fish, and `X[:, 0]` is every fish's length. A comparison gives an array of
# `True` and `False`, which can pick out rows.

# %%
is_long = X[:, 0] > 2.5
X[is_long]

# %% [markdown]
# `~` means "not", and `&` means "and". In arithmetic `True` counts as 1, so the mean of such an
# array is the fraction that is `True`.

# %%
print(f"fraction not long: {np.mean(~is_long):.2f}")

# %% [markdown]
# Sums and means take an `axis`, which names **the axis that disappears**. Averaging over axis 0
# removes the fish and leaves one number for each feature.

# %%
X.mean(axis=0)

# %% [markdown]
# We can subtract that from `X` although the shapes differ. NumPy **broadcasts**: it lines up the
# shapes `(3, 2)` and `(2,)` from the right, and repeats an array along any axis that it lacks or
# that has length 1. So the mean is subtracted from every row.

# %%
X - X.mean(axis=0)

# %% [markdown]
# ### Exercise 0.2: Predict a shape
#
# *Predict · warm-up*
#
# `lengths` holds five fish as a column, of shape `(5, 1)`. `means` holds the mean lengths of three
# species, with shape `(3,)`. What is the shape of `lengths - means`? Give a tuple.

# %%
# BEGIN SOLUTION
outer_shape = (5, 3)
# END SOLUTION

lab.check("outer_shape")

# %% [markdown] tags=["solution"]
# Lined up from the right, the 1 meets the 3 and is stretched to fit. The 5 meets nothing, so
# `means` is repeated for every fish. Entry `[i, k]` compares fish `i` with species `k`.

# %% [markdown]
# Sometimes you want a summed axis to stay, with length 1, so that the result lines up with the
# array it came from. That is what `keepdims=True` does.

# %%
X.sum(axis=1).shape, X.sum(axis=1, keepdims=True).shape

# %% [markdown]
# `*` multiplies entry by entry, `@` is the matrix product, and `X.T` is the transpose. `argmin` and
# `argmax` give the *position* of the smallest and the largest entry.
#
# Data sets arrive as pandas tables, whose columns have names. `table.species` is one column,
# `table[table.species == "tuna"]` picks out rows, and `.to_numpy()` makes an array.
#
# ### Exercise 0.3: Make each row sum to 1
#
# *Implement · core*
#
# In the next chapter each fish gets a positive score for each class, and the scores become
# probabilities when we divide them by their sum. Do that for a whole table. In an exercise like
# this one, replace `return ...` with as many lines as you need. The check tries several tables.

# %%
def normalise_rows(scores):
    """Return an array of the same shape (n, K) as `scores`, in which each row sums to 1."""
    # BEGIN SOLUTION
    return scores / scores.sum(axis=1, keepdims=True)
    # END SOLUTION


lab.check("normalise_rows")

# %% [markdown] tags=["solution"]
# The sums have shape `(n, 1)`, so each one is stretched along its own row. Without `keepdims` they
# would be lined up with the columns, which raises an error or, for a square table, silently gives
# the wrong answer.

# %% [markdown]
# Every chapter ends by showing how far you have come.

# %%
lab.progress()

# %% [markdown]
# Each later chapter ends with `lab.practice()`, which sets problems for pencil and calculator. They
# have new numbers each time, and those that you get wrong come back. `lab.practice("1-4")` mixes
# chapters.
#
# To read about any function, run its name with a question mark, as in `bl.Gaussian?`. Two question
# marks show its source, which is written to be read.
#
# These notebooks are your own copies: change them, and add cells. Starting the workbook again never
# overwrites them. For a fresh copy of a chapter, rename yours and start the workbook again. After
# you upgrade bayeslab, `bayeslab start FOLDER --update` brings in the corrected chapters, and keeps
# your answers and your own cells.
#
# Now go to [chapter 01](01_bayes_rule.ipynb), where a trader has a parcel for you.
