# %% [markdown]
# # 04 Risk
#
# After this chapter you will be able to
#
# - write the costs of mistakes as a loss matrix, and derive the rule that pays least,
# - say how far costs move a boundary, and when it is better not to decide at all,
# - read an ROC curve,
# - choose a rule when you do not know the costs, or do not know the priors.
#
# You need the likelihood ratio from [chapter 03](03_map_and_ml.ipynb), and the idea of an expected
# value.
#
# **Time:** about 45 minutes to read, and about 130 minutes more for the exercises. A good place to
# stop is marked after exercise 4.6. If you are in a hurry, do only the core exercises 4.2, 4.A,
# 4.5, 4.7, 4.8 and 4.9.

# %%
import numpy as np
from scipy.stats import norm

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch04 as figures

lab = bl.workbook.open_chapter(4)

# %% [markdown]
# You now run a stall in London, where hilsa is a delicacy. If you sell a hilsa as tuna, you lose £1
# on the price. If you sell a tuna as hilsa, the customer comes back angry, and putting things right
# costs you £5.
#
# The next parcel is two and a half feet long. What do you write on it? The fish are our usual
# **simulated** ones, so we can begin with the posterior.

# %%
hilsa, tuna = bl.Gaussian(1.75, std=0.5), bl.Gaussian(4.25, std=1.25)
london = bl.BayesClassifier({"hilsa": hilsa, "tuna": tuna}, priors=[0.5, 0.5])
posterior = london.posterior(2.5)[0]
posterior.round(3)

# %% [markdown]
# It is a hilsa with probability 0.684, so MAP says hilsa. But MAP was built to make the fewest
# mistakes, and you would rather lose the least money. Those are different aims.
#
# ## The cost of a decision
#
# Number the classes $c_1, \dots, c_K$. The **loss** $L_{ij}$ is the cost of deciding $c_j$ when the
# truth is $c_i$. Together these numbers form the **loss matrix**, with a row for each truth and a
# column for each decision. Some books put them the other way round, so always check.
#
# | | decide hilsa | decide tuna |
# |:--|:-:|:-:|
# | **truly hilsa** | $L_{11} = 0$ | $L_{12} = 1$ |
# | **truly tuna** | $L_{21} = 5$ | $L_{22} = 0$ |
#
# Your decision picks the column, and the fish's true species picks the row. You do not know the
# row, but you do know how probable each one is, so you can work out what a column costs on average.
# That is the **conditional risk** of deciding $c_j$:
#
# $$r_j(x) = \sum_i L_{ij}\,P(c_i \mid x).$$
#
# Summing over the rows in this way is just what a vector times a matrix does.

# %%
loss = np.array([[0, 1], [5, 0]])
(posterior @ loss).round(2)

# %% [markdown]
# Over many such parcels, writing "hilsa" costs you £1.58 each, and writing "tuna" costs £0.68. You
# should write tuna, *while believing that it is probably a hilsa*. The costs have not changed what
# is probable, only what is wise.
#
# ### Exercise 4.1: Three risks
#
# *Calculate · warm-up*
#
# Sometimes there are sharks too, and selling one as anything else brings a fine. A fish is a hilsa,
# a tuna or a shark with probabilities 0.5, 0.3 and 0.2. Find the conditional risk of each decision,
# as a list in that order.
#
# | | decide hilsa | decide tuna | decide shark |
# |:--|:-:|:-:|:-:|
# | **truly hilsa** | 0 | 1 | 2 |
# | **truly tuna** | 5 | 0 | 2 |
# | **truly shark** | 20 | 10 | 0 |

# %%
# BEGIN SOLUTION
three_risks = [0.3 * 5 + 0.2 * 20, 0.5 * 1 + 0.2 * 10, 0.5 * 2 + 0.3 * 2]
# END SOLUTION

lab.check("three_risks")

# %% [markdown] tags=["solution"]
# Each risk runs down one column, and weights each cost by the probability of its row. The risks are
# 5.5, 2.5 and 1.6. So the cheapest decision is shark, the *least* probable class: it is the only
# one that cannot end in a fine.

# %% [markdown]
# ## The rule of least risk
#
# Suppose that a rule makes decision $j(x)$ at each $x$. Its **risk** is its average cost over all
# the fish that turn up:
#
# $$R = \int r_{j(x)}(x)\,p(x)\,dx.$$
#
# The argument of chapter 03 works again. We are free to choose at each $x$ separately, and $p(x)$
# is never negative, so the integral is least if we always take the cheapest column:
#
# $$j(x) = \arg\min_j\,r_j(x).$$
#
# This is the **minimum-risk rule**, and its risk is the **Bayes risk**. Nothing in the argument
# needs the decisions to be classes. Any action that has a column of costs will do.
#
# MAP is a special case. Under **zero-one loss**, every wrong decision costs 1 and a right one costs
# nothing. Column $j$ then adds up all the posteriors except one:
#
# $$r_j(x) = \sum_{i \ne j} P(c_i \mid x) = 1 - P(c_j \mid x).$$
#
# The smallest risk goes with the largest posterior, and $R$ is the probability of error. So MAP
# does not avoid the question of costs. It assumes that they are all equal.
#
# ### Exercise 4.2: Least risk
#
# *Implement · core*
#
# Write the rule for a whole table of posteriors, with one row for each fish. There may be more
# decisions than classes.


# %%
def least_risk(posteriors, L):
    """Each fish's best column, counting from 0. Shapes: (n, K) and (K, decisions)."""
    # BEGIN SOLUTION
    return (posteriors @ L).argmin(axis=1)
    # END SOLUTION


lab.check("least_risk")

# %% [markdown] tags=["solution"]
# The matrix product sums over the true class, which is the axis that the two arrays share. It
# leaves a row for each fish and a column for each decision, and we take the smallest in each row.

# %% [markdown]
# The library's `with_loss` takes a matrix, or the same costs by name, which is harder to get
# backwards. The outer key is the truth, and the inner key is the decision. `predict` then follows
# the minimum-risk rule.

# %%
stall = london.with_loss({"hilsa": {"tuna": 1}, "tuna": {"hilsa": 5}})
print("risks:", stall.risk(2.5).round(2), " decision:", stall.predict(2.5))

# %% [markdown]
# ### Exercise 4.3: Which way?
#
# *Predict · warm-up*
#
# In London, MAP says hilsa between two thresholds. What do your stall's costs do to that stretch?
#
# - **a.** It grows at both ends.
# - **b.** It shrinks at both ends.
# - **c.** It slides to the left: both thresholds fall.
# - **d.** Nothing, since the posteriors have not changed.

# %%
# BEGIN SOLUTION
costly_stretch = "b"
# END SOLUTION

lab.check("costly_stretch")

# %% [markdown] tags=["solution"]
# Saying hilsa has become dangerous, so you say it only where you are surest. At both of MAP's
# thresholds the species are equally probable, so saying hilsa has five times the risk of saying
# tuna. Both ends move inwards.

# %% tags=["spoiler"]
ax = plots.risks(stall, xlim=(-0.5, 4.5), xlabel="length (ft)", ylabel="conditional risk (£)")
plots.title(ax, "The best decision is whichever curve is lower")

# %% [markdown] tags=["spoiler"]
# Among long fish, which are surely tuna, deciding hilsa costs the full £5 and deciding tuna costs
# nothing. Deciding tuna can never cost more than £1, so it is the safe choice, and hilsa wins only
# where its curve dips very low.

# %% [markdown]
# ## Two classes
#
# With two classes there are two risks, and we decide $c_1$ when $r_1(x) < r_2(x)$. For one true
# class, the **regret** is how much more the wrong decision costs than the right one.
#
# ### Exercise 4.A: The threshold of least risk
#
# *Derive · core*
#
# Put Bayes' rule into both risks, and multiply by the evidence. We decide $c_1$ when
#
# `L_11 f_1 P_1 + L_21 f_2 P_2 < L_12 f_1 P_1 + L_22 f_2 P_2`
#
# where `f_1` is $p(x \mid c_1)$ and `P_1` is $P(c_1)$. The regrets `R_1 = L_12 - L_11` and
# `R_2 = L_21 - L_22` are positive. Get the likelihood ratio `l`, which is `f_1 / f_2`, alone on
# one side.

# %%
# BEGIN SOLUTION
threshold_steps = r"""
(L_21 - L_22) f_2 P_2 < (L_12 - L_11) f_1 P_1
(L_21 - L_22) P_2 < (L_12 - L_11) P_1 l
l > (L_21 - L_22) P_2 / ((L_12 - L_11) P_1)
"""
# END SOLUTION

lab.check("threshold_steps")

# %% [markdown] tags=["solution"]
# Collect each class's terms on one side. Divide by $f_2$, and then by $(L_{12} - L_{11})\,P_1$. Both
# are positive, so the inequality keeps its direction.

# %% [markdown] tags=["spoiler"]
# The rule is a likelihood-ratio test. Decide $c_1$ when
#
# $$\frac{p(x \mid c_1)}{p(x \mid c_2)} > \theta, \qquad
# \theta = \frac{L_{21} - L_{22}}{L_{12} - L_{11}} \cdot \frac{P(c_2)}{P(c_1)}.$$
#
# Only the two regrets matter. A cost that you pay whatever you decide cannot affect the
# decision.

# %% [markdown]
# ### Exercise 4.4: A slip in the subtraction
#
# *Test the claim · practice*
#
# > **Claim.** Decide $c_1$ when
# > $(L_{11} - L_{12})\,p(x \mid c_1)\,P(c_1) > (L_{21} - L_{22})\,p(x \mid c_2)\,P(c_2)$.
#
# This looks tidy: each bracket is "first column minus second". Give a 2 by 2 loss
# matrix in which each mistake costs more than the right decision in its row, and a posterior for
# $c_1$, at which the claimed rule makes the more expensive decision.

# %%
# BEGIN SOLUTION
my_loss = [[0, 1], [1, 0]]
my_posterior = 0.99
# END SOLUTION

lab.check("sign_slip")

# %% [markdown] tags=["solution"]
# Take zero-one loss, and a fish that is almost certainly of class 1. The evidence cancels, so the
# claim asks whether $-P(c_1 \mid x) > P(c_2 \mid x)$. A negative number never exceeds a positive
# one, so it decides class 2, and is wrong with probability 0.99.

# %% [markdown]
# The claim is false.

# %% [markdown] tags=["spoiler"]
# Its left side is never positive, so it never picks $c_1$ at all. Whenever you meet a formula about
# costs, try zero-one loss in it. If MAP does not come out, the formula is wrong.

# %% [markdown]
# ## Costs move the boundary
#
# The folded discussion of exercise 4.A gives chapter 03's rule with a new critical ratio $\theta$.
# Making a class's regret five times as large acts just like making the class five times as common.
# Your stall should behave as MAP would in a market with five tuna to every hilsa.

# %% tags=["spoiler"] after="costly_stretch"
print("equal costs:    ", bl.thresholds(london).round(6))
print("five to one:    ", bl.thresholds(stall).round(6))
print("five times tuna:", bl.thresholds(london.with_priors([1 / 6, 5 / 6])).round(6))

# %% [markdown] tags=["spoiler"] after="costly_stretch"
# The stall does behave like that market. You now say hilsa only between 0.271489 and 2.276130 feet.

# %% [markdown]
# ### Exercise 4.5: How sure must you be?
#
# *Implement · core*
#
# The same rule can be put as "decide $c_1$ when $P(c_1 \mid x)$ is above some cutoff". Under
# zero-one loss the cutoff is one half. Derive it for any loss with positive regrets. Right
# decisions need not be free, and a negative loss is a profit. Python counts from 0, so $L_{12}$ is
# `L[0, 1]`.


# %%
def posterior_cutoff(L):
    """The posterior of the first class above which to decide it. L is a 2 by 2 array."""
    # BEGIN SOLUTION
    regret1 = L[0, 1] - L[0, 0]
    regret2 = L[1, 0] - L[1, 1]
    return regret2 / (regret1 + regret2)
    # END SOLUTION


lab.check("posterior_cutoff")

# %% [markdown] tags=["solution"]
# Write $q$ for $P(c_1 \mid x)$. The rule is $(L_{12} - L_{11})\,q > (L_{21} - L_{22})(1 - q)$, and
# collecting the terms in $q$ gives the cutoff. At your stall it is five sixths. The priors do not
# appear, because they are already inside the posterior.

# %% [markdown]
# The next figure draws your cutoff across the posterior of hilsa. Selling a hilsa as tuna still
# costs £1, and the slider sets the cost of the opposite mistake.

# %%
cutoff_of = lab.yours("posterior_cutoff")


def draw_cutoff(ax, cost):
    figures.cutoff(ax, london, cutoff_of(np.array([[0, 1], [cost, 0]])))
    plots.title(ax, "Costs move the cutoff, and leave the posterior alone")


plots.explore(draw_cutoff, cost=plots.Slider(0.1, 100, 1, label="tuna as hilsa (£)", log=True))

# %% [markdown]
# The curve never moves. The costs set only the height of the cutoff, and you say hilsa in the
# shaded stretch, where the curve is above it.

# %% [markdown] tags=["spoiler"] after="costly_stretch"
# As the cost rises the cutoff climbs, and the shaded stretch narrows. At a high enough cost the
# stretch vanishes, because no length makes you *that* sure of a hilsa.

# %% [markdown]
# How much does all this save? A fixed rule has two error rates: type 1, a tuna called hilsa, and
# type 2, a hilsa called tuna. When right decisions are free, its risk is each mistake's probability
# times its cost:
#
# $$R = P(c_1)\,L_{12} \times \text{type 2} + P(c_2)\,L_{21} \times \text{type 1}.$$

# %%
for name, rule in {"MAP": london, "least risk": stall}.items():
    rates = bl.error_rates(rule)
    pounds = 0.5 * 1 * rates.type2 + 0.5 * 5 * rates.type1
    print(f"{name:10}  error = {rates.error:.3f}  risk = £{pounds:.3f} a fish")

# %% [markdown]
# The minimum-risk rule makes *more* mistakes than MAP, and loses less money. It has exchanged a few
# costly mistakes for a larger number of cheap ones. If costs differ, counting mistakes is the wrong
# way to judge a rule.
#
# ## Declining to decide
#
# There is a third thing that you can do with a parcel: unwrap it and look. That takes time, but you
# make no mistake. Handing a case on to a slower and better test is called **rejecting** it.
#
# We need no new theory, only a new column. If rejecting costs $L_r$ whatever the truth, its
# conditional risk is $\sum_i L_r\,P(c_i \mid x) = L_r$. Under zero-one loss the best of the other
# decisions has risk $1 - \max_i P(c_i \mid x)$. So we reject when
#
# $$\max_i P(c_i \mid x) < 1 - L_r,$$
#
# which is known as **Chow's rule**. Here it is in London, if either mistake costs £1.


# %%
def draw_reject(ax, cost):
    figures.risks_and_bands(ax, london.with_reject_cost(cost))
    plots.title(ax, "Reject wherever both verdicts are riskier than looking")


plots.explore(draw_reject, cost=plots.Slider(0.02, 0.6, 0.2, step=0.02, label="unwrapping (£)"))

# %% [markdown]
# The flat line cuts off the peaks of the least risk, and a grey band opens around each threshold.
# Cheap unwrapping makes the bands wide. At a cost of one half they close, because the better of two
# verdicts is never wrong more than half the time.
#
# `bl.confusion` gives the probability of each decision, with a row for each truth, and rejecting in
# the last column. Weighting the rows by the priors shows what becomes of all the fish.

# %%
outcomes = 0.5 * bl.confusion(london.with_reject_cost(0.2))
print(f"unwrapped: {outcomes[:, 2].sum():.1%}  wrong: {outcomes[0, 1] + outcomes[1, 0]:.1%}")

# %% [markdown]
# By unwrapping 9.8% of the parcels, you bring the mistakes down from 6.8% to 3.6%. Errors crowd
# near the boundary, so a little checking there helps a lot.
#
# ### Exercise 4.6: The price of a look
#
# *Derive · hard*
#
# Back at your stall, the price of hilsa has risen. Selling one as tuna now costs you £2, and the
# opposite mistake still costs £5. An assistant offers to unwrap parcels for a fee. Above what fee,
# in pounds per parcel, would you never use him?

# %%
# BEGIN SOLUTION
highest_fee = 2 * 5 / (5 + 2)
# END SOLUTION

lab.check("highest_fee")

# %% [markdown] tags=["solution"]
# With $q$ for the posterior of hilsa, your own two options have risks $5(1 - q)$ and $2q$. One
# falls as the other rises, so the better of them is worst where they are equal, at $q = 5/7$. The
# risk there is £1.43. That is the most that knowing the truth about a parcel can ever be worth.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now turn a table of costs into the rule that pays least, and
# > say when it is better not to decide. The second part is about the ROC curve, and about choosing
# > a rule when you do not know the costs or the priors.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## The ROC curve
#
# Apart from rejection, every rule that we have derived for two classes is a likelihood-ratio test,
# and they differ only in $\theta$. So we can study them all at once, before anybody tells us the
# priors or the costs.
#
# Call the first class, hilsa, **positive**. A test then has two rates:
#
# - the **true-positive rate**, the fraction of hilsa called hilsa, which is 1 minus type 2;
# - the **false-positive rate**, the fraction of tuna called hilsa, which is type 1.
#
# With an infinite $\theta$ nothing is called hilsa, and both rates are 0. As $\theta$ falls to
# zero, both climb to 1. The path that they trace is the **ROC curve**. The letters stand for
# *receiver operating characteristic*, from its origin in radar.

# %%
ax = figures.roc_with_bars(london, {"Calcutta": 1 / 9, "London": 1, "stall": 5, "California": 19})
plots.title(ax, "Priors and costs pick a point on one curve")

# %% [markdown]
# A perfect test would sit in the top left corner. A rule that ignores the fish, and says hilsa at
# random, lies on the diagonal. Our rules lie along the curve in order of $\theta$.
#
# The curve flattens as it goes, and we can say exactly how. Lower $\theta$ a little, and a narrow
# range of lengths changes to "hilsa". In that range $p(x \mid c_1) = \theta\,p(x \mid
# c_2)$, so the true-positive rate gains $\theta$ times as much as the false-positive rate. **The
# slope of the curve is the critical ratio.**
#
# The **area under the curve**, or **AUC**, sums up the whole curve in one number, which has a plain
# meaning. Give each fish its likelihood ratio as a score. As $\theta$ falls past one tuna's score,
# the curve takes a step to the right, and its height is the fraction of hilsa that scored higher.
# The area averages that height over all tuna. So it is the probability that a random hilsa
# outscores a random tuna: one half for guessing, and 1 for a perfect test.

# %%
print(f"AUC = {bl.roc_curve(london).auc:.4f}")

# %% [markdown]
# Length puts a hilsa and a tuna in the right order 97% of the time.
#
# ### Exercise 4.7: An area without a curve
#
# *Implement · core*
#
# Estimate the AUC from a sample. You are given the scores of some positive cases and of some
# negative ones. Over all pairs of one positive and one negative, how often does the positive score
# higher? Count a tie as half.


# %%
def auc_by_pairs(positives, negatives):
    """The AUC, from two arrays of scores with shapes (m,) and (n,)."""
    # BEGIN SOLUTION
    lead = positives[:, None] - negatives
    return np.mean(lead > 0) + 0.5 * np.mean(lead == 0)
    # END SOLUTION


lab.check("auc_by_pairs")

# %% [markdown] tags=["solution"]
# A column minus a row gives a table with one entry for each pair. Only the order of the scores
# matters, so the likelihood ratio, its logarithm and the posterior all have the same AUC. For that
# very reason, a high AUC does not show that a model's probabilities are right.

# %% [markdown]
# ## When you do not know the costs
#
# Often nobody will put a price on a mistake, but somebody will set a limit. Suppose that the market
# inspector allows at most 1% of tuna to be sold as hilsa. Within that limit on type 1, you want the
# least type 2.
#
# The **Neyman-Pearson lemma** says: use the likelihood-ratio test, with the $\theta$ at which
# type 1 just reaches the limit. On the ROC curve, go right as far as you are allowed, and read off
# the height.
#
# For our fish, some $\theta$ reaches the limit exactly. With a discrete feature, type 1 moves in
# jumps, and may jump past the limit. The best rule is then **randomised**: where the ratio equals
# $\theta$, it tosses a coin, whose chances are chosen so that type 1 just reaches the limit.
#
# We have nearly proved the lemma already. If the priors are equal, a type 1 error costs $\theta$
# and a type 2 error costs 1, then this test is the minimum-risk rule. So for any other rule, whose
# rates we mark with a prime,
#
# $$\text{type 2}' + \theta \times \text{type 1}' \ge \text{type 2} + \theta \times \text{type 1}.$$
#
# If the other rule keeps to the limit, then $\text{type 1}' \le \text{type 1}$. The inequality can
# then hold only if $\text{type 2}' \ge \text{type 2}$. In other words, no rule at all lies above
# the ROC curve.

# %%
inspected = bl.neyman_pearson(london, type1=0.01)
print(inspected)
print("hilsa between", bl.thresholds(inspected.rule).round(3))

# %% [markdown]
# The limit is severe. To meet it you must sell 74% of your hilsa as tuna. And the question of costs
# has not gone away: a critical ratio of 24.18 is what you would choose in London if one mistake
# cost about 24 times the other. So the inspector's limit implies a ratio of costs.
#
# ### Exercise 4.8: A simpler way to comply
#
# *Calculate · core*
#
# Your neighbour meets the same limit with one threshold, "hilsa if $x \le B$". Find the largest $B$
# that he may use, and his type 2 error. `norm.ppf` is the inverse of `norm.cdf`: give it an area,
# and it returns the standard score that has that area on its left.

# %%
# BEGIN SOLUTION
neighbour_B = 4.25 + 1.25 * norm.ppf(0.01)
neighbour_type2 = 1 - norm.cdf((neighbour_B - 1.75) / 0.5)
# END SOLUTION

lab.check("one_threshold_limit")

# %% [markdown] tags=["solution"]
# The limit concerns tuna, so the tuna's density alone fixes $B$, at 1.342 feet. The hilsa's area to
# its right is 0.793, which is worse than yours, as the lemma promised. He uses up part of the
# allowed type 1 error on the very shortest fish, and few hilsa are so short.

# %% [markdown]
# ## When you do not know the priors
#
# Now suppose that you must fix a rule today, and will learn only tomorrow which market it is for.
# Write $\pi$ for the unknown prior of hilsa, and take zero-one loss. A fixed rule has the risk
#
# $$R(\pi) = \pi \times \text{type 2} + (1 - \pi) \times \text{type 1}.$$
#
# That is a straight line, so its worst value is at one end: the larger of the two rates. The
# **minimax** rule is the one whose worst case is least.
#
# Raising $\theta$ lowers type 1 and raises type 2, so the larger of them is least when they are
# *equal*. And by the lemma, no other kind of rule can lower both. So minimax is the
# likelihood-ratio test whose line is flat. With a discrete feature, that test too may have to be
# randomised.

# %%
cautious = bl.minimax(london)
cautious

# %% [markdown]
# The two rates are equal. Let's draw this rule's line beside two others.

# %%
ax = figures.risk_lines(london, cautious)
plots.title(ax, "The minimax rule has the same error in every market")

# %% [markdown]
# The curve is the error of MAP when the prior is known. Each fixed rule is a line that touches the
# curve in the market that it was made for, and lies above it elsewhere. Calcutta's rule does badly
# in California, near the left edge.
#
# A flat line can touch the curve from above only at its summit. So minimax is MAP for the **least
# favourable prior**, the market in which MAP does worst. That prior is 0.2874, and the rule's error
# is 0.07638 wherever you take it. The gap down to the curve is the price of that guarantee. If the
# two mistakes have other costs, the idea is the same: make the expected cost of a
# hilsa equal to the expected cost of a tuna.
#
# ### Exercise 4.9: A cautious neighbour
#
# *Derive · core*
#
# Your neighbour still insists on "hilsa if $x \le B$". Under zero-one loss, which $B$ makes his
# worst case least? You can solve this without computing a single area.

# %%
# BEGIN SOLUTION
minimax_B = (1.75 * 1.25 + 4.25 * 0.5) / (1.25 + 0.5)
print(bl.error_rates(london, threshold=minimax_B))
# END SOLUTION

lab.check("minimax_B")

# %% [markdown] tags=["solution"]
# He needs equal rates. Two Gaussian tails have equal areas when they start the same number of
# standard deviations from their means, so $(B - 1.75)/0.5 = (4.25 - B)/1.25$, and $B = 2.464$. Both
# rates are 0.07656, only just above what two thresholds achieve.

# %% [markdown]
# ## Real data: breast cancer
#
# William Wolberg and his colleagues at the University of Wisconsin took cells from breast lumps
# with a fine needle, and measured the nuclei in a microscope image. We use one feature,
# `worst_radius`, the mean radius of the three largest nuclei. The data gives it no physical unit.
#
# We put malignant first, so that it is the positive class. A type 1 error is then a **false
# alarm**, and a type 2 error is a **missed cancer**.

# %%
lumps = bl.data.breast_cancer()
radius, malignant = lumps.worst_radius, lumps.diagnosis == "malignant"
fits = {name: bl.Gaussian.fit(radius[lumps.diagnosis == name]) for name in ("malignant", "benign")}
clinic = bl.BayesClassifier(fits, priors=lumps.diagnosis.value_counts(normalize=True))
clinic

# %% [markdown]
# A false alarm means fear, and a further test. A miss means a cancer left untreated. Let's say that
# a miss is five times as bad. **These costs are illustrative.** We invented them for this lesson,
# and nothing here is medical guidance. Real costs are a judgement for patients and doctors, and no
# data set can supply them.

# %%
careful = clinic.with_loss({"malignant": {"benign": 5}, "benign": {"malignant": 1}})
ax = figures.lumps(radius, lumps.diagnosis, {"equal costs": clinic, "a miss costs 5": careful})
plots.title(ax, "A more costly miss moves the threshold into the benign lumps")

# %% [markdown]
# Malignant lumps have larger nuclei, and a rule flags everything to the right of its line. (Each
# rule has a second root too, below the smallest value in the data.) Between the two lines lie the
# patients whose verdict depends on the costs. Let's count the mistakes.

# %%
for name, rule in {"equal costs": clinic, "a miss costs 5": careful}.items():
    flagged = rule.predict(radius) == "malignant"
    misses, alarms = np.sum(malignant & ~flagged), np.sum(~malignant & flagged)
    print(f"{name:14}  missed {misses} of {malignant.sum()}", end="   ")
    print(f"false alarms {alarms:2} of {(~malignant).sum()}   total cost {5 * misses + alarms}")

# %% [markdown]
# The misses fall from **40** to **12**, and the false alarms rise from **9** to **53**. That is
# more mistakes in all, but at five to one the total cost falls from 209 to 113. As before, we are
# counting on the data that we fitted, and [chapter 08](08_learning_from_data.ipynb) will be
# stricter.
#
# ### Exercise 4.10: A more costly miss
#
# *Apply to real data · practice*
#
# A colleague thinks that a miss is 20 times as bad as a false alarm. On these lumps, how many
# cancers does her minimum-risk rule miss, and how many false alarms does it raise?

# %%
# BEGIN SOLUTION
hers = clinic.with_loss({"malignant": {"benign": 20}, "benign": {"malignant": 1}})
she_flags = hers.predict(radius) == "malignant"
her_misses = np.sum(malignant & ~she_flags)
her_alarms = np.sum(~malignant & she_flags)
print("thresholds:", bl.thresholds(hers).round(2))
# END SOLUTION

lab.check("dearer_miss")

# %% [markdown] tags=["solution"]
# She misses **1** cancer and raises 202 false alarms, more than half of the benign lumps. Catching
# the last few cancers costs very many false alarms. Notice the second root, too: her rule flags the
# *smallest* nuclei, below 9.29, only because the malignant Gaussian is the wider. No malignant lump
# in the data is that small. Extreme costs push decisions into the tails, where the model is
# weakest.

# %% [markdown]
# One more thing in this data should make you pause. More than a third of these lumps are malignant,
# because every patient already had a lump that was worth sampling. **Screening** tests people who
# have no symptoms, and among them cancer is rare.
#
# ### Exercise 4.11: From the clinic to screening
#
# *Apply to real data · hard*
#
# Imagine that the five-to-one rule is used, unchanged, on a population in which 1% of cases are
# malignant. Assume that it keeps the two error rates that we *counted* above. Of the cases that it
# flags, what fraction are malignant?

# %%
# BEGIN SOLUTION
true_alarms = 0.01 * (212 - 12) / 212
false_alarms = 0.99 * 53 / 357
share_malignant = true_alarms / (true_alarms + false_alarms)
# END SOLUTION

lab.check("share_malignant")

# %% [markdown] tags=["solution"]
# This is Bayes' rule, with "flagged" as the measurement. The answer is 0.060: about sixteen false
# alarms for each cancer found. The rule sits at the same point of its ROC curve as before, but that
# is no longer the right point. The critical ratio depends on priors as well as costs, and must be
# set again for each population.

# %% [markdown]
# ## Summary
#
# - A **loss matrix** has a row for each truth and a column for each decision. A decision's
#   **conditional risk** is its column, averaged with the posteriors. Take the least.
# - Zero-one loss gives MAP. Any loss for two classes, if mistakes cost more than right decisions,
#   gives a likelihood-ratio test, in which regrets and priors together set the critical ratio.
# - **Rejecting** is one more column, and is the cheapest choice where no verdict is safe.
# - The **ROC curve** shows all these tests at once. Each rule chooses a point on it:
#
# | Rule | You must know | Its critical ratio $\theta$ |
# |:--|:--|:--|
# | maximum likelihood | only the densities | 1 |
# | MAP | the priors | $P(c_2) / P(c_1)$ |
# | minimum risk | the priors and the costs | that, times the ratio of the regrets |
# | Neyman-Pearson | a limit on type 1 | where type 1 reaches the limit |
# | minimax | the costs of the two mistakes | where both classes have the same expected cost |
#
# With a discrete feature, the last two may need a randomised rule.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# With one feature, a boundary is a point or two on a line. With two features it is a curve, and
# [chapter 05](05_decision_boundaries.ipynb) finds every shape that it can take.
#
# ## Further reading
#
# - Richard Duda, Peter Hart and David Stork, *Pattern Classification*, 2nd edition, sections 2.2
#   and 2.3: risk, minimax and Neyman-Pearson.
# - Charles Elkan, "The foundations of cost-sensitive learning", IJCAI (2001), on writing a loss
#   matrix that makes sense.
# - C. K. Chow, "On optimum recognition error and reject tradeoff", *IEEE Transactions on
#   Information Theory* (1970).
# - Tom Fawcett, "An introduction to ROC analysis", *Pattern Recognition Letters* (2006).
# - The lumps are the Breast Cancer Wisconsin (Diagnostic) data of Wolberg, Mangasarian, Street and
#   Street (1993), from the UCI Machine Learning Repository (CC BY 4.0).
#   `bl.data.credit("breast_cancer")` gives the full reference.
