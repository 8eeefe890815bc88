"""Turns a course and its results into pages, through the Jinja templates."""
