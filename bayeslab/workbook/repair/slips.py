"""The slips that are looked for. None belongs to a particular exercise.

Each is told in words that name its kind, and leave the repair to the reader. Its cost runs from
about 1, for a common slip that is seldom found by chance, to 3. Cheap edits are tried first.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rewrite:
    """Code of the shape `wrong`, where `right` was meant. The shapes are as in `patterns`."""

    slip: str
    cost: float
    wrong: str
    right: str


def _one_way(slip: str, cost: float, *shapes: tuple[str, str]) -> list[Rewrite]:
    return [Rewrite(slip, cost, wrong, right) for wrong, right in shapes]


def _mixed_up(slip: str, cost: float, *shapes: tuple[str, str]) -> list[Rewrite]:
    return _one_way(slip, cost, *dict.fromkeys([*shapes, *((b, a) for a, b in shapes)]))


def _step(what: str, cost: float, *shapes: str, why: str = "") -> list[Rewrite]:
    """A step that can be left out, or taken where it does not belong."""
    return [
        *_one_way(f"{what} is missing. {why}".strip(), cost, *(("A", shape) for shape in shapes)),
        *_one_way(f"{what} does not belong. {why}".strip(), cost, *((s, "A") for s in shapes)),
    ]


SPREAD = "Keep apart a quantity and its square, such as a standard deviation and a variance."

_ROWS = "Rows and columns are mixed up."
_SHAPES = "Shapes do not line up as you intend. Print each one."
_AXIS = "The wrong axis is used, or none is given."
_TWO = "A factor of 2 is missing, or is there once too often."
_ODDS = "A probability and its odds are mixed up."
_OUTER = "An outer product, which makes a table from two vectors, is mixed up with another product."
_PAIRS = "`zip` pairs items by position, and does not make every pair."
_LOST_AXIS = "An axis is lost, so shapes do not line up as you intend."
_DIAGONAL = "A step between a matrix and its diagonal"
_PRODUCT = "The wrong kind of product is used."

# Slips of thought or algebra. They are undone in her code, and also made in the worked solution.
REWRITES = [
    *_mixed_up("A sign is wrong.", 1, ("A + B", "A - B"), ("A", "-A"), ("A += B", "A -= B")),
    *_mixed_up("A subtraction is the wrong way round.", 1.1, ("A - B", "B - A")),
    *_mixed_up("A fraction is upside down.", 1, ("A / B", "B / A")),
    *_one_way("A fraction is upside down.", 0.95, ("A * B / C", "A * C / B")),
    *_mixed_up("A fraction is upside down.", 2, ("A", "1 / A")),
    *_mixed_up("Multiplying and dividing are mixed up.", 1.5, ("A * B", "A / B")),
    *_mixed_up("Adding and multiplying are mixed up.", 1.5, ("A + B", "A * B")),
    *_mixed_up("A difference and a ratio are mixed up.", 2, ("A - B", "A / B")),
    *_one_way("A power and a product are mixed up.", 1.5, ("A * B", "A ** B")),
    *_one_way("A power and a product are mixed up.", 2.8, ("A ** B", "A * B")),
    *_mixed_up("A base and its exponent have changed places.", 2, ("A ** B", "B ** A")),
    *_mixed_up("A probability and its complement are mixed up.", 1, ("A", "1 - A")),
    *_mixed_up(_ODDS, 2, ("A", "A / (1 - A)"), ("A / B", "A / (A + B)")),
    *_mixed_up(_TWO, 1.2, ("A", "A / 2"), ("A", "2 * A")),
    *_one_way(_TWO, 1.2, ("0.5 * A", "A")),
    *_mixed_up("A decimal point is misplaced.", 1.8, ("A", "A / 10"), ("A", "10 * A")),
    *_mixed_up("A count or an index is off by one.", 1.5, ("A", "A + 1"), ("A", "A - 1")),
    *_step("A square", 1, "A ** 2", why=SPREAD),
    *_step("A square root", 1, "sqrt(A)", why=SPREAD),
    *_one_way(f"A square root does not belong. {SPREAD}", 1, ("A ** 0.5", "A")),
    *_step("A logarithm", 1.8, "log(A)"),
    *_step("An exponential", 1.8, "exp(A)"),
    *_step("An absolute value", 1.5, "abs(A)"),
    *_step("A sum", 2, "sum(A)", "A.sum()"),
    *_step("A determinant", 2.5, "det(A)"),
    *_one_way("An inverse is missing.", 1, ("A", "inv(A)"), ("A @ B", "solve(A, B)")),
    *_mixed_up("Matrices are multiplied in the wrong order.", 1.5, ("A @ B", "B @ A")),
    *_mixed_up(
        "A product entry by entry and a matrix product are mixed up.",
        1,
        ("A * B", "A @ B"),
        ("A * B", "dot(A, B)"),
    ),
    *_mixed_up(_ROWS, 1, ("A", "A.T"), ("A[B, C]", "A[C, B]"), ("A[B][C]", "A[C][B]")),
    *_mixed_up(
        "A comparison points the wrong way.",
        1,
        *((f"A {one} B", f"A {other} B") for one in ("<", "<=") for other in (">", ">=")),
    ),
    *_mixed_up("A tie is treated wrongly.", 0.9, ("A < B", "A <= B"), ("A > B", "A >= B")),
    *_mixed_up(
        "A condition is the opposite of what is meant.",
        1,
        *[("A", "~A"), ("A == B", "A != B"), ("A in B", "A not in B")],
    ),
    *_mixed_up('"And" and "or" are mixed up.', 1, ("A & B", "A | B"), ("A and B", "A or B")),
    *_mixed_up(
        "A factor is applied to only a part of a sum, or to too much of it.",
        2,
        *((f"A {sign} C * B", f"C * (A {sign} B)") for sign in "+-"),
        *((f"D + A {sign} C * B", f"D + C * (A {sign} B)") for sign in "+-"),
    ),
    *_one_way("A term is missing.", 1.5, ("A", "A + B"), ("A", "A - B")),
    *_one_way("A factor is missing.", 1.5, ("A", "A * B")),
    *_one_way("A division is missing.", 1.5, ("A", "A / B")),
    *_one_way("A power is missing.", 1.5, ("A", "A ** B")),
    *_one_way("A condition is missing.", 2, ("A", "A & B")),
    *_one_way("A selection is missing, so too much is used.", 2, ("A", "A[B]")),
    *_one_way("A term does not belong.", 2, ("A + B", "A"), ("A - B", "A")),
    *_one_way("A factor does not belong.", 2, ("A * B", "A")),
    *_one_way("A division does not belong.", 2, ("A / B", "A")),
]

# Slips of Python and NumPy, which are only looked for in her own code.
ONLY_IN_CODE = [
    *_one_way("A division throws away its remainder.", 0.3, ("A // B", "A / B")),
    *_one_way(
        "An array of whole numbers loses the fractions that are stored in it.",
        0.3,  # before other steps that happen to make floats
        ("A", "asarray(A, float)"),
    ),
    *_one_way("A list is used as if it were an array.", 1, ("A", "asarray(A)")),
    *_mixed_up(_OUTER, 1, ("A * B", "outer(A, B)"), ("A @ B", "outer(A, B)")),
    *_one_way(
        "A matrix is inverted entry by entry, which does not give its inverse.",
        0.5,
        *[("1 / A", "inv(A)"), ("A ** -1", "inv(A)"), ("B / A", "solve(A, B)")],
    ),
    *_one_way(
        "A power or root is taken of each entry, and not of the matrix.",
        1,
        *[("A ** B", "matrix_power(A, B)"), ("sqrt(A)", "cholesky(A)")],
    ),
    *_one_way("An inverse does not belong.", 1, ("inv(A)", "A")),
    *_step(_DIAGONAL, 1.5, "diag(A)"),
    *_mixed_up(_ROWS, 1, ("A[B]", "A[:, B]"), ("A[B, :]", "A[:, B]"), ("len(A)", "A.shape[1]")),
    *_mixed_up(_SHAPES, 1, ("A[:, None]", "A[None, :]"), ("A", "A[:, None]")),
    *_one_way(_SHAPES, 1.3, ("A", "A[:, None, None]")),
    *_one_way(
        _AXIS,
        1.2,
        *((f"{name}(A)", f"{name}(A, axis=1, keepdims=True)") for name in ("sum", "max")),
        *((f"A.{name}()", f"A.{name}(axis=1, keepdims=True)") for name in ("sum", "max")),
    ),
    *_mixed_up(
        "Rows and entries are mixed up in a count.",
        1,
        ("len(A)", "A.size"),
        ("A.shape[B]", "A.size"),
    ),
    *_mixed_up(
        "A count and a total are mixed up.", 1.5, ("len(A)", "sum(A)"), ("len(A)", "A.sum()")
    ),
    *_one_way(
        "An index picks whole columns, where one entry of each row is meant.",
        1,
        *[("A[:, B]", "A[arange(len(B)), B]"), ("A[B]", "A[arange(len(B)), B]")],
    ),
    *_one_way(
        "A value and its position are mixed up.",
        1,
        *((f"{name}(A)", f"B[{name}(A)]") for name in ("argmin", "argmax")),
        *((f"A.{name}()", f"B[A.{name}()]") for name in ("argmin", "argmax")),
    ),
    *_one_way(_PAIRS, 1, ("zip(A, B)", "[(one, other) for one in A for other in B]")),
    *_one_way("A slice leaves something out.", 1, ("A[1:]", "A"), ("A[:-1]", "A")),
    *_one_way("Only a part is used, where all is meant.", 2, ("A[B]", "A")),
    *_one_way("The results are not put in order.", 1.5, ("A", "sort(A)")),
    *_one_way(
        "Numbers that should add up to 1 are not divided by their true total.",
        1.8,
        *[("A", "A / A.sum()"), ("A", "A / A.sum(axis=1, keepdims=True)")],
    ),
    *_one_way("The mean is not taken away rightly.", 1.8, ("A", "A - A.mean(axis=0)")),
    *_one_way(
        "Exponentials are not all shifted safely, so they overflow, become 0 or do not cancel.",
        1.5,
        ("exp(A)", "exp(A - A.max())"),
    ),
    *_one_way("A percentage and a fraction are mixed up.", 1.5, ("100 * A", "A"), ("A / 100", "A")),
    *_one_way("A number is rounded too early.", 1, ("round(A, B)", "A"), ("A.round(B)", "A")),
    *_one_way(
        "A number is rounded where it should not be, or in the wrong direction.",
        1,
        *((f"{name}(A)", right) for name in ("int", "round") for right in ("A", "ceil(A)")),
        ("A // B", "ceil(A / B)"),
    ),
    *_one_way(
        "Python's words `and`, `or` and `not` do not work on whole arrays.",
        0.5,
        *[("A and B", "A & B"), ("A or B", "A | B"), ("not A", "~A")],
    ),
    *_mixed_up("Adding and multiplying are mixed up.", 1.5, ("A += B", "A *= B")),
    *_one_way(
        "A total is overwritten, where it should build up.",
        1,
        ("A = B", "A += B"),
        ("A = B", "A *= B"),
    ),
    *_one_way(
        "A search starts from a value that may never be beaten.",
        1.5,
        *(
            (shape.format(0), shape.format(start))
            for shape in ("A = {}", "A, B = C, {}", "A, B = {}, C")
            for start in ("-1e308", "1e308")
        ),
    ),
    *_one_way(
        "An array is changed in place, which keeps its type and affects its other names.",
        1,
        *((f"A {operator}= B", f"A = A {operator} B") for operator in "+-*/"),
    ),
    *_one_way(
        "Two names share one array, so changing one changes both.", 2, ("A = B", "A = B.copy()")
    ),
    *_one_way("The `set` of one word holds its letters.", 0.5, ("set(A)", "{A}")),
    *_one_way("A method that works in place returns `None`.", 0.5, ("A.sort()", "sort(A)")),
]

# Functions and attributes that are taken for one another.
FAMILIES = {
    "The logarithm has the wrong base.": ["log", "log10", "log2"],
    "The largest and the smallest are mixed up.": ["max", "min"],
    "The place of the largest and that of the smallest are mixed up.": ["argmax", "argmin"],
    "The label of the largest and that of the smallest are mixed up.": ["idxmax", "idxmin"],
    "The larger and the smaller are mixed up.": ["maximum", "minimum"],
    "The smallest of all and the smaller of each pair are mixed up.": ["min", "minimum"],
    "The largest of all and the larger of each pair are mixed up.": ["max", "maximum"],
    "A value and its position are mixed up.": ["max", "argmax", "min", "argmin"],
    "A variance and a standard deviation are mixed up.": ["var", "std"],
    "A covariance and a correlation are mixed up.": ["cov", "corrcoef"],
    "The wrong tail of a distribution is used.": ["cdf", "sf"],
    "The wrong tail of a distribution is cut off.": ["ppf", "isf"],
    "A density and an area under it are mixed up.": ["pdf", "cdf", "sf", "pmf"],
    "A function and its inverse are mixed up.": ["cdf", "ppf"],
    "A density and its logarithm are mixed up.": ["pdf", "logpdf"],
    "A total and an average are mixed up.": ["sum", "mean"],
    "A sum and a product are mixed up.": ["sum", "prod"],
    "Another summary of the numbers is needed.": ["sum", "mean", "median", "max", "min"],
    "A number is rounded in the wrong direction.": ["ceil", "floor", "round"],
    "The wrong function of a matrix is used.": ["det", "trace", "norm", "inv", "cholesky"],
    _PRODUCT: ["dot", "outer", "multiply"],
    '"Any" and "all" are mixed up.': ["any", "all"],
    "A label and a position are mixed up.": ["loc", "iloc"],
    "Arrays are joined along the wrong axis.": ["vstack", "hstack", "column_stack"],
    "The wrong part of a dict is used.": ["keys", "values", "items"],
}

# Optional arguments that are often forgotten: of which functions, their values, and the slip.
REDUCTIONS = ("sum", "mean", "prod", "max", "min", "argmax", "argmin", "std", "var", "any", "all")
KEYWORDS = {
    "axis": (REDUCTIONS, (0, 1, 2), _AXIS),
    "keepdims": (REDUCTIONS, (True,), _LOST_AXIS),
    "ddof": (("std", "var", "cov"), (0, 1), "The divisors n and n - 1 are mixed up."),
    "rowvar": (("cov", "corrcoef"), (False,), _ROWS),
}

# How the slips start whose edits can turn n numbers into a table of n by n.
SQUARING = (_SHAPES, _OUTER, _PAIRS, _LOST_AXIS, _DIAGONAL, _PRODUCT)

BRACKETS = "Brackets are missing or misplaced, so the steps happen in the wrong order."
ORDER = "Two steps are done in the wrong order."
CARET = "`^` does not mean a power in Python."
NAME = "One variable is used in place of another."
NAMES = "Two things have changed places."
NUMBER = "A number is not the one that belongs there."
INDEX = "An index is wrong. Python counts from 0."
TEXT = "The wrong label is used."
FUNCTION = "The wrong function or attribute is used."
OPTION = "An optional argument is missing or wrong."
ARGUMENTS = "Arguments are in the wrong order."
ITEMS = "Items are in the wrong order."
QUOTES = "Text needs quotes. Without them, Python looks for a variable."
CALL = "A method is named but not called."
FIXED = "A fixed number stands where a variable belongs."
INSIDE = "A line is inside a loop or branch, and belongs outside it."
OUTSIDE = "A line is outside a loop, and belongs inside it."
LEAVING = "Leaving a loop and going on to its next turn are mixed up."
RETURN = "The result is worked out but not returned."
DROPPED = "A result is worked out but not kept."
EXTRA = "A step does not belong."
LEFT_OUT = "A step is missing."
PIECE = "One part computes the wrong thing."

ALL = frozenset(
    [
        *(rewrite.slip for rewrite in REWRITES + ONLY_IN_CODE),
        *FAMILIES,
        *(slip for _, _, slip in KEYWORDS.values()),
        *(slip for name, slip in globals().copy().items() if name.isupper() and type(slip) is str),
    ]
)
