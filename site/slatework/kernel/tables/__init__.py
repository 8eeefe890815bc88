"""Reads a student's own CSV or TSV, and says what it did with everything that is not a plain number."""
