"""Plotly figures on their way to the page."""

import json
import sys
from contextlib import suppress
from typing import Any

import numpy as np

from .noise import MOST_WHILE_SMALL

# The traces in each of the two bundles of plotly.js that a site has.
FLAT = {"scatter", "bar", "box", "violin", "histogram", "histogram2d", "heatmap", "contour", "image", "pie"}
SOLID = {"scatter", "scatter3d", "surface", "mesh3d", "cone", "isosurface", "volume", "streamtube"}
TALLEST = 10
COMPLEX = complex | np.complexfloating


def is_figure(value: object) -> bool:
    plotly = sys.modules.get("plotly.basedatatypes")
    return plotly is not None and isinstance(value, plotly.BaseFigure)


def flattened(figure: Any) -> Any:
    """A figure's 3-D scatter traces as seen from its camera, for browsers without WebGL."""
    eye = figure.layout.scene.camera.eye
    towards = np.array([1.25 if value is None else value for value in (eye.x, eye.y, eye.z)])
    right = np.cross([1e-9, 0, 1], towards)
    screen = np.array([right, np.cross(towards, right)])
    screen /= np.linalg.norm(screen, axis=1, keepdims=True)
    hidden = {"visible": False}
    still = type(figure)(
        layout={"xaxis": hidden, "yaxis": hidden | {"scaleanchor": "x"}, "showlegend": False}
    )
    for trace in figure.select_traces({"type": "scatter3d"}):
        points = np.array([trace.x, trace.y, trace.z], dtype=float)
        # Points at the back are drawn first. A line has to keep its own order.
        order = np.argsort(towards @ points) if trace.mode == "markers" else np.arange(points.shape[1])
        colour = trace.marker.color
        marker = {"color": np.array(colour)[order] if np.ndim(colour) else colour, "size": 6}
        x, y = screen @ points[:, order]
        still.add_scatter(x=x, y=y, mode=trace.mode, marker=marker | {"colorscale": trace.marker.colorscale})
    return still.update_traces(hoverinfo="skip")


def aspect_of(figure: Any) -> float | None:
    """Height over width, for one pair of axes drawn to equal scales."""
    layout = figure.layout.to_plotly_json()
    with suppress(KeyError, TypeError, ValueError, ZeroDivisionError):
        if layout["yaxis"]["scaleanchor"] == "x" and "yaxis2" not in layout:
            (left, right), (low, high) = (map(float, layout[axis]["range"]) for axis in ("xaxis", "yaxis"))
            return round(aspect, 2) if (aspect := abs((high - low) / (right - left))) < TALLEST else None
    return None


def real(value: Any, name: str = "") -> Any:
    """A figure's data with real numbers in place of complex ones, such as np.linalg.eig gives."""
    if isinstance(value, dict):
        return {key: real(item, key) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind in "cO":
        value = value.tolist()
    if isinstance(value, list | tuple):
        size = max((abs(complex(item)) for item in value if isinstance(item, COMPLEX)), default=0)
        return [
            real_part(item, size, name) if isinstance(item, COMPLEX) else real(item, name) for item in value
        ]
    return real_part(value, abs(value), name) if isinstance(value, COMPLEX) else value


def real_part(number: Any, size: Any, name: str) -> float:
    if abs(number.imag) > MOST_WHILE_SMALL * size:
        raise ValueError(
            f"a figure cannot draw the complex numbers in `{name}`, so give it their .real, .imag or np.abs"
        )
    return float(number.real)


def playback(names: list[str]) -> dict[str, Any]:
    """Play and Pause buttons and a slider, for frames that came with neither."""

    def animate(label: str, frames: Any, milliseconds: int = 0) -> dict[str, Any]:
        timing = {"frame": {"duration": milliseconds, "redraw": True}, "transition": {"duration": 0}}
        return {
            "label": label,
            "method": "animate",
            "args": [frames, timing | {"mode": "immediate", "fromcurrent": True}],
        }

    pace = min(500, max(50, 5000 // len(names)))
    below = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top"}
    row = {"type": "buttons", "direction": "right", "showactive": False, "pad": {"t": 60}}
    track = {"currentvalue": {"visible": False}, "pad": {"t": 50, "l": 140}}
    return {
        "updatemenus": [below | row | {"buttons": [animate("Play", None, pace), animate("Pause", [None])]}],
        "sliders": [below | track | {"steps": [animate(name, [name]) for name in names]}],
    }


def with_playback(figure: Any) -> Any:
    figure = type(figure)(figure)
    for place, frame in enumerate(figure.frames, start=1):
        frame.name = frame.name or str(place)
    return figure.update_layout(playback([frame.name for frame in figure.frames]))


def serialised(figure: Any) -> str:
    if figure.frames and not figure.layout.updatemenus and not figure.layout.sliders:
        figure = with_playback(figure)
    try:
        return written(figure)
    except TypeError as error:  # JSON has no complex numbers
        if "timedelta" in str(error):
            raise TypeError(
                'a figure cannot show durations. Divide them by a unit, such as np.timedelta64(1, "D")'
            ) from None
        return written(type(figure)(real(figure.to_dict())))


def written(figure: Any) -> str:
    types = {trace.type for holder in (figure, *figure.frames) for trace in holder.data}
    if not (types <= FLAT or types <= SOLID):
        raise ValueError(
            f"a figure with {' and '.join(sorted(types))} cannot be drawn here. "
            f"It can have {', '.join(sorted(FLAT))}, or else {', '.join(sorted(SOLID))}"
        )
    text: str = figure.to_json(validate=False)
    if types <= FLAT:
        return f'{text[:-1]},"aspect":{json.dumps(aspect_of(figure))}}}'
    still = "null"
    if "scatter3d" in types:
        with suppress(TypeError, ValueError):  # axes of names or dates have no geometry to flatten
            still = flattened(figure).to_json()
    return f'{text[:-1]},"solid":true,"still":{still}}}'
