"""Risk."""

from bayeslab.workbook.bank.shared_steps import (
    BAYES_HINT,
    OTHER_TAIL,
    VARIANCE_FOR_STD,
    bayes_rule,
    equal_variance_threshold,
    gaussians,
    unequal_priors,
)
from bayeslab.workbook.bank.stories import CONDITIONS, ONE_FEATURE
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.drawings import Chart
from bayeslab.workbook.problems.notation import percent, table
from bayeslab.workbook.problems.problem import POSITION, PROBABILITY
from bayeslab.workbook.problems.terms import Phi, given, least, ln, quantile, total


@problem("The decision of least risk")
def least_risk(w: Draft) -> None:
    opening, names = w.case(
        ("A grader must name the quality of a pearl.", ["fine", "fair", "poor"]),
        ("A doctor must name the cause of a fever.", ["virus", "bacteria", "parasite"]),
        ("A recycling plant must name the material of a container.", ["glass", "plastic", "metal"]),
    )
    posteriors = w.shares(3)
    loss = [[given(0) if i == j else w.number(1, 12) for j in range(3)] for i in range(3)]
    rows = (
        [f"truth: {name}", p, *row] for name, p, row in zip(names, posteriors, loss, strict=True)
    )
    w.tell(
        f"{opening} The table gives the posteriors for one case, and the loss of each decision."
        + table(["", "Posterior", *(f"say {name}" for name in names)], *rows)
    )
    risks = {
        name: total(loss[i][j] * posteriors[i] for i in range(3) if i != j)
        for j, name in enumerate(names)
    }
    first = w.choice(range(3))
    asked = names[first]
    w.ask(
        f'Find the conditional risk of saying "{asked}".',
        "Average that decision's losses over what the truth may be.",
    )
    risks[asked] = w.step(
        "Weight that decision's column by the posteriors.", rf"r_{{\text{{{asked}}}}}", risks[asked]
    )
    w.mistake(
        total(loss[first][j] * posteriors[j] for j in range(3)),
        "A row of the table is used. A decision's losses are in its column.",
    )
    w.ask("Which decision has the least risk?", "Work out the other two risks in the same way.")
    for name in names[:first] + names[first + 1 :]:
        risks[name] = w.step(f'Do the same for "{name}".', rf"r_{{\text{{{name}}}}}", risks[name])
    best, likeliest = w.smallest(risks), w.largest(dict(zip(names, posteriors, strict=True)))
    w.require((best == likeliest) == w.case(True, False, False))
    w.decide(names, best, f'The least of the three is that of "{best}".')
    w.misreading(
        likeliest,
        "That is the most probable class. With unequal losses it need not be the best decision.",
    )
    if w.variant(True, False):
        w.ask(
            "What is the probability that this decision is wrong?",
            "Now the losses do not matter.",
            PROBABILITY,
        )
        wrong = w.step(
            "It is wrong unless that class is the truth.",
            r"P(\text{error})",
            1 - posteriors[names.index(best)],
        )
        w.mistake(1 - wrong, "That is the probability that it is right.")


@problem("Costs move the threshold")
def cost_threshold(w: Draft) -> None:
    mean_a, std, (prior_a, prior_b) = w.number(6, 11), w.number(1.5, 3, 0.5), unequal_priors(w)
    mean_b = given(mean_a + w.number(3, 6))
    right_a, right_b, wrong_a, wrong_b = (
        w.number(0, 2),
        w.number(1, 3),
        w.number(4, 12),
        w.number(5, 20),
    )
    losses = table(
        ["Loss", "decide $A$", "decide $B$"],
        ["truth $A$", right_a, wrong_a],
        ["truth $B$", wrong_b, right_b],
    )
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std, std)} The prior is $P(A) = {prior_a}$.{losses}"
    )
    regret_a, regret_b = wrong_a - right_a, wrong_b - right_b
    if w.variant(True, False):
        w.ask(
            r"The rule of least risk decides $A$ when $P(A \mid x)$ exceeds a number $t$. Find $t$.",
            r"Write the risk of each decision in terms of $P(A \mid x)$, and set them equal.",
            PROBABILITY,
        )
        cutoff = w.step(
            "A regret is what a mistake costs beyond the right decision. The two risks are equal at the regret for $B$, over the sum of both regrets.",
            "t",
            regret_b / (given(regret_a) + given(regret_b)),
            points=2,
        )
        w.mistake(1 - cutoff, "The two mistakes have changed places.")
    w.ask(
        r"The rule of least risk decides $A$ when $p(x \mid A) / p(x \mid B)$ exceeds a number $\theta$. Find $\theta$.",
        "Weight each prior by what a mistake on that class costs beyond the right decision.",
    )
    theta = w.step(
        "Weight each prior by the regret of a mistake on that class.",
        r"\theta",
        regret_b * prior_b / (regret_a * prior_a),
        points=2,
    )
    w.mistake(
        wrong_b * prior_b / (wrong_a * prior_a),
        "The losses of the right decisions are not subtracted.",
    )
    w.mistake(regret_a * prior_b / (regret_b * prior_a), "The two mistakes have changed places.")
    w.mistake(regret_b / regret_a, "The priors are left out.")
    w.ask(
        "Find the rule's threshold on $x$.",
        r"With equal variances, the log-likelihood ratio is a straight line in $x$. Set it equal to $\ln\theta$.",
        POSITION,
    )
    middle, cut = equal_variance_threshold(w, mean_a, mean_b, std, theta, middle_points=0)
    w.mistake(
        2 * middle - cut,
        r"The threshold has moved the wrong way. A larger $\theta$ leaves less to $A$.",
    )
    by_map = middle - std**2 * ln(prior_b / prior_a) / (mean_b - mean_a)
    w.mistake(by_map, "That is the threshold of MAP, which ignores the costs.")


@problem("Decide, or ask an expert?")
def reject_option(w: Draft) -> None:
    item, rare, usual, test = w.case(*CONDITIONS)
    prior, if_rare, if_usual = (
        w.number(0.1, 0.3, 0.05),
        w.number(0.2, 0.8, 0.1),
        w.number(0.05, 0.4, 0.05),
    )
    miss, alarm, look = w.number(10, 40, 5), w.number(4, 12, 2), w.number(2, 6)
    w.require(if_rare > if_usual, look < miss * alarm / (miss + alarm))
    w.tell(
        f"Of all {item}s, {percent(prior)} are {rare}. A {test} gives an unclear result for {percent(if_rare)} of the {rare} "
        f"{item}s, and for {percent(if_usual)} of the {usual} ones. A wrong decision that a {item} is {usual} costs {miss}. "
        f"The opposite mistake costs {alarm}, and a right decision costs nothing. A third action is to refer the case to an expert, who is always right and whose fee is {look}."
    )
    w.ask(
        f"A {item}'s result is unclear. What is the probability that the {item} is {rare}?",
        BAYES_HINT,
        PROBABILITY,
    )
    posterior = bayes_rule(w, "p", [prior, 1 - prior], [if_rare, if_usual])
    w.ask(
        f"Which action has the least risk for this {item}?",
        "Each decision costs something only if it is wrong. Referring costs the same in every case.",
    )
    risks = {
        rare: w.step(
            f'The decision "{rare}" is wrong if the {item} is {usual}.',
            rf"r_{{\text{{{rare}}}}}",
            alarm * (1 - posterior),
        ),
        usual: w.step(
            f'The decision "{usual}" is wrong if the {item} is {rare}.',
            rf"r_{{\text{{{usual}}}}}",
            miss * posterior,
        ),
    }
    best = w.smallest(risks | {"refer": look})
    w.require(best == w.case(rare, usual, "refer"))
    w.decide(
        [rare, usual, "refer"], best, f'Referring costs {look}. The least of the three is "{best}".'
    )
    if w.variant(True, False):
        w.ask(
            f"What is the highest fee that would be worth paying for this {item}?",
            "Compare with the better of the two decisions.",
        )
        w.step(
            "The expert's answer is worth the risk that it removes.", "L_r", least(*risks.values())
        )
        w.mistake(
            max(risks.values()), "That is the risk of the worse decision, which nobody would take."
        )
    else:
        w.ask(
            f'Let $p$ be the posterior that a {item} is {rare}. Below which $p$ is "{usual}" the best of the three actions?',
            f'Find where the decision "{usual}" costs as much as the fee.',
            PROBABILITY,
        )
        w.step(
            rf'The decision "{usual}" has the risk ${miss}\,p$. Set that equal to the fee.',
            "p^*",
            look / miss,
        )
        w.mistake(
            alarm / (alarm + miss),
            "That is where the two decisions tie. Referring takes over before that.",
        )
        w.mistake(1 - look / alarm, f'That is the other end, above which "{rare}" is best.')


@problem("A limit on one error")
def neyman_pearson(w: Draft) -> None:
    mean_a, std, limit = (
        w.number(6, 12),
        w.number(1.5, 3, 0.5),
        w.one_of(0.01, 0.02, 0.025, 0.04, 0.1, 0.15, 0.2),
    )
    mean_b = given(mean_a + w.number(3, 8))
    held, free = w.variant(("A", "B"), ("B", "A"))
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std, std)} At most {percent(limit)} of class ${held}$ may be called ${free}$. Within that limit, the other error should be as rare as possible."
    )
    w.ask(
        "Find the threshold on $x$.",
        f"Only the density of ${held}$ matters here. Read the normal table backwards.",
        POSITION,
    )
    z = w.step(
        "Find the $z$ that leaves the allowed area in one tail.", "z", quantile(given(1 - limit))
    )
    w.mistake(
        quantile(1 - limit / 2),
        "The limit is split between two tails. This rule errs in one tail only.",
    )
    mean, sign = (mean_a, 1) if held == "A" else (mean_b, -1)
    cut = w.step(
        f"Go that many standard deviations from the mean of ${held}$, towards ${free}$.",
        "x^*",
        mean + z * std if held == "A" else mean - z * std,
    )
    w.mistake(mean - sign * z * std, f"The threshold is on the wrong side of the mean of ${held}$.")
    w.mistake(mean + sign * z * std**2, VARIANCE_FOR_STD)
    w.mistake(
        mean_a + mean_b - cut,
        f"The limit is put on the errors of ${free}$, and not on those of ${held}$.",
    )
    w.ask(
        f"What share of class ${free}$ is then called ${held}$?",
        f"Standardise the threshold for ${free}$, and sketch which tail you need.",
        PROBABILITY,
    )
    z = w.step(
        f"Standardise the threshold for ${free}$.",
        f"z_{free}",
        (cut - (mean_b if held == "A" else mean_a)) / std,
    )
    error = w.step(
        f"Take the area on the side of ${held}$.",
        rf"P(\text{{say }} {held} \mid {free})",
        Phi(z) if held == "A" else 1 - Phi(z),
    )
    w.require(error < 0.6)
    w.mistake(1 - error, OTHER_TAIL)


@problem("Two points of an ROC curve")
def two_settings(w: Draft) -> None:
    item, rare, usual, test = w.case(*CONDITIONS)
    points = {
        "strict": (w.number(0.05, 0.15, 0.05), w.number(0.5, 0.7, 0.05)),
        "loose": (w.number(0.25, 0.5, 0.05), w.number(0.8, 0.95, 0.05)),
    }
    prior, miss = w.number(0.1, 0.4, 0.05), w.number(2, 10)
    ticks = [0, 0.2, 0.4, 0.6, 0.8, 1]
    rates = " ".join(
        f"The {name} setting flags {percent(x)} of the {usual} {item}s and {percent(y)} of the {rare} ones."
        for name, (x, y) in points.items()
    )
    w.tell(
        f"A {test} has two settings. {rates} Of all {item}s, {percent(prior)} are {rare}. It costs {miss} to miss one that is {rare}, and 1 to flag one that is {usual}.",
        Chart(
            ("false-positive rate", ticks),
            ("true-positive rate", ticks),
            marks={name: [at] for name, at in points.items()},
            size=(150, 150),
        ),
    )
    costs = {}
    for name, (alarms, hits) in points.items():
        w.ask(
            f"Find the expected cost per {item}, with the {name} setting.",
            "Each kind of mistake has a prior, a rate and a cost.",
        )
        costs[name] = w.step(
            "Add the misses and the false alarms, each with its prior and cost.",
            rf"R_{{\text{{{name}}}}}",
            prior * (1 - hits) * miss + (1 - prior) * alarms,
        )
        w.mistake(
            prior * hits * miss + (1 - prior) * alarms,
            "The true-positive rate is used as the rate of misses.",
        )
        w.mistake((1 - hits) * miss + alarms, "The priors are left out.")
    w.claim(
        "The setting that makes fewer mistakes also costs less.",
        "The rate of mistakes is the expected cost when both kinds cost 1.",
    )
    errors = {
        name: w.step(
            f"Find how often the {name} setting is wrong.",
            rf"E_{{\text{{{name}}}}}",
            prior * (1 - hits) + (1 - prior) * alarms,
        )
        for name, (alarms, hits) in points.items()
    }
    fewer, cheaper = w.smallest(errors), w.smallest(costs)
    w.verdict(
        fewer == cheaper,
        f"The {fewer} setting makes fewer mistakes, and the {cheaper} one costs less.",
    )
