"""This course has only scikit-learn's data loaders, load_digits and load_wine in sklearn.datasets. The rest
of scikit-learn does not run in the browser here; on your own computer, pip install scikit-learn.

Lesson code imports the loaders by their usual names, so that it also runs at home unchanged.
"""
