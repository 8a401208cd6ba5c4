"""For every exercise: the solution passes, the blank does not, and each mistake is named."""

import re

import nbformat
import pytest

from bayeslab.workbook import Example, Function
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.sitting.names import names_in
from bayeslab.workbook.sources import blank, chapter_files, checked_name, tags, worked_solution
from bayeslab.workbook.tutor import exercises_of

SOLVED = {number: nbformat.read(path, as_version=4) for number, path in chapter_files().items()}
each_chapter = pytest.mark.parametrize("number", SOLVED, ids="ch{:02}".format)


def each_exercise(kind=object):
    return pytest.mark.parametrize(
        ("number", "exercise"),
        [
            pytest.param(number, exercise, id=f"ch{number:02}-{name}")
            for number in SOLVED
            for name, exercise in exercises_of(number).items()
            if isinstance(exercise, kind)
        ],
    )


def cell_of(number, exercise):
    (cell,) = [cell for cell in SOLVED[number].cells if checked_name(cell) == exercise.name]
    return cell


@each_exercise()
def test_the_solution_passes(number, exercise):
    # nbval proves that running the solution gives this output.
    assert cell_of(number, exercise).outputs[-1].data["text/plain"].startswith("Right.")


@each_exercise()
def test_the_solution_explains_itself(number, exercise):
    solution, explanation = worked_solution(SOLVED[number].cells, exercise.name).split(
        "\n```\n\n", 1
    )
    assert "SOLUTION" not in solution and "lab.check" not in solution
    assert len(explanation.split()) >= 15


@each_exercise()
def test_the_blank_leaves_a_place_for_every_answer(number, exercise):
    source = blank(cell_of(number, exercise).source, exercise.variables)
    for name in exercise.variables:
        assert re.search(rf"^{name} = \.\.\.|^def {name}\(.*return \.\.\.", source, re.M | re.S)


@each_exercise()
def test_each_known_mistake_gets_its_own_message(number, exercise):
    assert exercise.mistakes and exercise.hints
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes)
    for mistake in exercise.mistakes:
        if exercise.variables == (exercise.name,):
            namespace = {exercise.name: mistake.answer}
        else:
            namespace = {} if isinstance(exercise, Example) else dict(exercise.expected)
            namespace |= mistake.answer
        verdict = exercise.check(namespace)
        assert (verdict.status, verdict.message) == (Status.WRONG, mistake.message)


@each_exercise()
def test_nonsense_is_refused_without_an_exception(number, exercise):
    for nonsense in [None, "?", float("nan"), [[1], [2, "x"]], {"?": 1}, object(), lambda: 1 / 0]:
        verdict = exercise.check(dict.fromkeys(exercise.variables, nonsense))
        assert verdict.status in (Status.WRONG, Status.ERROR)


@each_exercise(Function)
def test_a_constant_function_does_not_pass(number, exercise):
    assert len(exercise.cases) >= 3
    for result in exercise.results(exercise.reference):
        assert exercise.judge(lambda *_, result=result: result).status is Status.WRONG


@each_chapter
def test_exercises_are_numbered_in_the_order_of_the_text(number):
    cells = SOLVED[number].cells
    names = list(exercises_of(number))
    assert [name for cell in cells if (name := checked_name(cell))] == names
    headings = re.findall(r"^### Exercise (\S+):", "\n".join(c.source for c in cells), re.M)
    assert headings == [f"{number}.{i}" for i in range(1, len(names) + 1)]


@each_chapter
def test_no_other_cell_sets_an_answer(number):
    code = [names_in(cell.source) for cell in SOLVED[number].cells if cell.cell_type == "code"]
    for exercise in exercises_of(number).values():
        for name in exercise.variables:
            assert sum(name in names.sets for names in code) == 1, name


@pytest.mark.parametrize("number", [n for n in SOLVED if n], ids="ch{:02}".format)
def test_a_chapter_has_its_exercises_and_a_slider(number):
    exercises = exercises_of(number).values()
    assert 8 <= len(exercises) <= 12
    assert sum(len(exercise.mistakes) >= 2 for exercise in exercises) > len(exercises) / 2
    teaching = [c for c in SOLVED[number].cells if c.cell_type == "code" and not tags(c)]
    assert any(re.search(r"plots\.\w*explorer?\(", cell.source) for cell in teaching)
