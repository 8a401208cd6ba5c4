"""A student's calculator and normal table, for a formula as the solution prints it in TeX."""

import math
import re

from scipy.special import ndtr, ndtri

KEYS = {
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "pi": math.pi,
    "Phi": lambda z: round(ndtr(z), 4),
    "backwards": lambda area: round(ndtri(area), 2),
}
SPELLINGS = [
    (r"\\Phi\^\{-1\}", "backwards"),
    (r"\\left\|", "abs("),
    (r"\\right\|", ")"),
    (r"\\left|\\right", ""),
    (r"\\times", "*"),
    (r"\\ln\\,([\d.]+)", r"ln(\1)"),
    (r"\\,", ""),
    (r"\\d?frac", "frac"),
    (r"\}\{", ", "),
    (r"\{", "("),
    (r"\}", ")"),
    (r"\^", "**"),
    (r"\\", ""),
]


def calculated(tex):
    for pattern, replacement in SPELLINGS:
        tex = re.sub(pattern, replacement, tex)
    return eval(tex, KEYS | {"frac": lambda above, below: above / below})
