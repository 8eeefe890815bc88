"""Reads a course folder into a typed tree with line numbers. It imports nothing from later stages."""
