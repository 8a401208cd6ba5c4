# %% [markdown]
# # 11 Graphs and the Markov assumption
#
# After this chapter you will be able to
#
# - turn a drawing into a joint distribution, and count the numbers that it saves,
# - read independence off the drawing, without any arithmetic,
# - put questions to a Bayesian network, exactly and by sampling,
# - find the edge that naive Bayes is missing, and measure what it is worth.
#
# The chapter builds on [chapter 10](10_conditional_independence.ipynb).
#
# **Time:** about 50 minutes to read, and about 110 minutes more for the exercises. A good place to
# stop is marked after exercise 11.7. If you are in a hurry, do only the core exercises 11.2, 11.5,
# 11.7 and 11.11.

# %%
from itertools import combinations

import numpy as np

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch11 as figures

lab = bl.workbook.open_chapter(11)

# %% [markdown]
# The price of hilsa is high this morning. Perhaps there is a festival, and everyone wants one. Then
# the trader tells you that few boats came in last night.
#
# Boats have nothing to do with festivals. Should her news change your belief that there is one?
#
# ## A picture of what depends on what
#
# Here is all that we know about this invented market. A storm can cause a shortage of fish. A
# shortage or a festival can raise the price, and a high price brings complaints. A storm or a
# festival can also jam the road. We draw one **node** for each variable, and an arrow, or **edge**,
# for each direct influence.

# %%
graph = bl.DAG([
    ("storm", "shortage"), ("shortage", "high price"), ("festival", "high price"),
    ("high price", "complaints"), ("storm", "jam"), ("festival", "jam"),
])
ax = plots.dag(graph)
plots.title(ax, "Six variables, and six direct influences")

# %% [markdown]
# However you follow the arrows, you never come back to where you began. That makes this a
# **directed acyclic graph**, or **DAG**. Its vocabulary comes from family trees.
#
# - An arrow runs from a **parent** to a **child**.
# - A node's **ancestors** are its parents, their parents, and so on.
# - Its **descendants** are its children, their children, and so on.
# - Its **non-descendants** are what is left when you take away the node and its descendants.

# %%
print("parents:    ", graph.parents("high price"))
print("ancestors:  ", graph.ancestors("high price"))
print("descendants:", graph.descendants("high price"))

# %% [markdown]
# ### Exercise 11.1: Family relations
#
# *Predict · warm-up*
#
# From the drawing, list the non-descendants of `shortage`. Give a set of names, such as
# `{"jam", "complaints"}`.

# %%
# BEGIN SOLUTION
not_below = {"storm", "festival", "jam"}
# END SOLUTION

lab.check("not_below")

# %% [markdown] tags=["solution"]
# The arrows from `shortage` lead to `high price` and on to `complaints`. Every other node is a
# non-descendant: its parent, and also `festival` and `jam`, which are neither above it nor below
# it.

# %% [markdown]
# ## The Markov assumption
#
# So far the graph is only a drawing. One sentence ties it to probability.
#
# > **The Markov assumption.** Each variable is independent of its non-descendants, given its
# > parents.
#
# If you know whether there is a shortage and whether there is a festival, then the weather and the
# state of the road tell you nothing more about the price. Complaints still do, which is why
# descendants are left out: effects are evidence about their causes.
#
# `local_markov` writes out the assumption node by node. It drops the parents from the
# non-descendants, since they are given anyway. Here are three of the six statements.

# %%
for statement in graph.local_markov():
    if statement.x in ("storm", "high price", "complaints"):
        print(statement)

# %% [markdown]
# Together, the six fix the form of the whole joint distribution. Number the variables so that
# parents come before their children, which is possible because there is no cycle. The product rule,
# used again and again, gives
#
# $$P(x_1, \dots, x_d) = P(x_1)\,P(x_2 \mid x_1) \cdots P(x_d \mid x_1, \dots, x_{d-1}).$$
#
# That holds for any distribution. Now look at the conditions in one factor. They include all the
# variable's parents, and none of its descendants. By the Markov assumption, we can remove all
# but the parents:
#
# $$P(x_1, \dots, x_d) = \prod_{i=1}^{d} P(x_i \mid \text{parents of } x_i).$$
#
# This is the **factorisation**. A DAG with a table for each factor is a **Bayesian network**.
#
# Let's fill in the market's tables. Every variable is true or false, so it is enough to give the
# probability of "true", with one axis for each parent. True comes first, as before.

# %%
p_true = {
    "storm": 0.2,
    "festival": 0.1,
    "shortage": [0.8, 0.1],                    # storm, no storm
    "high price": [[0.95, 0.8], [0.7, 0.05]],  # rows: shortage, columns: festival
    "jam": [[0.9, 0.6], [0.75, 0.1]],          # rows: storm, columns: festival
    "complaints": [0.7, 0.1],                  # high price, normal price
}

# %% [markdown]
# The library wants a last axis for the node's own states, so we stack each probability with its
# complement.

# %%
market = bl.BayesianNetwork(
    states={node: [True, False] for node in p_true},
    parents={node: graph.parents(node) for node in p_true},
    tables={node: np.stack([p, 1 - np.array(p)], axis=-1) for node, p in p_true.items()},
)
print(market.factorisation)

# %% [markdown]
# ### Exercise 11.2: One particular day
#
# *Calculate · core*
#
# There is a storm and no festival. There is a shortage and the price is high, but the road is clear
# and nobody complains. Use the factorisation and `p_true` to find the probability of such a day.
# In `p_true`, index 0 means true, although Python counts `True` as 1.

# %%
# BEGIN SOLUTION
p_day = 0.2 * (1 - 0.1) * 0.8 * 0.8 * (1 - 0.6) * (1 - 0.7)
# END SOLUTION

lab.check("p_day")

# %% [markdown] tags=["solution"]
# There is one factor for each node, in the order of `p_true`. The parents' values choose the entry,
# and a node that is false takes the complement. The product is 0.0138.

# %% [markdown]
# The argument also runs backwards, from the product to the assumption. Let's follow it for
# `high price`.
#
# First sum the product over `complaints`, the only descendant. That variable occurs in just one
# factor, its own, which sums to 1 and disappears. Five factors remain, and we put them in two
# groups:
#
# - The price's own factor. It mentions only the price and its parents, `shortage` and `festival`.
# - The other four factors. None of them mentions the price.
#
# Write $x$ for the price, $z$ for its parents, and $y$ for the rest, `storm` and `jam`. The two
# groups then have the form $f(x, z)\,g(y, z)$. By [chapter 10](10_conditional_independence.ipynb),
# such a split means $X \perp Y \mid Z$, which is the Markov statement for the price.
#
# The same works for any node. If it has several descendants, sum over children before their
# parents, so that each occurs in just one factor when its turn comes.
#
# Let's check the Markov statements on the market's joint table.

# %%
joint = market.joint()
[joint.is_independent(*statement) for statement in graph.local_markov()]

# %% [markdown]
# All six hold. What do we gain from them? The joint table has $2^6$ cells that must sum to 1, which
# leaves 63 free numbers, or parameters. The network needs only the entries of `p_true`.

# %%
print(f"table: {joint.probabilities.size - 1}  network: {market.parameter_count}")

# %% [markdown] given=[30, 120]
# The saving grows fast. With 30 true-or-false variables, the table has over a billion parameters.
# If no node has more than two parents, the network has at most 120.
#
# ### Exercise 11.3: Count the parameters
#
# *Implement · practice*
#
# Count the free parameters of any network, in which a node may have more than two states.

# %%
def count_parameters(sizes, parents):
    """`sizes` is {node: number of states}, `parents` is {node: list}. Both have every node."""
    # BEGIN SOLUTION
    total = 0
    for node, size in sizes.items():
        rows = np.prod([sizes[parent] for parent in parents[node]], dtype=int)
        total += rows * (size - 1)
    return total
    # END SOLUTION


lab.check("count_parameters")

# %% [markdown] tags=["solution"]
# A node's table has a row for every combination of its parents' states, and a single row if it has
# no parents. Each row sums to 1, so its last entry is not free.

# %% [markdown]
# ## Chain, fork and collider
#
# The Markov statements imply many others. Is `storm` independent of `complaints` given `shortage`?
# To answer such questions by eye, we need to know how evidence passes through a node. Two edges can
# meet in only three ways.

# %%
fig = figures.three_meetings()
plots.title(fig, "Observing the middle node blocks a chain or a fork, and opens a collider")

# %% [markdown]
# We ask about the two blue nodes. A grey node is **observed**, which means that we condition on it.
# A solid orange path lets evidence through, and a dashed one is blocked at the cross. Each column
# follows from its factorisation.
#
# **Chain**, $X \to Z \to Y$. The joint is $P(x)\,P(z \mid x) \times P(y \mid z)$. One part has no
# $y$ and the other has no $x$, so $X \perp Y \mid Z$. A storm raises the price only by way of a
# shortage.
#
# **Fork**, $X \leftarrow Z \to Y$. The joint is $P(z)\,P(x \mid z) \times P(y \mid z)$, which
# splits in the same way. These are your dinner guests, with the storm in the middle. In a chain
# or a fork, summing over an unobserved $Z$ ties the two parts together, and $X$ and $Y$ are in
# general dependent.
#
# **Collider**, $X \to Z \leftarrow Y$. The joint is $P(x)\,P(y)\,P(z \mid x, y)$. Sum over $z$, and
# the last factor becomes 1, so $X \perp Y$. But fix $z$, and that factor holds both $x$ and $y$. In
# general it does not split, and they become dependent.
#
# ### Exercise 11.4: The trader's news
#
# *Predict · warm-up*
#
# You have seen the high price. Now you learn of the shortage. What happens to the probability of a
# festival?
#
# - **a.** It rises.
# - **b.** It stays the same.
# - **c.** It falls, but not to zero.
# - **d.** It falls to zero.

# %%
# BEGIN SOLUTION
traders_news = "c"
# END SOLUTION

lab.check("traders_news")

# %% [markdown] tags=["solution"]
# The high price was your only reason to suspect a festival. A shortage accounts for the price by
# itself, so most of that reason is gone. It does not rule a festival out, since both can happen on
# one day.

# %% tags=["spoiler"]
for known in [[], ["shortage"], ["high price"], ["high price", "shortage"]]:
    p = market.probability({"festival": True}, given=dict.fromkeys(known, True))
    print(f"P(festival) = {p:.3f} given {known}")

# %% [markdown] tags=["spoiler"]
# By itself the shortage says nothing about a festival. The high price raises the probability from
# 0.1 to 0.269, and then the very same shortage takes it back down to 0.117. The two causes
# compete to explain one effect.

# %% [markdown]
# Once an effect is observed, news of one cause can change your belief in another. This is called
# **explaining away**.
#
# ### Exercise 11.5: Explaining away
#
# *Implement · core*
#
# Compute $P(\text{festival} \mid \text{high price})$ for the collider alone, in plain NumPy. The
# two causes are independent, with the probabilities given. `high` is laid out like
# `p_true["high price"]`.

# %%
def festival_given_price(p_shortage, p_festival, high):
    """high[s, f] = P(high price | s, f) is a (2, 2) array, in which index 0 means true."""
    # BEGIN SOLUTION
    causes = np.outer([p_shortage, 1 - p_shortage], [p_festival, 1 - p_festival])
    with_price = causes * high
    return with_price[:, 0].sum() / with_price.sum()
    # END SOLUTION


lab.check("festival_given_price")

# %% [markdown] tags=["solution"]
# `with_price` is the slice of the joint in which the price is high, built from the three factors.
# Its first column holds the festivals. We sum over the shortage, which we have not seen, and divide
# by the total of the slice.

# %% [markdown]
# Setting `p_shortage` to 1 or 0 is the same as knowing whether there is a shortage, so your
# function can draw the whole story. Run the folded cell below to see it. The slider sets how likely
# a shortage is to raise the price with no festival to help.

# %% tags=["spoiler"] after="traders_news"
festival_of = lab.yours("festival_given_price")


def draw_explaining(ax, strength):
    high = np.array([[0.95, strength], [0.7, 0.05]])
    p_shortage = market.probability({"shortage": True})
    beliefs = [festival_of(p, 0.1, high) for p in (0.0, p_shortage, 1.0)]
    figures.beliefs(beliefs, prior=0.1, ax=ax)


plots.explore(draw_explaining, strength=plots.Slider(0.1, 0.95, 0.8, step=0.05))

# %% [markdown] tags=["spoiler"] after="traders_news"
# The top bar never moves: with no shortage, a festival is the likeliest cause. The bottom bar
# depends on the other cause. If a shortage nearly always raises the price, the festival's
# probability falls back to its prior. If it seldom does, the probability falls only a little.

# %% [markdown]
# ## d-separation
#
# Now we join the three cases together. A **path** is any route between two nodes that visits no
# node twice, and it may run with the arrows or against them. Given a set of observed nodes, a path
# is **blocked** if it has
#
# - a chain or a fork whose middle node is observed, or
# - a collider whose middle node is unobserved, *and has no observed descendant*.
#
# Otherwise it is **open**. Descendants count because they are evidence about the collider.
#
# Two nodes are **d-separated** (the d is for "directional") if *every* path between them is
# blocked. Verma and Pearl proved that **d-separated variables are conditionally independent**,
# whatever numbers are in the tables. If some path is open they are **d-connected**, and `open_path`
# finds it.

# %%
path = graph.open_path("storm", "festival", given="high price")
ax = plots.dag(graph, observed="high price", path=path)
plots.title(ax, "Seeing the price opens a path from storm to festival")

# %% [markdown]
# The path passes through the chain at `shortage`, which is unobserved, and through the collider at
# `high price`, which is observed. The other route is blocked by the collider at `jam`, but one open
# path is enough.
#
# We can also settle the question that we left open. Given `shortage`, is `storm` independent of
# `complaints`? One path is blocked at the observed chain `shortage`, and the other at the
# unobserved collider `jam`. So it is, and we needed no numbers.
#
# Try it yourself, on the two paths between `shortage` and `festival`. Run the next cell, and
# predict each result before you tick a box. Tick `jam`, then add `storm`, and then add
# `high price`.

# %%
plots.dag_explorer(graph, "shortage", "festival")

# %% [markdown]
# With nothing ticked, a collider blocks each path. Observing `jam` opens one. Adding `storm` closes
# it again, at the fork. Adding `high price` opens the other.
#
# We have derived the theorem only for three nodes, but we can put it to a hard test. Take every
# pair of variables, with every subset of the other four observed, and compare the graph with the
# numbers.

# %%
verdicts = []
for x, y in combinations(graph.nodes, 2):
    rest = [node for node in graph.nodes if node not in (x, y)]
    for size in range(5):
        for z in combinations(rest, size):
            verdicts.append((graph.d_separated(x, y, z), joint.is_independent(x, y, z)))
separated, independent = np.array(verdicts).T
print(f"{len(verdicts)} questions, {separated.sum()} d-separated")
print("the numbers always agree:", np.array_equal(separated, independent))

# %% [markdown]
# The drawing gets all 240 right. For d-separated pairs that was guaranteed. For the others it was
# only very likely: an open path *allows* dependence, and specially chosen numbers can still cancel
# it.
#
# ### Exercise 11.6: Close every path
#
# *Derive · hard*
#
# You have already observed `high price`, and cannot forget it. Which other nodes can you observe so
# that `shortage` and `jam` are d-separated? Give a set. Work from the drawing.

# %%
# BEGIN SOLUTION
also_observe = {"storm", "festival"}
# END SOLUTION

lab.check("also_observe")

# %% [markdown] tags=["solution"]
# There are two paths. The fork at `storm` is open until we observe it. The other path runs through
# the collider at `high price`, which used to block it and now does not. So we must block that path
# somewhere else, at the fork `festival`.

# %% [markdown]
# ### Exercise 11.7: The more you know
#
# *Test the claim · core*
#
# > **Claim.** Observing more variables can only remove dependence.
#
# A collider refutes that, so its author weakens the claim: "At least it is safe to observe
# a variable that has no direct link to either one."
#
# Refute that too. Draw a graph in which `"X"` and `"Y"` are d-separated, but not given `"Z"`,
# although no edge joins `"Z"` to either. Add any other nodes you like, and give the graph as a list
# of (parent, child) pairs.

# %%
# BEGIN SOLUTION
my_edges = [("X", "W"), ("Y", "W"), ("W", "Z")]
# END SOLUTION

lab.check("my_edges")

# %% [markdown] tags=["solution"]
# Let $X$ and $Y$ be coins, let $W$ say whether they match, and let $Z$ be a copy of $W$. Seeing $Z$
# is as good as seeing the collider, and then either coin tells you the other. The same thing can
# happen unnoticed when data is *selected* by an effect, as when a study enrols only patients who
# reached hospital.

# %% [markdown] tags=["spoiler"]
# The market has such a case. Go back to the figure with the boxes, and tick only `complaints`. No
# edge joins it to `shortage` or to `festival`, yet it opens a path between them. Hearing complaints
# is a little like seeing the price.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now turn a graph into a joint distribution, and read
# > independence from it. The second part uses graphs to answer questions and to classify.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## The Markov blanket
#
# Suppose that you want to predict one variable, and may observe all the others. Which do you need?
#
# The posterior of $X$ is proportional to the joint, and every factor that does not mention $x$
# cancels when we normalise. That leaves its own factor and its children's:
#
# $$P(x \mid \text{all the rest}) \propto P(x \mid \text{parents of } x)
# \prod_{\text{children } y} P(y \mid \text{parents of } y).$$
#
# The other variables in this formula are the **Markov blanket** of $X$: its parents, its children,
# and its children's other parents. Given the blanket, nothing else matters.

# %%
blanket = graph.markov_blanket("storm")
print(blanket, joint.is_independent("storm", ["high price", "complaints"], given=blanket))

# %% [markdown]
# `festival` is in the blanket of `storm` although the two are independent. You need it to interpret
# a jam. So a feature that is useless alone may be well worth keeping.
#
# ### Exercise 11.8: What to look at
#
# *Calculate · warm-up*
#
# You want to know whether there is a festival. From the drawing, give its Markov blanket as a set.

# %%
# BEGIN SOLUTION
festival_blanket = {"high price", "jam", "shortage", "storm"}
# END SOLUTION

lab.check("festival_blanket")

# %% [markdown] tags=["solution"]
# It has no parents and two children, and each child has another parent that could explain it away.
# Only `complaints` is left out: once you know the price, they add nothing.

# %% [markdown]
# ## Asking questions
#
# We could answer any query by building the joint table and summing, but then the saving is lost.
# It is better to do each sum over just the factors that need it. Write $x$ for shortage, $y$ for
# festival and $z$ for a high price. The factors of `jam` and `complaints` sum to 1, so
#
# $$P(z \mid \text{storm}) = \sum_x P(x \mid \text{storm}) \sum_y P(y)\,P(z \mid x, y).$$
#
# The inner sum removes $y$, and leaves a small table over $x$. The outer sum removes $x$. Each is a
# matrix product.

# %%
given_shortage = np.array(p_true["high price"]) @ [0.1, 0.9]
print(f"by hand: {given_shortage @ [0.8, 0.2]:.3f}")
print(f"library: {market.probability({'high price': True}, given={'storm': True}):.3f}")

# %% [markdown] given=[1000]
# This is **variable elimination**, and it is how the library works. Its cost depends on the largest
# table made along the way. In a densely connected graph that can still be huge, but on a chain it
# stays tiny. Take a chain of 1,000 days, each wet or dry. Its joint table would not fit in the
# universe, yet you can eliminate the days one by one.
#
# ### Exercise 11.9: Along a chain
#
# *Implement · hard*
#
# Each day's weather depends only on the day before, by the same table. You know the distribution
# for day 0, and then you observe the weather on day $n$. Return the posterior for day 0, without
# building the joint. Write $P(x_n \mid x_0)$ as a sum over the days between, and eliminate them in
# turn.

# %%
def first_given_last(prior, step, n, last):
    """P(day 0 | day n is in state `last`), of shape (K,), for n >= 1.

    `prior` has shape (K,), and step[i, j] = P(tomorrow is j | today is i).
    """
    # BEGIN SOLUTION
    likelihood = step[:, last]
    for _ in range(n - 1):
        likelihood = step @ likelihood
    return prior * likelihood / (prior @ likelihood)
    # END SOLUTION


lab.check("first_given_last")

# %% [markdown] tags=["solution"]
# `likelihood` starts as the probability of the observation given each state of the day before it.
# Each product sums out one day, and moves us one day further back. At day 0 we apply Bayes' rule.
# The work grows in proportion to $n$, where the joint grows as $K^n$.

# %% [markdown]
# When exact sums cost too much, we can **sample**. Visit the nodes with parents before children,
# and draw each from the row of its table that its parents have chosen. The chance of any complete
# day is then the product of the entries used, which is the joint. Here are the first two nodes by
# hand.

# %%
rng = np.random.default_rng(0)
storm = rng.random(10_000) < 0.2
shortage = rng.random(10_000) < np.where(storm, 0.8, 0.1)
print(f"sampled: {shortage.mean():.3f}  exact: {market.probability({'shortage': True}):.3f}")

# %% [markdown]
# `sample` does that for every node. To condition, keep only the days that agree with the evidence.

# %%
days = market.sample(10_000, rng=0)
kept = days[days["jam"] & days["complaints"]]
print(f"kept {len(kept)} days, with a storm on {kept.storm.mean():.3f} of them")
print(f"exact: {market.probability({'storm': True}, {'jam': True, 'complaints': True}):.3f}")

# %% [markdown]
# The two are close. But most of the sample was thrown away, and the rarer the evidence, the less is
# left.
#
# ## Naive Bayes is a graph
#
# Make the class the only parent of every feature, and the factorisation reads
# $P(c) \prod_i P(x_i \mid c)$. That is naive Bayes. Its assumption is visible as the edges that are
# *not* there.

# %%
naive = [("species", "length"), ("species", "weight")]
linked = [*naive, ("length", "weight")]
fig, (left, right) = plots.subplots(1, 2, figsize=(7, 2.9))
plots.title(plots.dag(bl.DAG(naive), ax=left), "naive")
plots.title(plots.dag(bl.DAG(linked), ax=right), "linked")
plots.title(fig, "One more edge lets weight depend on length within a species")

# %% [markdown]
# The naive graph says that length $\perp$ weight $\mid$ species, which is false: a long tuna is a
# heavy tuna. The linked graph assumes nothing at all, since every pair is joined. What is the extra
# edge worth?
#
# Our networks are discrete, so `np.digitize` sorts the simulated fish into seven bands of length
# and seven of weight, numbered from 0. One catch is for fitting, and another is held out for
# testing.

# %%
def banded_fish(n, rng):
    fish = bl.data.fish(n, rng=rng)
    fish["length"] = np.digitize(fish.length_ft, [1.5, 2, 2.5, 3, 3.5, 4])
    fish["weight"] = np.digitize(fish.weight_lb, [5, 6.5, 8, 9.5, 11, 12.5])
    return fish[["species", "length", "weight"]]


train, test = banded_fish(20_000, rng=1), banded_fish(100_000, rng=2)

# %% [markdown]
# `fit` fills each table by counting, and `alpha=1` adds the Laplace smoothing of
# [chapter 09](09_naive_bayes.ipynb). `classifier` turns a network into a `BayesClassifier` for one
# of its nodes.
#
# As in [chapter 08](08_learning_from_data.ipynb), we score each model by its error, its log loss,
# and the error that it *claims*, which is the average of 1 minus its largest posterior.

# %%
is_hilsa = (test.species == "hilsa").to_numpy()
models, p_hilsa = {}, {}
for name, edges in {"naive": naive, "linked": linked}.items():
    net = bl.BayesianNetwork.fit(train, edges, alpha=1)
    models[name] = net.classifier("species")
    p_hilsa[name] = models[name].posterior(test)[:, 0]  # hilsa is the first class
    p_truth = np.where(is_hilsa, p_hilsa[name], 1 - p_hilsa[name])
    error, claimed = np.mean(p_truth < 0.5), np.minimum(p_truth, 1 - p_truth).mean()
    print(f"{name:6}  parameters {net.parameter_count}  error {error:.1%}  "
          f"claimed {claimed:.1%}  log loss {-np.log(p_truth).mean():.3f}")

# %% [markdown]
# The edge cuts the error from 3.7% to 2.7%, and the log loss from 0.127 to 0.085. The larger change
# is in calibration. The naive model claims an error of 1.6%, and makes more than twice that. The
# linked model claims 2.9%, which is about what it makes. A reliability diagram shows more.

# %%
fig, ax = plots.subplots(figsize=(6, 4.6))
for name, p in p_hilsa.items():
    plots.calibration(p, is_hilsa, label=name, ax=ax)
ax.set(xlabel="predicted P(hilsa)", ylabel="share that are hilsa")
plots.title(ax, "With the edge, the probabilities come near the truth")

# %% [markdown]
# The linked model follows the diagonal, apart from two points with long bars. Those come from rare
# kinds of fish, with few to learn from and few to test on. The naive model is far from it. Among
# the fish that it rates near 0.8, there is hardly a hilsa! Here is one of them, under 2 feet long
# and weighing about 10 pounds.

# %%
for name, model in models.items():
    print(f"{name:6}  P(hilsa) = {model.posterior({'length': 1, 'weight': 4})[0, 0]:.3f}")

# %% [markdown]
# Naive Bayes sees a length that is typical of hilsa, and a weight that is only somewhat high. The
# linked model knows that a hilsa so heavy would be much longer, and that this is an unusually short
# tuna.
#
# The price of that knowledge is 97 parameters in place of 25.
#
# ### Exercise 11.10: A small catch
#
# *Predict · practice*
#
# You fit both graphs to only 50 fish, with the same smoothing as before. Which do you expect to
# have the lower log loss on new fish?
#
# - **a.** The linked one, by even more than before.
# - **b.** The linked one, by less than before.
# - **c.** The naive one.

# %%
# BEGIN SOLUTION
small_catch = "c"
# END SOLUTION

lab.check("small_catch")

# %% [markdown] tags=["solution"]
# The linked model needs a distribution of weight for every species and every band of length. Most
# of those rows get a handful of fish or none, and are left near the smoothing's uniform guess. The
# naive model pools all the fish of a species into one row.

# %% tags=["spoiler"]
bands = {"length": range(7), "weight": range(7)}  # a small catch may miss some
for name, edges in {"naive": naive, "linked": linked}.items():
    losses = []
    for seed in range(10, 30):
        net = bl.BayesianNetwork.fit(banded_fish(50, seed), edges, alpha=1, states=bands)
        p = net.classifier("species").posterior(test[:5000])[:, 0]
        losses.append(-np.log(np.where(is_hilsa[:5000], p, 1 - p)).mean())
    print(f"{name:6}  mean log loss over {len(losses)} small catches: {np.mean(losses):.2f}")

# %% [markdown] tags=["spoiler"]
# The false assumption wins, as LDA could win against QDA in chapter 08. Each edge needs more data.
# So start with naive Bayes, and add the edges that improve the results on held-out rows.

# %% [markdown]
# ## Real data: a collider among the penguins
#
# A penguin's body mass depends on its species and on its sex, while each species is about half
# female. That suggests the collider species $\to$ mass $\leftarrow$ sex. The graph predicts that
# species and sex are independent. Given the mass the path is open, which *allows* dependence but
# does not promise it. Let's test both cases. We put the masses into five bands.

# %%
import pandas as pd

birds = bl.data.penguins().dropna(subset=["sex", "body_mass_g"])
cuts = [0, 3500, 4000, 4500, 5000, np.inf]
kilos = ["under 3.5", "3.5 to 4", "4 to 4.5", "4.5 to 5", "5 and over"]
birds["mass"] = pd.cut(birds.body_mass_g, cuts, right=False, labels=kilos)
colony = bl.JointTable.from_frame(birds[["species", "sex", "mass"]])
print("given nothing:", colony.g_test("species", "sex"))
print("given mass:   ", colony.g_test("species", "sex", given="mass"))

# %% [markdown]
# The prediction holds: there is no sign that species says anything about sex. Given the mass,
# the dependence that the graph allows is really there. (Some counts are small, so the second
# p-value is rough, but it leaves no doubt.)
#
# Why **7** degrees of freedom, when five bands of three species and two sexes would give ten? Empty
# rows do not count. The lightest band has no Gentoos, which removes one. The heaviest has only
# Gentoos, which removes two.
#
# Here is what the dependence looks like in one band.

# %%
fig, (left, right) = plots.subplots(1, 2, figsize=(9.5, 3.4))
plots.title(plots.mosaic(colony, ["species", "sex"], ax=left), "all birds")
plots.title(plots.mosaic(colony.condition({"mass": "4.5 to 5"}), ax=right), "4.5 to 5 kg")
plots.title(fig, "Species says nothing about sex, until you know the mass")

# %% [markdown]
# The cut is level on the left, and far from level on the right. A bird of this mass is heavy
# for an Adelie, and all those here are males. For a Gentoo it is light: the species explains the
# mass away, and the bird is probably a female.
#
# Now let's predict sex. Naive Bayes treats the species as one more separate clue, finds it nearly
# worthless, and in effect goes by mass alone. We fit on the first two years and test on the third.

# %%
early, late = birds[birds.year < 2009], birds[birds.year == 2009]
naive_birds = bl.BayesianNetwork.fit(early, [("sex", "species"), ("sex", "mass")], alpha=1)
wrong = naive_birds.classifier("sex").predict(late) != late.sex
print(f"wrong about {wrong.sum()} of {len(late)} birds")

# %% [markdown]
# ### Exercise 11.11: A better graph
#
# *Apply to real data · core*
#
# Fit the collider to `early`, again with `alpha=1`, and use it to predict `sex`. How many of the
# birds in `late` does it get wrong?

# %%
# BEGIN SOLUTION
collider = bl.BayesianNetwork.fit(early, [("species", "mass"), ("sex", "mass")], alpha=1)
collider_errors = (collider.classifier("sex").predict(late) != late.sex).sum()
# END SOLUTION

lab.check("collider_errors")

# %% [markdown] tags=["solution"]
# The mistakes fall from 26 to 17. The columns are the same, and only the arrows have changed: mass
# is now judged against the bird's own species. Species is in the Markov blanket of sex, as the
# other parent of its child. With only 117 birds to test on, take the size of the gain as rough.

# %% [markdown]
# One warning before you draw graphs of your own. We chose our arrows by thinking about causes,
# which is a good way to find a graph with few edges. But the graph itself asserts only
# independence. A chain and a fork assert the same thing, so no table of counts can tell them apart,
# and a good fit does not show that the arrows point from cause to effect.
#
# ## Summary
#
# - The **Markov assumption** says that each variable is independent of its non-descendants, given
#   its parents. It is equivalent to the **factorisation** into one small table for each node.
# - Observing the middle node blocks a **chain** or a **fork**. It opens a **collider**, and so does
#   observing a descendant. That is how one cause can explain another away.
# - If every path is blocked, two variables are **d-separated**, and so independent given the
#   observed nodes. An open path only allows dependence.
# - Once you know a node's **Markov blanket**, the other nodes say nothing more about it.
# - **Variable elimination** and sampling answer queries without building the joint.
# - Naive Bayes is a DAG. Adding a missing edge can improve both error and calibration, if there is
#   enough data to fill the larger table.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# You now have all the tools of the main course. In [chapter 12](12_project.ipynb) you use them on
# data of your own.
#
# ## Further reading
#
# - Christopher Bishop, *Pattern Recognition and Machine Learning*, sections 8.1 and 8.2.
# - Daphne Koller and Nir Friedman, *Probabilistic Graphical Models*: chapter 3 for the theory of
#   d-separation, and chapter 9 for variable elimination.
# - Judea Pearl, *Probabilistic Reasoning in Intelligent Systems* (1988), the book that founded the
#   subject.
# - Nir Friedman, Dan Geiger and Moises Goldszmidt (1997), "Bayesian network classifiers", *Machine
#   Learning* 29, on choosing which edges to add to naive Bayes.
# - The penguins are those of [chapter 01](01_bayes_rule.ipynb), and `bl.data.credit("penguins")`
#   gives the reference.
