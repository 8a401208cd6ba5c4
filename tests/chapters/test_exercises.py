"""For every exercise: the solution passes, the blank does not, and each mistake is named."""

import re
from itertools import count
from string import ascii_uppercase

import nbformat
import pytest

from bayeslab.workbook import Derivation, Example, Function
from bayeslab.workbook.chapter import Chapter
from bayeslab.workbook.edition import blanked
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.folds import spoiled_exercise, spoiler_line
from bayeslab.workbook.outline import outline
from bayeslab.workbook.sitting.names import names_in
from bayeslab.workbook.sources import chapter_files, checked_name, tags, worked_solution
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
    source = blanked(cell_of(number, exercise).source, number)
    if isinstance(exercise, Derivation):
        assert f'{exercise.name} = r"""\n\n"""' in source
        return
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
        if verdict.status is Status.RIGHT:  # it lies within the tolerance
            verdict = exercise.doubt(namespace)
        message = verdict.message
        if isinstance(exercise, Example):  # her values come first, on a line of their own
            message = message.partition("\n")[2]
        assert (verdict.status, message) == (Status.WRONG, mistake.message)


@each_exercise()
def test_nonsense_is_refused_without_an_exception(number, exercise):
    for nonsense in [None, "?", float("nan"), [[1], [2, "x"]], {"?": 1}, object(), lambda: 1 / 0]:
        verdict = exercise.check(dict.fromkeys(exercise.variables, nonsense))
        assert verdict.status in (Status.WRONG, Status.ERROR)


@each_exercise(Derivation)
def test_retyping_the_start_does_not_pass(number, exercise):
    assert "there is more to do" in exercise.judge(exercise.start).message


@each_exercise(Derivation)
def test_a_derivation_is_found_by_its_letter(number, exercise):
    label, lab = outline(number)[exercise.name].number, Chapter(number, {})
    for name in [label, label.replace(".", "").lower(), label[-1], f"Exercise {label}:"]:
        assert f"for exercise {label}." in repr(lab.hint(name))
        assert exercise.name in repr(lab.solution(name)) and exercise.name in lab.check(name).text
    assert f"{label} `{exercise.name}`" in repr(lab.progress())
    assert spoiled_exercise(spoiler_line(label)) == label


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
    digits, letters = count(1), iter(ascii_uppercase)
    assert headings == [
        f"{number}.{next(letters if isinstance(exercise, Derivation) else digits)}"
        for exercise in exercises_of(number).values()
    ]


@each_chapter
def test_no_other_cell_sets_an_answer(number):
    code = [names_in(cell.source) for cell in SOLVED[number].cells if cell.cell_type == "code"]
    for exercise in exercises_of(number).values():
        for name in exercise.variables:
            assert sum(name in names.sets for names in code) == 1, name


@pytest.mark.parametrize("number", [n for n in SOLVED if n], ids="ch{:02}".format)
def test_a_chapter_has_its_exercises_and_a_slider(number):
    exercises = exercises_of(number).values()
    assert 8 <= sum(not isinstance(exercise, Derivation) for exercise in exercises) <= 12
    assert sum(len(exercise.mistakes) >= 2 for exercise in exercises) > len(exercises) / 2
    teaching = [c for c in SOLVED[number].cells if c.cell_type == "code" and not tags(c)]
    assert any(re.search(r"plots\.\w*explorer?\(", cell.source) for cell in teaching)
