"""What a class hands in, read without running it."""
