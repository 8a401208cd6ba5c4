"""A chapter in a real kernel, with its cells run out of order and its names taken."""

import shutil

import pytest

from tests.workbook.reader import RIGHT_1_8, sitting

ONE, TWO = "01_bayes_rule.ipynb", "02_gaussians.ipynb"
RUN_ABOVE = "choose Run ▸ Run All Above Selected Cell"
SHORT_LIMITS = """from bayeslab.workbook import tutor; from bayeslab.workbook.sitting import hooks
tutor.CHECK_SECONDS, hooks.CELL_SECONDS = 1, 2"""


def test_on_the_second_day_she_is_told_what_to_run_and_her_progress_is_there(folder):
    with sitting(folder / ONE) as reader:
        reader.run("open_chapter")
        reader.run_new('longer_threshold = "b"\nlab.check("1.1")')
        reader.run_new('type1, type2 = 0.1357, 0.01222\nlab.check("two_areas")')
        reader.run_new('narrow_std = 3\nlab.check("narrow_std")')
    moved = folder.rename(folder.with_name("moved"))
    with sitting(moved / ONE) as reader:
        before_anything = reader.run("def draw_areas")
        assert "needs `bl`" in before_anything and RUN_ABOVE in before_anything
        reader.run("open_chapter")
        assert "needs `fish`" in reader.run("calcutta = fish")
        assert "may be gone" not in reader.run("calcutta = fish")
        refused = reader.run("def posterior_hilsa", RIGHT_1_8)
        assert "needs `hilsa`" in refused and RUN_ABOVE in refused and "Error" not in refused
        reader.run("catch = bl.data"), reader.run("markets = ")
        assert "starts `fish = bl.Bayes" in reader.run("calcutta = fish")  # as if it were deleted
        progress = reader.run("lab.progress()")
        assert progress.startswith("2 of 11 right") and "1.4 `narrow_std`: not yet" in progress
        assert "still counts" in reader.run_new('lab.check("two_areas")')
        reader.run_above("def posterior_hilsa")
        assert reader.run("def posterior_hilsa").startswith("Right.")
        assert reader.run("lab.progress()").startswith("3 of 11 right")  # blanks undid nothing
        assert "01 Bayes' rule 3 of 11" in " ".join(reader.run_new("lab.course()").split())
    assert not folder.exists()


def run_as_far_as(name, text):
    """A fixture: a reader who has run a chapter up to the cell that holds `text`."""

    @pytest.fixture(scope="module")
    def chapter(new_folder, tmp_path_factory):
        folder = shutil.copytree(new_folder, tmp_path_factory.mktemp("sitting") / "book")
        with sitting(folder / name) as reader:
            reader.run_above(text)
            yield reader

    return chapter


first_chapter = run_as_far_as(ONE, "def posterior_hilsa")
second_chapter = run_as_far_as(TWO, "distances = hilsa.mahalanobis")


def test_her_own_slips_keep_pythons_message(second_chapter):
    assert second_chapter.run_new("hilsaa").startswith("NameError")
    below = second_chapter.run('lab.check("within_one")', 'birds\nlab.check("within_one")')
    assert below.startswith("NameError")
    assert second_chapter.run_new("(lambda birds: birds)(3)") == "3"
    assert "the cell that starts `bill = " in second_chapter.run_new("birds")


@pytest.mark.parametrize(
    "code", ["Sigma = np.eye(2)", "Sigma[0, 0] = 99", "Sigma *= 2", "del Sigma"]
)
def test_an_exercise_leaves_the_chapters_variables_as_they_were(second_chapter, code):
    before = second_chapter.run_new("Sigma")
    shown = second_chapter.run_new(f'{code}\nlab.check("nll")')
    assert second_chapter.run_new("Sigma") == before and before.startswith("array")
    assert ("has its own Sigma" in shown) == (code in ["Sigma = np.eye(2)", "Sigma *= 2"])


def test_a_spoiler_is_folded_until_its_exercise_is_tried(second_chapter):
    cell = second_chapter.cells[second_chapter.find("distances = hilsa.mahalanobis")]
    shown = second_chapter.run("distances = hilsa.mahalanobis")
    assert "when you have tried exercise 2.A" in shown and "39.3%" not in shown
    (output,) = cell.outputs
    assert output.data["text/html"].startswith("<details") and "39.3%" in output.data["text/html"]
    second_chapter.run_new('ring_steps = "r"\nlab.check("ring_steps")')
    assert "39.3%" in second_chapter.run("distances = hilsa.mahalanobis")  # 1 - exp(-1/2)


def test_her_function_keeps_her_value_of_a_name_that_the_chapter_then_takes(first_chapter):
    answer = "grid = 1\n" + RIGHT_1_8.replace("(1 - prior)", "(grid - prior)")
    assert first_chapter.run_new(answer).startswith("Right.")
    assert first_chapter.run("def draw_posterior").startswith("This uses your posterior_hilsa.")
    assert (
        first_chapter.run_new("len(grid), round(float(posterior_of(3.0, 0.9)), 2)") == "(200, 0.62)"
    )
    assert first_chapter.run_new('lab.check("posterior_hilsa")').startswith("Right.")


def test_a_right_method_is_not_blamed_for_a_variable_that_she_replaced(first_chapter):
    assert first_chapter.run_new("from scipy.stats import norm\nx = 5") == ""
    assert first_chapter.run_new("catch = catch.dropna()") == ""
    note = first_chapter.run_new("tuna = bl.Gaussian(9, std=1)")
    assert "sets tuna" in note and "the cell that starts `hilsa = " in note
    assert "has set `tuna`" in first_chapter.run_new(RIGHT_1_8)
    first_chapter.run("tuna = bl.Gaussian(4.25")
    assert "has set" not in first_chapter.run_new(RIGHT_1_8.replace("1 - prior", "prior"))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def total_error(B, prior):\n    while True: pass", "stopped after 1 seconds"),
        ("def total_error(B, prior):\n    while True: print(B)", "left out"),
        (
            "def total_error(B, p):\n while True:\n  try: B += 1\n  except: pass",
            "stopped after 1 seconds",
        ),
        ("import time\nwhile True: time.sleep(0.1)", "This cell was stopped after 2 seconds"),
        ("def total_error(B, prior):\n    exit()", "would shut down the kernel"),
        ("quit()", "would shut down the kernel"),
    ],
)
def test_an_answer_that_never_ends_or_exits_is_stopped(first_chapter, code, message):
    first_chapter.run_new(SHORT_LIMITS)
    shown = first_chapter.run_new(f'{code}\nlab.check("total_error")')
    first_chapter.run_new("tutor.CHECK_SECONDS, hooks.CELL_SECONDS = 10, 30")
    assert message in shown and len(shown) < 25_000
    assert first_chapter.run_new("len(catch)") == "1000"


def test_a_slip_is_placed_in_her_cell_which_prints_no_more_than_before(first_chapter):
    code = RIGHT_1_8.replace("joint + (1 - prior)", "joint + 1 - prior").replace(
        "    return", "    calls.append(x)\n    print('here')\n    return"
    )
    shown = first_chapter.run_new(f"calls = []\n{code}")
    assert "Brackets" in shown and "`joint + 1 - prior * tuna.pdf(x)`" in shown
    assert shown.count("here\n") == 4  # once for each test input
    assert first_chapter.run_new("len(calls)") == "4"


def test_a_known_mistake_is_placed_too(first_chapter):
    shown = first_chapter.run_new(RIGHT_1_8.replace("(1 - prior)", "prior"))
    assert "ignores the market" in shown
    shown = first_chapter.run_new(
        'type1 = norm.cdf(-1.1)\ntype2 = norm.cdf(2.25)\nlab.check("two_areas")'
    )
    assert "gets right" in shown and "Look at `norm.cdf` in the line `type2 = " in shown


def test_a_cell_that_fails_before_its_check_is_explained(first_chapter):
    shown = first_chapter.run_new('longer_threshold = d\nlab.check("longer_threshold")')
    assert "NameError" in shown and "put it in quotes" in shown
    code = 'ratio = 0.0351 / 0.1936\ntipping_prior = (1 + ratio)^-1\nlab.check("tipping_prior")'
    shown = first_chapter.run_new(code)
    assert "TypeError" in shown and "`^` does not mean a power" in shown
