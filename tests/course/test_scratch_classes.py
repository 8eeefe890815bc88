"""Whatever class passes the milestones of "PCA from scratch" works in the cells that come after them."""

from itertools import product

import pytest

LESSON = "pca-from-scratch"
MILESTONES = ("class-fit", "class-transform", "class-choose-k")

FIT = """
class Fitter:
    def fit(self, X):
        self.mean_ = X.mean(axis=0)
        Xc, n = X - self.mean_, len(X)
        {}
        self.components_, self.variances_, self.shares_ = rows, lam, lam / lam.sum()
        {}
        return self
"""
SVD = "_, s, rows = np.linalg.svd(Xc, full_matrices=False); lam = s**2 / (n - 1)"
EIG = "lam, V = np.linalg.eig(np.cov(X.T)); top = np.argsort(-lam.real); lam, rows = lam[top], V[:, top].T"
EIGH = "lam, V = np.linalg.eigh(Xc.T @ Xc / (n - 1)); lam, rows = lam[::-1], np.flip(V, 1).T"
PROJECT = """
class Projector(Fitter):
    def transform(self, X, k):
        Z = (X - self.mean_) @ self.components_[:k].T
        return {}

    def inverse_transform(self, Z):
        rows = np.asarray(Z) @ self.components_[: np.shape(Z)[1]] + self.mean_
        return {}
"""
CHOOSE = """
class PCA(Projector):
    def choose_k(self, target):
        k = np.searchsorted(np.cumsum(self.shares_), target - 1e-9) + 1
        return {}
"""

# For each milestone, ways of writing it that pass.
SOUND = [
    [
        FIT.format(SVD, ""),
        FIT.format(EIGH, "self.mean_ = self.mean_[None]"),
        FIT.format(EIG + "; lam, rows = lam.real, rows.real", ""),
        FIT.format(SVD + "; lam, rows = lam[s > 1e-9], -rows[s > 1e-9]", ""),
        FIT.format(EIGH + "; lam = lam.clip(0)", "self.components_ = np.array([*rows])"),
    ],
    [
        PROJECT.format("Z", "rows"),
        PROJECT.format("np.array([[*row] for row in Z])", "np.vstack([row for row in rows])"),
        PROJECT.format("np.asfortranarray(Z)", "rows.T.copy().T") + "\npixels = pixels[:5]",
    ],
    [
        CHOOSE.format("k"),
        CHOOSE.format("(setattr(self, 'k', k), int(k))[1]") + "\nmodel = k = pixels = None",
    ],
]

# The milestone, code with the right numbers that a later cell could not use, and words from its feedback.
FRAGILE = {
    "complex": (0, FIT.format(EIG, ""), "complex numbers"),
    "complex components": (0, FIT.format(EIG + "; lam = lam.real", ""), "`components_`"),
    "complex only on some tables": (
        0,
        FIT.format(EIG + "; lam, rows = lam.real, np.real_if_close(rows)", ""),
        "complex numbers",
    ),
    "shares in a list": (0, FIT.format(SVD, "self.shares_ = list(self.shares_)"), "`list`"),
    "variances in a tuple": (0, FIT.format(SVD, "self.variances_ = tuple(lam)"), "`tuple`"),
    "components in a list": (0, FIT.format(SVD, "self.components_ = list(rows)"), "`list`"),
    "a matrix": (0, FIT.format(SVD, "self.components_ = np.asmatrix(rows)"), "`matrix`"),
    "a matrix for the mean": (0, FIT.format(SVD, "self.mean_ = np.asmatrix(self.mean_)"), "`matrix`"),
    "objects": (0, FIT.format(SVD, "self.shares_ = self.shares_.astype(object)"), "`shares_`"),
    "spare components of nan": (0, FIT.format(SVD, "rows[s < 1e-9] = np.nan"), "scores of zero"),
    "scores in a list": (1, PROJECT.format("Z.tolist()", "rows"), "`list`"),
    "squeezed scores": (1, PROJECT.format("Z[:, 0] if k == 1 else Z", "rows"), "k = 1"),
    "rows in a list": (1, PROJECT.format("Z", "list(rows)"), "`list`"),
    "complex rows": (1, PROJECT.format("Z", "rows + 0j"), "complex numbers"),
    "shares left in a list": (
        2,
        CHOOSE.format("(setattr(self, 'shares_', [*self.shares_]), k)[1]"),
        "`list`",
    ),
    "components cut short": (
        2,
        CHOOSE.format("(setattr(self, 'components_', self.components_[:10]), k)[1]"),
        "k = 20",
    ),
}

# What the student is asked to add to the cell of "Your class on the digits".
ADDED = """
rebuilt = model.inverse_transform(model.transform(pixels, 20))
print(model.shares_[3].round(3), model.choose_k(0.8), end=" ")
print(Z[:, 0].var(ddof=1).round(), model.variances_[0].round())
print(((pixels - rebuilt) ** 2).mean().round(2))
"""


def earlier(pca, own):
    solutions = [pca.activity(LESSON, id).detail.solution for id in MILESTONES]
    return [{"solution": solution, "own": code} for solution, code in zip(solutions, own, strict=False)]


def verdict(pca, own):
    """That of the last milestone in `own`, on top of the ones before it."""
    id = MILESTONES[len(own) - 1]
    asked = {"task": pca.activity(LESSON, id).detail.task, "earlier": earlier(pca, own[:-1]), "code": own[-1]}
    return pca.request("check_exercise", LESSON, id, **asked)["result"]


def printed_later(pca, own):
    cells = [cell.code for cell in pca.lesson(LESSON).cells if cell.earlier]
    assert len(cells) == 4
    cells[2] += ADDED
    cells += [cells[3].replace("k = 12", f"k = {k}") for k in (1, 64)]
    printed = []
    for code in cells:
        reply = pca.request("run", LESSON, "class-fit", code=code, earlier=earlier(pca, own))
        assert reply["result"]["error"] is None
        printed.append("".join(text if kind == "out" else kind for kind, text in reply["output"]))
    return printed


@pytest.fixture(scope="module")
def expected(pca):
    printed = printed_later(pca, [pca.activity(LESSON, id).detail.solution for id in MILESTONES])
    assert "0.084 13 179.0 179.0" in printed[2]
    assert printed[3].endswith("figure")
    return printed


def combinations():
    """Every way is in the quick run at least once."""
    for ways in product(*(range(len(each)) for each in SOUND)):
        quick = ways[1:] == (ways[0] % 3, ways[0] % 2)
        own = [each[way] for each, way in zip(SOUND, ways, strict=True)]
        yield pytest.param(own, id="-".join(map(str, ways)), marks=[] if quick else [pytest.mark.full])


@pytest.mark.parametrize("own", list(combinations()))
def test_a_class_that_passes_gives_the_same_results_in_every_later_cell(pca, expected, own):
    for count in (1, 2, 3):
        found = verdict(pca, own[:count])
        assert found["status"] == "right", found["message"]
    assert printed_later(pca, own) == expected


@pytest.mark.parametrize("name", FRAGILE)
def test_a_class_that_a_later_cell_could_not_use_is_stopped_at_its_own_milestone(pca, name):
    place, code, words = FRAGILE[name]
    found = verdict(pca, [*(each[0] for each in SOUND[:place]), code])
    assert (found["status"], found.get("mistake")) == ("wrong", None)
    assert words in found["message"]
