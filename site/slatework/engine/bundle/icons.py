"""Draws the app's icon as PNG, since phones take no SVG for a home screen."""

from xml.etree import ElementTree

import resvg_py

from .checkout import ROOT

SOURCE = ROOT / "static/theme/icon.svg"


def draw() -> dict[str, bytes]:
    drawing = SOURCE.read_text("utf-8")
    backdrop = ElementTree.fromstring(drawing)[0].attrib["fill"]

    def png(size: int, corners: str | None = None) -> bytes:
        return resvg_py.svg_to_bytes(
            drawing, width=size, height=size, background=corners, skip_system_fonts=True
        )

    return {
        SOURCE.name: drawing.encode(),
        "icon-192.png": png(192),
        "icon-512.png": png(512),
        # Android and iOS cut these to a shape of their own, and would show clear corners as white or black.
        "icon-maskable.png": png(512, backdrop),
        "icon-apple.png": png(180, backdrop),
    }
