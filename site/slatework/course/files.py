"""Which files of a course folder are lessons, and which lesson code can use."""

import re
from pathlib import Path

from .faults import Refusal

NOT_OURS = re.compile(r"\.|~\$|readme\.", re.IGNORECASE)
NEARLY_MARKDOWN = re.compile(r"(.+?)\.(markdown|mdown|mdx|qmd|rmd|md\.txt)", re.IGNORECASE)


def name_order(path: Path) -> list[str]:
    """Name order, with 10 after 9."""
    return [piece.zfill(12) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.name.lower())]


def own_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.is_file() and not NOT_OURS.match(path.name)]


def settings_paths(folder: Path) -> list[Path]:
    """`course.toml` in any letter case, so that a course reads the same on every system."""
    return [path for path in own_files(folder) if path.name.lower() == "course.toml"]


def misnamed_lessons(folder: Path) -> list[Path]:
    """Markdown under another ending, unless it is the source of a lesson beside it."""
    found = {path: NEARLY_MARKDOWN.fullmatch(path.name) for path in own_files(folder)}
    return [path for path, match in found.items() if match and not (folder / f"{match[1]}.md").exists()]


def lesson_paths(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. Give the folder that holds the lessons' .md files.")
    paths = [path for path in own_files(folder) if path.suffix.lower() == ".md"]
    if not paths:
        inner = f" Did you mean {folder / 'lessons'}?" if (folder / "lessons").is_dir() else ""
        raise Refusal(f"{folder} holds no lessons, which are .md files.{inner}")
    return sorted(paths, key=name_order)


def code_files(folder: Path) -> dict[str, Path]:
    found = {
        path.relative_to(folder).as_posix(): path
        for top in ("data", "python")
        for path in sorted((folder / top).rglob("*"))
        if path.is_file()
    }
    return {name: path for name, path in found.items() if not re.search(r"/(\.|__pycache__/)", name)}
