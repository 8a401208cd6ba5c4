"""What the feedback pages and the class summary share. Each is one file that loads nothing."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from bayeslab.homework.assigning.folder import Assignment
from bayeslab.homework.notebook_code import bound_names
from bayeslab.homework.questions import Question, Written

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: break-word }
h1 { margin-bottom: 0 } h2 { margin-top: 2.2rem } h3, h4 { margin: 1.4rem 0 .4rem }
small, .quiet { opacity: .75; font-weight: normal }
code { background: #8882; padding: 0 .2em; border-radius: 3px; font-size: .9em }
img { max-width: 100%; background: white; border-radius: 4px }
table { border-collapse: collapse; width: 100% } .scroll { overflow-x: auto }
th, td { text-align: left; vertical-align: top; padding: .3rem .7rem .3rem 0;
  border-bottom: 1px solid #8884 }
td { max-width: 24rem } nav a { margin-right: 1rem; display: inline-block }
blockquote { margin: 0 0 .5rem; padding: .5rem .8rem; background: #8881; white-space: pre-wrap;
  border-left: 4px solid #8886 }
.bayeslab-note { max-width: none !important }
"""


def page(title: str, parts: Iterable[str]) -> str:
    """A whole page, from a title in plain text and a body in HTML."""
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>"
    )
    return "\n".join([head, *parts, "</html>\n"])


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table whose cells are HTML already."""
    lines = ["<tr>" + "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>"]
    lines += ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
    return '<div class="scroll"><table>\n' + "\n".join(lines) + "\n</table></div>"


def titles(assignment: Assignment, questions: Sequence[Question | Written]) -> dict[str, str]:
    """{question: the heading that it stands under in the handout, or else its name}."""
    heading = ""
    under: dict[str, str] = {}
    for role, text in assignment.handout:
        if role == "text":
            heading = [heading, *re.findall(r"^#{2,} +(.+)$", text, re.MULTILINE)][-1]
        elif role == "answer" or role.startswith("written "):
            names = bound_names(text) if role == "answer" else role.split()[1:]
            under |= dict.fromkeys(names, re.sub(r" *\([\d.]+ points?\) *$", "", heading))
    found = {
        q.name: under.get(q.exercise.variables[0] if isinstance(q, Question) else q.name, "")
        for q in questions
    }
    shared = list(found.values())
    return {name: t if t and shared.count(t) == 1 else name for name, t in found.items()}
