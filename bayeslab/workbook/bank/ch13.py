"""Estimating parameters."""

from bayeslab.workbook.problems.catalogue import problem
from bayeslab.workbook.problems.draft import Draft
from bayeslab.workbook.problems.notation import table
from bayeslab.workbook.problems.problem import POSITION, PROBABILITY
from bayeslab.workbook.problems.terms import exp, given, sqrt, total


@problem("A prior for a share")
def beta_posterior(w: Draft) -> None:
    n, (a, b) = w.number(6, 16), w.numbers(2, 2, 7)
    k = w.number(2, float(n) - 1)
    opening, one, verb = w.case(
        (f"Of {n} seeds from a new packet, {k} grow.", "seed", "grow"),
        (f"Of {n} patients on a new drug, {k} recover.", "patient", "recover"),
        (f"Of {n} visitors to a new shop, {k} return.", "visitor", "return"),
    )
    w.tell(
        rf"{opening} Let $q$ be the probability that a {one} {verb}s. Its prior is $\text{{Beta}}({a}, {b})$."
    )
    w.ask(
        "Find the MAP estimate of $q$.",
        r"The posterior is a Beta too. The density of $\text{Beta}(a, b)$ is proportional to $q^{a - 1} (1 - q)^{b - 1}$.",
        PROBABILITY,
    )
    yes = w.step("Add the successes to the first parameter.", "a'", a + k, points=0)
    no = w.step("Add the failures to the second.", "b'", b + (n - k))
    w.mistake(
        b + n, "All the cases are added to the second parameter. Only the failures belong there."
    )
    mode = w.step(
        r"The peak of $\text{Beta}(a', b')$ is at $(a' - 1)/(a' + b' - 2)$.",
        r"\hat q_{\text{MAP}}",
        (yes - 1) / (yes + no - 2),
    )
    w.mistake(k / n, "That is the maximum-likelihood estimate, which ignores the prior.")
    w.mistake(yes / (yes + no), "That is the posterior's mean, and not its peak.")
    w.ask(
        f"What is the probability that the next {one} {verb}s?",
        "Average $q$ over its posterior.",
        PROBABILITY,
    )
    mean = w.step("That is the posterior's mean.", r"E[q]", yes / (yes + no))
    w.mistake(mode, "That plugs in the peak. A prediction averages over the whole posterior.")
    if w.variant(True, False):
        w.ask(
            f"What is the probability that both of the next two {one}s {verb}?",
            "After the first of them, update the posterior again.",
            PROBABILITY,
        )
        w.step(
            "The first success adds one more count before the second.",
            "P",
            mean * ((yes + 1) / (yes + no + 1)),
            points=2,
        )
        w.mistake(
            mean**2, "The two are taken to be independent. The first tells you something about $q$."
        )
    else:
        w.ask(
            "Find the posterior's standard deviation.",
            r"A Beta with mean $m$ has the variance $m(1 - m) / (a + b + 1)$.",
        )
        spread = w.step(
            r"A Beta with mean $m$ has the variance $m(1 - m) / (a + b + 1)$.",
            "s",
            sqrt(mean * (1 - mean) / (yes + no + 1)),
            points=2,
        )
        w.mistake(spread**2, "That is the variance.")


@problem("A prior for a mean")
def mean_posterior(w: Draft) -> None:
    opening = w.case(
        r"A chemist weighs one crystal several times. Its true weight is $\mu$, in milligrams.",
        r"A gauge measures one crack several times. Its true width is $\mu$, in micrometres.",
        r"An engineer times one signal several times. Its true delay is $\mu$, in nanoseconds.",
    )
    guess, doubt, noise, n = w.number(10, 16), w.one_of(1, 2), w.one_of(2, 3, 4), w.number(2, 9)
    average = given(guess + w.one_of(-5, -4, -3, 3, 4, 5))
    w.tell(
        rf"{opening} Each reading is drawn from $N(\mu, {noise}^2)$, and the prior for $\mu$ is $N({guess}, {doubt}^2)$. The average of {n} readings is ${average}$."
    )
    w.ask(
        r"Find the posterior mean of $\mu$.",
        "The prior counts as a number of invented readings. How many?",
        POSITION,
    )
    m = w.step(
        r"The prior is worth $\sigma^2 / \sigma_0^2$ readings: the noise's variance over its own.",
        "m",
        noise**2 / doubt**2,
    )
    mean = w.step(
        "Average the real and the invented readings.", r"\mu_n", (n * average + m * guess) / (n + m)
    )
    w.mistake(average, "That is the maximum-likelihood estimate, which ignores the prior.")
    w.mistake((average + m * guess) / (1 + m), "The average is counted as a single reading.")
    w.mistake(guess + average - mean, "The weights of the prior and the data have changed places.")
    w.ask(
        r"Find the posterior variance of $\mu$.",
        "It is the variance of an average of the real and the invented readings.",
    )
    variance = w.step(
        "Divide the noise's variance by all the readings.", r"\sigma_n^2", noise**2 / (n + m)
    )
    w.mistake(noise**2 / n, "The prior is left out.")
    if w.variant(True, False):
        w.ask(
            "Find the predictive variance of the next reading.",
            "There are two reasons to be unsure of it.",
        )
        w.step(r"Add the noise to the doubt about $\mu$.", "v", noise**2 + variance)
        w.mistake(noise**2, r"That takes $\mu$ to be known.")
        w.mistake(variance, "That leaves out the noise of the new reading.")
    else:
        w.ask(
            r"Find the upper end of the central 95% credible interval for $\mu$. Use $z = 1.96$.",
            "The posterior is Gaussian.",
            POSITION,
        )
        w.step(
            "Go 1.96 posterior standard deviations above the mean.",
            "u",
            mean + 1.96 * sqrt(variance),
        )
        w.mistake(
            mean + 1.96 * noise,
            "That uses the spread of one reading, and not that of the posterior.",
        )
        w.mistake(
            mean + 1.96 * variance, "The variance is used where the standard deviation belongs."
        )


@problem("A maximum-likelihood estimate")
def ml_estimate(w: Draft) -> None:
    xs, t = w.numbers(5, 1, 8), w.number(2, 4)
    values, kind = ", ".join(map(str, xs)), w.variant("exponential", "Poisson", "geometric")
    hint = "Write the log-likelihood as a sum over the five values, and set its slope to 0."
    if kind == "exponential":
        opening = w.case(
            "Five bulbs lasted these numbers of months",
            "Five calls lasted these numbers of minutes",
        )
        w.tell(
            rf"{opening}: {values}. Model each by the density $p(x) = \lambda e^{{-\lambda x}}$."
        )
        w.ask(r"Find the maximum-likelihood estimate of $\lambda$.", hint)
        w.say(
            r"The log-likelihood is $n \ln\lambda - \lambda \sum x_i$. Its slope is $n/\lambda - \sum x_i$.",
            points=2,
        )
        rate = w.step("Set the slope to 0.", r"\hat\lambda", 5 / total(xs))
        w.mistake(1 / rate, "That is the mean. The rate is large when the values are small.")
        question, words, chance = (
            f"$P(x > {t})$",
            f"Integrate the density from ${t}$ upwards.",
            exp(-rate * t),
        )
        wrong = rate * chance, "That is the density there, and not an area."
    elif kind == "Poisson":
        opening = w.case(
            "On five days, a shop had these numbers of complaints",
            "On five pages, a reader found these numbers of misprints",
        )
        w.tell(rf"{opening}: {values}. Model each by $P(x) = \lambda^x e^{{-\lambda}} / x!$.")
        w.ask(r"Find the maximum-likelihood estimate of $\lambda$.", hint)
        w.say(
            r"The log-likelihood is $\ln\lambda \sum x_i - n\lambda$, plus a constant. Its slope is $\sum x_i / \lambda - n$.",
            points=2,
        )
        rate = w.step("Set the slope to 0.", r"\hat\lambda", total(xs) / 5)
        w.mistake(1 / rate, "The fraction is upside down.")
        question, words, chance = (
            r"$P(x \le 1)$",
            "Add the probabilities of 0 and 1.",
            (1 + rate) * exp(-rate),
        )
        wrong = rate * exp(-rate), "The case $x = 0$ is left out."
    else:
        opening = w.case(
            "Five players needed these numbers of throws to hit a target",
            "Five messages needed these numbers of tries to get through",
        )
        w.tell(
            rf"{opening}: {values}. Model each by $P(x) = (1 - q)^{{x - 1}} q$, where $x$ counts the success too."
        )
        w.ask("Find the maximum-likelihood estimate of $q$.", hint, PROBABILITY)
        w.say(
            r"The log-likelihood is $n \ln q + (\sum x_i - n) \ln(1 - q)$. Its slope is $n/q - (\sum x_i - n)/(1 - q)$.",
            points=2,
        )
        rate = w.step("Set the slope to 0.", r"\hat q", 5 / total(xs))
        w.mistake(
            5 / (total(xs) + 5),
            "The successes are counted twice. Each value already includes its success.",
        )
        question, words, chance = (
            f"$P(x > {t})$",
            f"The first {t} tries must all fail.",
            (1 - rate) ** t,
        )
        wrong = (
            chance * rate,
            "That is the probability of one value, and not of all the larger ones.",
        )
    w.ask(
        f"Plug in your estimate, and find {question} for a new case.",
        "Which values of $x$ does that cover?",
        PROBABILITY,
    )
    w.step(words, question.strip("$"), chance)
    w.mistake(*wrong)
    w.mistake(1 - chance, "That is the probability of the opposite.")


@problem("The data or the prior?")
def dirichlet_prior(w: Draft) -> None:
    opening, kinds = w.case(
        ("A fisher counts the first fish from a new bay.", ["cod", "hake", "sole"]),
        ("A new café counts its first orders.", ["tea", "coffee", "juice"]),
        ("A ranger counts the first birds at a new feeder.", ["sparrow", "finch", "robin"]),
    )
    counts, invented, j = w.numbers(3, 1, 9), w.numbers(3, 1, 9), w.choice(range(3))
    w.tell(
        f"{opening} The three shares have a Dirichlet prior."
        + table(["", *kinds], ["Count", *counts], [r"Prior's $\alpha$", *invented])
    )
    n, m = given(total(counts)), given(total(invented))
    w.exceeds(n, m)
    w.require(abs(counts[j] / n - invented[j] / m) > 0.15)
    w.ask(
        f'Find the maximum-likelihood estimate of the share of "{kinds[j]}".',
        "It uses the counts alone.",
        PROBABILITY,
    )
    ml = w.step("Divide its count by all the counts.", r"\hat q", counts[j] / total(counts))
    w.mistake((counts[j] + 1) / (n + 3), "That is Laplace's rule. Maximum likelihood adds nothing.")
    w.ask(
        "Find the posterior mean of that share.",
        r"Each $\alpha$ acts as an invented count.",
        PROBABILITY,
    )
    mean = w.step(
        "Add the invented counts to the real ones.",
        "E[q]",
        (counts[j] + invented[j]) / (n + m),
        points=2,
    )
    w.mistake(
        (counts[j] + invented[j]) / (n + invented[j]),
        "The invented counts of the other two kinds are missing below the line.",
    )
    w.claim(
        "The posterior mean is nearer to the maximum-likelihood estimate than to the prior's mean.",
        "Find the prior's mean, or compare the real counts with the invented ones.",
    )
    prior = w.step("Find the prior's mean.", "q_0", invented[j] / m)
    w.verdict(
        w.exceeds(abs(mean - prior), abs(mean - ml)),
        f"The posterior mean lies between the two, nearer to the one with more counts. There are {n} real counts and {m} invented ones.",
    )
