"""Text."""

import math

from bayeslab.workbook.bank.shared_steps import BAYES_HINT, bayes_rule, unequal_priors
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import table, times
from bayeslab.workbook.problems.problem import COUNT, PROBABILITY
from bayeslab.workbook.problems.terms import exp, given, ln, product, total

TEXTS = [
    (
        "A filter sorts messages. Class $A$ is spam, and $B$ is wanted mail.",
        ["free", "today", "meeting"],
    ),
    (
        "A site sorts film reviews. Class $A$ is positive, and $B$ is negative.",
        ["great", "plot", "dull"],
    ),
    (
        "A newspaper sorts stories. Class $A$ is sport, and $B$ is politics.",
        ["goal", "win", "vote"],
    ),
    (
        "A historian sorts letters. Class $A$ was written by a merchant, and $B$ by his clerk.",
        ["upon", "while", "also"],
    ),
]


@problem("The multinomial model")
def multinomial_text(w: Draft) -> None:
    opening, words = w.case(*TEXTS)
    counts = {
        "A": [w.number(4, 9), w.number(1, 6), w.number(0, 2)],
        "B": [w.number(0, 2), w.number(1, 6), w.number(4, 12)],
    }
    priors, alpha = unequal_priors(w), given(w.variant(1, 0.5, 2))
    twice, once = w.shuffled(range(3))[:2]
    text = " ".join(words[j] for j in w.shuffled([twice, twice, once]))
    w.tell(
        f"{opening} The vocabulary has three words, and the table counts their uses in the training texts. Use the multinomial model, with "
        rf'$\alpha = {alpha}$ and $P(A) = {priors[0]}$. A new text is "{text}".'
        + table(["Class", *words], *([f"${c}$", *row] for c, row in counts.items()))
    )
    sizes = {c: given(total(row)) for c, row in counts.items()}
    shares = {c: [(n + alpha) / (sizes[c] + 3 * alpha) for n in row] for c, row in counts.items()}
    w.ask(
        f'Find the smoothed probability of "{words[twice]}" in class $A$.',
        r"Add $\alpha$ to the count of every word in the vocabulary.",
        PROBABILITY,
    )
    shares["A"][twice] = w.step(
        f"Class $A$ has {sizes['A']} words in all.",
        rf"P(\text{{{words[twice]}}} \mid A)",
        shares["A"][twice],
    )
    for below, message in [
        (given(0), "The invented counts are added above the line, but not below it."),
        (alpha, r"Below the line, $\alpha$ is added once. Every word of the vocabulary gets it."),
    ]:
        wrong = {c: [(n + alpha) / (sizes[c] + below) for n in counts[c]] for c in "AB"}
        w.mistake(
            wrong["A"][twice],
            message,
            [pair for c in "AB" for pair in zip(shares[c], wrong[c], strict=True)],
        )
    w.ask(
        "Find the posterior of $A$ for the new text.",
        "Each place in the text gives one factor, so a repeated word counts again.",
        PROBABILITY,
    )
    likelihoods = [
        w.step(
            f"Find the probability of these words in this order, in class ${c}$.",
            rf"P(x \mid {c})",
            shares[c][twice] ** 2 * shares[c][once],
        )
        for c in "AB"
    ]
    bayes_rule(w, r"P(A \mid x)", priors, likelihoods)
    a, b = (
        prior * shares[c][twice] * shares[c][once] for prior, c in zip(priors, "AB", strict=True)
    )
    w.mistake(a / (a + b), "The repeated word is counted only once.")


@problem("The Bernoulli model")
def bernoulli_text(w: Draft) -> None:
    opening, words = w.case(*TEXTS)
    sizes = dict(
        zip(
            "AB",
            map(given, w.choice([(8, 18), (18, 8), (8, 14), (14, 8), (6, 10), (10, 6)])),
            strict=True,
        )
    )
    counts = {c: w.numbers(3, 0, float(sizes[c]) - 1) for c in "AB"}
    w.require(
        counts["A"][0] / sizes["A"] > counts["B"][0] / sizes["B"],
        counts["A"][2] / sizes["A"] < counts["B"][2] / sizes["B"],
    )
    present = w.shuffled(range(3))[: w.variant(1, 2)]
    text = " ".join(words[j] for j in [*present, present[0]])
    w.tell(
        f"{opening} The vocabulary has three words, and the table counts the training texts that contain each. Use the Bernoulli model, with "
        rf'''$\alpha = 1$. The priors are the classes' shares of the texts. A new text is "{text}".'''
        + table(["Class", "Texts", *words], *([f"${c}$", sizes[c], *counts[c]] for c in "AB"))
    )
    shares = {c: [(n + 1) / (sizes[c] + 2) for n in counts[c]] for c in "AB"}
    formulas = {
        c: product(p if j in present else 1 - p for j, p in enumerate(shares[c])) for c in "AB"
    }
    w.ask(
        r"Find the likelihood $P(x \mid A)$ of the new text.",
        "Every word of the vocabulary gives one factor, whether it is there or not.",
        PROBABILITY,
    )
    w.say(
        "A word is there or not, so smoothing adds 1 above the line and 2 below it. A repeat changes nothing.",
        points=1,
    )
    likelihoods = [
        w.step("Multiply a factor for each word, present or absent.", r"P(x \mid A)", formulas["A"])
    ]
    for message, wrong in {
        "The absent words are left out. In this model their absence is evidence too.": {
            c: product(shares[c][j] for j in present) for c in "AB"
        },
        "The repeated word is counted twice. This model sees only that it is there.": {
            c: formulas[c] * shares[c][present[0]] for c in "AB"
        },
    }.items():
        w.mistake(wrong["A"], message, [(formulas["B"], wrong["B"])])
    w.ask("Find the posterior of $A$.", BAYES_HINT, PROBABILITY)
    likelihoods.append(w.step("Do the same for $B$.", r"P(x \mid B)", formulas["B"]))
    bayes_rule(
        w, r"P(A \mid x)", [sizes[c] / given(total(sizes.values())) for c in "AB"], likelihoods
    )


@problem("The weights of words")
def word_weights(w: Draft) -> None:
    opening, (pro, _, con) = w.case(*TEXTS)
    in_a, in_b = [w.number(6, 12), w.number(1, 3)], [w.number(2, 5), w.number(4, 9)]
    (prior_a, prior_b), uses = unequal_priors(w), [w.number(2, 3), w.number(3, 6)]
    w.tell(
        f"{opening} The table gives two words' probabilities in a multinomial model, in thousandths. All other words have the same probability in both classes. "
        f'The prior is $P(A) = {prior_a}$. A text uses "{pro}" {times(uses[0])}, and "{con}" {uses[1]} times.'
        + table(["Class", pro, con], ["$A$", *in_a], ["$B$", *in_b])
    )
    w.require(total(in_a) == total(in_b))
    w.ask(
        r"Find the text's log-odds, $\ln \frac{P(A \mid x)}{P(B \mid x)}$.",
        "Each use of a word adds the logarithm of its two probabilities' ratio.",
    )
    weights = [
        w.step(
            f'Find the weight of "{word}".',
            rf"w_{{\text{{{word}}}}}",
            ln(a / b),
            points=int(word == con),
        )
        for word, a, b in zip([pro, con], in_a, in_b, strict=True)
    ]
    evidence = uses[0] * weights[0] + uses[1] * weights[1]
    odds = w.step(
        "Start from the priors, and add a weight for each use.",
        "g",
        ln(prior_a / prior_b) + evidence,
        points=2,
    )
    w.require(odds < -1)
    w.mistake(evidence, "The priors are left out.")
    w.mistake(ln(prior_a / prior_b) + total(weights), "Each word is counted only once.")
    if w.variant(True, False):
        w.ask(
            f'What is the smallest number of extra uses of "{pro}" that makes $A$ the more probable class?',
            "How far are the log-odds below 0, and how much does each use add?",
            COUNT,
        )
        needed = w.step("Divide the shortfall by the word's weight.", "r", -odds / weights[0])
        w.require(0.1 < needed.exact % 1 < 0.9)
        more = w.step("Round up to a whole number.", "n", given(math.ceil(needed.exact)))
        w.mistake(more - 1, "That is rounded down, which leaves the log-odds just below 0.")
    else:
        temperature = w.number(2, 5)
        w.ask(
            f"The log-odds are divided by the temperature $T = {temperature}$. What is the posterior of $A$ then?",
            "Turn the new log-odds into odds, and the odds into a probability.",
            PROBABILITY,
        )
        softened = w.step(
            "Divide the log-odds by $T$, and turn them into a probability.",
            r"P(A \mid x)",
            1 / (1 + exp(-odds / temperature)),
            points=2,
        )
        w.mistake(1 - softened, "That is the posterior of $B$.")
        w.mistake(exp(odds / temperature), "Those are the odds. One step remains.")


@problem("Whose word is it?")
def telling_word(w: Draft) -> None:
    opening, (_, word, _) = w.case(*TEXTS)
    sizes = dict(
        zip("AB", w.shuffled([w.number(1000, 3000, 500), w.number(4000, 9000, 1000)]), strict=True)
    )
    counts, d = {c: w.number(9, 89, 5) for c in "AB"}, w.one_of(1000, 2000, 3000)
    commoner = w.largest(counts)
    w.require(commoner == w.largest(sizes))  # or else there is nothing to work out
    w.tell(
        rf"{opening} A multinomial model has a vocabulary of {d} words, and is smoothed with $\alpha = 1$."
        + table(
            ["Class", "Length of all its texts, in words", f'Uses of "{word}"'],
            *([f"${c}$", sizes[c], counts[c]] for c in "AB"),
        )
    )
    shares = {}
    for c in "AB":
        w.ask(
            f'Find the smoothed probability of "{word}" in class ${c}$.',
            r"Add $\alpha$ to the count of every word in the vocabulary.",
            PROBABILITY,
        )
        shares[c] = w.step(
            "Every word of the vocabulary gets one invented count.",
            rf"P(\text{{{word}}} \mid {c})",
            (counts[c] + 1) / (sizes[c] + d),
        )
        w.mistake(
            (counts[c] + 1) / (sizes[c] + 2),
            "Below the line, the number of classes is added. It should be the size of the vocabulary.",
        )
    w.claim(
        f'Each use of "{word}" is evidence for the class whose training texts used it more times.',
        "A word's weight compares two probabilities, and not two counts.",
    )
    favoured = w.largest(shares)
    w.verdict(
        favoured == commoner,
        f"Class ${commoner}$ used it more times. It is evidence for ${favoured}$, where its probability is higher.",
    )
