"""Animated figures, and sliders whose first value lies between round steps."""

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import centre_of

LESSON = """
```python setup
import plotly.graph_objects as go
frames = [go.Frame(data=[go.Bar(y=[1, n], text=["", f"top {n}"], marker_color="var(--green)")], name=f"n{n}")
          for n in (2, 3, 4)]
```

## Plain

::: figure {#plain}
```python
go.Figure(frames[0].data, {"yaxis_range": [0, 5]}, frames)
```
A bar that grows.
:::

## Own

```python run {#own}
play = {"label": "Go", "method": "animate", "args": [None]}
go.Figure(frames[0].data, {"updatemenus": [{"type": "buttons", "buttons": [play]}]}, frames)
```

## Sliders

::: explore {#sliders}
```python
def view(rate=slider(1e-4, 2, 0.1), odd=slider(0, 10, 3, 2), size=slider(1e-6, 10, 0.001, log=True)):
    return f"{rate} {odd} {size}."
```
Three sliders.
:::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(
        write_course(tmp_path_factory.mktemp("course"), {"a.md": LESSON}), tmp_path_factory.mktemp("site")
    )


def test_frames_get_a_play_button_and_a_slider(visit, site):
    student = visit(site)
    figure = student.open("a", "plain")
    top = figure.locator(".bartext").last
    expect(top).to_have_text("top 2")
    student.page.mouse.click(*centre_of(figure.get_by_text("Play")))
    expect(top).to_have_text("top 4")
    student.page.mouse.click(*centre_of(figure.locator(".slider-rail-rect")))
    expect(top).to_have_text("top 3")
    student.page.set_viewport_size({"width": 500, "height": 720})
    student.page.wait_for_function("() => document.querySelector('#plain .main-svg').clientWidth < 500")
    expect(top).to_have_text("top 3")
    figure.get_by_role("button", name="Play").press("Space")
    expect(top).to_have_text("top 4")
    expect(figure).to_be_visible()


def test_an_authors_own_button_plays_a_cells_figure(visit, site):
    student = visit(site)
    output = student.run(student.open("a", "own"))
    student.page.mouse.click(*centre_of(output.get_by_text("Go")))
    expect(output.locator(".bartext").last).to_have_text("top 4")


def test_a_slider_starts_at_its_value_and_reaches_its_ends(visit, site):
    explore = visit(site).open("a", "sliders")
    expect(explore).to_have_attribute("data-live", "")
    readings, said, sliders = (
        explore.locator(".reading"),
        explore.locator("[data-said]"),
        explore.get_by_role("slider"),
    )
    for keys, values in [
        ([], ["0.1", "3", "0.001"]),
        (["ArrowRight"], ["0.11", "5", "0.0013"]),
        (["ArrowLeft"], ["0.1", "3", "0.001"]),
        (["Home"], ["0.0001", "1", "0.000001"]),
        (["End"], ["2", "9", "10"]),
    ]:
        for slider in sliders.all():
            for key in keys:
                slider.press(key)
        expect(readings).to_have_text(values)
        expect(sliders.last).to_have_attribute("aria-valuetext", values[2])
        expect(said).to_have_text(f"{float(values[0])} {values[1]} {float(values[2])}.")
