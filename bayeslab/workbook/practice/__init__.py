"""`lab.practice()`: problems from the bank, one after another. Start reading at `session.py`."""
