"""The Numbers button: its tables mean something, or it is not there."""

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course

# The code of a figure, and each of its tables as a caption and rows.
CASES = {
    "named_rows": (
        "go.Figure(go.Bar(x=np.array([0.9, -0.0007]), orientation='h', name='PC1'))"
        ".update_xaxes(title='Loading').update_yaxes(tickvals=[0, 1], ticktext=['<b>ash</b>', 'a<z & b'])",
        [["PC1", "y|Loading", "ash|0.9", "a<z & b|−0.0007"]],
    ),
    "guides_and_labels": (
        "go.Figure([go.Scatter(x=[1, 2], y=[3, 4], mode='markers'),"
        " go.Scatter(x=[0, 9], y=[0, 9], mode='lines', hoverinfo='skip'),"
        " go.Scatter(x=[5], y=[5], text=['here'], mode='text', hoverinfo='skip')])"
        ".add_annotation(x=7, y=7, text='look')",
        [["Points", "x|y", "1|3", "2|4"]],
    ),
    "diagram": (
        "go.Figure(go.Scatter(x=[1, 2, 4], y=[3, 4, 1])).add_annotation(x=1, y=3, text='a box')"
        ".update_xaxes(visible=False).update_yaxes(showticklabels=False)",
        [],
    ),
    "strip": (
        "go.Figure(go.Scatter(x=[1, 2], y=[0.13, -0.2], mode='markers'))"
        ".update_xaxes(title='Age').update_yaxes(visible=False)",
        [["Points", "Age", "1", "2"]],
    ),
    "words": (
        "go.Figure(go.Scatter(x=[1], y=[2], text=['cat'], mode='text'))",
        [["Points", "Label|x|y", "cat|1|2"]],
    ),
    "grid": (
        "go.Figure(go.Heatmap(z=np.array([[1, 2], [3, 4]]), x=['May', 'June'], y=['Oslo', 'Rome']))"
        ".update_yaxes(title='City')",
        [["Grid", "City|May|June", "Oslo|1|2", "Rome|3|4"]],
    ),
    "second_axes": (
        "go.Figure([go.Bar(x0=1, y=[5], name='a'), go.Bar(x=[1], y=[6], name='b', xaxis='x2', yaxis='y2')],"
        " dict(xaxis_title='Day', yaxis_title='Rain', yaxis2=dict(title='Sun'), legend_title='Town',"
        " xaxis2=dict(matches='x', showticklabels=False)))",
        [["Town: a", "Day|Rain", "1|5"], ["Town: b", "Day|Sun", "1|6"]],
    ),
    "solid": (
        "go.Figure(go.Scatter3d(x=[1], y=[2], z=[3], mode='markers'))"
        ".update_scenes(xaxis_title='East', zaxis_title='Up')",
        [["Points", "East|y|Up", "1|2|3"]],
    ),
    "pie": (
        "go.Figure(go.Pie(labels=['tea'], values=[12345678]))",
        [["Values", "Label|Value", "tea|12345678"]],
    ),
    "one_table": (
        "go.Figure(go.Bar(y=[1]), dict(meta={'numbers': {'Name': ['a', 'b'], 'Age': np.array([3, 4.5])}}))",
        [["The data", "Name|Age", "a|3", "b|4.5"]],
    ),
    "captions": (
        "go.Figure(layout=dict(meta={'numbers': {'Before': {'n': np.arange(1)}, 'After': {'n': [2]}}}))",
        [["Before", "n", "0"], ["After", "n", "2"]],
    ),
    "none": ("go.Figure(go.Bar(y=[1]), dict(meta={'numbers': False}))", []),
}
READ = """tables => tables.map(({ caption, rows }) => [
  caption.textContent,
  ...[...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent).join("|")),
])"""
LIVE = """
## Live

::: explore {#live}
One bar.

```python
def view(bare=toggle()):
    return go.Figure(go.Bar(y=[1]), dict(meta={"numbers": False} if bare else None))
```
:::

## Cell

```python run {#cell}
go.Figure(go.Bar(y=[1]), dict(meta={"numbers": False})).show()
go.Figure(go.Bar(y=[1]))
```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    setup = "```python setup\nimport numpy as np\nimport plotly.graph_objects as go\n```\n"
    slides = [
        f"\n## {name}\n\n::: figure {{#case-{place}}}\n```python\n{code}\n```\nA caption.\n:::\n"
        for place, (name, (code, _)) in enumerate(CASES.items())
    ]
    folder = tmp_path_factory.mktemp("numbers")
    return build(
        write_course(folder / "lessons", {"one.md": setup + "".join(slides) + LIVE}), folder / "site"
    )


def tables_of(student, holder):
    button = holder.get_by_role("button", name="Numbers")
    if not button.count():
        return []
    button.click()
    tables = student.page.locator("#sw-numbers table").evaluate_all(READ)
    student.page.keyboard.press("Escape")
    assert tables, "the button opened an empty panel"
    return tables


def test_a_figure_gives_its_data_under_real_names_or_has_no_button(visit, site, host):
    host.fates[".wasm"] = host.fates[".bin"] = host.fates[".pack"] = "hold"
    student, found = visit(site), {}
    for place, name in enumerate(CASES):
        figure = student.open("one", f"case-{place}")
        expect(figure.locator("[data-drawn]")).to_be_visible()
        found[name] = tables_of(student, figure)
    assert found == {name: tables for name, (_, tables) in CASES.items()}


def test_a_live_figure_with_no_numbers_has_no_button(visit, site):
    student = visit(site)
    picture = student.open("one", "live")
    expect(picture.get_by_role("button", name="Numbers")).to_be_enabled()
    picture.get_by_label("Bare").check()
    expect(picture.get_by_role("button", name="Numbers")).to_have_count(0)
    output = student.run(student.open("one", "cell"))
    expect(output.locator("[data-drawn]")).to_have_count(2)
    expect(output.get_by_role("button", name="Numbers")).to_have_count(1)
