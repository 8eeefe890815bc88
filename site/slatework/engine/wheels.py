"""Wheels for the browser's Python: asking pip for them, crediting them, and packing their files."""

import gzip
import io
import re
import zipfile
from pathlib import Path

LIBRARY = "lib/python3.14"
SITE = f"{LIBRARY}/site-packages"
DOWNLOAD = [
    *("-m", "pip", "download", "--disable-pip-version-check", "--only-binary=:all:"),
    *("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"),
]
LICENCE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


def licence_of(wheel: Path) -> tuple[str, str]:
    with zipfile.ZipFile(wheel) as archive:
        names = [n for n in archive.namelist() if ".dist-info/" in n and LICENCE.search(n) and n[-1] != "/"]
        text = "\n".join(archive.read(name).decode(errors="replace") for name in names)
    return " ".join(wheel.name.split("-")[:2]), text


def notice(name: str, text: str) -> str:
    return f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text.strip()}\n"


def zipped(files: dict[str, bytes], compressed: bool = True, comment: bytes = b"") -> bytes:
    """The same files always give the same bytes, since every entry has ZipInfo's fixed date."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED, 1)
    return buffer.getvalue()


def packed(files: dict[str, bytes]) -> bytes:
    """One gzip over an uncompressed zip: smaller than a compressed zip, and browsers undo it natively."""
    return gzip.compress(zipped(files, compressed=False), mtime=0)
