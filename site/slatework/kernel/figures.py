"""Plotly figures on their way to the page."""

import json
import sys
from contextlib import suppress
from typing import Any

import numpy as np

# The traces in each of the two bundles of plotly.js that a site has.
FLAT = {"scatter", "bar", "box", "violin", "histogram", "histogram2d", "heatmap", "contour", "image", "pie"}
SOLID = {"scatter", "scatter3d", "surface", "mesh3d", "cone", "isosurface", "volume", "streamtube"}
TALLEST = 10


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


def serialised(figure: Any) -> str:
    types = {trace.type for trace in figure.data}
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
