"""Naming a slip that nobody listed, by finding a small edit that accounts for it.

An edit that makes the reader's code pass proves what was wrong, and where. An edit that makes
the worked solution give her result explains a number from paper. Start at `explain.py`.
"""
