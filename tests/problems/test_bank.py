"""Every problem of the bank, on many draws.

The solvers in `solvers/` see only a problem's printed words, and use other methods than its own.
"""

import math
import re
from collections import Counter
from dataclasses import replace
from statistics import NormalDist

import pytest

from bayeslab.workbook.feedback import Status
from bayeslab.workbook.practice.marking import marks
from bayeslab.workbook.problems import pages
from bayeslab.workbook.problems.catalogue import recipes
from bayeslab.workbook.problems.notation import python
from tests.problems.calculator import calculated
from tests.problems.solving import solved

DRAWS = 200
CHAPTERS = [*range(1, 12), 13, 14, 15]


@pytest.fixture(scope="module", params=list(recipes()))
def drawn(request):
    return [recipes()[request.param].draw(str(salt)) for salt in range(DRAWS)]


def equations(part):
    """The formula, sign and result of each step, as they are printed."""
    for line in part.lines:
        if pieces := re.findall(r"\$\{\} (=|\\approx) (.*?)\$", line.equation):
            yield pieces[0][1], *pieces[-1]


def test_every_chapter_has_four_problems_and_a_claim():
    problems = [recipe.draw("") for recipe in recipes().values()]
    counts = Counter(problem.chapter for problem in problems)
    assert list(counts) == CHAPTERS and min(counts.values()) >= 4
    assert {p.chapter for p in problems if "True or false," in p.text} == set(CHAPTERS)
    assert len({problem.title for problem in problems}) == len(problems)


def test_the_answers_agree_with_an_independent_solver(drawn):
    for problem in drawn:
        ours = [p.expected.exact if p.is_numeric else p.expected for p in problem.parts]
        theirs = [
            pytest.approx(answer, rel=1e-6) if part.is_numeric else answer
            for part, answer in zip(problem.parts, solved(problem), strict=True)
        ]
        assert ours == theirs, problem.text


def test_the_printed_steps_are_true_on_a_calculator_and_end_in_an_accepted_answer(drawn):
    for problem in drawn:
        typed = {}
        for part in problem.parts:
            for formula, sign, result in equations(part):
                half_a_digit = 0.5 * 10 ** -len(result.partition(".")[2])
                room = 0 if sign == "=" else min(half_a_digit, 5e-4 * abs(float(result)))
                assert abs(calculated(formula) - float(result)) <= room + 1e-9, (formula, result)
            typed[part.letter] = result if part.is_numeric else part.answer
            assert not part.is_numeric or part.answer == f"${result}$"
        assert {v.status for v in marks(problem, typed).values()} == {Status.RIGHT}, typed


def test_no_answer_is_degenerate_or_near_a_known_mistake(drawn):
    for part in (part for problem in drawn for part in problem.parts):
        assert part.points > 0
        if not part.is_numeric:
            assert part.kind == "nodes" or part.expected in part.options
            continue
        right = part.expected.exact
        assert 0.002 <= abs(right) < (0.97001 if part.kind == "probability" else 1e4)
        assert part.kind != "count" or right == round(right)
        gap = {"count": 0.5, "position": 0.25}.get(part.kind, 0.049 * abs(right))
        assert all(abs(m.answer - right) >= gap for m in [*part.mistakes, *part.carried])


def test_no_choice_is_close_to_a_tie(drawn):
    """A change of up to 0.3% in each decimal of the story leaves the solver's choices alone."""
    if drawn[0].name == "independent_given":  # whose claim is that two numbers are equal
        for problem in drawn:
            lines = [line.result.exact for p in problem.parts for line in p.lines if line.result]
            pairs = zip(lines[::2], lines[1::2], strict=True)
            assert not any(1e-9 < abs(a / b - 1) < 0.05 for a, b in pairs)
        return
    for problem in drawn:
        places = [i for i, part in enumerate(problem.parts) if part.options]
        for first in (1, -1) if places else ():
            signs = iter([first, -first] * 100)

            def nudged(number, signs=signs):
                return f"{float(number[0]) * (1 + 0.003 * next(signs)):.8f}"

            shaken = re.sub(r"\d+\.\d+", nudged, problem.story)
            answers = solved(replace(problem, story=shaken))
            assert all(answers[i] == problem.parts[i].expected for i in places), problem.text


def test_each_known_mistake_is_named_when_it_is_typed_to_four_digits(drawn):
    for part in (part for problem in drawn[:20] for part in problem.parts):
        for mistake in [*part.mistakes, *part.carried]:
            is_decimal = part.kind in ("number", "probability", "position")
            answer = float(f"{mistake.answer:.4g}") if is_decimal else mistake.answer
            verdict = part.exercise.check({part.letter: answer})
            assert (verdict.status, verdict.message) == (Status.WRONG, mistake.message)


def test_the_draws_vary_and_no_choice_can_be_guessed(drawn):
    assert len({problem.text for problem in drawn}) > 0.75 * DRAWS
    assert len({re.sub(r"[\d.-]+", "", problem.story) for problem in drawn}) >= 3
    for letter in "abcd":
        choices = [
            p.expected for one in drawn for p in one.parts if p.letter == letter and p.options
        ]
        if choices:
            most = 0.62 if "true" in choices else 0.75
            assert Counter(choices).most_common(1)[0][1] <= most * len(choices)


def test_versions_have_the_same_parts_and_points(drawn):
    recipe = recipes()[drawn[0].name]
    for salt in map(str, range(12)):
        versions = [recipe.draw(salt, letter) for letter in "ABC"]
        assert len({tuple((p.kind, p.points) for p in one.parts) for one in versions}) == 1


def test_all_of_it_is_typeset(drawn):
    for problem in drawn[:8]:
        pieces = [pages.story(problem)]
        for part in problem.parts:
            texts = [part.question, part.hint, part.answer, *(m.message for m in part.mistakes)]
            pieces += [*map(pages.inline, texts), *pages.working(part)]
        shown = re.sub(r'alttext="[^"]*"', "", "".join(pieces))
        assert not re.findall(r"<code>|[$\\]|\bnan\b|\d{9}|\ba [aei]\w|\{\w+\}", shown)


def test_the_code_that_is_searched_for_slips_gives_the_answer(drawn):
    class norm:
        cdf, ppf = NormalDist().cdf, NormalDist().inv_cdf

    for part in (part for problem in drawn[:8] for part in problem.parts if part.is_numeric):
        variables = {"np": math, "norm": norm}
        exec(python(part.expected, "answer"), variables)
        assert variables["answer"] == pytest.approx(part.expected.exact, rel=1e-8)
