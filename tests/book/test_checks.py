"""A page judges an answer as the notebook does."""

import json
import random
import re
from math import exp, log, pi, sqrt

import pytest
from playwright.sync_api import expect
from scipy.stats import norm

from bayeslab.workbook.exercise import Choice, Value, Values
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.tutor import exercises_of

FACTORS = [1, 1, 1, 100, 10, 0.1, 0.001, -1, 2, 1.0005, 0.9985, 1.004, 0.992, 1.02, 0.96, 1.07]
# The exercises that take one number, of which many are right.
OPEN_ENDED = {
    "narrow_std",
    "lopsided_prior",
    "point_std",
    "wild_bill",
    "n_models",
    "hidden_error",
}


def checks_on(page):
    """{first variable: check}"""
    found = (json.loads(script.string) for script in page.select(".check script"))
    return {check["fields"][0]["name"]: check for check in found}


def is_single(exercise):
    if not isinstance(exercise, Value):
        return exercise.name in OPEN_ENDED
    values = exercise.expected.values() if isinstance(exercise, Values) else [exercise.expected]
    return not any(isinstance(v, list | tuple | set) or getattr(v, "ndim", 0) for v in values)


def typed(number):
    """As Python reads what a reader types."""
    return int(number) if number == int(number) and abs(number) < 2**53 else float(number)


def answers(exercise, rng):
    """The right answer and each known mistake, and then those rounded, scaled and mixed."""
    name = exercise.name
    if isinstance(exercise, Choice):
        return [
            {name: option} for option in [exercise.expected, *(m.answer for m in exercise.mistakes)]
        ]
    if name in OPEN_ENDED:
        known = [m.answer for m in exercise.mistakes if isinstance(m.answer, int | float)]
        near = [number * factor for number in known for factor in FACTORS]
        wide = [
            float(f"{rng.choice([1, 1, -1]) * 10 ** rng.uniform(-6, 4):.3g}") for _ in range(150)
        ]
        numbers = [*near, *wide, 0, 0.5, 1, 0.989, 0.9891, 0.03, 0.035, 0.0351, 24, 25, 50, 51]
        return [{name: typed(round(x) if name == "n_models" else x)} for x in numbers]
    right = exercise.expected if isinstance(exercise, Values) else {name: exercise.expected}
    known = [right] + [
        right | (m.answer if isinstance(exercise, Values) else {name: m.answer})
        for m in exercise.mistakes
    ]

    def plain(value):
        return bool(value) if str(value) in ("True", "False") else typed(value)

    def varied(value):
        if isinstance(plain(value), bool):
            return rng.random() < 0.5
        return typed(
            float(f"{value * rng.choice(FACTORS) + (rng.random() < 0.05):.{rng.randint(1, 6)}g}")
        )

    exact = [{key: plain(value) for key, value in one.items()} for one in known]
    rounded = [
        {k: v if isinstance(v, bool) else typed(float(f"{v:.{digits}g}")) for k, v in one.items()}
        for one in exact
        for digits in (1, 2, 3)
    ]
    off_by_one = [{k: v + 1 if type(v) is int else v for k, v in one.items()} for one in exact]
    mixed = [
        {
            key: rng.choice([plain, varied, varied])(value)
            for key, value in rng.choice([right, one]).items()
        }
        for one in known
        for _ in range(15)
    ]
    return exact + rounded + off_by_one + mixed


@pytest.fixture(scope="module")
def scripts(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        for name in ("judge.js", "typed_number.js"):
            page.add_script_tag(path=site / "_static" / name)
        yield page


@pytest.mark.parametrize("number", chapter_files())
def test_the_page_says_what_the_notebook_says(scripts, site, pages, number):
    checks = checks_on(pages[site / f"{chapter_files()[number].stem}.html"])
    exercises = [e for e in exercises_of(number).values() if is_single(e)]
    assert list(checks) == [exercise.variables[0] for exercise in exercises]
    for exercise, check in zip(exercises, checks.values(), strict=True):
        given = answers(exercise, random.Random(exercise.name))
        heard = scripts.evaluate("([check, all]) => all.map(a => judge(check, a))", [check, given])
        assert {one["right"] for one in heard} == {True, False}
        for answer, page_says in zip(given, heard, strict=True):
            verdict = exercise.check(answer)
            if verdict.status is Status.RIGHT and isinstance(exercise, Value):
                verdict = exercise.doubt(answer) or verdict
            assert page_says["right"] == (verdict.status is Status.RIGHT), answer
            if near := re.search(r"says of `(.+?)`, which is near\.\n(.*)", page_says["message"]):
                neighbour = exercise.check({exercise.name: float(near[1])})
                assert neighbour.message.endswith(near[2]), answer
            else:
                assert page_says["message"] == verdict.message, answer


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 0.25) for text in ["0.25", " .25 ", "0,25", "25%", "25 %", "p = 1/4", "2.5E-1"]],
        ("15 / (45 + 15)", 0.25),
        *[
            (text, 1.5)
            for text in ["£1.50", "1 1/2", "1½", "1.5 ft", "1.5.", "3 x 0.5", "150 per cent"]
        ],
        ("-1 1/2", -1.5),
        ("3²", 9),
        ("Φ(-1.1)", norm.cdf(-1.1)),
        ("1 - norm.cdf(2.25)", norm.sf(2.25)),
        ("Phi(7.9) + Phi(-30)", 1),
        ("0,125", 0.125),
        ("−2^2", -4),
        ("2**-1", 0.5),
        ("2^3^2", 512),
        ("8/4/2 - 1 - 1", -1),
        ("3 × 4 ÷ 6", 2),
        ("np.exp(-1/2) / sqrt(2*pi)", exp(-0.5) / sqrt(2 * pi)),
        ("ln(3)^2", log(3) ** 2),
        ("1,073,741,823", 1073741823),
        ("21 449", 21449),
    ],
)
def test_a_number_is_read_as_people_type_it(scripts, text, value):
    assert scripts.evaluate("text => typedNumber(text)", text) == pytest.approx(value, rel=1e-13)


@pytest.mark.parametrize(
    "text",
    [
        "1,234",
        "1/0",
        "sqrt(-1)",
        "2 3",
        "(1",
        "1+",
        "3 thousand",
        "2 pi",
        "1.2.3",
        "alert(1)",
        "(" * 9999,
    ],
    ids=lambda text: text[:12],
)
def test_what_is_no_number_is_refused_and_not_guessed(scripts, text):
    read = "text => { try { return typedNumber(text) } catch (error) { return error.name } }"
    assert scripts.evaluate(read, text) == "SyntaxError"


def test_a_reader_answers_by_keyboard(visit):
    exercise = visit("00_start_here.html").locator("#exercise-0-1-be-wrong-on-purpose")
    box, said = exercise.get_by_label("p_tuna"), exercise.get_by_role("status")
    odds = next(m for m in exercises_of(0)["p_tuna"].mistakes if m.answer == 15 / 45)
    for text, words in [
        ("", "Not checked. Type an answer"),
        ("<b>1</b>", "Not checked. That cannot be worked out"),
        ("15 / 45", f"Not yet. {odds.message.replace('`', '')}"),
        ("0,25", "Right. p_tuna is 0.25."),
    ]:
        box.fill(text)
        box.press("Enter")
        expect(said).to_contain_text(words)
    box.fill("0.3")
    expect(said).to_be_empty()


def test_a_message_names_the_box_that_it_is_about(visit):
    exercise = visit("01_bayes_rule.html").locator("#exercise-1-3-two-areas")
    exercise.get_by_label("type1").fill("0.1357")
    for text, words in [("?", "type2: That cannot"), ("0.01", "type2: That is rounded too far")]:
        exercise.get_by_label("type2").fill(text)
        exercise.get_by_role("button", name="Check").click()
        expect(exercise.get_by_role("status")).to_contain_text(words)


def test_a_reader_chooses_by_touch_and_asks_for_hints(visit_by_phone):
    exercise = visit_by_phone("01_bayes_rule.html").locator("#exercise-1-1-move-the-threshold")
    for letter, heading in [("a", "Not yet."), ("b", "Right.")]:
        exercise.get_by_role("radio", name=letter, exact=True).tap()
        exercise.get_by_role("button", name="Check").tap()
        expect(exercise.get_by_role("status")).to_contain_text(heading)
    hints = exercises_of(1)["longer_threshold"].hints
    for count, hint in enumerate(hints, start=1):
        words = exercise.get_by_text(hint.replace("`", ""))
        expect(words).to_be_hidden()
        exercise.get_by_text(f"Hint {count} of {len(hints)}").tap()
        expect(words).to_be_visible()


@pytest.mark.parametrize("number", chapter_files())
def test_every_exercise_but_a_choice_leads_to_its_notebook(site, pages, number):
    name = chapter_files()[number].name
    page = pages[site / name.replace(".ipynb", ".html")]
    to_compute = [one for one in exercises_of(number).values() if not isinstance(one, Choice)]
    assert len(page.select(f'.answer a[href="downloads/{name}"]')) == len(to_compute)
