"""Prepares the Pyodide bundle, and runs lesson code and maths through it at build time."""
