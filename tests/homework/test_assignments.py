"""What must hold of every assignment in notebooks/homework."""

import re
from types import SimpleNamespace

import nbformat
import pytest

from authoring.pairs import NOTEBOOKS
from bayeslab.homework import Question, Written
from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.assigning.handout import handout, roles_and_texts, solved
from bayeslab.homework.assigning.scheme import confusions, require_sound_scheme
from bayeslab.homework.execution.json_values import decode, encode
from bayeslab.homework.execution.runner import Limits
from bayeslab.homework.intake.submission import read_submission
from bayeslab.homework.judging.notebook import mark
from bayeslab.workbook import Function, Value, Values
from bayeslab.workbook.compare import numbers
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.sources import has_solution, tags
from tests.homework.quick_kernels import quick_kernels
from tests.homework.shipped import shipped

IDS = ["007", "Zoë.Ng@example.org", *(f"s{1000 + 37 * i}" for i in range(98))]


@pytest.fixture(
    scope="module", params=sorted(NOTEBOOKS.glob("homework/*.ipynb")), ids=lambda p: p.stem
)
def hw(request):
    source = shipped(request.param.stem)
    variants = {student: source.solve(student) for student in IDS}  # each solution is accepted
    issued = handout(source, list(variants.values()))
    return SimpleNamespace(
        source=source,
        variants=variants,
        first=variants[IDS[0]],
        handout=issued,
        text="\n".join(cell.source for cell in issued.cells),
        assignment=Assignment(source, roles_and_texts(issued.cells)),
    )


def graded(hw, text):
    return mark(hw.assignment, read_submission(text.encode()), Limits(seconds=120))[0]


def expected_values(exercise):
    if isinstance(exercise, Values):
        return list(exercise.expected.values())
    return [exercise.expected] if isinstance(exercise, Value) else []


def test_it_has_numbers_a_function_and_a_written_question(hw):
    assert any(isinstance(e, Value) for e in hw.first.exercises)
    assert any(isinstance(e, Function) for e in hw.first.exercises)
    assert any(isinstance(q, Written) for q in hw.first.questions)
    assert [e.name for e in hw.first.exercises if not e.mistakes] == []


def test_the_headings_state_the_points(hw):
    stated = re.findall(r"^### Question \d+: .* \(([\d.]+) points?\)$", hw.text, re.MULTILINE)
    assert list(map(float, stated)) == [q.points for q in hw.first.questions]


def test_every_expected_number_is_finite(hw):
    for student, variant in hw.variants.items():
        for exercise in variant.exercises:
            arrays = [a for a in map(numbers, expected_values(exercise)) if a is not None]
            assert all((abs(a) < float("inf")).all() for a in arrays), (student, exercise.name)


def test_each_known_mistake_gets_its_own_message_for_every_student(hw):
    assert [(s, c) for s, variant in hw.variants.items() for c in confusions(variant)] == []


def test_the_marking_scheme_is_sound_for_every_student(hw):
    for variant in hw.variants.values():
        require_sound_scheme(variant)


def test_mistakes_are_still_recognised_as_plain_data(hw):
    for exercise in hw.first.exercises:
        for mistake in exercise.mistakes:
            if isinstance(exercise, Function):
                results = exercise.results(mistake.answer)
                plain = [r if hasattr(r, "line") else decode(encode(r)) for r in results]
                verdict = exercise.judge_results(plain)
            elif isinstance(exercise, Values):
                verdict = exercise.judge(decode(encode({**exercise.expected, **mistake.answer})))
            else:
                verdict = exercise.judge(decode(encode(mistake.answer)))
            assert verdict.message == mistake.message


def test_a_classmates_answers_do_not_earn_full_marks(hw):
    variants = list(hw.variants.values())
    for own, neighbour in zip(variants, variants[1:], strict=False):
        values = [e for e in own.exercises if isinstance(e, Value)]
        assert any(e.check(neighbour.namespace).status is not Status.RIGHT for e in values)


def test_the_key_earns_full_marks(hw):
    result = graded(hw, nbformat.writes(solved(hw.source, "007")))
    full = {q.name: q.points for q in hw.first.questions if isinstance(q, Question)}
    assert {name: m.points for name, m in result.marks.items()} == full
    assert (result.review, result.notes) == ([], [])
    assert all(result.written.values())


@quick_kernels()
def test_the_blank_handout_runs_and_earns_nothing(hw):
    text = nbformat.writes(hw.handout).replace(r"STUDENT_ID = \"\"", r"STUDENT_ID = \"007\"")
    result = graded(hw, text)
    assert {(m.points, m.status) for m in result.marks.values()} == {(0, "BLANK")}
    assert (result.review, result.notes) == ([], [])
    assert not any(result.written.values())


def test_the_self_check_accepts_the_form_of_every_students_solution(hw):
    checks = [re.search(r"^hw.check.*", t, re.M | re.S)[0] for t in hw.assignment.texts("answer")]
    headings = {eval(check, v.namespace).heading for v in hw.variants.values() for check in checks}
    assert headings == {"The form fits."}


def test_the_handout_holds_no_solution(hw):
    secrets = []
    for cell in nbformat.reads(hw.source.text, 4).cells:
        if has_solution(cell):
            blocks = re.findall(r"BEGIN SOLUTION\n(.*?)# END SOLUTION", cell.source, re.DOTALL)
            secrets += [line.strip() for block in blocks for line in block.splitlines()]
        elif {"solution", "questions"} & set(tags(cell)) or cell.source.startswith("**Your answer"):
            secrets.append(cell.source)
    secrets += [mistake.message for e in hw.first.exercises for mistake in e.mistakes]
    assert [secret for secret in secrets if len(secret) > 25 and secret in hw.text] == []
    assert not any(cell.get("outputs") for cell in hw.handout.cells)
    assert not re.search("SOLUTION|QUESTIONS|Mistake", nbformat.writes(hw.handout))


def test_the_handout_holds_no_expected_answer(hw):
    typed = {float(text) for text in re.findall(r"\d*\.\d{4,}", hw.text)}
    for variant in [hw.source.solve("sample"), hw.first]:
        for exercise in variant.exercises:
            for array in map(numbers, expected_values(exercise)):
                for value in [] if array is None else abs(array).ravel():
                    assert not any(abs(t - value) < 1e-4 * value for t in typed), exercise.name
