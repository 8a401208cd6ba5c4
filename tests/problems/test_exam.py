"""`bayeslab exam`. The printed pages are tested in tests/browser."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from scipy.special import ndtr

from bayeslab.cli import main
from bayeslab.exam.plan import plan
from bayeslab.workbook.problems.catalogue import chosen
from tests.problems.solving import solved


def written(folder, options):
    assert main(["exam", *shlex.split(options), "--out", str(folder)]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())}


def soup(html):
    return BeautifulSoup(html, "html.parser")


def titles(html):
    return [heading.text.split(". ")[1] for heading in soup(html).select("h2 > span")]


def test_the_same_salt_gives_the_same_files_in_any_process(tmp_path):
    options = "--chapters 9-11,15 --minutes 240 --versions 2 --salt autumn"
    files = written(tmp_path / "here", options)
    assert list(files) == ["exam-A.html", "exam-B.html", "key-A.html", "key-B.html", "salt.txt"]
    command = [sys.executable, "-m", "bayeslab", "exam", *options.split(), "--out", tmp_path / "b"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert {name: (tmp_path / "b" / name).read_text(encoding="utf-8") for name in files} == files
    assert written(tmp_path / "c", f"{options}2")["exam-A.html"] != files["exam-A.html"]


def test_the_kept_command_writes_the_exam_again_and_no_page_holds_the_salt(tmp_path, capsys):
    files = written(
        tmp_path / "a", '--chapters 1-4 --versions 2 --note=-<i> --title "Ann\'s <b>$5$ & more"'
    )
    salt = re.search(r"salt is (\w+)", capsys.readouterr().out)[1]
    assert [name for name, text in files.items() if salt in text] == ["salt.txt"]
    assert soup(files["exam-A.html"]).h1.text == "Ann's <b>$5$ & more"
    command = files["salt.txt"].splitlines()[-1]
    assert written(tmp_path / "b", command[len("bayeslab exam") : -len("--out DIR")]) == files


def test_a_key_has_its_own_papers_answers_and_the_paper_has_none(tmp_path):
    files = written(tmp_path, "--chapters 1-15 --versions 2 --salt s")
    for letter, problems in plan([], chosen(["1-15"]), 2, None, "s").versions.items():
        paper, key = soup(files[f"exam-{letter}.html"]), soup(files[f"key-{letter}.html"])
        assert [p.chapter for p in problems] == [*range(1, 12), 13, 14, 15]
        assert paper.select(".story, .asked") == key.select(".story, .asked")
        assert not paper.select(".solution, .answers, .mistakes, script, link, [src], [href]")
        answers = [answer for problem in problems for answer in solved(problem)]
        for answer, part in zip(answers, key.select(".part"), strict=True):
            result = part.select_one(".result").text.removeprefix("Answer: ").replace("−", "-")
            shown, *accepted = re.split(r"\s*\(accept | to |\)", result.strip())[:3]
            assert not accepted or float(accepted[0]) < answer < float(accepted[1])
            if isinstance(answer, str | set):
                assert shown == answer or set(re.findall("[A-F]", shown)) == answer
            else:
                assert float(shown) == pytest.approx(answer, rel=0.006)
            points = [int(n.text.split()[0]) for n in part.select("small") if n.text]
            assert points[0] == sum(points[1:])


def test_versions_ask_the_same_for_the_same_points_and_share_no_number():
    papers = plan(chosen(["1-15"]), [], 2, None, "s").versions.values()
    for problems in zip(*papers, strict=True):
        for parts in zip(*(problem.parts for problem in problems), strict=True):
            assert len({(part.kind, part.points) for part in parts}) == 1
            assert not parts[0].is_numeric or len({part.answer for part in parts}) == 2


@pytest.mark.parametrize("minutes", [50, 90, 180])
def test_the_length_is_filled_and_the_chapters_take_turns(minutes):
    problems = plan([], chosen(["1-4"]), 1, minutes, "s").first
    assert minutes - 16 < sum(2 + 2 * problem.points for problem in problems) <= minutes
    counts = [sum(problem.chapter == n for problem in problems) for n in (1, 2, 3, 4)]
    assert max(counts) - min(counts) <= 1


def test_chosen_problems_keep_their_order_and_their_numbers(tmp_path):
    both = written(tmp_path / "a", "--problems G-Test, two_errors --salt s")["exam-A.html"]
    assert titles(both) == ["A G-test", "The two errors of a threshold"]
    mixed = written(tmp_path / "b", "--problems g_test --chapters 6 --salt s")["exam-A.html"]
    assert len(titles(mixed)) > 3 and soup(both).select(".story")[0] in soup(mixed).select(".story")


def test_the_normal_table_is_there_when_it_is_needed(tmp_path):
    assert not soup(written(tmp_path / "a", "--problems g_test")["exam-A.html"]).select(".normal")
    cells = soup(written(tmp_path / "b", "--problems two_errors")["exam-A.html"]).select(
        ".normal td"
    )
    assert [cell.text for cell in cells] == [f"{ndtr(z / 100):.4f}" for z in range(350)]


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("--chapters 1-11 --minutes 30", "no time for chapter"),
        ("--chapters 1 --minutes 200", "the papers allow 200"),
        ("--problems g_test,two_errors --minutes 5", "the papers allow 5"),
    ],
)
def test_a_length_that_does_not_fit_is_pointed_out(tmp_path, capsys, options, warning):
    written(tmp_path, options)
    assert warning in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--chapters 14-16", "no chapter 16"),
        ("--chapters 12", "12 has no problems"),
        ("--problems gtest", "Did you mean"),
        ("", "--chapters 1-4"),
        ("--chapters 1 --versions 0", "1 to 26"),
        ("--chapters 1 --versions 27", "1 to 26"),
        ("--chapters 1 --minutes 3", "Raise --minutes"),
        ("--chapters 1 --minutes 9999", "1 to 900"),
        ("--chapters 1 --salt ''", "A salt is"),
    ],
)
def test_bad_options_write_nothing(tmp_path, capsys, options, message):
    assert main(["exam", *shlex.split(options), "--out", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["", "key-A.html"])
def test_a_folder_in_use_is_left_alone(tmp_path, capsys, name):
    (tmp_path / "key-A.html").write_text("printed")
    assert main(["exam", "--chapters", "1", "--out", str(tmp_path / name)]) == 1
    assert "is in use" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["printed"]


def test_the_list(capsys):
    assert main(["exam", "--list", "--chapters", "10"]) == 0
    assert "10 g_test A G-test" in " ".join(capsys.readouterr().out.split())
