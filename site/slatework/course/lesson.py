"""Reads one lesson: `#` starts a part, `##` starts a slide, and `:::` wraps a block."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode as Node

from .activity import SECTIONS, read_activity
from .attributes import Attributes, read_attributes
from .faults import Fault, suggest
from .fences import directive_fix
from .increments import read_increments
from .kinds import KINDS
from .markdown import MARKDOWN
from .nodes import line_of, plain_text, slug_of
from .prose import read_footnotes, read_prose, read_text
from .reader import Reader
from .settings import read_front_matter, refuse_stray_settings
from .tree import Lesson, Part, Scope, Slide

MAX_SLIDES = 2000
HEADING_ATTRIBUTES = re.compile(r"(?<!`)\s\{\s*((?:[#.]|keywords\s*=)[^{}]*)\}$")
ASIDES = ("notes", "reference", "incremental")


@dataclass
class Wrapped:
    """What stands between a pair of `:::` markers."""

    name: str
    attributes: Attributes
    line: int
    nodes: list[Node] = field(default_factory=list)


@dataclass
class Section:
    """A `#` or `##` heading and what follows it. Level 0 is what stands above the first."""

    level: int
    title: str
    attributes: Attributes
    line: int
    items: list[Node | Wrapped] = field(default_factory=list)
    # Whether an activity has started in it.
    asks: bool = False


def read_marked(reader: Reader, text: str, line: int) -> Attributes:
    attributes = read_attributes(text, reader.at(line))
    if attributes.id:
        reader.reserve_id(attributes.id, line)
    return attributes


def split_sections(reader: Reader, root: Node) -> list[Section]:
    sections = [Section(0, "", Attributes(), 1)]
    wrapped: Wrapped | None = None

    def expect_closed(fix: str) -> None:
        if wrapped:
            reader.fault(wrapped.line, f"`::: {wrapped.name}` is never closed", f"add a line `:::` {fix}")

    for node in root.children:
        line = line_of(node)
        for fence in node.walk():
            if fence.type == "fence":
                read_marked(reader, fence.info, line_of(fence))
        if node.type in ("heading", "paragraph") and not wrapped:
            refuse_stray_settings(reader, node, first=node is root.children[0])
        if node.type == "heading" and node.tag in ("h1", "h2"):
            expect_closed(f"before the heading on line {line}")
            title, written, *_ = [*HEADING_ATTRIBUTES.split(node.children[0].content), ""]
            sections.append(Section(int(node.tag[1]), title, read_marked(reader, written, line), line))
            wrapped = None
        elif node.type == "marker" and node.info:
            expect_closed(f"before line {line}, since blocks do not nest")
            attributes = read_marked(reader, node.info, line)
            wrapped = Wrapped(attributes.words.pop(0) if attributes.words else "", attributes, line)
            sections[-1].items.append(wrapped)
            sections[-1].asks |= wrapped.name in KINDS
        elif node.type == "marker":
            if not wrapped:
                reader.fault(line, "this `:::` closes nothing", "remove it, or name a kind after it")
            wrapped = None
        elif wrapped:
            wrapped.nodes.append(node)
        else:
            if node.type == "heading" and sections[-1].asks and node.children[0].content.lower() in SECTIONS:
                reader.fault(
                    line,
                    "this section is outside its activity, so everyone would see it",
                    "move the `:::` below it",
                )
            sections[-1].items.append(node)
    expect_closed("where it ends")
    return sections


def read_wrapped(reader: Reader, slide: Slide, block: Wrapped) -> None:
    name, attributes, report = block.name, block.attributes, reader.at(block.line)
    if name == "notes":
        attributes.allow(report)
        for fence in (inner for node in block.nodes for inner in node.walk() if inner.type == "fence"):
            if {"setup", "run"} & set(read_attributes(fence.info, report).words):
                reader.fault(
                    line_of(fence),
                    "students would get this code or its files",
                    "make it a plain `python` fence",
                )
        slide.notes += read_prose(reader, block.nodes)
    elif name == "reference":
        attributes.allow(report, keys=("title",))
        panel = reader.lesson.references.setdefault(attributes.values.get("title", "Reference"), [])
        panel += read_prose(reader, block.nodes)
    elif name == "incremental":
        attributes.allow(report)
        slide.content.append(read_increments(reader, block.nodes, lists_only=False))
    elif name not in KINDS:
        fix = directive_fix(name) or suggest(name, [*KINDS, *ASIDES], "remove both `:::` lines")
        report(
            f"unknown kind `{name}`", fix + (", or `::: notes` for the presenter" if name == "note" else "")
        )
    else:
        if attributes.id:
            id = attributes.id
        elif name == "figure":
            id = reader.new_id(f"{slide.id}-figure")
        else:
            id = reader.new_id(slide.id) if reader.slide_id_taken else slide.id
            reader.slide_id_taken = True
        slide.content.append(read_activity(reader, name, id, attributes, block.nodes, block.line))


def read_slide(reader: Reader, section: Section) -> Slide:
    section.attributes.allow(reader.at(section.line), ("optional", "incremental"), ("keywords",))
    written = MARKDOWN.parseInline(section.title, reader.env)
    slug = slug_of(plain_text(written)) or "start"
    # A slide may share its id with one activity on it, since a link to either opens the same slide.
    reader.slide_id_taken = any(isinstance(i, Wrapped) and i.attributes.id == slug for i in section.items)
    reader.slide_id = section.attributes.id or (slug if reader.slide_id_taken else reader.new_id(slug))
    optional, keywords = "optional" in section.attributes.words, section.attributes.values.get("keywords", "")
    reader.add_anchor(written[0])
    heading = read_text(reader, section.title, section.line)
    # The heading's footnotes go under the whole slide, not into whatever is read next.
    cited, reader.footnotes.waiting = reader.footnotes.waiting, []
    slide = Slide(reader.slide_id, heading, section.level < 2, optional, keywords)
    read = read_increments if "incremental" in section.attributes.words else read_prose
    for is_wrapped, run in groupby(section.items, lambda item: isinstance(item, Wrapped)):
        items = list(run)
        if not is_wrapped and (prose := read(reader, [i for i in items if isinstance(i, Node)])):
            slide.content.append(prose)
        for item in items:
            if isinstance(item, Wrapped):
                read_wrapped(reader, slide, item)
    reader.footnotes.waiting += cited
    if notes := read_footnotes(reader):
        slide.content.append(notes)
    return slide


def parse(reader: Reader, text: str) -> Node:
    # Word processors put a no-break space after a marker, where Markdown needs an ordinary one.
    text = re.sub(r"(?m)^([ \t]*(?:#+|[-*>]|\d+\.|:::))\u00a0", r"\1 ", text)
    # A tab at the end of a line of code can be an empty field.
    reader.lines = [line if line.endswith("\t") else line.rstrip() for line in text.split("\n")]
    tokens = MARKDOWN.parse(read_front_matter(reader, "\n".join(reader.lines)) + "\n", reader.env)
    for fault in reader.env.get("faults", []):
        reader.fault(*fault)
    return Node(reader.footnotes.take_from(tokens))


def without_emptied(reader: Reader, sections: list[Section]) -> list[Section]:
    """Footnotes are shown where they are cited, so a heading over nothing else would be an empty slide."""
    lines = [section.line for section in sections]
    held = {bisect_right(lines, note.line) - 1 for note in reader.footnotes.notes.values()}
    return [each for place, each in enumerate(sections) if each.items or each.level < 2 or place not in held]


def read_lesson(lesson: Lesson, text: str, faults: list[Fault]) -> None:
    reader = Reader(lesson, faults)
    sections = without_emptied(reader, split_sections(reader, parse(reader, text)))
    slide_sections = [section for section in sections if section.level == 2]
    if len(slide_sections) > MAX_SLIDES:
        problem = f"this lesson has {len(slide_sections):,} slides, and the limit is {MAX_SLIDES:,}"
        reader.fault(slide_sections[MAX_SLIDES].line, problem, "split it into several files")
        return

    whole_lesson = reader.scope
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        if section.level == 1 or (section.level == 2 and reader.scope is whole_lesson):
            reader.scope = Scope(whole_lesson)
        slide = read_slide(reader, section)
        if not lesson.parts or lesson.parts[-1].scope is not reader.scope:
            heading, keywords = (slide.heading, slide.keywords) if section.level == 1 else ([], "")
            lesson.parts.append(Part(heading, reader.scope, keywords))
        words = plain_text(slide.heading, tags=False).strip() if section.level == 1 else ""
        lesson.title = lesson.title or words
        # A part's heading is shown above its slides, or else it needs a slide of its own.
        unseen = words not in ("", lesson.title) and (following is None or following.level == 1)
        if section.level == 2 or slide.content or slide.notes or unseen:
            lesson.parts[-1].slides.append(slide)
        else:
            lesson.parts[-1].alias = slide.id

    lesson.title = lesson.title or lesson.slug.replace("-", " ").capitalize()
    lesson.ids -= {part.alias for part in lesson.parts if not part.slides or not part.heading}
    lesson.parts = [part for part in lesson.parts if part.slides]
    lesson.summary_id = reader.new_id("summary")
    reader.equations.resolve(lesson, faults)
    reader.footnotes.refuse_unused()
    if not lesson.parts:
        reader.fault(1, "this lesson has no slides", "start one with `## A heading`")
