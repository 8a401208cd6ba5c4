# %% [markdown]
# # 10 Conditional independence
#
# After this chapter you will be able to
#
# - answer any question about a few discrete variables from their joint table,
# - state conditional independence in three ways, and spot it in a table, a picture or a formula,
# - show that learning one thing can remove a dependence, or create one,
# - test for independence in counts, and explain Simpson's paradox.
#
# The chapter builds on [chapter 09](09_naive_bayes.ipynb).
#
# **Time:** about 50 minutes to read, and about 120 minutes more for the exercises. A good place to
# stop is marked after exercise 10.5. If you are in a hurry, do only the core exercises 10.3, 10.7,
# 10.9 and 10.10.

# %%
import numpy as np

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch10 as figures

lab = bl.workbook.open_chapter(10)

# %% [markdown]
# You have bought your hilsa, and invited your aunt and your boss to eat it. They live at opposite
# ends of town, travel separately, and have never met. It is eight o'clock, and your aunt phones to
# say that she will be late.
#
# Should you now expect your boss to be late too? And would your answer change if you had already
# looked out of the window and seen the snow?
#
# Naive Bayes rests on a question of just this kind. It assumes that once you know the class, the
# other features, even taken together, say nothing more about any one feature. In this chapter we
# find out exactly what that means, and how to tell whether it is true.
#
# ## Joint tables
#
# First we need some tools. Here is a well-known classroom example, with invented
# numbers: students on the morning of an exam. Each may or may not be smart, may or may not have
# studied, and may or may not be prepared. The **joint table** gives a probability to each of the
# eight combinations.
#
# | | smart, study | smart, no study | not smart, study | neither |
# |:--|--:|--:|--:|--:|
# | prepared | 0.432 | 0.160 | 0.084 | 0.008 |
# | not prepared | 0.048 | 0.160 | 0.036 | 0.072 |
#
# In NumPy it is an array with one axis for each variable. Whenever a variable is true or false, we
# put "true" first, at index 0. Take care: Python itself counts `True` as 1.

# %%
cells = np.array([  # axes: prepared, smart, study
    [[0.432, 0.160], [0.084, 0.008]],
    [[0.048, 0.160], [0.036, 0.072]],
])
print(f"total: {cells.sum():.3f}")

# %% [markdown]
# Two operations answer every question that you can ask of such a table. To state them, we write
# $X$, $Y$ and $Z$ for variables, and $x$, $y$ and $z$ for their values.
#
# **To ignore a variable, sum over it.** The result is called a **marginal**, because such totals
# used to be written in a table's margin:
#
# $$P(x) = \sum_y P(x, y).$$
#
# Summing over axis 0 forgets who is prepared. That leaves smart in the rows and study in the
# columns.

# %%
smart_study = cells.sum(axis=0)
smart_study.round(3)

# %% [markdown]
# **To learn a variable, keep its slice and rescale.** This is **conditioning**. The cells that
# disagree with what you have learned are gone, and the rest must again sum to 1. It is the product
# rule, read backwards:
#
# $$P(x \mid y) = \frac{P(x, y)}{P(y)}.$$
#
# Here are the students who studied, with prepared in the rows and smart in the columns.

# %%
studied = cells[:, :, 0]
(studied / studied.sum()).round(3)

# %% [markdown]
# The top row adds up to $0.72 + 0.14$, which is the probability that a student who studied is
# prepared.
#
# Keeping track of axes soon gets tiresome. A `JointTable` does the same sums by name, with the
# methods `marginal`, `condition` and `probability`.

# %%
both = [True, False]
students = bl.JointTable(cells, {"prepared": both, "smart": both, "study": both})
print(f"{students.probability({'prepared': True}, given={'study': True}):.2f}")

# %% [markdown]
# ### Exercise 10.1: The other way round
#
# *Calculate · warm-up*
#
# A student who studied is prepared with probability 0.86. What is the probability that a student
# who is prepared has studied? Work from the table of eight numbers.

# %%
# BEGIN SOLUTION
p_studied = (0.432 + 0.084) / (0.432 + 0.160 + 0.084 + 0.008)
# END SOLUTION

lab.check("p_studied")

# %% [markdown] tags=["solution"]
# Keep the row "prepared", and divide by its total. Nobody mentioned smartness, so we add the two
# cells of that row in which the student studied. The answer, 0.754, has the same numerator as
# $P(\text{prepared} \mid \text{study})$, and a different denominator.

# %% [markdown]
# ## Independence
#
# Two variables are **independent**, written $X \perp Y$, if their joint table is the product of its
# marginals:
#
# $$P(x, y) = P(x)\,P(y) \quad \text{for all } x \text{ and } y.$$
#
# Divide by $P(y)$, and this says $P(x \mid y) = P(x)$: learning $Y$ does not change your opinion of
# $X$. Let's try smart and study. `np.outer` multiplies every entry of one vector by every entry of
# another.

# %%
p_smart, p_study = smart_study.sum(axis=1), smart_study.sum(axis=0)
np.outer(p_smart, p_study).round(3)

# %% [markdown]
# That is `smart_study` again, in all four cells, so smart $\perp$ study.
#
# You can also *see* independence. A **mosaic** cuts a square into columns of width $P(x)$, and then
# cuts each column at the height $P(y \mid x)$. Width times height is $P(x, y)$, so each tile's area
# is its probability.

# %%
fig, (left, right) = plots.subplots(1, 2, figsize=(9, 3.3))
plots.mosaic(students, ["smart", "study"], ax=left)
plots.mosaic(students, ["smart", "prepared"], ax=right)
plots.title(fig, "Independence is a level cut")

# %% [markdown]
# On the left both columns are cut at the same height: smart or not, the same share of students
# study. On the right the cut has a step in it, so knowing the column tells you something about the
# colour. The dashed line shows where a level cut would lie.
#
# ## Late for dinner
#
# Back to your aunt and your boss, with some invented numbers. One winter evening in five brings a
# snow storm.
#
# | | in a storm | on a clear evening |
# |:--|--:|--:|
# | aunt is late | 0.7 | 0.1 |
# | boss is late | 0.6 | 0.2 |
#
# Apart from the weather, each has only private bad luck, such as a lost key. So for each kind of
# evening we multiply their probabilities. Then we weight the two tables by how often that kind of
# evening comes.

# %%
stormy = np.outer([0.7, 0.3], [0.6, 0.4])  # rows: aunt, columns: boss
clear = np.outer([0.1, 0.9], [0.2, 0.8])
names = {"storm": both, "aunt": ["late", "on time"], "boss": ["late", "on time"]}
dinner = bl.JointTable([0.2 * stormy, 0.8 * clear], names)
dinner

# %% [markdown]
# ### Exercise 10.2: Your aunt phones
#
# *Predict · warm-up*
#
# You learn that your aunt is late. When does that raise the probability that your boss is late?
#
# - **a.** Never.
# - **b.** Only if you already know that there is a storm.
# - **c.** Only if you do not know the weather.
# - **d.** Whether you know the weather or not.

# %%
# BEGIN SOLUTION
aunt_rings = "c"
# END SOLUTION

lab.check("aunt_rings")

# %% [markdown] tags=["solution"]
# Your aunt's lateness is evidence of a storm, and a storm delays your boss. Nothing else links the
# two. If you already know the weather, she has nothing left to tell you.

# %% tags=["spoiler"]
for weather in [{}, {"storm": True}, {"storm": False}]:
    before = dinner.probability({"boss": "late"}, given=weather)
    after = dinner.probability({"boss": "late"}, given={**weather, "aunt": "late"})
    print(f"knowing {weather!s:17} P(boss late) goes from {before:.3f} to {after:.3f}")

# %% [markdown] tags=["spoiler"]
# Before you look outside, your aunt's call takes your boss from 0.28 to 0.455. She does not *make*
# him late. She makes a storm more probable, and a storm delays him. Once you know the weather,
# her call changes nothing.

# %% tags=["spoiler"]
ax = plots.mosaic(dinner, ["storm", "aunt", "boss"])
plots.title(ax, "Within each kind of evening, the cut is level")

# %% [markdown] tags=["spoiler"]
# A mosaic of three variables has one block for each kind of evening, and each block has a level cut
# of its own. Your aunt's "late" column is wide in the stormy block and narrow in the clear one.
# Merge the blocks, and her late evenings will be mostly stormy ones, on which your boss is
# often late too.

# %% [markdown]
# ## Three ways to say it
#
# $X$ and $Y$ are **conditionally independent** given $Z$, written $X \perp Y \mid Z$, if they are
# independent within every slice of $Z$. That can be said in three ways:
#
# 1. $P(x, y \mid z) = P(x \mid z)\,P(y \mid z)$. Each slice is the product of its marginals.
# 2. $P(x \mid y, z) = P(x \mid z)$. Once you know $Z$, $Y$ says nothing more about $X$.
# 3. $P(y \mid x, z) = P(y \mid z)$. Once you know $Z$, $X$ says nothing more about $Y$.
#
# Each equation must hold **for all values** $x$, $y$ and $z$, leaving out only those for which the
# condition has probability 0. Any of the three letters may also stand for a group of variables.
#
# To see that the forms agree, start from the product rule given $z$, which is always true:
#
# $$P(x, y \mid z) = P(x \mid y, z)\,P(y \mid z).$$
#
# Put form 2 into the right-hand side, and you have form 1. Or put form 1 into the left-hand side
# and divide by $P(y \mid z)$, and you have form 2. Form 1 does not change when $X$ and $Y$ swap
# places, so the same argument makes it equivalent to form 3.
#
# "For all values" means that proving independence takes every cell, but refuting it takes only one.
# `is_independent` checks them all, and `witness` returns one that fails. Is smart independent of
# prepared, given study?

# %%
print(students.is_independent("smart", "prepared", given="study"))
students.witness("smart", "prepared", given="study")

# %% [markdown]
# No. You met the 0.72 in the slice of students who studied. Independence would need it to be
# $0.8 \times 0.86 = 0.688$. That is near, but the definition asks for equality.
#
# ### Exercise 10.3: Find a witness
#
# *Calculate · core*
#
# Is study $\perp$ prepared $\mid$ smart? Work out both sides of form 1 by hand, for the cell in
# which all three are true. Set `together` to $P(\text{study}, \text{prepared} \mid \text{smart})$,
# and `apart` to the product that it would have to equal.

# %%
# BEGIN SOLUTION
together = 0.432 / 0.8
apart = (0.432 + 0.048) / 0.8 * (0.432 + 0.160) / 0.8
# END SOLUTION

lab.check("two_sides")

# %% [markdown] tags=["solution"]
# The four smart cells sum to 0.8, and every probability given smart is divided by that. The two
# sides are 0.54 and 0.444, so the statement is false. Studying helps even the smart.

# %% [markdown]
# ## Factors
#
# Often you have a formula and no table. Then there is a quicker test: **$X \perp Y \mid Z$ exactly
# when the joint splits into two factors, one without $y$ and one without $x$**,
#
# $$P(x, y, z) = f(x, z)\,g(y, z).$$
#
# The factors need not be probabilities. Any functions that are never negative will do.
#
# One direction is short. Multiply form 1 by $P(z)$, and take $f = P(z)\,P(x \mid z)$ and
# $g = P(y \mid z)$.
#
# For the other direction, suppose that the joint splits. Write $S_f(z) = \sum_x f(x, z)$ and
# $S_g(z) = \sum_y g(y, z)$ for the sums of the factors. Summing the joint over $y$ gives
# $P(x, z) = f(x, z)\,S_g(z)$, and summing again gives $P(z) = S_f(z)\,S_g(z)$. Divide the first by
# the second to get $P(x \mid z) = f(x, z)/S_f(z)$, and likewise for $y$. Now divide the joint
# itself by $P(z)$:
#
# $$P(x, y \mid z) = \frac{f(x, z)}{S_f(z)}\,\frac{g(y, z)}{S_g(z)} = P(x \mid z)\,P(y \mid z).$$
#
# ### Exercise 10.4: From factors to probabilities
#
# *Derive · hard*
#
# Three variables each take the values 0 and 1. Their joint is *proportional* to
# $f(x, z)\,g(y, z)$, with these factors.
#
# | | $f(0, z)$ | $f(1, z)$ | $g(0, z)$ | $g(1, z)$ |
# |:--|--:|--:|--:|--:|
# | $z = 0$ | 1 | 3 | 2 | 3 |
# | $z = 1$ | 4 | 2 | 1 | 1 |
#
# Find $P(X = 0 \mid Y = 1, Z = 0)$ and $P(X = 0)$, without writing out all eight cells.

# %%
# BEGIN SOLUTION
x_given_yz = 1 / (1 + 3)
g0, g1 = 2 + 3, 1 + 1  # g summed over y, at each z
x_alone = (1 * g0 + 4 * g1) / ((1 + 3) * g0 + (4 + 2) * g1)
# END SOLUTION

lab.check("from_factors")

# %% [markdown] tags=["solution"]
# The joint splits, so $Y$ drops out of the first question, and $f(0, 0)/S_f(0) = 0.25$. In the
# second $Z$ is unknown, and $g$ matters because it helps to decide how probable each $z$ is. With
# $S_f = (4, 6)$ and $S_g = (5, 2)$, we divide $\sum_z f(0, z)\,S_g(z)$ by the grand total
# $\sum_z S_f(z)\,S_g(z)$, and get 0.406.

# %% [markdown]
# Factors are what make independence worth having. If $X$ and $Y$ have $V$ values each, a slice has
# $V^2$ cells to estimate, but its two marginals have only $2V$ between them.
#
# Naive Bayes uses only the marginals, whether the independence holds or not. With the class as $Z$,
# it keeps the marginals of each slice, and replaces the slice by their product.
#
# ### Exercise 10.5: The naive table
#
# *Implement · practice*
#
# Given a joint table with axes $(z, x, y)$, return the table $P(z)\,P(x \mid z)\,P(y \mid z)$.
# It equals the original exactly when $X \perp Y \mid Z$.

# %%
def naive_table(p):
    """p[z, x, y] sums to 1, and every z is possible. Return an array of the same shape."""
    # BEGIN SOLUTION
    p_zx = p.sum(axis=2, keepdims=True)
    p_zy = p.sum(axis=1, keepdims=True)
    p_z = p.sum(axis=(1, 2), keepdims=True)
    return p_zx * p_zy / p_z
    # END SOLUTION


lab.check("naive_table")

# %% [markdown] tags=["solution"]
# Each conditional is a marginal divided by $P(z)$, and the $P(z)$ in front cancels one of the two
# divisions. That leaves $P(x, z)\,P(y, z)/P(z)$. With `keepdims`, the three arrays broadcast back
# to the full shape.

# %% [markdown]
# ## Until they share a bus
#
# Your boss moves to your aunt's side of town. On clear evenings they still come separately, but in
# a storm he sometimes takes her bus. Then both are late, or neither is. Let `share` be the fraction
# of stormy evenings on which that happens.

# %%
def with_bus(share):
    same_bus = np.array([[0.7, 0.0], [0.0, 0.3]])
    in_storm = share * same_bus + (1 - share) * stormy
    return bl.JointTable([0.2 * in_storm, 0.8 * clear], names)


# %% [markdown]
# The next figure sets the true probabilities beside those of your naive table. Slide `share` down
# to 0, and then up to 1.

# %%
naive_of = lab.yours("naive_table")


def draw_bus(axes, share):
    truth = with_bus(share).probabilities
    figures.evenings(truth, naive_of(truth), axes)


plots.explore(draw_bus, ncols=2, share=plots.Slider(0.0, 1.0, 0.6, step=0.05, label="share a bus"))

# %% [markdown]
# With no sharing, the bars agree everywhere. As sharing grows, "both" and "neither" become more
# common in a storm than the naive table allows. The weather is no longer the only thing that the
# two have in common, so knowing it is no longer enough.
#
# On clear evenings the bars always agree. We can ask about one value of $Z$ by giving a dict.

# %%
for given in [{"storm": False}, {"storm": True}, "storm"]:
    print(f"given {given!s:17}", with_bus(0.6).is_independent("aunt", "boss", given))

# %% [markdown]
# They are independent given *no storm*, but not given *the variable storm*, which would need both
# slices to pass.
#
# ## Independence by counting squares
#
# An **area diagram** makes such cases easy to build. Pick one square of a grid at random. An event
# is a set of squares, and its probability is its share of the grid. To condition on an event, look
# only at the squares inside it.
#
# We draw three events: red $R$, blue $B$, and the yellow region $Y$, which is the left half. Yellow
# plays the part of the storm. It is an event, so "given $Y$" means one slice only: the squares
# where it happens.

# %%
row, column = np.indices((4, 6))  # the row and the column of each square
yellow = column < 3
red = row < 2
blue = (column == 0) | ((column > 3) & (row < 3))
ax = plots.event_grid({"R": red, "B": blue, "Y": yellow})

# %% [markdown] given=[12]
# Count the 12 yellow squares first. Half are red, a third are blue, and a sixth are both, which is
# the product. Whenever a band of whole rows crosses a band of whole columns in a rectangle, the two
# are independent.
#
# Now count the other 12, where blue does not fill its columns. Half are red and half are blue, but
# a third are both, and not a quarter. So $R$ and $B$ are independent given $Y$, and dependent given
# not-$Y$. What happens inside a region puts no constraint on what happens outside it.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now state conditional independence, and check it in a table, a
# > formula or a grid. The second part tests three claims about it, and then looks for it in counts.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Three tempting claims
#
# Independence and conditional independence sound like a strong and a weak version of one idea.
# Does either imply the other? Test both directions.
#
# ### Exercise 10.6: Design a grid
#
# *Test the claim · practice*
#
# > **Claim.** If two things are conditionally independent, they are independent.
#
# Build a counterexample on the same grid, with the same `yellow`. Make `my_red` and `my_blue`
# independent given $Y$, *and* independent given not-$Y$, but dependent over the whole grid.
#
# Combine bracketed conditions on `row` and `column` with `&` (and), `|` (or) and `~` (not), or type
# four rows of six zeros and ones. `plots.event_grid({"R": my_red, "B": my_blue, "Y": yellow})`
# draws your design.

# %%
# BEGIN SOLUTION
my_red = (yellow & (row < 3)) | (~yellow & (row < 1))
my_blue = (column < 2) | (column == 5)
# END SOLUTION

lab.check("design_a_grid")

# %% [markdown] tags=["solution"]
# In each half, whole rows cross whole columns, so the events are independent there. But both are
# common on the left and rare on the right. A red square is probably yellow, and a yellow square is
# probably blue. Over the whole grid each event covers half, and they share seven squares where
# independence would give six. Yellow has played the part of the storm.

# %% [markdown]
# ### Exercise 10.7: Knowing more
#
# *Test the claim · core*
#
# > **Claim.** If $X$ and $Y$ are independent, they stay independent when you learn $Z$.
#
# Build a table `my_table[z, x, y]`, of shape `(2, 2, 2)`, in which $X \perp Y$ is true and
# $X \perp Y \mid Z$ is false. You may give counts in place of probabilities. Start with two coins,
# and decide what $Z$ should report about them. Here and in the next exercise, either index may
# mean "true".

# %%
# BEGIN SOLUTION
my_table = np.zeros((2, 2, 2))
for x, y in np.ndindex(2, 2):
    my_table[max(x, y), x, y] = 0.25
# END SOLUTION

lab.check("my_table")

# %% [markdown] tags=["solution"]
# Toss two fair coins, with 1 for heads, and let $Z$ say whether there was at least one head. The
# coins are independent. But if you know that there was a head, and then see tails on the first
# coin, you know the second for certain.

# %% [markdown]
# So neither kind of independence implies the other.

# %% [markdown] tags=["spoiler"]
# Learning a common *cause* can remove a dependence, and learning a common *effect* can create one.

# %% tags=["spoiler"]
for study in both:
    p = students.probability({"smart": True}, given={"prepared": True, "study": study})
    print(f"P(smart | prepared, study={study}) = {p:.3f}")

# %% [markdown] tags=["spoiler"]
# Our students show it too. Smart and study are independent, but not among those who turn out to be
# prepared. A student who is prepared without having studied is almost surely smart. Little else
# explains being prepared.

# %% [markdown]
# One claim remains. Three variables are **mutually independent** if
# $P(x, y, z) = P(x)\,P(y)\,P(z)$ in every cell. It would be convenient to check them two at a time.
#
# ### Exercise 10.8: Two at a time
#
# *Test the claim · hard*
#
# > **Claim.** If every pair of variables is independent, they are mutually independent.
#
# Build a table of shape `(2, 2, 2)` in which $X \perp Y$, $X \perp Z$ and $Y \perp Z$, and yet the
# three are not mutually independent. Counts will do here too.

# %%
# BEGIN SOLUTION
pairwise_table = np.zeros((2, 2, 2))
for x, y in np.ndindex(2, 2):
    pairwise_table[int(x != y), x, y] = 0.25
# END SOLUTION

lab.check("pairwise_table")

# %% [markdown] tags=["solution"]
# Let $Z$ say whether two fair coins differ. Whatever one coin shows, the other differs half the
# time, so $Z$ is independent of each coin. Yet any two of the variables fix the third. Four cells
# are empty, where mutual independence would put an eighth in each.

# %% [markdown]
# This has a practical side. If $Z$ is the class, your table has two features that are each useless
# alone and informative together. Naive Bayes looks at features one at a time, and would learn
# nothing from them. Its own assumption, too, is of *mutual* independence within each class, which
# pairs alone cannot confirm.
#
# ## Testing on counts
#
# So far we have known the probabilities. In practice we have counts, and chance alone keeps them
# from factorising exactly. Here are 400 simulated dinners from the days before the bus, when your
# aunt and your boss really were independent given the weather. `multinomial` deals the dinners into
# the eight cells, by their probabilities.

# %%
rng = np.random.default_rng(1)
counts = rng.multinomial(400, dinner.probabilities.ravel()).reshape(2, 2, 2)
diary = bl.JointTable.from_counts(counts, names)
diary.witness("aunt", "boss", given="storm")

# %% [markdown]
# The exact check fails, as it nearly always will on a sample. The useful question is whether the
# gap is *larger than chance would make it*.
#
# Take one slice, with $n$ observations, and call the **observed** count in a cell $O$. If the
# variables are independent, our best estimate of the cell's probability is the product of its row's
# share and its column's share. Multiply by $n$ to get the **expected** count,
#
# $$E = \frac{\text{row total} \times \text{column total}}{n}.$$
#
# We now have two models of the slice. The free one gives each cell the probability $O/n$, and the
# independent one gives it $E/n$. The cell was seen $O$ times, so their log-likelihoods are
# $\sum O \ln(O/n)$ and $\sum O \ln(E/n)$, summed over the cells. Twice the difference is the
# **G statistic**:
#
# $$G = 2 \sum O \ln\frac{O}{E}.$$
#
# This is $2n$ times the Kullback-Leibler divergence of [chapter 06](06_distances.ipynb), between
# the two models, with a sum in place of the integral. So it is never negative, and it is 0 only if
# the counts factorise exactly.
#
# ### Exercise 10.9: The G statistic
#
# *Implement · core*
#
# Compute $G$ for one slice. An empty cell adds nothing, since it was never seen.

# %%
def g_statistic(observed):
    """G for a 2-D array of counts. Cells may be 0, but no whole row or column is."""
    # BEGIN SOLUTION
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    seen = observed > 0
    return 2 * np.sum(observed[seen] * np.log(observed[seen] / expected[seen]))
    # END SOLUTION


lab.check("g_statistic")

# %% [markdown] tags=["solution"]
# The outer product of the totals gives every expected count at once. We leave out the empty cells
# before taking logarithms, because NumPy makes NaN of $0 \times \ln 0$.

# %% [markdown]
# How large is large? The free model always fits at least as well, because it has more numbers to
# adjust. With $r$ rows and $c$ columns it has $rc - 1$, and the independent model has
# $(r - 1) + (c - 1)$. The difference, $(r - 1)(c - 1)$, is called the **degrees of freedom**. Rows
# and columns that are empty do not count. To test *conditional* independence, add up $G$ over the
# slices, and add up their degrees of freedom, each from the rows and columns that occur in that
# slice.
#
# Wilks's theorem says that if independence is true and the counts are large, $G$ follows the
# **chi-squared distribution** with that many degrees of freedom. That is the distribution of a sum
# of so many squared $N(0, 1)$ variables, so each degree of freedom adds about 1 to $G$. We will not
# prove the theorem, but we can try it, on many simulated diaries of dinners.

# %%
diary_rng = np.random.default_rng(2)
diaries = diary_rng.multinomial(400, dinner.probabilities.ravel(), size=1000).reshape(-1, 2, 2, 2)
tests = [bl.JointTable.from_counts(d, names).g_test("aunt", "boss", "storm") for d in diaries]
ax = figures.chance_values([test.statistic for test in tests], dof=2)
plots.title(ax, "When independence is true, G follows the chi-squared curve")

# %% [markdown] given=[0.05]
# There are two slices with one degree of freedom each, and the bars follow the curve for two.
# Chance often gives a $G$ of 1 or 2, and seldom one above 6.
#
# The area under the curve to the right of your own $G$ is the **p-value**: how often chance would
# make so large a gap, if independence were true. This is the **G-test**. By convention it
# **rejects** independence if the p-value is below 0.05, which is called the test's **level**.
#
# `g_test` returns $G$ as `.statistic` and the p-value as `.pvalue`. Let's run it on our diary of
# dinners, with and without the weather.

# %%
print("given the storm:", diary.g_test("aunt", "boss", given="storm"))
print("given nothing:  ", diary.g_test("aunt", "boss"))

# %% [markdown]
# Both verdicts are right. Given the storm, the gap is of a size that chance often makes. Without
# it, the p-value is tiny, and we reject independence.
#
# Read a test with care. A large p-value does not prove independence, since the sample may be too
# small to show a gap. A small one does not mean that the gap matters, since $G$ grows in proportion
# to $n$. And the curve is only a rough guide if many expected counts are below 5.
#
# ## Real data: admissions at Berkeley
#
# In 1973 the graduate school of the University of California, Berkeley, admitted a much larger
# share of the men who applied than of the women. We have the counts for six large departments, in a
# DataFrame with the columns `department`, `gender`, `outcome` and `count`. `from_frame` makes a
# joint table of them.

# %%
applications = bl.data.berkeley()
berkeley = bl.JointTable.from_frame(applications, counts="count")
for gender in ["men", "women"]:
    print(f"{gender:6} {berkeley.probability({'outcome': 'admitted'}, {'gender': gender}):.1%}")
berkeley.g_test("gender", "outcome")

# %% [markdown]
# The departments admitted 44.5% of the men and 30.4% of the women, and chance cannot explain that.
# But each department makes its own decisions. To find the ones responsible, we condition on the
# department. The mosaic has one block for each.

# %%
ax = plots.mosaic(berkeley, ["department", "gender", "outcome"])
plots.title(ax, "Within a department the cut is nearly level, except in A")

# %% [markdown]
# The men's advantage has vanished. Look at the widths of the columns to see where it went. A and B
# admit most of their applicants, and few women applied to them. Most women applied to C, D, E and
# F, which reject most people.
#
# Here are the rates of admission, with a test for each slice.

# %%
for department in "ABCDEF":
    own = berkeley.condition({"department": department})
    men, women = (own.probability({"outcome": "admitted"}, {"gender": g}) for g in ["men", "women"])
    print(f"{department}  men {men:5.1%}  women {women:5.1%}  ", own.g_test("gender", "outcome"))

# %% [markdown]
# Women did *better* than men in four departments of the six, and only a little worse in the other
# two. When pooling groups reverses a comparison, it is called **Simpson's paradox**.
#
# The arithmetic is simple. Write $a$ for admitted, $w$ for woman and $z$ for the department.
# Summing over $z$ and using the product rule,
#
# $$P(a \mid w) = \sum_z P(z \mid w)\,P(a \mid w, z).$$
#
# The overall rate is an average of the departments' rates, and men and women are averaged with
# *different weights*.
#
# ### Exercise 10.10: The same weights
#
# *Apply to real data · core*
#
# Keep the women's rate of admission in each department, but suppose that they had chosen
# departments in the same proportions as the men. What fraction of women would have been admitted?

# %%
# BEGIN SOLUTION
reweighted_rate = sum(
    berkeley.probability({"department": z}, given={"gender": "men"})
    * berkeley.probability({"outcome": "admitted"}, given={"gender": "women", "department": z})
    for z in "ABCDEF"
)
# END SOLUTION

lab.check("reweighted_rate")

# %% [markdown] tags=["solution"]
# We swap the weights in the sum for the men's, and leave the rates alone. The result is 51.6%,
# above the men's own 44.5%. With the same weights, the comparison points the other way.

# %% [markdown]
# It is tempting to finish the story with "gender $\perp$ outcome $\mid$ department", and it is
# often told that way. Let's test it.

# %%
berkeley.g_test("gender", "outcome", given="department")

# %% [markdown]
# The test rejects it. Conditioning has brought $G$ a long way down, to 21.74, but chance would
# give about 6. Independence must hold for all values, and it fails in department A, which admitted
# 82.4% of the women and 62.1% of the men.
#
# ### Exercise 10.11: The other five
#
# *Apply to real data · practice*
#
# Test gender $\perp$ outcome $\mid$ department on departments B to F together. What is the p-value?
# Start from the rows of `applications`.

# %%
# BEGIN SOLUTION
others = bl.JointTable.from_frame(applications[applications.department != "A"], counts="count")
p_without_a = others.g_test("gender", "outcome", given="department").pvalue
# END SOLUTION

lab.check("p_without_a")

# %% [markdown] tags=["solution"]
# The five values of $G$ add up to less than their five degrees of freedom, and the p-value is
# 0.749. These departments look just as they would under independence. Remember, though, that we
# chose to drop A after seeing the data. Dropping the worst slice tends to make a hypothesis look
# better than it is, so report both tests.

# %% [markdown]
# The table traces the overall gap to where people applied. It cannot say why they applied
# there, why those departments had so few places for their applicants, or whether the applicants
# were equally qualified. Whether you *should* condition on a variable depends on what causes what,
# and the counts alone do not settle that.
#
# ## Summary
#
# - A **joint table** answers every question by two steps: sum over what you ignore, and slice and
#   rescale for what you know.
# - $X \perp Y \mid Z$ means that once you know $Z$, neither says anything more about the other.
#   Equivalently, the joint splits as $f(x, z)\,g(y, z)$.
# - It must hold for **all** values. One cell refutes it.
# - Independence and conditional independence do not imply each other, and independence of pairs
#   does not imply mutual independence.
# - On counts, use the **G-test**, which asks whether chance could explain the gap.
# - Pooling groups can reverse a comparison, because it averages with different weights.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# With three variables we could check each statement by hand. With twenty there are far too many.
# [Chapter 11](11_graphs.ipynb) draws a picture from which you can read them off.
#
# ## Further reading
#
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, section 8.2.
# - Alan Agresti, *An Introduction to Categorical Data Analysis*, chapter 2: tests of independence,
#   where $G$ is written $G^2$, and three-way tables.
# - Peter Bickel, Eugene Hammel and William O'Connell (1975), "Sex bias in graduate admissions: data
#   from Berkeley", *Science* 187. It is short, and is the source of the admissions story.
# - Judea Pearl, Madelyn Glymour and Nicholas Jewell, *Causal Inference in Statistics: A Primer*,
#   chapter 1, on when to pool and when to condition.
# - The table of smart and prepared students is not ours. It circulates in lecture notes on
#   artificial intelligence, and we have not traced its first author.
