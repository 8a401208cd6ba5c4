"""Settings that several problems share. In each, class A tends to have the smaller values."""

ONE_FEATURE = [  # for values of about 5 to 25
    "A cannery sorts fish by their length $x$, in inches. Class $A$ is herring, and $B$ is mackerel.",
    "A packing line sorts fruit by its width $x$, in cm. Class $A$ is oranges, and $B$ is grapefruit.",
    "A receiver measures the height $x$ of a noisy pulse, in volts. Class $A$ means that a zero was sent, and $B$ means a one.",
    "A clinic measures the level $x$ of a protein in blood, in mg per litre. Class $A$ is healthy, and $B$ is ill.",
    "A mill measures the moisture $x$ of wheat, in per cent. Class $A$ is wheat that stays good, and $B$ is wheat that spoils.",
    "A recorder measures the length $x$ of a bat's call, in milliseconds. Class $A$ is a woodland species, and $B$ is a species of open fields.",
]

TWO_FEATURES = [  # for small values of either sign
    "A factory measures how far a bolt's length $x_1$ and width $x_2$ are from their targets, in tenths of a millimetre. Class $A$ comes from the old machine, and $B$ from the new one.",
    "A modem receives a pair of voltages $x = (x_1, x_2)$. Class $A$ means that a zero was sent, and $B$ means a one.",
    "A clinic gives each patient two scores, $x_1$ for memory and $x_2$ for balance. Class $A$ is one disorder, and $B$ is another.",
    "A satellite records how much redder ($x_1$) and brighter ($x_2$) than usual a field is. Class $A$ is barley, and $B$ is wheat.",
]

GRADES = [  # for a feature with the values low, medium and high
    "A bank grades the debt $x$ of each borrower. Class $A$ repays the loan, and $B$ does not.",
    "A sensor grades the vibration $x$ of a pump. Class $A$ is a good pump, and $B$ is a worn one.",
    "A test strip grades the sugar $x$ in a sample. Class $A$ is a healthy patient, and $B$ is an ill one.",
]
LEVELS = ["low", "medium", "high"]

CONDITIONS = [  # an item, its rare state, its usual state, and what tests it
    ("patient", "infected", "healthy", "blood test"),
    ("weld", "cracked", "good", "scanner"),
    ("seed", "diseased", "healthy", "camera"),
    ("well", "polluted", "clean", "test kit"),
    ("banknote", "forged", "genuine", "detector"),
]
