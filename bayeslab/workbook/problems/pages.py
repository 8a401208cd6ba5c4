"""The parts of a problem as HTML, for the practice panel and the exam papers alike."""

from importlib.resources import files

from markupsafe import Markup

from bayeslab.workbook.problems.problem import Part, Problem
from bayeslab.workbook.problems.terms import Phi, given
from bayeslab.workbook.rendering import markdown

STYLE = Markup(files(__package__).joinpath("problem.css").read_text(encoding="utf-8"))


def inline(text: str) -> Markup:
    """One paragraph of Markdown, without the paragraph around it."""
    return Markup(markdown(text).strip().removeprefix("<p>").removesuffix("</p>"))


def story(problem: Problem) -> Markup:
    figure = Markup(problem.drawing.svg if problem.drawing else "")
    return Markup('<div class="story"><div>{}</div>{}</div>').format(
        markdown(problem.story), figure
    )


def working(part: Part) -> list[Markup]:
    """The lines of a part's solution."""
    line = Markup('{}<div class="equation">{}</div>')
    return [line.format(inline(one.words), inline(one.equation)) for one in part.lines]


def normal_table() -> Markup:
    """The whole table, since the few entries that are needed would give the answers away."""
    head = "".join(f"<th>.0{j}</th>" for j in range(10))
    rows = (
        f"<tr><th>{i / 10:.1f}</th>"
        + "".join(f"<td>{Phi(given(i / 10 + j / 100)).on_paper:.4f}</td>" for j in range(10))
        + "</tr>"
        for i in range(35)
    )
    note = markdown(
        r"$\Phi(z)$ is the area under $N(0, 1)$ to the left of $z$. Round $z$ to two decimals. "
        r"For a negative $z$, use $\Phi(-z) = 1 - \Phi(z)$."
    )
    return note + Markup(
        f'<table class="normal"><tr><th><i>z</i></th>{head}</tr>{"".join(rows)}</table>'
    )
