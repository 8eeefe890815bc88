"""Reads a student's own table, shows how it was read, and lets them overrule any of that.

`sources` turns a file into rows, `layout` finds the table among them, `sheet` gives each column and row its
usual role, and `selection` applies the student's `choices`. `control` is the way in.
"""
