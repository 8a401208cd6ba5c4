# %% [markdown] given=[24]
# # Homework 5: Flat loaves
#
# This assignment is on chapters 10 and 11. Allow about two hours. It is worth 24 points.
#
# Type your student ID and your name between the quotes below, and run the cell. **Your numbers
# follow from your ID**, so your answers will differ from a classmate's, and will be marked against
# the ID that you type here.

# %%
STUDENT_ID = "sample"
STUDENT_NAME = ""

# %%
import numpy as np
from scipy.stats import chi2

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
# ## The owner's records
#
# A bakery has been turning out too many bad loaves. The owner writes everything down, and has asked
# you to make sense of it. The bakery and all its numbers are **simulated**.
#
# First, how many bad loaves reach the customers? The baker and the packer each inspect every loaf,
# and note any fault without seeing the other's notes. A bad loaf is either burnt, which is easy to
# see, or hollow, which is not. Neither inspector ever faults a good loaf. Here are last month's
# counts.

# %%
caught = {
    "burnt": {"both": hw.number("burnt, both", 60, 80), "baker only": hw.number("burnt, baker", 12, 20), "packer only": hw.number("burnt, packer", 8, 14)},
    "hollow": {"both": hw.number("hollow, both", 7, 11), "baker only": hw.number("hollow, baker", 32, 45), "packer only": hw.number("hollow, packer", 22, 31)},
}
for fault, by_whom in caught.items():
    print(f"{fault:6}", by_whom)

# %% [markdown]
# ### Question 1: The loaves that nobody saw (2 points)
#
# The records cannot list the bad loaves that *both* inspectors missed. Suppose that whether the
# baker catches a bad loaf and whether the packer does are independent, given the kind of fault.
# Fill in the missing counts so that this holds exactly, and add them up. How many bad loaves were
# missed by both? Do not round to whole loaves.

# %%
# BEGIN SOLUTION
missed = sum(n["baker only"] * n["packer only"] / n["both"] for n in caught.values())
# END SOLUTION

# %% [markdown] tags=["solution"]
# In one slice, the packer's odds of a miss are the same whatever the baker did. So "neither" is to
# "packer only" as "baker only" is to "both". Pooling the faults would give far too few: a loaf that
# one inspector misses is probably hollow, so the other probably misses it too.

# %% [markdown]
# ### Question 2: The new flour (2 points)
#
# Some loaves come out flat. The bakery makes only white and rye, and has tried a new flour mill for
# both. Within each kind of bread, the new flour did better.

# %%
flat_rate = {
    "old": {"white": hw.number("old white", 0.07, 0.09, 0.005), "rye": hw.number("old rye", 0.36, 0.40, 0.005)},
    "new": {"white": hw.number("new white", 0.04, 0.06, 0.005), "rye": hw.number("new rye", 0.28, 0.32, 0.005)},
}
old_rye_share = hw.number("old rye share", 0.10, 0.15, 0.005)

for flour, by_bread in flat_rate.items():
    print(f"P(flat | {flour} flour, bread):", by_bread)
print("P(rye | old flour) =", old_rye_share)

# %% [markdown]
# Yet the owner, who compares only the two flours' overall shares of flat loaves, found the new one
# *worse*. That happens whenever $P(\text{rye} \mid \text{new flour})$ is above some value. Find it.

# %%
# BEGIN SOLUTION
old, new = flat_rate["old"], flat_rate["new"]
old_overall = (1 - old_rye_share) * old["white"] + old_rye_share * old["rye"]
tipping_share = (old_overall - new["white"]) / (new["rye"] - new["white"])
# END SOLUTION

# %% [markdown] tags=["solution"]
# Each overall rate is an average of two, with that flour's own weights. The new flour's moves in a
# straight line from its white rate to its rye rate, and we solve for where it passes the old one's.
# Beyond that share of rye, we have Simpson's paradox.

# %% [markdown]
# ### Question 3: Too few loaves to tell (2 points)
#
# Is one of the three ovens to blame? The night shift makes more flat loaves and prefers the third
# oven, so the statement to test is oven $\perp$ outcome $\mid$ shift. The axes of `trial` are the
# shift, the oven and the outcome.

# %%
trial = np.array([
    [[hw.number("day A", 70, 80), 7], [hw.number("day B", 50, 58), hw.number("day B flat", 7, 9)], [hw.number("day C", 27, 31), 6]],
    [[hw.number("night A", 16, 19), 7], [hw.number("night B", 24, 28), hw.number("night B flat", 13, 16)], [36, hw.number("night C flat", 30, 35)]],
])
for shift, slice_of_counts in zip(["day", "night"], trial, strict=True):
    print(f"{shift:5} [risen, flat] in each oven:", slice_of_counts.tolist())

# %% [markdown]
# The G-test does not reject the statement, but the trial was small. Imagine a larger one with exactly
# the same proportions, so that every count is multiplied by the same factor. Which factor, not
# necessarily a whole number, brings the p-value down to 0.01?
#
# `chi2.isf(p, dof)` is the value of $G$ whose p-value is `p`, with `dof` degrees of freedom.

# %%
# BEGIN SOLUTION
axes = {"shift": ["day", "night"], "oven": [1, 2, 3], "outcome": ["risen", "flat"]}
g = bl.JointTable.from_counts(trial, axes).g_test("oven", "outcome", given="shift").statistic
trial_factor = chi2.isf(0.01, 2 * (3 - 1) * (2 - 1)) / g
# END SOLUTION

# %% [markdown] tags=["solution"]
# Multiplying every count leaves each $O/E$ alone, so $G$ grows by the same factor, while the degrees
# of freedom stay at two for each shift. The same gap would be convincing in a larger trial, so the
# small one did not show that the ovens are alike.

# %% [markdown]
# ### Question 4: The half-price shelf (2 points)
#
# On Saturdays the bakery makes buns. A bun may be misshapen, underbaked, both or neither, and the two
# faults are independent. Faulty buns often end up on the half-price shelf, and so do some sound ones.

# %%
shelf_if_misshapen = hw.number("shelf, misshapen", 0.50, 0.60, 0.01)
shelf_if_underbaked = hw.number("shelf, underbaked", 0.55, 0.70, 0.01)
shelf_if_both = hw.number("shelf, both", 0.90, 0.95, 0.01)

print("P(shelf | misshapen only)  =", shelf_if_misshapen)
print("P(shelf | underbaked only) =", shelf_if_underbaked)
print("P(shelf | both faults)     =", shelf_if_both)

# %% [markdown]
# The shelf is a common effect, so you would expect the two faults to be dependent among the buns on
# it. But for one value of $P(\text{shelf} \mid \text{neither fault})$ they are exactly independent
# there. Find it. You do not need to know how common the faults are.

# %%
# BEGIN SOLUTION
shelf_if_sound = shelf_if_misshapen * shelf_if_underbaked / shelf_if_both
# END SOLUTION

# %% [markdown] tags=["solution"]
# On the shelf the joint is proportional to $P(x)\,P(y)\,P(\text{shelf} \mid x, y)$. It splits into
# factors exactly when the last one does, which is when the rows of that little table are in
# proportion. An open collider allows dependence, and these special numbers cancel it. Among the buns
# that are *not* on the shelf, the faults are still dependent.

# %% [markdown]
# ## A graph of the bakery
#
# After a week of watching, you draw what happens to the daily batch of bread. A `cold` night or
# `old yeast` can make the dough `slow`. Slow dough or `weak flour` can leave the batch `flat`. Slow
# dough can also make it `late`, as can having the `apprentice` on duty, who sometimes lets it get
# `burnt`. A flat or a burnt batch may lead to a `refund`. Every variable is true or false.

# %%
edges = [
    ("cold", "slow"), ("old yeast", "slow"), ("weak flour", "flat"), ("slow", "flat"),
    ("slow", "late"), ("apprentice", "late"), ("apprentice", "burnt"),
    ("flat", "refund"), ("burnt", "refund"),
]

# %% tags=["figure"]
from bayeslab import plots

plots.use_style()
ax = plots.dag(bl.DAG(edges))
plots.title(ax, "Four causes, and what they do to a batch of bread")

# %% [markdown]
# Four nodes have two parents each, so there are four colliders to watch. Take the Markov assumption
# to hold for this graph.
#
# ### Question 5: What is worth asking? (2 points)

# %%
wanted = hw.choice("wanted", ["cold", "old yeast"])
observed = hw.choice("observed", [
    ["flat", "apprentice"], ["flat", "burnt"], ["flat", "refund"], ["late", "burnt"],
    ["flat", "late", "burnt"], ["flat", "late", "apprentice"],
])
print(f"wanted = {wanted!r}, observed = {observed}")

# %% [markdown]
# You would like to know the variable `wanted`, and you have already seen those in `observed`. Which
# of the *other* variables could still tell you something about it, if you learned just that one? Give
# the set of all nodes that are d-connected to `wanted` given `observed`, such as `{"late", "refund"}`.
# Leave out `wanted` and the observed nodes themselves. Try it from the drawing first.

# %%
# BEGIN SOLUTION
graph = bl.DAG(edges)
worth_asking = {node for node in graph.nodes if node not in [wanted, *observed] and not graph.d_separated(wanted, node, observed)}
# END SOLUTION

# %% [markdown] tags=["solution"]
# Walk outward from `wanted`, and stop at each observed chain or fork, and at each collider with
# nothing observed at or below it. The other cause of slow dough is always reached, because a
# descendant of `slow` has been seen.

# %% [markdown]
# ### Question 6: Is it the yeast? (3 points)
#
# Here are the tables, laid out as in chapter 11. Each entry is the probability of "true", and along
# each axis index 0 means that the parent is true. The tables of `burnt` and `refund` are not known.

# %%
p_true = {
    "cold": hw.number("cold", 0.20, 0.30, 0.01),
    "old yeast": hw.number("old yeast", 0.08, 0.15, 0.01),
    "weak flour": hw.number("weak flour", 0.10, 0.20, 0.01),
    "apprentice": hw.number("apprentice", 0.25, 0.35, 0.01),
    # rows: cold, columns: old yeast
    "slow": [[0.95, hw.number("slow if cold", 0.45, 0.60, 0.01)], [hw.number("slow if old", 0.70, 0.85, 0.01), 0.05]],
    # rows: slow, columns: weak flour
    "flat": [[0.9, hw.number("flat if slow", 0.55, 0.70, 0.01)], [hw.number("flat if weak", 0.40, 0.50, 0.01), 0.05]],
    # rows: slow, columns: apprentice
    "late": [[0.9, hw.number("late if slow", 0.60, 0.75, 0.01)], [hw.number("late if apprentice", 0.25, 0.35, 0.01), 0.05]],
}
for node, entries in p_true.items():
    print(f"{node:10}", entries)

# %% [markdown]
# Today's batch is flat and late, and you know nothing else. What is the probability that the yeast
# is old?

# %%
# BEGIN SOLUTION
cold, yeast, flour, apprentice = (np.array([p_true[n], 1 - p_true[n]]) for n in ["cold", "old yeast", "weak flour", "apprentice"])
both_given_slow = (np.array(p_true["flat"]) @ flour) * (np.array(p_true["late"]) @ apprentice)
slow_given_yeast = cold @ np.array(p_true["slow"])
with_evidence = yeast * (np.column_stack([slow_given_yeast, 1 - slow_given_yeast]) @ both_given_slow)
yeast_is_old = with_evidence[0] / with_evidence.sum()
# END SOLUTION

# %% [markdown] tags=["solution"]
# The two unknown tables sum to 1 and vanish. Eliminate the flour, the apprentice and the cold, each
# from the one factor that holds it. Flat and late are independent given `slow`, but not given the
# yeast, so they must be multiplied *before* `slow` is summed out.

# %% [markdown]
# ### Question 7: The price of sampling (2 points)
#
# The owner prefers simulation to algebra. She samples whole days from the network, parents before
# children, and keeps only those that are cold, flat and late, all three. How many days must she
# sample for the expected number that she keeps to be 1,000? Do not round to whole days.

# %%
# BEGIN SOLUTION
yeast, flour, apprentice = (np.array([p_true[n], 1 - p_true[n]]) for n in ["old yeast", "weak flour", "apprentice"])
both_given_slow = (np.array(p_true["flat"]) @ flour) * (np.array(p_true["late"]) @ apprentice)
slow_if_cold = np.array(p_true["slow"])[0] @ yeast
days_needed = 1000 / (p_true["cold"] * both_given_slow @ [slow_if_cold, 1 - slow_if_cold])
# END SOLUTION

# %% [markdown] tags=["solution"]
# A day is kept with the probability of the evidence, $P(\text{cold})\,P(\text{flat}, \text{late}
# \mid \text{cold})$. The three events tend to come together, so that is several times the product of
# their separate probabilities. Even so, she throws away most of her days.

# %% [markdown]
# ## Two tools to leave behind
#
# ### Question 8: Watching the starter (3 points)
#
# The sourdough is raised by a living *starter*, which is in one of $K$ states, such as lively, tired
# or failing. Nobody can see the state. But each day's bread gets one of $V$ grades, so the graph is a
# chain of states, with a grade hanging from each:
#
# $$\begin{array}{ccccccc}
# S_0 & \to & S_1 & \to & S_2 & \to & \cdots \\
# \downarrow & & \downarrow & & \downarrow & & \\
# G_0 & & G_1 & & G_2 & &
# \end{array}$$
#
# The tables are the same every day. Write a function that gives the posterior of the state on the
# *last* day, given all the grades so far. There may be as many as sixty days, so do not build the
# joint table, or loop over its cells.

# %%
def starter_today(prior, step, grading, grades):
    """Return K numbers: the posterior of the state on the day of the last grade.

    prior[i] = P(state i on day 0), step[i, j] = P(state j tomorrow | state i today) and
    grading[i, v] = P(grade v | state i). grades holds one integer for each day, from day 0 on.
    All four are arrays, and there is at least one grade.
    """
    # BEGIN SOLUTION
    belief = prior
    for grade in grades:
        today = belief * grading[:, grade]
        today = today / today.sum()
        belief = today @ step
    return today
    # END SOLUTION

# %% [markdown] tags=["solution"]
# Today's state d-separates everything earlier from everything later, so its posterior is all that we
# need to remember. Each day we apply Bayes' rule to the grade, and then eliminate the state to get
# tomorrow's prior.

# %% [markdown]
# ### Question 9: What is an edge worth? (3 points)
#
# The owner wants to predict a class $C$, such as the state of the yeast, from two clues $X$ and $Y$.
# She can use the naive graph, or link the clues with one more edge. Chapter 11 compared the two on
# held-out rows. If the true joint table is known, you can find exactly what the edge would gain with
# unlimited data.
#
# Give both graphs the tables that follow from the true joint. Each then has a posterior for the
# class, and so an expected log loss on a new case from that joint. Return the naive graph's expected
# log loss minus the linked graph's, in natural logarithms.

# %%
def edge_gain(p):
    """p[c, x, y] is the true joint: an array of shape (K, V, W), all positive, that sums to 1.

    Return one number.
    """
    # BEGIN SOLUTION
    naive = p.sum(axis=2, keepdims=True) * p.sum(axis=1, keepdims=True) / p.sum(axis=(1, 2), keepdims=True)
    naive_loss = -np.sum(p * np.log(naive / naive.sum(axis=0)))
    linked_loss = -np.sum(p * np.log(p / p.sum(axis=0)))
    return naive_loss - linked_loss
    # END SOLUTION

# %% [markdown] tags=["solution"]
# The linked graph assumes nothing, so its joint is `p` itself. Dividing each joint by its sum over
# the classes gives the posteriors. Cases arrive by the true table, so `p` supplies the weights for
# both. The gain is never negative, since the truth is the best thing to announce.

# %% [markdown]
# ### Question 10: In praise of the apprentice (3 points)
#
# The owner keeps a separate book of the days with a refund, and has been through years of it. On
# those days the batch was flat much *less* often when the apprentice was on duty, and the G-test's
# p-value is tiny. "He has a gift for dough," she says. "Your graph needs an arrow from `apprentice`
# to `flat`."
#
# Reply in a hundred words or a little more. Use the paths between those two nodes to say whether her
# finding contradicts the graph, and explain it in everyday words. Say which test on which days would
# be a fair check, and what she could conclude if its p-value were large.

# %% [markdown]
# **Your answer (apprentice):**
#
# The graph already allows this. Two paths join `apprentice` to `flat`, and each is blocked by a
# collider, one at `late` and one at `refund`. Reading only the refund book conditions on `refund`,
# which opens the path through `burnt`. Every refund needs a reason. When the apprentice is on duty,
# burning often supplies it and explains the flatness away. When he is not, a flat batch is the likely
# reason. A fair check is a G-test of `apprentice` against `flat` on all days, given nothing, since the
# graph says that they are independent there. A small p-value would count against the graph. A large
# one would not prove it, because an effect might be too small for that many days to show.

# %% [markdown] tags=["solution"]
# *Marking.* One point for seeing that the book conditions on the collider `refund`, and opens a path
# that was blocked. One for explaining away, in any words. One for a test of an independence that the
# graph does assert (on all days, or given `burnt` within the book), with the caution that a large
# p-value is no proof.

# %% tags=["solution"]
print(f"1: {missed:.2f}   2: {tipping_share:.4f}   3: {trial_factor:.3f}   4: {shelf_if_sound:.4f}")
print("5:", sorted(worth_asking))
print(f"6: {yeast_is_old:.4f}   7: {days_needed:.1f}")

# %% tags=["questions"]
from functools import reduce
from itertools import product

from scipy.optimize import brentq
from scipy.special import chdtrc, rel_entr

from bayeslab.homework import Question, Written
from bayeslab.workbook import Function, Mistake, Value


def all_bad(both, baker_only, packer_only):
    """What the baker caught, over his rate of success on the loaves that the packer caught."""
    return (both + baker_only) / (both / (both + packer_only))


def overall(flour, rye_share):
    return np.average(list(flat_rate[flour].values()), weights=[1 - rye_share, rye_share])


def share_at(rate):
    return brentq(lambda share: overall("new", share) - rate, 0, 1)


def scale_up(slices, dof):
    """Search for the factor, with G written as a sum of terms n ln n."""

    def p_value(k):
        parts = [(1, s) for s in slices] + [(1, s.sum()) for s in slices] + [(-1, s.sum(axis)) for s in slices for axis in (0, 1)]
        return chdtrc(dof, 2 * sum(sign * np.sum(k * n * np.log(k * n)) for sign, n in parts))

    return brentq(lambda k: p_value(k) - 0.01, 0.1, 10, rtol=1e-6)


def gap_on_shelf(if_sound):
    """P(both faults) less the product of the two marginals, on the shelf, for some rates of faults."""
    table = np.outer([0.2, 0.8], [0.3, 0.7]) * [[shelf_if_both, shelf_if_misshapen], [shelf_if_underbaked, if_sound]]
    table /= table.sum()
    return table[0, 0] - table[0].sum() * table[:, 0].sum()


def reached(collider_is_open):
    """The ends of all open paths from `wanted`, found by walking each one."""
    paths, ends = [[wanted]], set()
    while paths:
        path = paths.pop()
        ends.add(here := path[-1])
        for there in {a if b == here else b for a, b in edges if here in (a, b)} - set(path):
            collider = len(path) > 1 and (path[-2], here) in edges and (there, here) in edges
            if collider_is_open(here) if collider else here not in observed:
                paths.append([*path, there])
    return ends - {wanted, *observed}


def seen_at_or_below(node):
    return node in observed or any(seen_at_or_below(child) for parent, child in edges if parent == node)


PARENTS = {"slow": ("cold", "old yeast"), "flat": ("slow", "weak flour"), "late": ("slow", "apprentice")}
all_days = []
for indices in product([0, 1], repeat=len(p_true)):
    day = dict(zip(p_true, indices, strict=True))
    chances = {n: np.array(p)[tuple(day[parent] for parent in PARENTS.get(n, ()))] for n, p in p_true.items()}
    all_days.append(({n for n in day if day[n] == 0}, np.prod([1 - p if day[n] else p for n, p in chances.items()])))


def chance(*true):
    """The probability that all these nodes are true, from the whole joint table."""
    return sum(p for true_today, p in all_days if true_today.issuperset(true))


def yeast_given(*evidence):
    return chance("old yeast", *evidence) / chance(*evidence)


def odds(p):
    return p / (1 - p)


def by_matrices(prior, step, grading, grades):
    """Eliminate from the last day backward, keeping a table of the first state against the last."""
    factors = [np.diag(grading[:, grade]) @ step for grade in grades[:-1]]
    joint = prior @ reduce(lambda later, earlier: earlier @ later, factors[::-1], np.diag(grading[:, grades[-1]]))
    return joint / joint.sum()


def information(p):
    """How much better the linked graph fits the whole joint, and how much better it fits the clues alone."""
    naive = np.array([np.outer(s.sum(axis=1), s.sum(axis=0)) / s.sum() for s in p])
    return rel_entr(p, naive).sum(), rel_entr(p.sum(axis=0), naive.sum(axis=0)).sum()


def gain(p):
    return np.subtract(*information(p))


def arrays(*lists):
    return tuple(map(np.array, lists))


slices = np.array([list(n.values()) for n in caught.values()])
naive_odds = odds(yeast_given("flat")) * odds(yeast_given("late")) / odds(chance("old yeast"))
two_states = ([0.9, 0.1], [[0.8, 0.2], [0.4, 0.6]], [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]])
three_states = ([0.6, 0.3, 0.1], [[0.8, 0.15, 0.05], [0.3, 0.5, 0.2], [0.1, 0.1, 0.8]], [[0.9, 0.1], [0.6, 0.4], [0.2, 0.8]])
joints = [
    [[[30, 5], [5, 20]], [[4, 12], [16, 8]]],
    [[[12, 3, 1], [2, 6, 9]], [[1, 8, 2], [7, 1, 3]], [[5, 5, 10], [2, 9, 1]]],
    [[[20, 2], [6, 6], [1, 9]], [[8, 1], [3, 5], [2, 25]]],
]

QUESTIONS = [
    Question(
        Value(
            "missed",
            sum(all_bad(*counts) for counts in slices) - slices.sum(),
            mistakes=[
                Mistake(all_bad(*slices.sum(axis=0)) - slices.sum(), "That pools the two faults. The inspectors are independent within each kind of fault, and not overall."),
                Mistake(sum(all_bad(*counts) for counts in slices), "That is the number of all bad loaves, caught or not.", credit=0.5),
                Mistake(sum(n[1] * n[2] / n.sum() for n in slices), "That takes each inspector's rate of misses among the loaves that were caught. The missed loaves belong in those totals too."),
            ],
        ),
        points=2,
        reread='Chapter 10, "Three ways to say it"',
    ),
    Question(
        Value(
            "tipping_share",
            share_at(overall("old", old_rye_share)),
            mistakes=[
                Mistake(share_at(overall("old", 0.5)), "That takes the plain average of the old flour's two rates. Weight each by its share of the loaves."),
                Mistake(overall("old", old_rye_share) / flat_rate["new"]["rye"], "That counts only the new flour's rye loaves. Some of its white loaves are flat too."),
            ],
        ),
        points=2,
        probability=True,
        reread='Chapter 10, "Real data: admissions at Berkeley"',
    ),
    Question(
        Value(
            "trial_factor",
            scale_up(trial, 4),
            mistakes=[
                Mistake(scale_up([trial.sum(axis=0)], 2), "That pools the shifts, and so tests plain independence. Add up G over the two slices."),
                Mistake(scale_up(trial, 2), "That uses the degrees of freedom of one slice. They add up over the slices, as G does.", credit=0.5),
                Mistake(scale_up(trial, 4) ** 2, "That has G grow with the square root of the sample's size. It grows in proportion."),
            ],
        ),
        points=2,
        reread='Chapter 10, "Testing on counts"',
    ),
    Question(
        Value(
            "shelf_if_sound",
            brentq(gap_on_shelf, 0, 1),
            mistakes=[
                Mistake(shelf_if_misshapen + shelf_if_underbaked - shelf_if_both, "That makes the two faults' effects add. For independence the table must split into factors, so they must multiply."),
                Mistake(shelf_if_misshapen * shelf_if_underbaked, "That would be right if a bun with both faults always went to the shelf. All four entries of the table matter."),
                Mistake(0.0, "With no sound buns there, a well-shaped bun on the shelf is sure to be underbaked. That is dependence."),
            ],
        ),
        points=2,
        probability=True,
        reread='Chapter 10, "Factors"; Chapter 11, "Chain, fork and collider"',
    ),
    Question(
        Value(
            "worth_asking",
            reached(seen_at_or_below),
            mistakes=[
                Mistake(reached(lambda node: node in observed), "That opens a collider only when it is itself observed. An observed descendant opens it too."),
                Mistake(reached(lambda node: node not in observed), "That treats a collider like a chain or a fork. It works the other way round: it blocks until it, or a descendant, is observed."),
                Mistake(reached(lambda node: False), "That never passes a collider. Observing one, or a descendant of one, opens it."),
            ],
        ),
        points=2,
        reread='Chapter 11, "d-separation"',
    ),
    Question(
        Value(
            "yeast_is_old",
            yeast_given("flat", "late"),
            mistakes=[
                Mistake(naive_odds / (1 + naive_odds), "That treats flat and late as independent given the yeast. They share a parent, `slow`, that the yeast does not settle."),
                Mistake(chance("old yeast", "flat", "late"), "That is the joint probability of old yeast and the evidence. Divide by P(flat, late).", credit=0.5),
                Mistake(yeast_given("slow"), "That takes the dough to be slow for certain. A batch can be flat and late for other reasons."),
            ],
        ),
        points=3,
        probability=True,
        reread='Chapter 11, "Asking questions"',
    ),
    Question(
        Value(
            "days_needed",
            1000 / chance("cold", "flat", "late"),
            mistakes=[
                Mistake(1000 / (chance("cold") * chance("flat") * chance("late")), "That treats the three events as independent. Open paths join them all, through `slow`."),
                Mistake(1000 * chance("cold") / (chance("cold", "flat") * chance("cold", "late")), "That treats flat and late as independent given cold. The fork at `slow` is still open."),
                Mistake(1000 * chance("cold") / chance("cold", "flat", "late"), "That counts only the cold days that she needs. She samples the warm ones too, and throws them away.", credit=0.5),
            ],
        ),
        points=2,
        reread='Chapter 11, "Asking questions"',
    ),
    Question(
        Function(
            "starter_today",
            by_matrices,
            [
                arrays(*two_states, [0, 2, 1]),
                arrays(*two_states, [2]),
                arrays(*three_states, [1, 0, 0, 1, 1]),
                arrays(*three_states, [0, 0, 1, 0, 1, 1] * 10),
            ],
            atol=1e-9,
            mistakes=[
                Mistake(lambda p, s, g, seen: by_matrices(p @ s, s, g, seen), "That takes a step before the first grade. The prior is already for day 0.", credit=0.25),
                Mistake(lambda p, s, g, seen: by_matrices(p, s, g, seen) @ s, "That is the forecast for the day after the last grade: one step too many.", credit=0.5),
                Mistake(lambda p, s, g, seen: by_matrices(p, s.T, g, seen), "That uses `step` the wrong way round. Today's state picks the row.", credit=0.5),
                Mistake(lambda p, s, g, seen: by_matrices(p, np.eye(len(p)), g, seen), "That is naive Bayes, with one state for all the days. The state changes from day to day."),
            ],
        ),
        points=3,
        split=[1, 0, 1, 1],  # a single grade needs no chain
        probability=True,
        reread='Chapter 11, "Asking questions"',
    ),
    Question(
        Function(
            "edge_gain",
            gain,
            [(np.divide(counts, np.sum(counts)),) for counts in joints],
            mistakes=[
                Mistake(lambda p: information(p)[0], "That compares the two joints. The log loss scores the posterior of the class, so divide each joint by its sum over the classes."),
                Mistake(lambda p: -gain(p), "That is the linked loss minus the naive one. Remember the minus sign in the log loss.", credit=0.5),
                Mistake(lambda p: gain(p) / np.log(2), "That is in bits. Use natural logarithms.", credit=0.5),
            ],
        ),
        points=3,
        reread='Chapter 11, "Naive Bayes is a graph"; Chapter 08, "Can you believe the probabilities?"',
    ),
    Written("apprentice", points=3, reread='Chapter 11, "Chain, fork and collider"; Chapter 10, "Testing on counts"'),
]
