"""The problems for practice and exams, with a module for each chapter. All numbers are invented."""
