"""The typed tree of a course. Line numbers start at 1."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markdown_it.token import Token

# Markdown tokens. Those that stand for a node below carry it in `meta["node"]`.
Prose = list[Token]


@dataclass(frozen=True)
class Code:
    text: str
    line: int


@dataclass(eq=False)
class Scope:
    """The `setup` fences of the whole lesson, or those of one part on top of them."""

    parent: "Scope | None" = None
    own: list[Code] = field(default_factory=list)
    # `setup hidden` runs after all the rest, for values and figures alone, and is never published.
    own_hidden: list[Code] = field(default_factory=list)

    @property
    def setup(self) -> list[Code]:
        return (self.parent.setup if self.parent else []) + self.own

    @property
    def hidden(self) -> list[Code]:
        return (self.parent.hidden if self.parent else []) + self.own_hidden


@dataclass(eq=False)
class Job:
    """A request that the build makes of the kernel, and where each piece of its code stands."""

    op: str
    scope: Scope
    line: int
    arguments: dict[str, Any]
    lines: dict[str, int]

    @property
    def build_only(self) -> bool:
        """Whether the student gets just its result, and never runs its code."""
        return self.op in (
            "text",
            "number",
            "wrong_numbers",
            "figure",
            "prove_hidden_setup",
            "prove_assumption",
        )

    @property
    def setup(self) -> list[Code]:
        return self.scope.setup + (self.scope.hidden if self.build_only else [])


@dataclass(eq=False)
class Maths:
    """TeX, with a job in place of each `\\val`."""

    pieces: list[str | Job]
    display: bool
    line: int
    # What earlier formulas of the lesson have defined.
    macros: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False)
class Blank:
    type: str
    source: str
    settings: dict[str, Any]
    job: Job | None = None


@dataclass(eq=False)
class WrongNumbers:
    """A known mistake in number blanks. Its job gives the numbers that it leads to in each of them."""

    key: str
    feedback: Prose
    blanks: list[Blank]
    job: Job
    # Whether each blank may hold "any" of the numbers, "each" has its own, or they may "scale" together.
    fit: str = "any"


@dataclass(eq=False)
class Link:
    """A link or image that points into the course. The course fills in what it points to."""

    target: str
    line: int
    lesson: "Lesson | None" = None
    file: Path | None = None
    fragment: str = ""


@dataclass(eq=False)
class Recording:
    """A video or a sound in the course folder."""

    element: str
    source: Link
    title: str
    style: str
    flags: list[str]
    poster: Link | None
    # Files of captions, each with the attributes of its `<track>`.
    tracks: list[tuple[Link, dict[str, str | None]]]


@dataclass(eq=False)
class HostedVideo:
    title: str
    service: str
    # Where it can be watched, and the origin and path of the player that a press brings into the slide.
    page: str
    host: str
    player: str


@dataclass(eq=False)
class Cell:
    id: str
    code: str
    fingerprint: str
    # The exercises whose code runs first, earliest first.
    earlier: list["Activity"]
    raises: bool


@dataclass(eq=False)
class Figure:
    job: Job
    caption: Prose


@dataclass(eq=False)
class Activity:
    kind: str
    id: str
    label: str
    optional: bool
    counted: bool
    fingerprint: str
    question: Prose
    answer: Prose
    hints: list[Prose]
    why: Prose
    blanks: list[Blank]
    wrong_numbers: list[WrongNumbers]
    # The slide that teaches what it asks.
    taught: Link | None
    # The dataclass of the kind's own module.
    detail: Any

    @property
    def feedback(self) -> list[tuple[str, Prose]]:
        """What is said of each known mistake, by its key."""
        in_code: list[tuple[str, Prose]] = getattr(self.detail, "feedback", [])
        return in_code + [(each.key, each.feedback) for each in self.wrong_numbers]


@dataclass(eq=False)
class Slide:
    id: str
    heading: Prose
    opens_part: bool
    marked_optional: bool
    # Words that search finds it by, beside those on it.
    keywords: str
    content: list[Prose | Activity] = field(default_factory=list)
    notes: Prose = field(default_factory=list)

    @property
    def activities(self) -> list[Activity]:
        return [item for item in self.content if isinstance(item, Activity)]

    @property
    def optional(self) -> bool:
        counted = [activity for activity in self.activities if activity.counted]
        return self.marked_optional or (bool(counted) and all(activity.optional for activity in counted))


@dataclass(eq=False)
class Part:
    heading: Prose
    scope: Scope
    keywords: str
    slides: list[Slide] = field(default_factory=list)
    # The id of a heading with no slide of its own. A link to it opens the part's first slide.
    alias: str = ""


@dataclass(eq=False)
class Lesson:
    file: str
    slug: str
    title: str = ""
    summary: str = ""
    minutes: int | None = None
    draft: bool = False
    optional: bool = False
    requires: list[Link] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    # Panels that every slide can open, by title.
    references: dict[str, Prose] = field(default_factory=dict)
    ids: set[str] = field(default_factory=set)
    # The slide of each heading and HTML anchor, by `anchor_key`, for links written for GitHub or Jupyter.
    anchors: dict[str, str] = field(default_factory=dict)
    # The origins whose players the page may frame.
    video_hosts: set[str] = field(default_factory=set)
    summary_id: str = "summary"
    cells: list[Cell] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    maths: list[Maths] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    # The code that students can run, which decides whether the page starts Python at all.
    live_code: list[str] = field(default_factory=list)

    @property
    def slides(self) -> list[Slide]:
        return [slide for part in self.parts for slide in part.slides]

    @property
    def activities(self) -> list[Activity]:
        return [activity for slide in self.slides for activity in slide.activities]


@dataclass(eq=False)
class Course:
    folder: Path
    title: str
    description: str
    id: str | None
    language: str
    lessons: list[Lesson]
    # Everything under data/ and python/, by its path in the course.
    files: dict[str, Path]
    cover: Path | None = None
    # TeX for every formula to use, by name.
    macros: dict[str, str] = field(default_factory=dict)
    # Extra packages for lesson code, and the file and line that list them.
    packages: list[str] = field(default_factory=list)
    packages_at: tuple[str, int] = ("", 1)
