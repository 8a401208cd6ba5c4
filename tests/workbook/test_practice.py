"""`lab.practice()`: its tutor, schedule and record. The panel is tested in tests/browser."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bayeslab.cli import main
from bayeslab.workbook.chapter import Chapter
from bayeslab.workbook.feedback import Status
from bayeslab.workbook.practice.marking import marks
from bayeslab.workbook.problems.catalogue import Recipe
from bayeslab.workbook.problems.problem import COUNT, PROBABILITY
from bayeslab.workbook.problems.terms import given
from bayeslab.workbook.progress.mastery import PRACTICE
from tests.problems.solving import solved


def lab_in(folder, number=1):
    return Chapter(number, {}, SimpleNamespace(folder=folder, begin=lambda tutor: None))


def problem_of(practice):
    return practice._round.problem


def solve(practice):
    return repr(practice.check(**dict(zip("abcd", solved(problem_of(practice)), strict=False))))


def miss(practice):
    return practice.solution() if problem_of(practice).parts[0].options else practice.check(a=-77)


def met(practice, *actions):
    """The problems that she meets, if she does one of these things to each."""
    names = []
    for action in actions:
        names.append(problem_of(practice).name)
        action(practice)
        practice.another()
    return names


def progress(folder, capsys):
    assert main(["progress", str(folder)]) == 0
    return " ".join(capsys.readouterr().out.split())


@pytest.fixture(scope="module")
def parcel():
    """Its answers are 0.27 / 0.34 = 0.7941, then 1,200 times that, 1200, true, and A and C."""

    def write(w):
        w.tell("Of the fish, 0.9 are hilsa. A share 0.3 of them are long, and 0.7 of the tuna.")
        w.ask("The posterior?", "Weigh.", PROBABILITY)
        joint = given(0.9) * 0.3
        posterior = w.step("", "p", joint / (joint + (1 - given(0.9)) * 0.7))
        w.mistake(0.3, "No priors.")
        w.ask("Of 1200 long fish?", "Scale.")
        w.step("", "n", 1200 * posterior)
        w.ask("How many in all?", "Read.", COUNT)
        w.step("", "n", given(1200))
        w.ask("Is it a hilsa?", "Compare.")
        w.decide(["true", "false"], "true", "")
        w.ask("Which nodes?", "Look.")
        w.name_nodes("AC", "")

    return Recipe("parcel", 1, "", write).draw("")


@pytest.mark.parametrize(
    ("letter", "spellings"),
    [
        (
            "a",
            [
                0.7941,
                "0.79",
                " .794 ",
                "0,794",
                "79.4 %",
                "27/34",
                "p < 7.94 x 10^-1",
                "exp(2ln0.891)",
                "p ≈ 0.27 / (0.27 + 0.07)",
            ],
        ),
        ("b", ["953", "9.53e2", "1200 × 0.7941", "952,9", "953 fish"]),
        ("c", [1200, "1,200", "1 200", "1200.0", "12*10^2"]),
        ("e", ["A, C", "ca", "{A and C}", {"C", "A"}, ["a", "c"]]),
    ],
)
def test_a_right_answer_as_people_type_it(parcel, letter, spellings):
    for typed in spellings:
        assert marks(parcel, {letter: typed})[letter].status is Status.RIGHT, typed


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [
        ({"a": "0.3"}, Status.WRONG, "No priors."),
        ({"a": "0.2059"}, Status.WRONG, "A slip in the right method"),
        ({"a": "79.4"}, Status.WRONG, "percentage"),
        ({"a": "7"}, Status.WRONG, "impossible"),
        ({"a": "0.6", "b": "720"}, Status.WRONG, "Your method is right here"),
        ({"b": "950.0"}, Status.RIGHT, "You gave `950`."),
        ({"c": "1201"}, Status.WRONG, "1201"),
        ({"e": "A, B"}, Status.WRONG, "does not belong"),
        ({"a": "0.3", "b": 953, "c": 1200, "d": "true"}, Status.BLANK, "when your numbers"),
        ({"a": 0.794, "b": 953, "c": 1200, "d": False}, Status.WRONG, "Compare."),
        ({"b": "1,200"}, Status.BLANK, "two ways"),
        ({"d": "perhaps"}, Status.BLANK, "Choose one"),
        ({"e": "the first"}, Status.BLANK, "letters"),
        *(
            ({"a": typed}, Status.BLANK, "cannot be worked out")
            for typed in [
                "3 4",
                "1/0",
                "9^9^9^9",
                "sqrt(-1)",
                "(" * 999,
                "exit()",
                "1<",
                "nan",
                "=",
            ]
        ),
    ],
)
def test_what_the_tutor_says(parcel, typed, status, message):
    verdict = marks(parcel, typed)[max(typed)]
    assert verdict.status is status and message in verdict.message


def test_a_missed_problem_returns_after_two_others_with_new_numbers(folder):
    practice = lab_in(folder).practice()
    first = repr(practice)
    names = met(practice, miss, solve, solve)
    assert len(set(names)) == 3 and problem_of(practice).name == names[0]
    assert repr(practice) != first


def test_problems_that_she_keeps_missing_do_not_hide_the_rest(folder):
    assert len(set(met(lab_in(folder).practice("1-2"), *[miss] * 30))) == 9


def test_two_right_in_a_row_master_a_problem_and_a_miss_undoes_that(folder, capsys):
    practice = lab_in(folder).practice("g_test")
    assert "once more" in solve(practice) and "once more" in solve(practice)
    assert "10: 0 of 5 mastered right once: A G-test" in progress(folder, capsys)
    assert "mastered" in solve(practice.another())
    practice.solution()
    met(practice.another(), repr)
    assert "10: 1 of 5 mastered mastered: A G-test" in progress(folder, capsys)
    miss(practice)
    assert "10: 0 of 5 mastered to try again: A G-test" in progress(folder, capsys)
    assert "to try again: A G-test" in lab_in(folder).course()._repr_html_()


@pytest.mark.parametrize("help", [miss, lambda p: p.hint(), lambda p: p.solution()])
def test_an_answer_after_help_does_not_count_even_in_a_second_panel(folder, help):
    one, other = lab_in(folder).practice(), lab_in(folder).practice()
    help(one)
    assert "come back" in solve(one) and "come back" in solve(other)


def test_unfinished_and_unreadable_answers_are_no_attempt(folder):
    practice = lab_in(folder).practice()
    first = solved(problem_of(practice))[0]
    assert "Go on with part (b)" in repr(practice.check(a=first, b="half", c=""))
    assert not (folder / PRACTICE).exists()
    with pytest.raises(ValueError, match="parts are a, b, c"):
        practice.check(z=1)


def test_the_open_problem_waits_for_the_next_sitting(folder):
    practice = lab_in(folder).practice()
    met(practice, solve, miss)
    met(lab_in(folder, 4).practice(), solve, miss, solve)
    assert repr(lab_in(folder).practice()) == repr(practice)


def test_mixed_revision_takes_the_chapters_in_turn_and_ends_with_all_mastered(folder, capsys):
    practice, chapters = lab_in(folder, 12).practice(9, "13-14"), []
    met(practice, *[lambda p: (chapters.append(problem_of(p).chapter), solve(p))] * 24)
    assert chapters[:6] == [9, 13, 14, 9, 13, 14]
    assert progress(folder, capsys).count("4 of 4 mastered") == 3
    assert problem_of(lab_in(folder, 12).practice()).chapter == 1


def test_a_folder_that_cannot_be_written_still_gives_new_problems(folder):
    (folder / PRACTICE).parent.touch()
    practice = lab_in(folder).practice()
    assert len(set(met(practice, solve, solve, solve))) == 3
    assert "cannot be recorded" in practice._round.status


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'\n{"format": 1, "problem": "g_test", "rou\xff',
        b'\n[]\n{"format": 1, "problem": "g_test", "round": "x", "outcome": "wrong"}',
        b'\n{"format": 2, "problem": "g_test", "round": 9, "outcome": "wrong"}',
        b'\n{"format": 1, "problem": "of_a_later_release", "round": 0, "outcome": "right"}',
    ],
)
def test_the_frozen_record_whole_or_damaged(folder, capsys, damage):
    (folder / PRACTICE).parent.mkdir()
    shutil.copy(Path(__file__).parent / "practice1" / PRACTICE.name, folder / PRACTICE)
    with (folder / PRACTICE).open("ab") as file:
        file.write(damage)
    met(lab_in(folder).practice("common_cause"), solve)
    assert (
        "01: 0 of 4 mastered to try again: A positive test; Three sources "
        "Practice on chapter 10: 1 of 5 mastered mastered: A G-test right once: A common cause"
    ) in progress(folder, capsys)


@pytest.mark.parametrize(
    ("kind", "exact", "statuses"),
    [
        ("position", 13.29, {"13.3": "RIGHT", "13.19": "WRONG", "13": "BLANK"}),
        ("number", 1.016, {"1.02": "RIGHT", "1.04": "WRONG", "1": "BLANK"}),
    ],
)
def test_a_rough_number_is_not_right_and_a_threshold_must_be_close(kind, exact, statuses):
    def write(w):
        w.ask("", "", kind)
        w.step("", "x", given(exact))

    problem = Recipe("one", 1, "", write).draw("")
    assert {text: marks(problem, {"a": text})["a"].status.name for text in statuses} == statuses
