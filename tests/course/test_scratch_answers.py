"""The code questions of "PCA from scratch" accept right answers however they are written, and no others."""

from textwrap import dedent, indent

import pytest

LESSON = "pca-from-scratch"


def body(code, depth):
    return indent(dedent(code).strip(), "    " * depth)


def function(code):
    return f"def pca(X, k):\n{body(code, 1)}"


def fitter(code):
    return f"class Fitter:\n    def fit(self, X):\n{body(code, 2)}\n        return self"


def projector(
    there="return (X - self.mean_).dot(self.components_[:k].T)",
    back="return self.mean_ + Z.dot(self.components_[: len(Z.T)])",
):
    return (
        "class Projector(Fitter):\n"
        f"    def transform(self, X, k):\n{body(there, 2)}\n"
        f"    def inverse_transform(self, Z):\n{body(back, 2)}"
    )


def chooser(code):
    return f"class PCA(Projector):\n    def choose_k(self, target):\n{body(code, 2)}"


FIT_BY_EIGH = fitter("""
    self.mean_ = np.mean(X, axis=0)
    values, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
    self.variances_, self.components_ = values[::-1], vectors[:, ::-1].T
    self.shares_ = self.variances_ / values.sum()
""")
FIT_WITH_FLIPPED_SIGNS = fitter("""
    self.mean_ = X.mean(axis=0, keepdims=True)
    _, s, Vt = np.linalg.svd(X - self.mean_)
    self.components_ = -Vt
    self.variances_ = np.square(s) / (X.shape[0] - 1)
    self.shares_ = s**2 / np.sum(s**2)
""")
FIT_BY_SCORES = fitter("""
    self.mean_ = X.sum(axis=0) / len(X)
    centred = X - self.mean_
    self.components_ = np.linalg.svd(centred.T, full_matrices=False).U.T
    self.variances_ = np.einsum("nd,kd->nk", centred, self.components_).var(axis=0, ddof=1)
    self.shares_ = self.variances_ / X.var(axis=0, ddof=1).sum()
""")

# A list of lines answers code blanks, and a string answers an exercise.
RIGHT = {
    "eigh-fill": [
        ["np.cov(X, rowvar=False)"],
        ["np.dot(Xc.T, Xc) / (len(X) - 1)"],
        ["np.einsum('ni,nj->ij', Xc, Xc) / (n - 1)"],
        ["sum(np.outer(row, row) for row in Xc) / (n - 1)"],
    ],
    "scores-fill": [
        ["np.dot(Xc, Vt.transpose())"],
        ["U * s"],
        ["np.einsum('nd,kd->nk', Xc, Vt)"],
        ["-Xc @ Vt.T"],
        ["Xc @ np.linalg.eigh(np.cov(X.T)).eigenvectors[:, ::-1]"],
    ],
    "rebuild-fill": [
        ["mean + np.dot(Z, Vt[:k])", "np.sum(np.square(X_hat - X))"],
        ["np.outer(Z, V[:, 0]) + X.mean(axis=0, keepdims=True)", "np.linalg.norm(X - X_hat) ** 2"],
        ["np.einsum('nk,dk->nd', Z, V[:, :k]) + mean", "(s[k:] ** 2).sum()"],
    ],
    "digits-fill": [
        ["np.square(s) / (len(pixels) - 1)", "s**2 / np.sum(s**2)"],
        ["(Xc @ Vt.T).var(axis=0, ddof=1)", "variances / np.trace(np.cov(pixels.T))"],
        ["np.linalg.eigvalsh(np.cov(Xc.T))[::-1]", "variances / sum(variances)"],
    ],
    "scree-fill": [
        ["table - np.mean(table, 0)"],
        ["table - table.mean(axis=0, keepdims=True)"],
        ["np.subtract(table, table.sum(axis=0) / len(table))"],
    ],
    "pca-function": [
        function("""
            values, vectors = np.linalg.eigh(np.cov(X.T))
            top = np.argsort(-values)[:k]
            return np.dot(X - X.mean(0), vectors[:, top]), values[top]
        """),
        function("""
            U, s, _ = np.linalg.svd(X - X.mean(axis=0, keepdims=True))
            Z = -U[:, :k] * s[:k]
            return Z, Z.var(axis=0, ddof=1)
        """),
        function("""
            X = X - X.mean(axis=0)
            values, vectors = np.linalg.eig(X.T @ X / (len(X) - 1))
            top = values.real.argsort()[::-1][:k]
            return [np.einsum("nd,dk->nk", X, vectors[:, top]), list(values[top])]
        """),
    ],
    "class-fit": [FIT_BY_EIGH, FIT_WITH_FLIPPED_SIGNS, FIT_BY_SCORES],
    "class-transform": [
        projector(),
        projector(
            "return np.einsum('nd,kd->nk', X - self.mean_, self.components_)[:, :k]",
            "return np.einsum('nk,kd->nd', Z, self.components_[: Z.shape[-1]]) + self.mean_",
        ),
        projector(
            "return (self.mean_ - X) @ self.components_.T[:, :k]",
            "return self.mean_ - Z @ self.components_[: Z.shape[1]]",
        ),
    ],
    "class-choose-k": [
        chooser("return np.argmax(self.shares_.cumsum() >= target - 1e-12) + 1"),
        chooser("return 1 + int((np.cumsum(self.shares_).round(10) < target).sum())"),
        chooser("""
            total = 0
            for k, variance in enumerate(self.variances_, start=1):
                total += variance / self.variances_.sum()
                if total + 1e-9 >= target:
                    return k
        """),
    ],
}

# For blanks, code whose values are the right results. They are computed, and then typed in as numbers.
PASTED_LINES = {
    "eigh-fill": ["C"],
    "scores-fill": ["Z"],
    "rebuild-fill": ["X_hat", "error"],
    "digits-fill": ["variances", "shares"],
    "scree-fill": ["X - X.mean(axis=0)"],
}
PASTED_CODE = {
    "pca-function": function(
        "return np.array([[-3.597], [-2.1945], [-0.6105], [2.1945], [4.2076]]), [10.1617]"
    ),
    "class-fit": fitter("""
        self.mean_ = np.array([5.0, 2.0])
        self.components_ = np.array([[0.792, 0.6105], [-0.6105, 0.792]])
        self.variances_ = np.array([10.1617, 0.3383])
        self.shares_ = np.array([0.9678, 0.0322])
    """),
    "class-transform": projector("return np.array([[4.389]])", "return np.array([[8.476, 4.6796]])"),
    "class-choose-k": chooser("return {0.5: 5, 0.9: 21, 0.95: 29, 0.99: 41, 1.0: 61}[target]"),
}

ERROR = "np.square(X - X_hat).sum()"
# The mistake, where it is made, the wrong answer, and words from the feedback that it should get.
MISTAKES = [
    ("no centring", "eigh-fill", ["np.dot(X.T, X) / (len(X) - 1)"], "raw table"),
    ("no centring", "scores-fill", ["np.dot(X, Vt.T)"], "raw table"),
    ("no centring", "scree-fill", ["table.copy()"], "does not centre"),
    (
        "no centring",
        "pca-function",
        function("""
            values, vectors = np.linalg.eigh(X.T @ X / (len(X) - 1))
            return X @ vectors[:, ::-1][:, :k], values[::-1][:k]
        """),
        "never centred",
    ),
    ("no centring", "class-fit", FIT_WITH_FLIPPED_SIGNS.replace("X - self.mean_", "X"), "did not subtract"),
    ("the wrong axis", "scree-fill", ["table - np.mean(table, 1)[:, None]"], "wrong axis"),
    ("the wrong axis", "scree-fill", ["table - np.mean(table, axis=-1)"], "wrong axis"),
    ("n for n - 1", "eigh-fill", ["np.cov(X.T, bias=True)"], "divides by n"),
    ("n for n - 1", "digits-fill", ["s * s / len(pixels)", "variances / sum(variances)"], "divides by n"),
    ("n for n - 1", "class-fit", FIT_BY_EIGH.replace("rowvar=False", "rowvar=False, ddof=0"), "divided by n"),
    ("points against points", "eigh-fill", ["np.inner(Xc, Xc) / (n - 1)"], "points with points"),
    ("* for @", "eigh-fill", ["np.multiply(Xc.transpose(), Xc) / (n - 1)"], "entry by entry"),
    ("* for @", "scores-fill", ["np.multiply(Xc, Vt.transpose())"], "entry by entry"),
    (
        "ascending order",
        "pca-function",
        function("""
            Xc = X - X.mean(0)
            lam, V = np.linalg.eigh(Xc.T.dot(Xc) / (len(X) - 1))
            return (Xc @ V)[:, :k], lam[:k]
        """),
        "ascending order",
    ),
    ("ascending order", "class-fit", FIT_BY_EIGH.replace("::-1", ":"), "ascending order"),
    ("rows for columns", "rebuild-fill", ["mean + np.outer(Z, V[0])", ERROR], "takes rows"),
    ("rows for columns", "class-fit", FIT_BY_EIGH.replace("::-1].T", "::-1]"), "in the columns"),
    ("a forgotten transpose", "scores-fill", ["np.dot(Xc, Vt)"], "happens to be symmetric"),
    (
        "a forgotten transpose",
        "class-transform",
        projector("return np.dot(X - self.mean_, self.components_)[:, :k]"),
        "each component is a row",
    ),
    ("unsquared", "digits-fill", ["np.divide(s, n - 1)", "variances / sum(variances)"], "Square s"),
    ("unsquared", "digits-fill", ["s * s / (n - 1)", "s / np.sum(s)"], "unsquared"),
    ("unsquared", "class-fit", FIT_WITH_FLIPPED_SIGNS.replace("s**2", "s"), "unsquared"),
    (
        "sums of squares",
        "class-fit",
        FIT_WITH_FLIPPED_SIGNS.replace(" / (X.shape[0] - 1)", ""),
        "sums of squares",
    ),
    ("every component", "rebuild-fill", ["mean + Z @ V", ERROR], "uses every component"),
    (
        "every component",
        "class-transform",
        projector(back="return self.mean_ + Z @ self.components_"),
        "only those rows",
    ),
    (
        "no transpose",
        "class-transform",
        projector("X = X - self.mean_\nreturn np.matmul(X, self.components_[:k, :])"),
        "Transpose them",
    ),
    ("the mean not added back", "rebuild-fill", ["np.dot(Z, Vt[:1])", ERROR], "Add the mean back"),
    (
        "the mean not added back",
        "class-transform",
        projector(back="return np.dot(Z, self.components_[: len(Z.T)])"),
        "Add the stored mean back",
    ),
    (
        "new data centred by its own mean",
        "class-transform",
        projector("return np.dot(X - np.mean(X, 0), self.components_.T)[:, :k]"),
        "their own mean",
    ),
    (
        "k off by one",
        "class-choose-k",
        chooser("return np.argmax(self.shares_.cumsum() >= target)"),
        "off by one",
    ),
    (
        "no tolerance",
        "class-choose-k",
        chooser("return (self.shares_.cumsum() < target).sum() + 1"),
        "by a tolerance",
    ),
]


def verdicts(pca, id, answer):
    if isinstance(answer, str):
        return [pca.check_exercise(LESSON, id, answer)]
    return pca.check_blanks(LESSON, id, answer)


def test_every_code_question_has_three_right_answers_and_a_pasted_one(pca):
    graded = {each.id for each in pca.lesson(LESSON).activities if hasattr(each.detail, "task")}
    assert graded == RIGHT.keys() == PASTED_LINES.keys() | PASTED_CODE.keys()
    assert all(len(answers) >= 3 for answers in RIGHT.values())


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        pytest.param(id, each, id=f"{id}-{n}")
        for id, answers in RIGHT.items()
        for n, each in enumerate(answers)
    ],
)
def test_a_right_answer_passes_however_it_is_written(pca, id, answer):
    for verdict in verdicts(pca, id, answer):
        assert verdict["status"] == "right", verdict["message"]


@pytest.mark.parametrize("id", PASTED_LINES)
def test_a_blank_filled_with_its_own_result_fails(pca, id):
    solution = pca.activity(LESSON, id).detail.solution
    results = pca.evaluate(LESSON, id, f"{solution}\n[{', '.join(PASTED_LINES[id])}]")
    for verdict in pca.check_blanks(LESSON, id, [f"np.array({result})" for result in results]):
        assert verdict["status"] == "wrong"
        assert "written out" in verdict["message"]


@pytest.mark.parametrize("id", PASTED_CODE)
def test_an_exercise_that_returns_the_lessons_numbers_fails(pca, id):
    assert pca.check_exercise(LESSON, id, PASTED_CODE[id])["status"] == "wrong"


@pytest.mark.parametrize(
    ("id", "answer", "words"), [pytest.param(*case, id=f"{name} in {case[0]}") for name, *case in MISTAKES]
)
def test_a_known_mistake_gets_its_own_feedback(pca, id, answer, words):
    (wrong,) = [verdict for verdict in verdicts(pca, id, answer) if verdict["status"] != "right"]
    assert words in (pca.feedback(LESSON, id, wrong) or ""), wrong["message"]


# Each fails in the same words as a known mistake, or with the same first number, but is another slip.
LOOKALIKES = [
    ("eigh-fill", ["(Xc.T + Xc) / (n - 1)"]),
    ("scores-fill", ["Xc - Vt"]),
    ("scree-fill", ["table - table[:, 0]"]),
    ("class-choose-k", chooser("return 2")),
    ("class-choose-k", chooser("return int((self.shares_ > 1 - target + 1e-9).sum())")),
]


@pytest.mark.parametrize(("id", "answer"), LOOKALIKES)
def test_a_slip_that_only_looks_like_a_known_one_is_not_given_its_feedback(pca, id, answer):
    (verdict,) = verdicts(pca, id, answer)
    assert (verdict["status"], pca.feedback(LESSON, id, verdict)) == ("wrong", None)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("Xc = X - X.mean(axis=0)", "X -= X.mean(axis=0); Xc = X", "changed the table"),
        ("return Xc @ Vt[:k].T", "return np.squeeze(Xc @ Vt[:k].T)", "scores for k = 1"),
        ("s[:k] ** 2", "np.squeeze(s[:k]) ** 2", "variances for k = 1"),
        ("Xc = X - X.mean(axis=0)", "Xc = table - table.mean(axis=0)", "variances are off"),
    ],
)
def test_a_function_that_would_let_its_caller_down_fails(pca, right, wrong, words):
    code = pca.activity(LESSON, "pca-function").detail.solution.replace(right, wrong)
    assert words in pca.check_exercise(LESSON, "pca-function", code)["message"]


def test_keeping_k_from_transform_is_told_so(pca):
    code = projector(
        "self.k = k\nreturn (X - self.mean_) @ self.components_[:k].T",
        "return Z @ self.components_[: self.k] + self.mean_",
    )
    verdict = pca.check_exercise(LESSON, "class-transform", code)
    assert "Keep nothing from `transform`" in verdict["message"]
    assert verdict["mistake"] is None


def test_the_toy_alone_would_hide_a_forgotten_transpose(pca):
    (verdict,) = pca.check_blanks(LESSON, "scores-fill", ["Xc @ Vt"])
    assert "not on other data" in verdict["message"]


def test_a_tolerance_that_swallows_real_components_fails(pca):
    generous = chooser("return np.searchsorted(self.shares_.cumsum(), target - 1e-5) + 1")
    assert "tolerance" in pca.check_exercise(LESSON, "class-choose-k", generous)["message"]


@pytest.mark.parametrize("fit", RIGHT["class-fit"], ids=["eigh", "flipped", "scores"])
@pytest.mark.parametrize("id", ["class-transform", "class-choose-k"])
def test_later_milestones_pass_on_top_of_any_right_fit(pca, id, fit):
    exercise = pca.activity(LESSON, id).detail
    assert exercise.earlier[0].id == "class-fit"
    result = pca.check_exercise(LESSON, id, exercise.solution, own_first=fit)
    assert result["status"] == "right", result["message"]


UNSORTED = (
    "def pca(X, k):\n    w, V = np.linalg.eig(np.cov(X.T))\n    return (X - X.mean(0)) @ V[:, :k], {}[:k]"
)


@pytest.mark.parametrize("values", ["w", "np.sort(w)[::-1]"])
def test_eig_without_sorting_fails(pca, values):
    verdict = pca.check_exercise(LESSON, "pca-function", UNSORTED.format(values))
    assert verdict["status"] == "wrong"
    assert verdict["message"].startswith("That works on this data, but not")


def test_a_transform_that_changes_its_input_fails(pca):
    solution = pca.activity(LESSON, "class-transform").detail.solution
    code = solution.replace("return (X - self.mean_)", "X -= self.mean_; return X")
    assert "changed the rows" in pca.check_exercise(LESSON, "class-transform", code)["message"]


@pytest.mark.parametrize(
    ("id", "trying"),
    [
        ("pca-function", "Z, v = pca(table, 2)\nassert Z.shape == (8, 2)"),
        ("class-fit", "row = table[7]\nprint(row - Fitter().fit(table).mean_)"),
    ],
)
def test_a_students_own_test_lines_need_not_fit_the_hidden_data(pca, id, trying):
    code = f"{pca.activity(LESSON, id).detail.solution}\n{trying}"
    assert pca.check_exercise(LESSON, id, code)["status"] == "right"


def test_lists_pass_where_the_code_on_show_can_use_them(pca):
    answers = ["[x * x / (n - 1) for x in s]", "[v / sum(variances) for v in variances]"]
    lists = pca.check_blanks(LESSON, "digits-fill", answers)
    assert [verdict["status"] for verdict in lists] == ["right", "right"]


def test_a_failure_that_comes_from_an_earlier_milestone_is_not_blamed_on_a_known_mistake(pca):
    fit = pca.activity(LESSON, "class-fit").detail.solution.replace("= Vt", "= list(Vt)")
    solution = pca.activity(LESSON, "class-transform").detail.solution
    verdict = pca.check_exercise(LESSON, "class-transform", solution, own_first=fit)
    assert "earlier exercise" in verdict["message"] and "mistake" not in verdict
