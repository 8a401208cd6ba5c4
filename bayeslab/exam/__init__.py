"""`bayeslab exam`: printed papers and their keys, from the bank of problems."""
