"""Naive Bayes."""

from collections.abc import Callable

from bayeslab._messages import in_words
from bayeslab.workbook.bank.shared_steps import BAYES_HINT, bayes_rule, unequal_priors
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import table, times
from bayeslab.workbook.problems.problem import PROBABILITY
from bayeslab.workbook.problems.terms import PI, Term, exp, given, product, sqrt

RECORDS = [  # the classes; a feature with three values; two features that are yes or no
    (
        "A guide describes mushrooms. Class $A$ is edible, and $B$ is poisonous.",
        "colour",
        ["white", "brown", "red"],
        "ring",
        "spots",
    ),
    (
        "A bank describes its borrowers. Class $A$ repaid the loan, and $B$ did not.",
        "home",
        ["rented", "owned", "shared"],
        "job",
        "car",
    ),
    (
        "A club describes its match days. In class $A$ the match was played, and in $B$ it was cancelled.",
        "sky",
        ["clear", "cloudy", "rainy"],
        "wind",
        "frost",
    ),
]


@problem("A smoothed table")
def smoothed_table(w: Draft) -> None:
    opening, feature, values, flag, _ = w.case(*RECORDS)
    counts = {name: w.numbers(3, 1, 7) for name in "AB"}
    k, empty = w.choice(range(3)), w.choice("AB")
    counts[empty][k] = given(0)
    sizes = {name: given(row[0] + row[1] + row[2]) for name, row in counts.items()}
    flags = {name: w.number(1, float(sizes[name]) - 1) for name in "AB"}
    m = w.one_of(6, 12) if w.variant(False, True) else None
    rule = (
        f"the m-estimate, with $m = {m}$ and the same $p$ for each value of a feature"
        if m
        else "Laplace's rule"
    )
    header = [
        "Class",
        "Rows",
        *(f"{feature}: {value}" for value in values),
        f"{flag}: yes",
        f"{flag}: no",
    ]
    rows = ([f"${c}$", sizes[c], *counts[c], flags[c], given(sizes[c] - flags[c])] for c in "AB")
    w.tell(
        f"{opening} The table gives the counts. Use naive Bayes, and smooth the likelihoods by {rule}. The priors are the classes' shares of the rows, not smoothed.{table(header, *rows)}"
    )

    def smoothed(count: Term, name: str, kinds: int) -> Term:
        return (count + m / kinds) / (sizes[name] + m) if m else (count + 1) / (sizes[name] + kinds)

    hint = "The estimates for all of a feature's values must add up to 1."
    features = [(feature, values[k], {c: counts[c][k] for c in "AB"}, 3), (flag, "yes", flags, 2)]
    factors = {c: [smoothed(seen[c], c, kinds) for *_, seen, kinds in features] for c in "AB"}
    wrong_rules: dict[str, Callable[[Term, str, int], Term]] = {
        "The invented counts are added above the line, but not below it.": lambda count, c, kinds: (
            (count + (m / kinds if m else 1)) / sizes[c]
        ),
        "The smoothing uses the number of classes. It needs the number of the feature's values.": lambda count, c, kinds: (
            smoothed(count, c, 2)
        ),
        "That is Laplace's rule, and not the m-estimate.": lambda count, c, kinds: (
            (count + 1) / (sizes[c] + kinds)
        ),
    }
    for j, asked in enumerate([empty, w.choice("AB")]):
        name, value, seen, kinds = features[j]
        symbol = rf"P(\text{{{name}: {value}}} \mid {asked})"
        w.ask(f"Find the smoothed ${symbol}$.", hint, PROBABILITY)
        factors[asked][j] = w.step(f"This feature has {kinds} values.", symbol, factors[asked][j])
        for message, wrong in wrong_rules.items():
            if wrong(seen[asked], asked, kinds) != factors[asked][j]:
                w.mistake(
                    wrong(seen[asked], asked, kinds),
                    message,
                    [(factors[c][j], wrong(seen[c], c, kinds)) for c in "AB"],
                )
    w.ask(
        f'A new case has "{feature}: {values[k]}" and "{flag}: yes". Find the posterior of $A$.',
        BAYES_HINT,
        PROBABILITY,
    )
    likelihoods = [
        w.step(
            f"Multiply the two smoothed factors of ${c}$.", rf"P(x \mid {c})", product(factors[c])
        )
        for c in "AB"
    ]
    n = given(sizes["A"] + sizes["B"])
    bayes_rule(w, r"P(A \mid x)", [sizes[c] / n for c in "AB"], likelihoods)


@problem("Naive Bayes from the rows")
def naive_from_rows(w: Draft) -> None:
    opening, _, _, first, second = w.case(*RECORDS)
    labels = "AAAAAABBBB" if w.case(True, False) else "AAAABBBBBB"
    rows = [(w.choice(["yes", "no"]), w.choice(["yes", "no"]), label) for label in labels]
    x = w.choice(rows)[:2]
    sizes = {c: given(labels.count(c)) for c in "AB"}
    counts = {
        c: [given(sum(row[j] == x[j] and row[2] == c for row in rows)) for j in (0, 1)]
        for c in "AB"
    }
    both = {c: given(rows.count((*x, c))) for c in "AB"}
    w.require(min(both.values()) > 0)
    columns = zip([first, second, "class"], *((u, v, f"${c}$") for u, v, c in rows), strict=True)
    w.tell(
        f'{opening} Each column is one training case. Use plain shares, with no smoothing. A new case $x$ has "{first}: {x[0]}" and "{second}: {x[1]}".'
        + table(["Case", *"abcdefghij"], *columns)
    )
    shares = {c: product(n / sizes[c] for n in counts[c]) for c in "AB"}
    asked = w.variant("A", "B")
    other = "B" if asked == "A" else "A"
    w.ask(
        rf"Find the naive Bayes estimate of $P(x \mid {asked})$.",
        "Within that class, find the share for each feature by itself.",
        PROBABILITY,
    )
    likelihoods = [
        w.step(
            "Multiply the two features' shares within the class.",
            rf"P(x \mid {asked})",
            shares[asked],
        )
    ]
    w.mistake(
        both[asked] / sizes[asked],
        "That counts the cases that match in both features. Naive Bayes looks at one feature at a time.",
        [(shares[other], both[other] / sizes[other])],
    )
    w.mistake(
        product(n / 10 for n in counts[asked]),
        "The counts are divided by all the cases, and not by those of the class.",
        [(shares[other], product(n / 10 for n in counts[other]))],
    )
    w.ask(rf"Find the naive Bayes posterior $P({asked} \mid x)$.", BAYES_HINT, PROBABILITY)
    likelihoods.append(
        w.step(
            "Do the same for the other class.",
            rf"P(x \mid {other})",
            shares[other],
        )
    )
    naive = bayes_rule(
        w, rf"P({asked} \mid x)", [given(sizes[c] / 10) for c in (asked, other)], likelihoods
    )
    w.ask(
        "Find that posterior from the full joint table, without the naive assumption.",
        "Keep only the training cases that match $x$ in both features.",
        PROBABILITY,
    )
    w.step(
        "Count the cases of each class that match in both features.",
        rf"P({asked} \mid x)",
        both[asked] / (both[asked] + both[other]),
    )
    w.mistake(naive, "That is the naive posterior again.")
    w.mistake(
        both[asked] / 10, "That is a joint probability. Divide by the number of cases that match."
    )


@problem("A number, a category and a gap")
def mixed_features(w: Draft) -> None:
    opening, measure, flag, lost = w.case(
        (
            "A ranger records birds. Class $A$ is a young bird, and $B$ is an adult.",
            "wing in cm",
            "spots",
            "crest",
        ),
        ("A garage records cars. Class $A$ passes its test, and $B$ fails.", "age", "rust", "leak"),
        (
            "A clinic records patients. Class $A$ has a virus, and $B$ has a bacterial infection.",
            "days ill",
            "cough",
            "headache",
        ),
    )
    means, variances = [w.number(6, 8), w.number(9, 12)], [w.one_of(2, 4, 5, 9) for _ in "AB"]
    flags, losts, priors, x = (
        w.numbers(2, 0.1, 0.9, 0.1),
        w.numbers(2, 0.1, 0.9, 0.1),
        unequal_priors(w),
        w.number(7, 11),
    )
    value = w.variant("yes", "no")
    header = [
        "Class",
        "Prior",
        f"{measure}: mean",
        f"{measure}: variance",
        f"Share with {flag}",
        f"Share with {lost}",
    ]
    w.tell(
        f'{opening} The table holds a naive Bayes model, in which the first feature is Gaussian. A new case has "{measure}: {x}" and "{flag}: {value}". '
        f'By accident, "{lost}" was not recorded.'
        + table(header, *zip(["$A$", "$B$"], priors, means, variances, flags, losts, strict=True))
    )
    densities = [
        exp(-((x - m) ** 2) / (2 * v)) / sqrt(2 * PI * v)
        for m, v in zip(means, variances, strict=True)
    ]
    w.require(min(densities) > 0.01, flags[0] != flags[1])
    w.ask(
        f'Find the density of this case\'s "{measure}" in class $A$.',
        "The table gives variances, and not standard deviations.",
    )
    densities[0] = w.step("Use the Gaussian density.", rf"p({x} \mid A)", densities[0])
    too_wide = [
        exp(-(((x - m) / v) ** 2) / 2) / (v * sqrt(2 * PI))
        for m, v in zip(means, variances, strict=True)
    ]
    w.mistake(
        too_wide[0],
        "The variance is taken for a standard deviation.",
        [(densities[1], too_wide[1])],
    )
    w.ask(
        "Find the posterior of $A$.",
        "A feature that is missing by accident gives no factor at all.",
        PROBABILITY,
    )
    densities[1] = w.step("Do the same for $B$.", rf"p({x} \mid B)", densities[1])
    w.say("The missing feature sums to 1 in each class, so its factor is dropped.", points=1)
    likelihoods = [
        d * (p if value == "yes" else 1 - p) for d, p in zip(densities, flags, strict=True)
    ]
    bayes_rule(w, r"P(A \mid x)", priors, likelihoods)
    a, b = (prior * one * (1 - p) for prior, one, p in zip(priors, likelihoods, losts, strict=True))
    w.mistake(a / (a + b), 'The missing feature is read as "no". It should give no factor.')


@problem("The same witness again")
def repeated_feature(w: Draft) -> None:
    opening, *names = w.case(
        ("A filter reads messages. Class $A$ is spam, and $B$ is not.", "link", "greeting"),
        ("A vet sees cows. Class $A$ is ill, and $B$ is healthy.", "fever", "appetite"),
        (
            "An insurer reads claims. Class $A$ is fraudulent, and $B$ is honest.",
            "delay",
            "witness",
        ),
    )
    (prior_a, prior_b), copies = unequal_priors(w), w.number(2, 4)
    first, second = (
        [w.number(0.5, 0.9, 0.1), w.number(0.2, 0.4, 0.1)],
        [w.number(0.1, 0.4, 0.1), w.number(0.5, 0.9, 0.1)],
    )
    rows = zip(["$A$", "$B$"], [prior_a, prior_b], first, second, strict=True)
    w.tell(
        f'{opening} The two features are independent, given the class. A case has "yes" for both {in_words(names)}.'
        + table(["Class", "Prior", *(f"Share with {name}" for name in names)], *rows)
    )
    w.ask(
        "Find the posterior odds $P(A \\mid x) / P(B \\mid x)$.",
        "Multiply the prior odds by each feature's likelihood ratio.",
    )
    ratios = first[0] / first[1], second[0] / second[1]
    odds = w.step(
        "Multiply the prior odds by the two likelihood ratios.",
        "O",
        prior_a / prior_b * ratios[0] * ratios[1],
        points=2,
    )
    w.mistake(ratios[0] * ratios[1], "The prior odds are left out.")
    w.mistake(odds / (1 + odds), "That is the probability. The question asks for the odds.")
    j = w.variant(0, 1)
    w.ask(
        f'By mistake, the column "{names[j]}" appears {times(copies)} in the training data. What odds does naive Bayes now report?',
        "Naive Bayes takes each copy for a new witness.",
    )
    more = given(copies - 1)
    false_odds = w.step(
        "Each extra copy brings the same ratio again.",
        "O'",
        odds * (ratios[j] ** more if more > 1 else ratios[j]),
    )
    w.mistake(odds, "Those are the true odds. Naive Bayes cannot tell that the copies are copies.")
    w.mistake(false_odds * ratios[j], "The ratio is counted once too often.")
    w.claim(
        "For this case, the copies change the decision of naive Bayes.",
        "MAP compares the odds with 1.",
    )
    before, after = ("A" if w.exceeds(one, 1) else "B" for one in (odds, false_odds))
    w.require((before == "A") == (j == 1))  # the copies push towards the other class
    w.verdict(
        before != after,
        f"MAP chooses $A$ when the odds exceed 1. It chose ${before}$, and with the copies it chooses ${after}$.",
    )
