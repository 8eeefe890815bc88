"""What a student is told about a wrong number is true of all that they typed."""

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import action, check, feedback

# The activity, the place of the first blank, what is typed from there on, and words from the feedback.
NAMED = [
    ("by-hand", 1, "55 60", "Divide it by the number of points"),
    ("by-hand", 3, "52 36 36 73", "this cloud falls"),
    ("by-hand", 7, "400 100", "bare sums of products"),
    ("by-hand", 7, "25 100", "the larger of the two"),
    ("by-hand", 7, "200 50", "halving"),
    ("by-hand", 7, "10 5", "square root of the eigenvalue"),
    ("by-hand", 9, "-36 48", "length is not 1"),
    ("by-hand", 9, "-1 1.33", "length is not 1"),
    ("by-hand", 9, "0.6 -0.8", "pointing the other way"),
    ("by-hand", 9, "0.8 0.6", "along PC2"),
    ("by-hand", 9, "4 3", "along PC2"),
    ("by-hand", 7, "300 100", None),
    ("centre-table", 1, "1 3 5 6", "mean of feature 2"),
    ("share-table", 2, "40.6 1.35", "a sum of squares"),
    ("share-table", 4, "0.846 0.154 0.968", "Square them first"),
    ("centre-rows", 1, "3 1", "as it was given"),
    ("centre-rows", 3, "0 -4", "mean of feature 1 from feature 2"),
    ("centre-rows", 5, "5 -2", "changed places"),
    ("centre-rows", 7, "4 -3", None),
]


@pytest.mark.full
def test_each_slip_in_the_long_lesson_gets_its_own_feedback_and_no_other(visit, pca_site):
    student = visit(pca_site)
    for id, first, texts, words in NAMED:
        activity = student.open("pca-from-scratch", id)
        if id != "centre-rows":
            for field in activity.locator("[data-blank] input").all():
                field.fill("")
        for place, text in enumerate(texts.split(), first):
            activity.get_by_label(f"Blank {place},").fill(text)
        action(activity, "check").click()
        expect(feedback(activity)).to_contain_text(words or "Not")
        expect(feedback(activity).locator("p:has(> code:first-child)")).to_have_count(int(bool(words)))


LARGE = """
## Large

::: fill {#large}
`2**32 - 1`{.number} `2**64 - 1`{.number} `-(10**30) - 1`{.number}

```python mistake blanks="2"
2**64  # Counting starts at zero.
```
:::
"""


@pytest.fixture(scope="module")
def large_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    return build(write_course(folder / "course", {"one.md": LARGE}), folder / "site")


def test_large_whole_numbers_are_graded_to_the_last_digit(visit, large_site):
    activity = visit(large_site).open("one", "large")

    def type_in(*numbers):
        for field, number in zip(activity.locator("[data-blank] input").all(), numbers, strict=True):
            field.fill(str(number))

    type_in(2**32, 2**64, -(10**30) - 2)
    check(activity, "wrong")
    expect(feedback(activity)).to_contain_text("0 of 3 right")
    expect(feedback(activity)).to_contain_text("Counting starts at zero")
    type_in(2**32 - 1, 2**64 - 1, -(10**30) - 1)
    check(activity, "right")
