"""Slatework turns lesson Markdown into slides with activities and live NumPy."""
