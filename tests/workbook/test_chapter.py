import numpy as np
import pytest
from bs4 import BeautifulSoup

from bayeslab.workbook.chapter import Chapter
from bayeslab.workbook.sources import blank


def test_hints_come_one_at_a_time_and_then_point_to_the_solution():
    lab = Chapter(0, {})
    first, second, third = (repr(lab.hint("p_tuna")) for _ in range(3))
    assert "altogether" in first and "Divide" not in first and "lab.solution" not in first
    assert "Divide" in second and "lab.solution" in second and third == second


def test_the_solution_is_shown_and_the_answer_left_alone():
    namespace = {"p_tuna": 0.9}
    assert "p_tuna = 15 / (45 + 15)" in Chapter(0, namespace).solution("p_tuna")._repr_markdown_()
    assert namespace == {"p_tuna": 0.9}


def test_progress_follows_the_readers_variables():
    namespace = {"p_tuna": 0.25, "outer_shape": (3, 5)}
    lab = Chapter(0, namespace)
    assert [line[0] for line in repr(lab.progress()).splitlines()[:4]] == ["1", "✓", "✗", "○"]
    namespace["outer_shape"] = [5, 3]
    assert repr(lab.progress()).startswith("2 of 3 right")


@pytest.mark.parametrize("method", ["check", "hint", "solution"])
@pytest.mark.parametrize("name", ["p_hilsa", 0.25, [1]])
def test_an_unknown_name_lists_the_known_ones(method, name):
    assert '"outer_shape"' in repr(getattr(Chapter(0, {}), method)(name))


@pytest.mark.parametrize(
    "name", ["1.4", 1.4, 4, "4", " 01.4 ", "Exercise 1.4:", "ex 1,4", "narrow_std"]
)
def test_an_exercise_is_found_by_the_number_that_she_sees(name):
    lab = Chapter(1, {"narrow_std": 0.01})
    assert repr(lab.hint(name)).startswith("Hint 1 of 2 for exercise 1.4.")
    assert "narrow_std = 0.02" in repr(lab.solution(name))
    assert repr(lab.check(name)).startswith("Right.")


def test_a_number_that_could_be_two_exercises_or_is_another_chapters_is_refused():
    lab = Chapter(1, {})
    assert "Use quotes" in repr(lab.hint(1.10)) and "exercise 1.10." in repr(lab.hint("1.10"))
    assert repr(lab.hint("2.4")).startswith("No such exercise")


def test_a_hint_without_a_name_is_for_the_last_check():
    lab = Chapter(1, {})
    assert "exercise 1.1." in repr(lab.hint())
    lab.check("tipping_prior")
    lab.progress()
    assert "exercise 1.9." in repr(lab.hint())


def test_under_a_failed_check_each_fold_holds_the_next():
    html = Chapter(0, {"p_tuna": "<b>"}).check("p_tuna")._repr_html_()
    page = BeautifulSoup(html, "html.parser")
    folds = [page.select_one(" > ".join(["details"] * depth)) for depth in (1, 2, 3)]
    assert [f.summary.text for f in folds] == ["Hint 1 of 2", "Hint 2 of 2", "Worked solution"]
    assert "15 / (45 + 15)" in folds[2].text and not page.select("[open], b")
    assert "<details" not in Chapter(0, {"p_tuna": 0.25}).check("p_tuna")._repr_html_()


def test_a_slider_follows_the_readers_function_once_it_runs():
    namespace, scores = {}, np.array([[1.0, 3.0]])
    drawn = Chapter(0, namespace).yours("normalise_rows")
    for unusable in [lambda scores: ..., lambda scores: 1 / 0, 3]:
        namespace["normalise_rows"] = unusable
        assert drawn(scores).tolist() == [[0.25, 0.75]]
    for factor in (2, 3):
        namespace["normalise_rows"] = lambda scores, factor=factor: factor * scores
        assert drawn(scores).tolist() == [[factor, 3 * factor]]


def test_an_unknown_chapter_is_refused():
    with pytest.raises(ValueError, match="no chapter 99"):
        Chapter(99, {})


@pytest.mark.parametrize(
    "source",
    [
        "# BEGIN SOLUTION\nx = 1",
        "x = 1\n# END SOLUTION",
        "# begin solution\nx = 1\n# end solution",
        "# BEGIN SOLUTION\nx = 1\n# BEGIN SOLUTION\ny = 2\n# END SOLUTION",
    ],
)
def test_a_broken_marker_is_an_error_and_never_leaks_a_solution(source):
    with pytest.raises(ValueError, match="marker"):
        blank(source, ["x"])
