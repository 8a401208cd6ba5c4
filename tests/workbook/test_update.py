"""`bayeslab start --update` brings the new text, and loses nothing that the reader wrote."""

import copy
import errno
import json
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bayeslab.cli import main
from bayeslab.workbook.sources import chapter_files
from bayeslab.workbook.updating.merge import merge
from bayeslab.workbook.updating.origins import STAMP, stamp
from tests.workbook.reader import sitting

HERE = Path(__file__).parent
ONE = "01_bayes_rule.ipynb"
WORKED = HERE / "edition1" / ONE  # saved by JupyterLab, with 1.1 to 1.3 right and 1.4 wrong


def read(path):
    return nbformat.read(path, as_version=4)


def issued(name):
    """A chapter of edition 1, without its outputs."""
    with zipfile.ZipFile(HERE / "edition1" / "as_issued.zip") as archive:
        return nbformat.reads(archive.read(name).decode(), as_version=4)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def at(notebook, text):
    return next(i for i, source in enumerate(sources(notebook)) if text in source)


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def update(folder):
    return main(["start", str(folder), "--update", "--no-launch"])


def test_a_half_worked_chapter_of_edition_1(folder, capsys):
    fresh = read(folder / ONE)
    shutil.copy(WORKED, folder)
    (folder / "11_graphs.ipynb").unlink()
    assert update(folder) == 0
    said = capsys.readouterr().out
    assert "Kept your 4 answers and 3 other cells" in said and "11_graphs.ipynb: added" in said
    (earlier,) = folder.glob("before_update/*/*")
    assert earlier.read_bytes() == WORKED.read_bytes() and earlier.parent.name in said

    updated = read(folder / ONE)
    nbformat.validate(updated)
    hers = [source for source in sources(read(WORKED)) if source not in sources(issued(ONE))]
    assert [source for source in sources(updated) if source not in sources(fresh)] == hers
    assert len(updated.cells) == len(fresh.cells) + 2
    assert at(updated, "Frage für morgen") == at(updated, "narrow_std = 0.2") + 1
    assert "widget-view" not in nbformat.writes(updated) and "To wake" in nbformat.writes(updated)
    with sitting(folder / ONE) as reader:
        reader.run_above("narrow_std = 0.2")
        assert reader.run("lab.progress()").count(": right\n") == 3

    before = files(folder)
    assert update(folder) == 0
    assert files(folder) == before and "every chapter is up to date" in capsys.readouterr().out


def test_a_renamed_chapter_is_left_and_named(folder, capsys):
    shutil.copy(WORKED, folder / "mine.ipynb")
    assert update(folder) == 0
    assert "mine.ipynb: not updated" in capsys.readouterr().out
    assert (folder / "mine.ipynb").read_bytes() == WORKED.read_bytes()


def test_the_settings_of_her_project_are_kept_without_a_conflict(new_folder):
    hers = issued("12_project.ipynb")
    for text in ["path = ", "test_size=", "def on_numbers", "priors = shares"]:
        hers.cells[at(hers, text)].source += "\n# hers"
    merged = merge(hers, read(new_folder / "12_project.ipynb"), 12)
    assert merged.own_cells == 4 and not merged.warnings


def test_her_costs_stay_in_force_although_their_cell_has_changed(new_folder):
    hers = issued("12_project.ipynb")
    cell = hers.cells[at(hers, "miss_cost = ")]
    cell.source = cell.source.replace("shares.idxmin(), 4", '"male", 10')
    merged = merge(hers, read(new_folder / "12_project.ipynb"), 12)
    code = [c.source for c in merged.notebook.cells if c.cell_type == "code"]
    assert [source for source in code if "miss_cost = " in source][-1] == cell.source
    assert len(merged.warnings) == 1


def test_start_alone_only_says_that_there_is_an_update(folder, capsys):
    shutil.copy(WORKED, folder)
    before = files(folder)
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert "1 chapter(s) differ" in capsys.readouterr().out and files(folder) == before


@pytest.mark.parametrize("number", range(13), ids="ch{:02}".format)  # all that edition 1 had
@pytest.mark.parametrize("renumbered", [False, True])
def test_an_untouched_chapter_of_edition_1_becomes_the_new_one(new_folder, number, renumbered):
    name = chapter_files()[number].name
    old, new = issued(name), read(new_folder / name)
    for position, cell in enumerate(old.cells if renumbered else []):  # as nbstripout does
        cell.id = str(position)
    merged = merge(old, new, number)
    assert sources(merged.notebook) == sources(new) and not merged.warnings


def test_the_frozen_edition_2(folder):
    shutil.copy(HERE / "edition2" / "00_start_here.ipynb", folder)
    hers = read(folder / "00_start_here.ipynb")
    del hers.cells[0]  # so that there is something to bring
    nbformat.write(hers, folder / "00_start_here.ipynb")
    assert update(folder) == 0
    updated = sources(read(folder / "00_start_here.ipynb"))
    assert updated[0].startswith("# 00 Start here")
    position = updated.index('p_tuna = 1 / 4\n\nlab.check("p_tuna")')
    assert updated[position + 1] == "15 / 60"


def corrected(edition, text, new):
    edition = copy.deepcopy(edition)
    cell = edition.cells[at(edition, text)]
    cell.source = cell.source.replace(text, new)
    cell.metadata[STAMP] = stamp(cell.source, 1)
    return edition


def test_a_cell_that_both_changed_is_there_in_both_versions(new_folder):
    hers = read(new_folder / ONE)
    position = at(hers, '"London": 0.5')
    hers.cells[position].source = 'markets = {"Dhaka": 0.99}'
    merged = merge(hers, corrected(read(new_folder / ONE), '"London": 0.5', '"London": 0.4'), 1)
    theirs, note, her_own = sources(merged.notebook)[position : position + 3]
    assert '"London": 0.4' in theirs and "your version" in note and "Dhaka" in her_own
    assert len(merged.warnings) == 1


def test_an_answer_outlives_new_starting_code(new_folder):
    hers = read(new_folder / ONE)
    position = at(hers, "def total_error")
    hers.cells[position].source = 'def total_error(B, p): return 0\nlab.check("total_error")'
    merged = merge(hers, corrected(read(new_folder / ONE), "Both are numbers", "In feet"), 1)
    assert sources(merged.notebook)[position] == hers.cells[position].source
    assert "In feet" in sources(merged.notebook)[position + 1] and "1.5" in merged.warnings[0]


def test_no_blank_comes_back_over_an_answer_that_she_moved(new_folder):
    hers, edition = read(new_folder / ONE), read(new_folder / ONE)
    hers.cells[at(hers, "narrow_std = ...")] = new_code_cell(
        'narrow_std=0.01\nlab.check("narrow_std")'
    )
    del hers.cells[at(hers, "type1 = ...")]
    hers.cells[at(hers, "def count_errors")].source += '\ntype1 = type2 = 0\nlab.check("two_areas")'
    assert sources(merge(hers, edition, 1).notebook) == sources(hers)


def test_a_cell_pasted_from_another_chapter_is_her_own(new_folder):
    hers, other = read(new_folder / ONE), read(new_folder / "03_map_and_ml.ipynb")
    hers.cells.insert(5, other.cells[3])
    merged = merge(hers, read(new_folder / ONE), 1)
    assert sources(merged.notebook) == sources(hers) and not merged.changed


def test_the_cells_that_chapters_share_do_not_make_one_pass_for_another(new_folder):
    edition = read(new_folder / ONE)
    for path in set(new_folder.glob("*.ipynb")) - {new_folder / ONE}:
        with pytest.raises(ValueError, match="does not hold"):
            merge(read(path), edition, 1)


def test_her_cell_that_needs_a_name_that_has_moved_is_pointed_out(new_folder):
    name = "08_learning_from_data.ipynb"
    hers = issued(name)
    hers.cells.insert(2, new_code_cell("pd.Series([1])"))
    (warning,) = merge(hers, read(new_folder / name), 8).warnings
    assert "pd.Series" in warning and "`pd`" in warning


ACTIONS = st.tuples(st.sampled_from(["edit", "add", "delete", "copy", "move"]), st.integers(0, 999))


@given(st.lists(ACTIONS, max_size=12), st.booleans())
def test_whatever_she_did_her_text_survives_once_and_a_second_update_is_idle(
    new_folder, actions, ids
):
    name = "05_decision_boundaries.ipynb"
    hers, edition = issued(name), read(new_folder / name)
    for count, (action, place) in enumerate(actions):
        cells, place = hers.cells, place % len(hers.cells)
        if action == "edit":
            cells[place].source += f"\n# mine {count}."
        elif action == "add":
            cells.insert(place, new_markdown_cell(f"# mine {count}."))
        elif action == "copy":
            cells.insert(place + 1, nbformat.from_dict({**cells[place], "id": f"copy-{count}"}))
        elif action == "move":
            cells.insert(place // 2, cells.pop(place))
        else:
            del cells[place]
    for cell in [] if ids else hers.cells:
        del cell["id"]
    merged = merge(hers, edition, 5).notebook
    nbformat.validate(merged)
    assert sorted(s for s in sources(merged) if "# mine" in s) == sorted(
        s for s in sources(hers) if "# mine" in s
    )
    assert sources(merge(merged, edition, 5).notebook) == sources(merged)


LATER = json.dumps({"cells": [], "metadata": {"bayeslab_edition": 3}, "nbformat": 4})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (WORKED.read_bytes()[:9000], "cannot be read"),
        (b"", "cannot be read"),
        (b"[1, 2]", "cannot be read"),
        (nbformat.writes(new_notebook(cells=[new_code_cell("1")])).encode(), "does not hold"),
        (nbformat.writes(issued("03_map_and_ml.ipynb")).encode(), "does not hold"),
        (LATER.encode(), "later release"),
    ],
    ids=["cut", "empty", "other JSON", "her own", "another chapter", "later"],
)
def test_a_file_that_is_not_the_chapter_is_left_and_the_rest_go_on(folder, capsys, content, reason):
    (folder / ONE).write_bytes(content)
    nbformat.write(issued("04_risk.ipynb"), folder / "04_risk.ipynb")
    assert update(folder) == 1
    said = capsys.readouterr().out
    assert reason in said and "04_risk.ipynb: " in said and (folder / ONE).read_bytes() == content


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize("writes", range(3))
def test_an_update_stopped_at_any_write_loses_nothing(folder, monkeypatch, trouble, writes):
    shutil.copy(WORKED, folder)
    (folder / "00_start_here.ipynb").unlink()
    allowed = iter(range(writes))

    def failing(descriptor):
        if next(allowed, None) is None:
            os.ftruncate(descriptor, 100)
            raise trouble

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        assert update(folder) != 0
    assert (folder / ONE).read_bytes() == WORKED.read_bytes()
    assert all(json.loads(content)["cells"] for content in files(folder).values())
    assert update(folder) == 0
    text = "".join(sources(read(folder / ONE)))
    assert "A good place to stop" in text and "Frage für morgen" in text


def test_the_solved_chapters_are_refused(capsys):
    assert update(chapter_files()[0].parent) == 1
    assert "solved chapters" in capsys.readouterr().err
