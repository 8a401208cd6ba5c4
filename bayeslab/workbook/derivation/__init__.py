"""The exercise in which the reader types formulas. Start reading at `exercise.py`.

Her text is never executed. It becomes steps, tokens, a tree that keeps her form, and at last an
unevaluated SymPy expression. `exercise.py` imports the rest, and so SymPy, on first use.
"""
