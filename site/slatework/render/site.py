from dataclasses import dataclass


@dataclass
class Options:
    drafts: bool = False
    notes: bool = False


@dataclass
class Site:
    summary: str


def render_site(course, results, assets, options):
    return Site(f"{len(course.lessons)} lessons")
