"""What runs in a handout: the student's own numbers, and the check of her answers' form."""
