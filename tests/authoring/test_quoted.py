import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from authoring.quoted import stale_numbers


def printing(text, source="show()"):
    return new_code_cell(source, outputs=[new_output("stream", text=text)])


def stale(*cells):
    return list(stale_numbers(new_notebook(cells=list(cells))))


@pytest.mark.parametrize(
    ("output", "right", "wrong"),
    [
        ("0.067996", "0.0680", "0.0679"),
        ("0.067996", "6.8%", "6.9%"),
        ("6.8%", "$0.068$", "$0.069$"),
        ("-0.534647", "−0.53", "−0.54"),
        ("0.534647", "0.53", "$-0.53$"),
        ("3.670966e-51", r"$3.7 \times 10^{-51}$", r"$3.7 \times 10^{-50}$"),
        ("1048576", "1,048,576 cells", "1,048,575 cells"),
        ("array([14.,  7.])", "14 birds.", "15 birds."),
        ("7", "**7** of them", "**8** of them"),
    ],
)
def test_a_quoted_number_must_be_a_rounding_of_the_output(output, right, wrong):
    assert stale(printing(output), new_markdown_cell(right)) == []
    assert len(stale(printing(output), new_markdown_cell(wrong))) == 1


def test_a_distant_output_vouches_only_through_an_earlier_quotation():
    between = [printing("1") for _ in range(4)]
    summary = new_markdown_cell("In all, 0.25.")
    assert len(stale(printing("0.25"), *between, summary)) == 1
    assert stale(printing("0.25"), new_markdown_cell("It is 0.25."), *between, summary) == []


def test_a_link_to_a_chapter_is_no_quantity():
    assert stale(new_markdown_cell("See [chapter 11](11_graphs.ipynb).")) == []


def test_inputs_pass_but_titles_comments_and_checksums_vouch_for_nothing():
    cell = printing("lines #0.31/0.32", 'f(1.75, title="0.33")  # 0.34')
    assert stale(cell, new_markdown_cell("1.75 feet; see chapter 12, Exercise 3.4 (1975)")) == []
    assert len(stale(cell, new_markdown_cell("0.31, 0.32, 0.33, 0.34, **1.75**"))) == 5
    assert stale(cell, new_markdown_cell("0.31", metadata={"given": [0.31]})) == []


def test_a_lettered_exercise_is_no_quantity():
    assert stale(new_markdown_cell("Do exercises 12.A, 12.4 and 12.B. Then 11.A.")) == []
    assert len(stale(new_markdown_cell("Exercise 12.A leaves 0.31."))) == 1
