"""A lesson's front matter, and `course.toml`."""

import re
import tomllib
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, ValidationError

from .faults import Fault, suggest
from .reader import Reader
from .tree import Link

FRONT_MATTER = re.compile(r"(\s*---\n)((?:.*\n)*?)(?:---|\.\.\.)$", re.MULTILINE)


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


def validated(model: type[Model], values: dict[str, Any], text: str, file: str, faults: list[Fault]) -> Model:
    values = {key.lower(): value for key, value in values.items()}
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        for error in invalid.errors():
            key = str(error["loc"][0])
            values.pop(key, None)
            if error["type"] == "extra_forbidden":
                problem, fix = f"unknown setting `{key}`", suggest(key, model.model_fields)
            else:
                problem, fix = f"`{key}` cannot be {error['input']!r}", error["msg"].replace("Input", "it", 1)
            faults.append(Fault(file, line_of_key(text, key), problem, fix))
        return model.model_validate(values)


def read_front_matter(reader: Reader, text: str) -> str:
    """Returns the text with empty lines in place of the front matter, so that line numbers hold."""
    match = FRONT_MATTER.match(text)
    if not match:
        if re.match(r"\s*---\n\w+:", text):
            reader.fault(1, "the front matter is never closed", "end it with a line `---`")
        return text
    lesson = reader.lesson
    try:
        # Every value is read as text, so that `title: 1984` and `title: No` stay titles.
        values = yaml.load(match[2], yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = match[1].count("\n") + 1 + (mark.line if mark else 0)
        reader.fault(
            line, "the front matter is not valid YAML", "put quotes around a value with a colon in it"
        )
        values = {}
    if not isinstance(values, dict):
        reader.fault(1, "the front matter is not a list of settings", "write each as `key: value`")
        values = {}
    found = validated(FrontMatter, values, match[0], lesson.file, reader.faults)
    lesson.title, lesson.summary = found.title.strip(), found.summary.strip()
    lesson.minutes, lesson.draft, lesson.optional = found.minutes, found.draft, found.optional
    line = line_of_key(match[0], "requires")
    lesson.requires = [Link(name.removesuffix(".md") + ".md", line) for name in found.requires]
    lesson.links += lesson.requires
    return "\n" * match[0].count("\n") + text[match.end() :]


def read_course_settings(text: str, file: str, faults: list[Fault]) -> CourseSettings:
    try:
        return validated(CourseSettings, tomllib.loads(text), text, file, faults)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = f"this is not valid TOML: {error}"
        faults.append(
            Fault(file, int(line[1]) if line else 1, problem, 'write each setting as key = "value"')
        )
        return CourseSettings()
