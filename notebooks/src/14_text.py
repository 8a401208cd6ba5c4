# %% [markdown]
# # 14 Text: who wrote the Federalist papers?
#
# After this chapter you will be able to
#
# - turn texts into a table of word counts,
# - derive two naive Bayes models of text, and find the words that decide a case,
# - choose a vocabulary without fooling yourself,
# - say how far to trust the odds, and classify texts of your own.
#
# You need naive Bayes from [chapter 09](09_naive_bayes.ipynb), and cross-validation from
# [chapter 08](08_learning_from_data.ipynb).
#
# **Time:** about 40 minutes to read, and about 115 minutes more for the exercises. A good place to
# stop is marked after exercise 14.5. If you are in a hurry, do only the core exercises 14.A, 14.2,
# 14.4, 14.6 and 14.8.

# %%
import numpy as np

import bayeslab as bl
from bayeslab import plots
from bayeslab.workbook.figures import ch14 as figures

lab = bl.workbook.open_chapter(14)

# %% [markdown] given=[1787, 1788, 85, 1964]
# In 1787 and 1788, Alexander Hamilton, James Madison and John Jay wrote 85 essays in support of the
# new American constitution. All were signed "Publius". Years later, twelve of these *Federalist
# papers* were claimed both for Hamilton and for Madison. Who wrote them?
#
# The two men argued for the same cause, in the same formal style. But in 1964 Frederick Mosteller
# and David Wallace published an answer that most historians accept. They got it by counting words.

# %%
uses = bl.data.federalist()
author = uses.groupby("paper").author.first()
table = uses.pivot_table("count", "paper", "word", fill_value=0).astype(int)
author.value_counts().to_dict()

# %% [markdown] given=[1000]
# The data is real, and `table` has a row for each paper and a column for each word. Here is one
# small word.

# %%
totals = table.groupby(author).sum().loc[["Hamilton", "Madison", "disputed"]]
(1000 * totals.upon / totals.sum(axis=1)).round(2).to_dict()

# %% [markdown] given=[1000]
# In every 1,000 words, Hamilton writes "upon" 3.35 times and Madison 0.18 times. The disputed
# papers have 0.13. That is one clue, and we want to add up hundreds.
#
# ## From words to counts
#
# A classifier needs the same features for every text. So we fix a list of $d$ words, the
# **vocabulary**, and let $x_j$ be the number of times that the text uses word $j$. This is called a
# **bag of words**, because the order is lost: "tuna eat hilsa" and "hilsa eat tuna" get the same
# counts.
#
# ### Exercise 14.1: A bag of words
#
# *Implement · warm-up*
#
# Count the words of a text. A word is a run of the letters a to z, once capitals have been made
# small. `re.findall("[a-z]+", text)` lists such runs. Ignore words outside the vocabulary.

# %%
import re


# %%
def bag_of_words(text, vocabulary):
    """A list with the count of each word of the list `vocabulary`, in the same order."""
    # BEGIN SOLUTION
    found = re.findall("[a-z]+", text.lower())
    return [found.count(word) for word in vocabulary]
    # END SOLUTION


lab.check("bag_of_words")

# %% [markdown] tags=["solution"]
# We cut the text into words before we count, so the "on" inside "upon" is not counted. Going
# through the vocabulary gives every text the same columns, with zeros for the words that it lacks.

# %% [markdown]
# scikit-learn's `CountVectorizer` builds the vocabulary too.

# %%
from sklearn.feature_extraction.text import CountVectorizer

counter = CountVectorizer(token_pattern="[a-z]+")
bags = counter.fit_transform(["Tuna eat hilsa.", "Sharks eat tuna, and sharks eat sharks."])
print(counter.get_feature_names_out(), bags.toarray(), sep="\n")

# %% [markdown]
# We keep the papers that are known to be by Hamilton or by Madison, and the words that occur in
# them. We also rank the words from the commonest down, with ties in alphabetical order.

# %%
known = table[author.isin(["Hamilton", "Madison"])]
counts = known.loc[:, known.sum() > 0]
disputed = table.loc[author == "disputed", counts.columns]
y = author[counts.index].to_numpy()
ranked = list(counts.sum().sort_values(ascending=False, kind="stable").index)
print(f"{len(counts)} papers, {len(ranked)} words, {np.mean(counts.to_numpy() == 0):.0%} zeros")
print(*ranked[:12])

# %% [markdown]
# There are 7,815 features and only 65 rows, and 91% of the entries are zero. Such a table is
# **sparse**. `CountVectorizer` stores only the entries that are not zero, which is why we needed
# `toarray` to see them all.
#
# ## The multinomial model
#
# Imagine that Hamilton, class $A$, writes by rolling a die with $d$ faces. Each roll gives word $j$
# with probability $p_j$, whatever came before. That is the naive assumption. Madison, class $B$,
# has another die, with probabilities $q_j$.
#
# The chance of a particular sequence of $m$ words is a product, in which $p_j$ appears $x_j$ times.
# Every order of those words has the same chance. There are $m!$ ways to shuffle them, but swapping
# copies of one word changes nothing. So the counts have the **multinomial** distribution,
#
# $$P(x \mid A) = M \prod_{j=1}^{d} p_j^{x_j}, \qquad M = \frac{m!}{x_1! \cdots x_d!}.$$
#
# We take the length $m$ as given, so it is not evidence for either author.
#
# ### Exercise 14.A: The log-odds of a text
#
# *Derive · core*
#
# Take a vocabulary of just two words, and write `P_A` and `P_B` for the priors. By Bayes' rule the
# log-odds are
#
# `ln(P_A M p_1^x_1 p_2^x_2 / (P_B M q_1^x_1 q_2^x_2))`
#
# Step by step, rewrite this without `M`, and with no count in a logarithm or an exponent.

# %%
# BEGIN SOLUTION
text_odds_steps = """
ln(P_A / P_B) + ln(p_1^x_1 / q_1^x_1) + ln(p_2^x_2 / q_2^x_2)
ln(P_A / P_B) + x_1 ln(p_1 / q_1) + x_2 ln(p_2 / q_2)
"""
# END SOLUTION

lab.check("text_odds_steps")

# %% [markdown] tags=["solution"]
# $M$ depends only on the text, so it cancels. The logarithm turns what is left into a sum, with a
# term for each word, and brings each count down from its exponent.

# %% [markdown] tags=["spoiler"]
# More words only add more terms:
#
# $$\ln\frac{P(A \mid x)}{P(B \mid x)} = w_0 + \sum_{j=1}^{d} w_j x_j, \qquad
# w_0 = \ln\frac{P(A)}{P(B)}, \qquad w_j = \ln\frac{p_j}{q_j}.$$
#
# This is a **linear classifier**. Start from the prior, read the text, and add each word's weight
# every time that you meet it.

# %% [markdown]
# ### Learning the dice
#
# Suppose that Hamilton's papers hold $N$ words, of which $N_j$ are word $j$, a share $f_j = N_j/N$.
# Apart from a constant, their log-likelihood is $N \sum_j f_j \ln p_j$. Compare any die $p$ with
# the die $f$, using $\ln u \le u - 1$ and summing over the words that he used:
#
# $$\sum_j f_j \ln p_j - \sum_j f_j \ln f_j = \sum_j f_j \ln\frac{p_j}{f_j}
# \le \sum_j (p_j - f_j) \le 0.$$
#
# No die has a higher likelihood than $f$, so the maximum likelihood estimate is the plain share.
# But it gives probability zero to every word that he has not used yet. How many of those does a
# disputed paper hold?

# %%
for name in ["Hamilton", "Madison"]:
    unused = counts[y == name].sum() == 0
    surprises = (disputed.loc[:, unused] > 0).sum(axis=1)
    print(f"words that {name} never used: {surprises.min()} to {surprises.max()} in each paper")

# %% [markdown]
# One zero factor is enough. Every disputed paper is impossible for *both* authors, and Bayes' rule
# gives $0/0$. More data would not cure this, because a new text nearly always brings new words.
#
# So we smooth, as in chapter 09, by adding $\alpha$ to each of the $d$ counts:
#
# $$\hat p_j = \frac{N_j + \alpha}{N + \alpha d}.$$
#
# [Chapter 13](13_estimating_parameters.ipynb) shows that this is the posterior mean under a
# Dirichlet prior.
#
# ### Exercise 14.2: The weight of a word
#
# *Implement · core*
#
# Given each author's total count of each word, return every word's **weight**, $\ln(\hat p_j / \hat
# q_j)$. A positive weight favours $A$.


# %%
def word_weights(counts_a, counts_b, alpha):
    """The weights, of shape (d,), from two arrays of shape (d,) and a number alpha > 0."""
    # BEGIN SOLUTION
    p = (counts_a + alpha) / (counts_a.sum() + alpha * len(counts_a))
    q = (counts_b + alpha) / (counts_b.sum() + alpha * len(counts_b))
    return np.log(p / q)
    # END SOLUTION


lab.check("word_weights")

# %% [markdown] tags=["solution"]
# Each author has his own denominator, which makes his probabilities sum to 1. Without it, most
# words would favour Hamilton simply because we have more of his writing.

# %% [markdown]
# Here are your weights for all the words. Move $\alpha$, and see which of them move most.

# %%
weights_of = lab.yours("word_weights")
hamilton, madison = counts[y == "Hamilton"].sum(), counts[y == "Madison"].sum()


def draw_weights(ax, alpha):
    weights = weights_of(hamilton.to_numpy(), madison.to_numpy(), alpha)
    figures.weight_cloud(ax, hamilton + madison, weights)
    plots.title(ax, "The weights of rare words depend most on the smoothing")


plots.explore(draw_weights, alpha=plots.Slider(0.01, 10, 1, step=0.25, label="α", log=True))

# %% [markdown]
# The commonest words, on the right, have small weights that rest on thousands of uses. The rare
# words on the left rest on a few. With a small $\alpha$, a word that only one author happened to
# use gets an enormous weight.
#
# ### The verdict
#
# We start with the 300 commonest words, and drop all others from the texts. `bl.MultinomialBayes`
# uses $\alpha = 1$, and takes the authors' shares of the papers as priors. Its `feature_log_prob_`
# has a row of $\ln \hat p_j$ and a row of $\ln \hat q_j$.

# %%
common = ranked[:300]
scholar = bl.MultinomialBayes().fit(counts[common], y)
log_p, log_q = scholar.feature_log_prob_
by_hand = np.log(51 / 14) + disputed[common] @ (log_p - log_q)
print("papers: ", disputed.index.to_numpy())
print("by hand:", by_hand.to_numpy().round())
print("library:", (scholar.predict_log_proba(disputed[common]) @ [1, -1]).round())

# %% [markdown]
# All twelve log-odds are negative, although the prior favours Hamilton. **The disputed papers go to
# Madison**, as Mosteller and Wallace found. Which words decide paper 51?

# %%
ax = plots.evidence(scholar, disputed.loc[[51], common], target="Hamilton")
plots.title(ax, "Both style and subject give paper 51 to Madison")

# %% [markdown]
# Each word's bar is its count times its weight. Most of these words, such as "on" and "by", are
# habits that a writer hardly notices. But "department" is the paper's *subject*, which either man
# might have chosen. Mosteller and Wallace took care to leave such words out.
#
# This chapter has four claims, and each may be true or false. Give your verdict as `True` or
# `False`, together with the evidence.
#
# ### Exercise 14.3: Copy and paste
#
# *Test the claim · practice*
#
# > **Claim.** In the multinomial model, pasting a text twice squares its likelihood ratio.
#
# Find `scholar`'s likelihood ratio, Hamilton over Madison, for the text "by the people, upon the
# people". Then find it for that text written twice. `scholar.predict_proba` accepts a dict of
# counts, such as `{"by": 1, "the": 2}`.

# %%
# BEGIN SOLUTION
once = scholar.predict_proba({"by": 1, "the": 2, "people": 2, "upon": 1})[0]
twice = scholar.predict_proba({"by": 2, "the": 4, "people": 4, "upon": 2})[0]
ratio_once = once[0] / once[1] / (51 / 14)
ratio_twice = twice[0] / twice[1] / (51 / 14)
pasting_verdict = True
# END SOLUTION

lab.check("pasted_text")

# %% [markdown] tags=["solution"]
# The claim is true. Divide the posterior odds by the prior odds to get each ratio. For any text,
# doubling the counts doubles $\sum_j w_j x_j$, which is the ratio's logarithm. A copy tells *us*
# nothing new, but the model takes it for fresh rolls of the die.

# %% [markdown]
# ## The Bernoulli model
#
# A second model asks only *whether* a text uses each word, so $x_j$ is 1 or 0. In place of one die,
# each author has a coin for every word. Hamilton's coin puts word $j$ in a paper with probability
# $a_j$, and Madison's with probability $b_j$. This is the **Bernoulli model**, `bl.BernoulliBayes`.
#
# Now we count papers. If $n_j$ of Hamilton's $n$ papers use the word, then, since a coin has two
# sides,
#
# $$\hat a_j = \frac{n_j + \alpha}{n + 2\alpha}.$$
#
# ### Exercise 14.4: Dice and coins
#
# *Test the claim · core*
#
# > **Claim.** The two models differ only in that the coins ignore repeats. If no text repeats a
# > word, they give the same verdicts.
#
# Remove the repeats from `counts[common]` and from `disputed[common]`, with `.clip(upper=1)`. Fit
# both models. How many of the disputed papers does each give to Madison?

# %%
# BEGIN SOLUTION
seen, unseen = counts[common].clip(upper=1), disputed[common].clip(upper=1)
by_dice = np.sum(bl.MultinomialBayes().fit(seen, y).predict(unseen) == "Madison")
by_coins = np.sum(bl.BernoulliBayes().fit(seen, y).predict(unseen) == "Madison")
models_verdict = False
# END SOLUTION

lab.check("two_models")

# %% [markdown] tags=["solution"]
# The claim is false. The dice give three papers to Madison and the coins give him six, from the
# very same table. So the models must differ in more than what they do with repeats.

# %% [markdown] tags=["spoiler"]
# Every coin is tossed for every paper, so every word has a factor, even if it does not appear:
#
# $$P(x \mid A) = \prod_{j=1}^{d} a_j^{x_j} (1 - a_j)^{1 - x_j}.$$
#
# Divide by Madison's likelihood, and take logarithms:
#
# $$\ln \ell(x) = \sum_{j \text{ present}} \ln\frac{a_j}{b_j}
# + \sum_{j \text{ absent}} \ln\frac{1 - a_j}{1 - b_j}.$$
#
# **The Bernoulli model counts absences.** In the multinomial model, an absent word has the factor
# $p_j^0 = 1$. Both rules are linear, as exercise 9.A showed for coins.
#
# The coins also ignore length. A long paper uses more different words, and Madison's known papers
# are longer than Hamilton's on average. So a short paper tends to look like Hamilton's.

# %% [markdown]
# This table shows how many of Hamilton's 51 papers, and of Madison's 14, use each of three words.

# %%
(counts[["upon", "whilst", "although"]] > 0).groupby(y).sum()

# %% [markdown]
# ### Exercise 14.5: Three coins
#
# *Calculate · practice*
#
# Take these three words as the whole vocabulary. A new paper uses "upon" and "whilst", but not
# "although". With the Bernoulli model, $\alpha = 1$ and the authors' shares as priors, what is the
# probability that Hamilton wrote it?

# %%
# BEGIN SOLUTION
for_hamilton = 51 / 65 * (51 + 1) / (51 + 2) * (1 + 1) / (51 + 2) * (1 - (1 + 1) / (51 + 2))
for_madison = 14 / 65 * (3 + 1) / (14 + 2) * (8 + 1) / (14 + 2) * (1 - (6 + 1) / (14 + 2))
p_hamilton = for_hamilton / (for_hamilton + for_madison)
print(f"{p_hamilton:.3f}")
# END SOLUTION

lab.check("p_hamilton")

# %% [markdown] tags=["solution"]
# Each author gets a prior and three factors, and the posterior is 0.621. Without the last factor,
# Madison would be just ahead. The case is decided by a word that is not there.

# %% [markdown] tags=["pause"]
# > **A good place to stop.** You can now turn texts into counts, and classify them with two models.
# > The second part asks which words to use, how far to trust the result, and how to do the same
# > with your own texts.
# > When you come back, click here and choose **Run ▸ Run All Above Selected Cell**.

# %% [markdown]
# ## Which words?
#
# Before we believe a model about the disputed papers, it should pass a test on the known ones. With
# so few, we can give each paper a fold of its own. This is **leave-one-out** cross-validation.

# %%
from sklearn.model_selection import LeaveOneOut, cross_val_predict


def papers_right(model, words):
    """How many of the known papers a model gets right, each held out in turn."""
    verdicts = cross_val_predict(model, counts[words].to_numpy(), y, cv=LeaveOneOut())
    return int(np.sum(verdicts == y))


print("multinomial:", papers_right(bl.MultinomialBayes(), common))
print("Bernoulli:  ", papers_right(bl.BernoulliBayes(), common))

# %% [markdown]
# The multinomial model gets 64 of the 65 right. The Bernoulli model gets 56, and always answering
# "Hamilton" would get 51. Every paper uses "to" and "by", so a coin learns nothing from them. The
# Bernoulli model loses less information on short texts, in which few words are repeated.
#
# ### Exercise 14.6: The size of the vocabulary
#
# *Test the claim · core*
#
# > **Claim.** The multinomial model does at least as well with more words as with fewer.
#
# List the number of papers that it gets right with the first 30, 300, 3,000 and 7,815 words of
# `ranked`.

# %%
# BEGIN SOLUTION
right_by_size = [papers_right(bl.MultinomialBayes(), ranked[:d]) for d in [30, 300, 3000, 7815]]
size_verdict = False
# END SOLUTION

lab.check("vocabulary_sizes")

# %% [markdown] tags=["solution"]
# The claim is false. With every word, the model gets 56 papers right, which is fewer than with only
# thirty. If we knew the true distributions, more features could never raise the error. But our
# model is false, and most of its probabilities are estimated from a few uses of a word.


# %% tags=["spoiler"]
def draw_sizes(ax, alpha):
    figures.vocabulary_curves(ax, counts[ranked], y, disputed[ranked], alpha)
    plots.title(ax, "Thousands of rare words undo the work of the common ones")


print(f"words written: Hamilton {hamilton.sum()}, Madison {madison.sum()}")
plots.explore(draw_sizes, alpha=plots.Slider(0.01, 10, 1, step=0.25, label="α", log=True))

# %% [markdown] tags=["spoiler"]
# With all the words, only two disputed papers stay with Madison. Smoothing has added 7,815 invented
# words to Hamilton's 110,591, and as many to Madison's 38,725. They take a larger share of
# Madison's die, and leave less for his real words. So the weight of every common word moves toward
# Hamilton, and a paper uses common words well over a thousand times.
#
# Lower $\alpha$, and the right ends of the curves rise, and then fall again. We have seen less of
# Madison's writing, so he has more zero counts, and with a small $\alpha$ each such word is strong
# evidence against him. With a few hundred words, $\alpha$ hardly matters.

# %% [markdown]
# ### Exercise 14.7: A single word
#
# *Test the claim · practice*
#
# > **Claim.** There is a word whose presence or absence alone gets more papers right than the
# > multinomial model does with all 7,815 words.
#
# Try some words with `papers_right(bl.BernoulliBayes(), [word])`. Give the best one that you find,
# and its score.

# %%
# BEGIN SOLUTION
my_word = "upon"
my_score = papers_right(bl.BernoulliBayes(), [my_word])
word_verdict = True
# END SOLUTION

lab.check("single_word")

# %% [markdown] tags=["solution"]
# The claim is true. "Hamilton if it says *upon*" gets 62 papers right, against 56. It fails only on
# the three papers in which Madison used the word. We picked it after seeing all the papers, but it
# is also the best word with any one paper left out. The only other word that passes is "whilst".

# %% [markdown]
# ### Choosing inside the folds
#
# Why not keep just the words that best separate the authors? `SelectKBest(chi2, k=300)` keeps the
# 300 whose counts differ most between the classes, by the chi-squared statistic. Let's try it on a
# question that words should not be able to answer: is a paper's number odd?

# %%
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline

folds = StratifiedKFold(5, shuffle=True, random_state=0)
every_word, odd = counts.to_numpy(), counts.index.to_numpy() % 2 == 1
chosen = SelectKBest(chi2, k=300).fit_transform(every_word, odd)
print("right:", np.sum(cross_val_predict(bl.MultinomialBayes(), chosen, odd, cv=folds) == odd))

# %% [markdown]
# It gets 64 right, as many as for the authors! Something is wrong.
#
# ### Exercise 14.8: Odd papers
#
# *Apply to real data · core*
#
# Repair the experiment, so that a held-out paper has no part in choosing the words. Keep `chi2`,
# `k=300` and `folds`. How many papers are right now?

# %%
# BEGIN SOLUTION
honest = make_pipeline(SelectKBest(chi2, k=300), bl.MultinomialBayes())
odd_right = np.sum(cross_val_predict(honest, every_word, odd, cv=folds) == odd)
# END SOLUTION

lab.check("odd_right")

# %% [markdown] tags=["solution"]
# Only 29, no better than tossing a coin. Among thousands of words, hundreds fit any labels by luck.
# We chose them while looking at the held-out labels, so they fit those labels too. A
# pipeline chooses again in each fold.

# %% [markdown]
# The vocabulary is part of the model. Our own ranking used no labels, but it did see the held-out
# papers, so let's move it inside the folds too, and search for the best size.
#
# Madison's papers are rare, so we charge four times as much for missing one of them.
# `bl.risk_scorer` scores a model by minus the average of its own loss.

# %%
from sklearn.model_selection import GridSearchCV


def commonness(X, y):
    """Each column's total, less a fraction that gives a tie to the earlier column."""
    return np.ravel(X.sum(axis=0)) - np.arange(X.shape[1]) / X.shape[1]


careful = make_pipeline(SelectKBest(commonness), bl.MultinomialBayes(loss=[[0, 1], [4, 0]]))
sizes = {"selectkbest__k": [3, 10, 30, 100, 300]}
search = GridSearchCV(careful, sizes, scoring=bl.risk_scorer, cv=folds).fit(every_word, y)
for k, score in zip(sizes["selectkbest__k"], search.cv_results_["mean_test_score"], strict=True):
    print(f"{k:3} words: cost {abs(score):.3f} a paper")

# %% [markdown] given=[0.06]
# Thirty words and 300 tie for the least cost. But one more mistake on Madison adds about 0.06, so
# these papers cannot rank the last three sizes. The winner's score is also a little optimistic, as
# [chapter 12](12_project.ipynb) showed.
#
# ## How short may a text be?
#
# A paper has about two thousand words. Would a paragraph do?
#
# ### Exercise 14.9: Evidence by the word
#
# *Derive · practice*
#
# Suppose that Hamilton really rolls `scholar`'s die. On average, how much does one roll add to the
# log-odds? After how many rolls does the expected total reach $\ln 100$, not counting the prior? Use
# `log_p` and `log_q`.

# %%
# BEGIN SOLUTION
evidence_per_word = np.sum(np.exp(log_p) * (log_p - log_q))
rolls_needed = np.log(100) / evidence_per_word
# END SOLUTION

lab.check("evidence_rate")

# %% [markdown] tags=["solution"]
# Word $j$ comes with probability $p_j$ and adds $\ln(p_j/q_j)$. The average is the Kullback-Leibler
# divergence of [chapter 06](06_distances.ipynb), here 0.0641. So it takes about 72 rolls, or a
# hundred words of text, since not every word is in the vocabulary.

# %% [markdown]
# An average promises nothing about one text, so let's try. We **simulate** short texts by drawing
# words at random from each known paper. Each is judged with equal priors, by a model that never saw
# that paper.

# %%
evidence_so_far = figures.read_at_random(counts[ranked], y, size=300)


def draw_excerpts(ax, length):
    figures.excerpts(ax, evidence_so_far[:, :, length - 1], y)
    plots.title(ax, "Longer texts pull the two authors apart")


plots.explore(draw_excerpts, length=plots.Slider(10, 900, 100, step=10, label="words in the text"))

# %% [markdown]
# At a hundred words the two histograms overlap widely: 87% of Hamilton's texts are right, and 69%
# of Madison's. Make the texts longer, and watch the axis. For each paper, the average evidence
# grows in proportion to the length, and the noise no faster than its square root.
#
# But one of Madison's papers really does look like Hamilton's, however long the text is. Also, a
# real paragraph keeps to one subject, and may be harder than our random words.
#
# ## Against logistic regression
#
# Logistic regression has the same linear form, but fits the weights together, to separate the
# training papers. Which learns faster? We give it each word's rate per thousand, once as it is and
# once standardised, as in chapter 08.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

X = counts[common].to_numpy()
rates = 1000 * X / X.sum(axis=1, keepdims=True)
logistic = LogisticRegression(solver="newton-cg", tol=1e-6)
rivals = {
    "naive Bayes": (bl.MultinomialBayes(), X),
    "logistic, rates": (logistic, rates),
    "logistic, standardised": (make_pipeline(StandardScaler(), logistic), rates),
}
ax = figures.learning_curves(rivals, y)
plots.title(ax, "Which method learns faster depends on how the words are scaled")

# %% [markdown]
# Each point averages many random training sets, tested on the remaining papers. Naive Bayes is
# often said to win when data is scarce, and against the standardised rates it does, until about
# seven papers each. Standardising makes a rare, noisy word count as much as "the".
#
# With plain rates, logistic regression is ahead from two papers on. Its shrinkage then leaves most
# of the decision to the commonest words, and those carry the style. Try both on your own problem.
#
# ## How sure should we be?
#
# Here are the log-odds of the known papers, each from a model that never saw it.

# %%
from scipy.special import expit  # 1 / (1 + exp(-z))

log_posteriors = cross_val_predict(scholar, X, y, cv=LeaveOneOut(), method="predict_log_proba")
held_out, is_hamilton = log_posteriors @ [1, -1], y == "Hamilton"
wrong = (held_out > 0) != is_hamilton
print(f"wrong: paper {counts.index[wrong][0]}, with log-odds {held_out[wrong][0]:.1f}")
print(f"odds of {np.exp(held_out[wrong][0]):.0e} to 1")

# %% [markdown]
# The one mistake is paper 10, Madison's most famous essay. The model gives it to Hamilton at odds
# of $8 \times 10^{18}$ to 1. A calibrated model would almost never be so sure and so wrong. The
# cause is the assumption that each word is independent of the words before it.

# %%
expected = counts.loc[83].sum() * hamilton["jury"] / hamilton.sum()
print(f'"jury" in paper 83: {counts.jury[83]} times, where the die expects {expected:.1f}')

# %% [markdown] given=[50]
# Real words come in bursts: a word that is used once is often used again. Paper 83 is about juries,
# and that *one* fact is counted 54 times.
#
# A simple repair is to divide all the log-odds by one number $T$, called the **temperature**. It
# changes no sign, and so no MAP verdict. We choose $T$ on held-out papers.
#
# ### Exercise 14.10: The temperature
#
# *Apply to real data · hard*
#
# The new probability of Hamilton is `expit(held_out / T)`. Which whole number $T$, from 1 to 50,
# gives the least log loss on the known papers? What is that loss?

# %%
# BEGIN SOLUTION
for_truth = np.where(is_hamilton, held_out, -held_out)
losses = {T: -np.mean(np.log(expit(for_truth / T))) for T in range(1, 51)}
best_T = min(losses, key=losses.get)
least_loss = losses[best_T]
print(f"without the repair: {losses[1]:.3f}")
# END SOLUTION

lab.check("temperature")

# %% [markdown] tags=["solution"]
# Changing the sign for Madison's papers gives the log-odds of the true author. The best temperature
# is 12, and it lowers the loss from 0.672 to 0.096. That figure is a little optimistic, since the
# same papers chose $T$.

# %% tags=["spoiler"]
print("papers:    ", disputed.index.to_numpy())
print("P(Madison):", expit(-by_hand.to_numpy() / 12).round(2))

# %% [markdown] tags=["spoiler"]
# With this temperature, Madison is still the more probable author of all twelve, but paper 55 is in
# real doubt. Take these numbers as rough, since $T$ rests mostly on one mistake. Mosteller and
# Wallace went further, and modelled the bursts themselves.

# %% [markdown]
# ## Your own texts
#
# Make two folders beside this notebook, one for each class: two authors, say, or wanted and
# unwanted mail. Put at least five `.txt` or `.md` files in each. Remove names and signatures that
# would give the answer away. Then list the folders here, and run the rest of the chapter again.

# %%
folders = []  # your own, such as ["anna", "ben"]

# %% [markdown]
# While the list is empty, we write the known papers to temporary folders, as words in alphabetical
# order. A bag of words cannot tell the difference.

# %%
from pathlib import Path
from tempfile import TemporaryDirectory


def example_texts():
    with TemporaryDirectory() as home:
        for paper, row in counts.iterrows():
            file = Path(home, author[paper], f"{paper:02}.txt")
            file.parent.mkdir(exist_ok=True)
            file.write_text(" ".join(row.index.repeat(row)))
        return bl.data.read_texts([Path(home, "Hamilton"), Path(home, "Madison")])


texts = bl.data.read_texts(folders) if folders else example_texts()
if texts.label.nunique() < 2 or texts.label.value_counts().min() < 5:
    raise ValueError("List two or more folders, with at least five texts in each.")
texts.label.value_counts().to_dict()

# %% [markdown]
# One pipeline counts the words, keeps the commonest, and classifies. A word is now a run of letters of
# any alphabet, so "don't" gives "don" and "t". That will not do for Chinese or Japanese, which put no
# spaces between words. If your texts hold fewer than 300 different words, a warning says that all of
# them are used.

# %%
from unicodedata import category

import pandas as pd


def words_in(text):
    """Runs of letters (L), with their marks (M), such as accents and the vowel signs of Hindi."""
    return "".join(c if category(c)[0] in "LM" else " " for c in text).split()


reader = make_pipeline(
    CountVectorizer(tokenizer=words_in, token_pattern=None),
    SelectKBest(commonness, k=300),
    bl.MultinomialBayes(),
)
guesses = cross_val_predict(reader, texts.text, texts.label, cv=folds)
pd.crosstab(texts.label, guesses, rownames=["truth"], colnames=["verdict"])

# %% [markdown]
# Compare the result with always naming the larger class. Then look at the reasons. We hold out the
# last text, and list the ten words that weigh most. Evidence above zero is for the first class named
# in the table's corner.

# %%
last = texts.iloc[-1]
reader.fit(texts.text.iloc[:-1], texts.label.iloc[:-1])
print(f"{last.file} is from {last.label}, and the verdict is {reader.predict([last.text])[0]}")
last_bag = reader[:-1].transform([last.text])
reasons = reader[-1].explain(last_bag, words=reader[:-1].get_feature_names_out()).iloc[1:-1]
reasons.sort_values("evidence", key=abs, ascending=False).head(10).round(4)

# %% [markdown]
# If the letters look wrong, save your files as UTF-8.
#
# Are these words about style, about the subject, or an accident of how you collected the files? For
# a new text, call `reader.predict(["its words"])`. It will always name one of your classes, even
# for a text that belongs to neither.
#
# ## Summary
#
# - A **bag of words** keeps the counts and forgets the order. Its table is wide and sparse.
# - The **multinomial model** rolls a die for each place in the text. The **Bernoulli model** tosses
#   a coin for each word in the vocabulary. Both are **linear** (see the discussions of exercises
#   14.A and 14.4).
# - Without **smoothing**, a new text is usually impossible in every class.
# - The **vocabulary** is part of the model. Choose it, and its size, inside the cross-validation.
# - Words come in bursts, so the odds are far too strong. A **temperature**, chosen on held-out
#   texts, softens them.

# %%
lab.progress()

# %% [markdown]
# To prepare for an exam on paper, run `lab.practice()`. It sets one problem after another on this
# chapter, and each problem has new numbers.

# %%
lab.practice()

# %% [markdown]
# So far, every class has had a formula. [Chapter 15](15_without_a_model.ipynb) does without one.
#
# ## Further reading
#
# - Frederick Mosteller and David Wallace, *Inference and Disputed Authorship: The Federalist*
#   (1964).
# - Andrew McCallum and Kamal Nigam, "A comparison of event models for naive Bayes text
#   classification" (1998), on the two models.
# - Jason Rennie and others, "Tackling the poor assumptions of naive Bayes text classifiers" (2003),
#   on bursts and on classes of unequal size.
# - Andrew Ng and Michael Jordan, "On discriminative vs. generative classifiers" (2001).
# - The papers are in the public domain, and were counted from the Standard Ebooks edition (CC0).
#   `bl.data.credit("federalist")` gives the details.
