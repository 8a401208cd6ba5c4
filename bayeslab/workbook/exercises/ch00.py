"""Chapter 00: Start here."""

import numpy as np

from bayeslab.workbook.exercise import Function, Mistake, Value

EXERCISES = [
    Value(
        "p_tuna",
        15 / 60,
        probability=True,
        mistakes=[
            Mistake(
                15 / 45,
                "That compares the tuna with the hilsa, which gives the odds. A probability compares them with all the fish.",
            ),
            Mistake(45 / 60, "That is the probability of a hilsa."),
            Mistake(
                1 / 2, "There are two species, but they are not equally common. Use the counts."
            ),
            Mistake(15, "That is a count. A probability lies between 0 and 1."),
        ],
        hints=["How many fish are in the basket altogether?", "Divide the tuna by that total."],
        praise="That is all there is to it: replace the dots, and run the cell.",
    ),
    Value(
        "outer_shape",
        (5, 3),
        mistakes=[
            Mistake(
                (3, 5), "The axes are lined up from the right, so the 3 ends up in the last place."
            ),
            Mistake(
                (5, 1),
                "An axis of length 1 does not stay so. It is stretched to fit the other array.",
            ),
            Mistake(
                (5, 1, 3),
                "The shapes are lined up, not joined. The result has as many axes as the longer shape.",
            ),
            Mistake(
                (5,),
                "The result keeps both axes, so its shape has two numbers. What does the 1 meet when the shapes are lined up?",
            ),
            Mistake(15, "That is the number of entries. A shape gives the length of each axis."),
            Mistake(
                "error",
                "The shapes differ, but they do fit: an axis of length 1 can stretch to any length.",
            ),
        ],
        hints=[
            "Write (5, 1) above (3,), with their right-hand ends lined up.",
            "In each position, a length of 1 or a missing length stretches to match the other.",
        ],
        praise="One row for each fish and one column for each class is a shape you will see often.",
    ),
    Function(
        "normalise_rows",
        lambda scores: np.array([row / sum(row) for row in scores]),
        [
            (np.array([[1.0, 3.0], [4.0, 1.0]]),),
            (np.array([[9.0, 1.0], [2.0, 2.0], [0.5, 1.5]]),),
            (np.array([[1.0, 2.0, 5.0]]),),
        ],
        mistakes=[
            Mistake(
                lambda scores: scores / scores.sum(),
                "Now the whole table sums to 1. Each row should do so on its own.",
            ),
            Mistake(
                lambda scores: scores / scores.sum(axis=0),
                "Your columns sum to 1. `axis` names the axis that the sum removes: which one runs along a row?",
            ),
            Mistake(
                lambda scores: scores / scores.sum(axis=1),
                "The sums are right, but their shape is (n,), so broadcasting lines them up with the columns. How can you keep them standing as a column?",
            ),
        ],
        hints=[
            "`scores.sum(axis=1)` adds along each row.",
            "With `keepdims=True` the sums have shape (n, 1), and stretch across the columns.",
        ],
    ),
]
