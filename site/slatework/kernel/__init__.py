"""The Python that runs inside Pyodide, at build time and in the browser alike.

It imports nothing from the builder. `requests.handle` is the only way in.
"""
