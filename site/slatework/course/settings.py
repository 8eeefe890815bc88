"""A lesson's front matter, and `course.toml`."""

import re
import tomllib
from collections import Counter
from typing import Annotated, Any, TypeVar

import yaml
from markdown_it.tree import SyntaxTreeNode as Node
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, ValidationError

from .faults import Fault, suggest
from .nodes import line_of
from .reader import Reader
from .tree import Link

# Comments, such as a licence or a linter's switch, may stand above it.
OPENING = r"(?:[\s\ufeff\u200b]|<!--(?s:.*?)-->)*+-{3,}[ \t]*\n"
FRONT_MATTER = re.compile(rf"({OPENING})((?:.*\n)*?)[ \t]*(?:-{{3,}}|\.\.\.)[ \t]*$", re.MULTILINE)
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]+)*")
CUT_SHORT = re.compile(r"^(title|summary): +[^\s\"'|>].* #\S", re.IGNORECASE | re.MULTILINE)


def listed(value: Any) -> Any:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


class FrontMatter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str = ""
    summary: str = ""
    minutes: PositiveInt | None = None
    requires: Annotated[list[str], BeforeValidator(listed)] = []
    draft: bool = False
    optional: bool = False


class CourseSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str = ""
    description: str = ""
    id: Annotated[str, Field(pattern=r"^[\w.-]+$")] | None = None
    language: str = "en"
    cover: str = ""
    packages: list[str] = []
    macros: dict[Annotated[str, Field(pattern=r"^\\?[A-Za-z]+$")], str] = {}


Model = TypeVar("Model", FrontMatter, CourseSettings)


def line_of_key(text: str, key: str) -> int:
    match = re.search(rf"^[ \[]*{re.escape(key)}\s*[:=\]]", text, re.MULTILINE | re.IGNORECASE)
    return text.count("\n", 0, match.start()) + 1 if match else 1


def refuse_repeats(keys: list[str], text: str, file: str, faults: list[Fault]) -> None:
    for key, count in Counter(key.lower() for key in keys).items():
        if count > 1:
            faults.append(Fault(file, line_of_key(text, key), f"`{key}` is set {count} times", "keep one"))


def validated(model: type[Model], values: dict[str, Any], text: str, file: str, faults: list[Fault]) -> Model:
    refuse_repeats(list(values), text, file, faults)
    values = {key.lower(): value for key, value in values.items()}
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        for error in invalid.errors():
            key = str(error["loc"][0])
            values.pop(key, None)
            if error["type"] == "extra_forbidden":
                problem, fix = f"unknown setting `{key}`", suggest(key, model.model_fields, "remove it")
            else:
                problem, fix = f"`{key}` cannot be {error['input']!r}", error["msg"].replace("Input", "it", 1)
            faults.append(Fault(file, line_of_key(text, key), problem, fix))
        return model.model_validate(values)


def read_front_matter(reader: Reader, text: str) -> str:
    """Returns the text with empty lines in place of the front matter, so that line numbers hold."""
    match = FRONT_MATTER.match(text)
    if not match:
        if re.match(rf"{OPENING}\w+:", text):
            reader.fault(1, "the front matter is never closed", "end it with a line `---`")
        return text
    if re.fullmatch(r"(?:\s*+#[^:\n]*\n)++\s*", match[2]):
        return text  # headings between two rules, which YAML would take for comments
    lesson = reader.lesson
    try:
        # Every value is read as text, so that `title: 1984` and `title: No` stay titles.
        values = yaml.load(match[2].expandtabs(4), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = match[1].count("\n") + 1 + (mark.line if mark else 0)
        reader.fault(
            line, "the front matter is not valid YAML", "put quotes around a value with a colon in it"
        )
        values = {}
    if not isinstance(values, dict):
        reader.fault(1, "the front matter is not a list of settings", "write each as `key: value`")
        values = {}
    # YAML would let the last of two win, and would take the end of `title: Lecture #3` for a comment.
    refuse_repeats(re.findall(r"(?m)^(\w+) *:", match[2]), match[0], lesson.file, reader.faults)
    for cut in CUT_SHORT.finditer(match[0]):
        problem = f"the `#` would cut this {cut[1]} short"
        reader.fault(line_of_key(match[0], cut[1]), problem, "put quotes around the value")
    found = validated(FrontMatter, values, match[0], lesson.file, reader.faults)
    lesson.title, lesson.summary = found.title.strip(), found.summary.strip()
    lesson.minutes, lesson.draft, lesson.optional = found.minutes, found.draft, found.optional
    line = line_of_key(match[0], "requires")
    lesson.requires = [Link(name.removesuffix(".md") + ".md", line) for name in found.requires]
    lesson.links += lesson.requires
    return "\n" * match[0].count("\n") + text[match.end() :]


def refuse_stray_settings(reader: Reader, node: Node, first: bool) -> None:
    """Front matter in the wrong place, or in another form, would be published as text, draft or not."""
    text = node.children[0].content
    keys = "|".join(FrontMatter.model_fields)
    fenced = node.markup == "-" and re.match(rf"(?:{keys}):", text)
    unfenced = (
        first and node.type == "paragraph" and re.match(r"\+\+\+\n|title:.*\n\w+:|—+-*\n\w+:", text, re.I)
    )
    if fenced or unfenced or re.search(r"^draft *[:=] *(?:true|yes)$", text, re.IGNORECASE | re.MULTILINE):
        fix = "put them at the very top, as `key: value`, between two lines of `---`"
        reader.fault(line_of(node), "these settings would be shown as text", fix)


def read_course_settings(text: str, file: str, faults: list[Fault]) -> CourseSettings:
    try:
        settings = validated(CourseSettings, tomllib.loads(text), text, file, faults)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f"this is not valid TOML: {error}"
        fix = 'write each setting as key = "value", with straight quotes and ordinary spaces'
        faults.append(Fault(file, int(line[1]) if line else 1, problem, fix))
        return CourseSettings()
    if not LANGUAGE.fullmatch(settings.language):
        problem, fix = f"`{settings.language}` is not a language's code", 'write it like "en" or "pt-BR"'
        faults.append(Fault(file, line_of_key(text, "language"), problem, fix))
    for name, tex in settings.macros.items():
        # `id` is also a usual name for the identity map.
        if name in CourseSettings.model_fields and not (name == "id" and "\\" in tex):
            problem, fix = f"`{name}` stands under [macros], so it is a macro", "move it above that line"
        elif re.search(r"[\b\f\r]|\S[\t\n][a-z]|^[\t\n][a-z]", tex):
            problem, fix = (
                f"the macro `{name}` has lost a backslash",
                "put it in single quotes, which keep them",
            )
        else:
            continue
        faults.append(Fault(file, line_of_key(text, name), problem, fix))
    return settings
