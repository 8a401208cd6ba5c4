"""Bayes' rule."""

from bayeslab.workbook.bank.shared_steps import (
    BAYES_HINT,
    NO_PRIORS,
    VARIANCE_FOR_STD,
    bayes_rule,
    gaussians,
    posterior_of,
    unequal_priors,
)
from bayeslab.workbook.bank.stories import CONDITIONS, ONE_FEATURE
from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.drawings import Chart, Points
from bayeslab.workbook.problems.notation import percent, table
from bayeslab.workbook.problems.problem import PROBABILITY
from bayeslab.workbook.problems.terms import Phi, given, total


@problem("A positive test")
def positive_test(w: Draft) -> None:
    item, rare, usual, test = w.case(*CONDITIONS)
    prior, hit, alarm = (
        w.number(0.02, 0.2, 0.01),
        w.number(0.7, 0.95, 0.05),
        w.number(0.04, 0.2, 0.02),
    )
    w.tell(
        f"Of all {item}s, {percent(prior)} are {rare}. A {test} gives a positive result for "
        f"{percent(hit)} of the {rare} {item}s, and for {percent(alarm)} of the {usual} ones."
    )
    w.ask(
        "What is the probability of a positive result?",
        "There are two ways to get one. Weight each by its prior.",
        PROBABILITY,
    )
    evidence = w.step(
        "Add the two ways to get a positive result.", "P(+)", prior * hit + (1 - prior) * alarm
    )
    w.mistake(hit + alarm, "The two rates are added without their priors.")
    w.mistake(prior * hit, f"The false alarms among the {usual} {item}s are left out.")
    w.ask(
        f"A {item}'s result is positive. What is the probability that the {item} is {rare}?",
        BAYES_HINT,
        PROBABILITY,
    )
    posterior = w.step("Use Bayes' rule.", rf"P(\text{{{rare}}} \mid +)", prior * hit / evidence)
    w.mistake(
        hit,
        "That is the probability of the result given the class. The question asks for the reverse.",
    )
    w.mistake(hit / (hit + alarm), NO_PRIORS)
    second, sign = w.variant(("positive", "+"), ("negative", "-"))
    w.ask(
        f"The same {item} is tested again, and the result is {second}. The two results are independent, given the class. What is now the probability that the {item} is {rare}?",
        "The posterior after the first result is the prior for the second.",
        PROBABILITY,
    )
    if_rare, if_usual = (hit, alarm) if sign == "+" else (1 - hit, 1 - alarm)
    formula = posterior_of(posterior, if_rare, if_usual)
    w.step(
        "The last posterior is the new prior.",
        rf"P(\text{{{rare}}} \mid +, {sign})",
        formula,
        points=2,
    )
    forgetful = posterior_of(prior, if_rare, if_usual)
    w.mistake(forgetful, "The first result is forgotten: the old prior is used again.")


@problem("Three sources")
def three_sources(w: Draft) -> None:
    opening, source, item, fault = w.case(
        ("A factory makes lamps on three lines.", "line", "lamp", "faulty"),
        ("A shop sends parcels by three carriers.", "carrier", "parcel", "late"),
        ("A grocer buys melons from three farms.", "farm", "melon", "bruised"),
    )
    shares, rates = w.shares(3), w.numbers(3, 0.02, 0.3, 0.02)
    rows = zip("ABC", map(percent, shares), map(percent, rates), strict=True)
    w.tell(
        opening
        + table(
            [source.title(), f"Share of all {item}s", f"Share of its {item}s that are {fault}"],
            *rows,
        )
    )
    state = w.variant(fault, f"not {fault}")
    likelihoods = rates if state == fault else [1 - rate for rate in rates]
    joints = {name: p * q for name, p, q in zip("ABC", shares, likelihoods, strict=True)}
    w.ask(
        f"What is the probability that a {item} is {state}?",
        f"Weight the rate of each {source} by its share.",
        PROBABILITY,
    )
    evidence = w.step(
        "Sum over the three sources.", rf"P(\text{{{state}}})", total(joints.values()), points=2
    )
    if state == fault:
        w.mistake(total(rates) / 3, "The three rates are averaged as if the shares were equal.")
    else:
        w.mistake(1 - evidence, f"That is the probability that it is {fault}.")
    name = w.choice("ABC")
    w.ask(
        f"A {item} is {state}. What is the probability that it is from {source} {name}?",
        BAYES_HINT,
        PROBABILITY,
    )
    w.step(
        "Divide that source's term by the sum.",
        rf"P({name} \mid \text{{{state}}})",
        joints[name] / evidence,
    )
    w.mistake(
        likelihoods["ABC".index(name)] / total(likelihoods),
        "The shares are left out, as if they were equal.",
    )
    w.mistake(joints[name], "That is the joint probability. It must be divided by the evidence.")
    w.ask(
        f"Which {source} is the most probable for that {item}?",
        "Compare the three terms of the sum in part (a).",
    )
    best = w.largest(joints)
    w.decide(
        "ABC",
        best,
        f"The three terms are {', '.join(map(str, joints.values()))}. The largest is that of {best}.",
    )
    w.misreading(
        max(zip(likelihoods, "ABC", strict=True))[1],
        "That source has the highest likelihood, but its share counts too.",
    )


@problem("The two errors of a threshold")
def two_errors(w: Draft) -> None:
    mean_a, (std_a, std_b) = w.number(7, 12), (w.one_of(1.25, 2, 2.5) for _ in "AB")
    cut = given(mean_a + w.number(1, 4, 0.5))
    mean_b, (prior_a, prior_b) = given(cut + w.number(1, 4, 0.5)), unequal_priors(w)
    w.tell(
        f"{w.case(*ONE_FEATURE)} {gaussians(mean_a, mean_b, std_a, std_b)} The prior is "
        rf"$P(A) = {prior_a}$. The rule in use decides $A$ when $x \le {cut}$."
    )
    hint = "Turn the threshold into a $z$ score for that class, and sketch which tail you need."
    w.ask("What share of class $B$ is called $A$?", hint, PROBABILITY)
    z = w.step("Standardise the threshold for $B$.", "z_B", (cut - mean_b) / std_b)
    w.mistake((cut - mean_b) / std_b**2, VARIANCE_FOR_STD)
    type1 = w.step("Take the area to its left.", r"P(\text{say } A \mid B)", Phi(z))
    w.mistake(1 - type1, "That is the share of $B$ that is called $B$.")
    w.ask("What share of class $A$ is called $B$?", hint, PROBABILITY)
    z = w.step("Standardise the threshold for $A$.", "z_A", (cut - mean_a) / std_a)
    w.mistake((cut - mean_a) / std_a**2, VARIANCE_FOR_STD)
    type2 = w.step("Take the area to its right.", r"P(\text{say } B \mid A)", 1 - Phi(z))
    w.mistake(1 - type2, "That is the share of $A$ that is called $A$.")
    if w.variant(True, False):
        w.ask(
            "What is the rule's probability of error?",
            "Each kind of error happens to one class only.",
            PROBABILITY,
        )
        w.step(
            "Weight each error by the prior of its true class.",
            r"P(\text{error})",
            prior_b * type1 + prior_a * type2,
        )
        w.mistake(type1 + type2, "The two errors are added without their priors.")
        w.mistake(
            prior_a * type1 + prior_b * type2, "Each error is weighted by the other class's prior."
        )
    else:
        w.ask(
            "Of the cases that are called $A$, what share are really $B$?", BAYES_HINT, PROBABILITY
        )
        bayes_rule(w, r"P(B \mid \text{say } A)", [prior_b, prior_a], [type1, 1 - type2])


@problem("Two triangles")
def two_triangles(w: Draft) -> None:
    half_a, half_b = w.choice([(2, 4), (2.5, 4), (4, 2.5), (4, 5), (2, 2.5), (2.5, 5)])
    peak_a = w.number(8, 10)
    peak_b, (prior_a, prior_b) = given(peak_a + w.number(2, 5)), unequal_priors(w)
    x = given(peak_a + w.number(0.5, 4.5, 0.5))
    w.require(x < peak_b, x - peak_a < half_a, peak_b - x < half_b)
    classes = {"A": (peak_a, given(half_a)), "B": (peak_b, given(half_b))}
    lines: dict[str, Points] = {
        c: [(m - h, 0), (m, 1 / h), (m + h, 0)] for c, (m, h) in classes.items()
    }
    w.tell(
        f"{w.case(*ONE_FEATURE)} Each class's density is a triangle with its peak in the middle. "
        f"That of $A$ runs from ${peak_a - half_a}$ to ${peak_a + half_a}$, and that of $B$ from "
        f"${peak_b - half_b}$ to ${peak_b + half_b}$. The prior is $P(A) = {prior_a}$.",
        Chart(("x", range(2, 21, 2)), ("density", [0, 0.1, 0.2, 0.3, 0.4, 0.5]), lines=lines),
    )
    heights = []
    for name, (peak, half) in classes.items():
        w.ask(
            rf"Find $p(x \mid {name})$ at $x = {x}$.",
            "The area under a density is 1. That gives the height of the peak.",
        )
        words = f"The area is 1, so the peak is $1/{half}$. The density falls to 0 over a distance of ${half}$."
        heights.append(w.step(words, rf"p({x} \mid {name})", 1 / half * (1 - abs(x - peak) / half)))
        w.mistake(1 - abs(x - peak) / half, "The peak is taken to be 1. It is the area that is 1.")
    taller, other = "AB" if w.exceeds(*heights) else "BA"
    w.require((taller == "A") == (prior_a < prior_b))  # or else there is nothing to work out
    w.claim(
        f"At $x = {x}$, the class with the higher density is also the more probable class.",
        "A density is only half of the posterior. What is the other half?",
    )
    joints = {
        name: w.step(
            f"Weight the density of ${name}$ by its prior.",
            rf"P({name})\,p({x} \mid {name})",
            prior * height,
        )
        for name, prior, height in zip("AB", [prior_a, prior_b], heights, strict=True)
    }
    holds = w.exceeds(joints[taller], joints[other])
    w.verdict(
        holds,
        f"Class ${taller}$ has the higher density, and ${taller if holds else other}$ has the larger product.",
    )
