"""What search may find: what a slide shows before anything on it is answered."""

from ..course.fences import Fence
from ..course.tree import Activity, Cell, Lesson, Prose
from ..engine.evaluate import Results
from .prose import plain_words


def code_in(prose: Prose) -> list[str]:
    nodes = [token.meta.get("node") for token in prose]
    return [
        node.code if isinstance(node, Cell) else node.code.text
        for node in nodes
        if isinstance(node, Cell | Fence)
    ]


def search_entries(lesson: Lesson, results: Results) -> list[dict[str, str]]:
    entries = []
    of_parts = {part.slides[0]: part.keywords for part in lesson.parts}
    for slide in lesson.slides:
        texts = []
        for item in slide.content:
            # Of an activity, only the question's own words: no options, blanks, code, hints or answer.
            texts += (
                [plain_words(item.question, results, brief=True)]
                if isinstance(item, Activity)
                else [plain_words(item, results, brief=True), *code_in(item)]
            )
        title = plain_words(slide.heading, results) or lesson.title
        link = f"{lesson.slug}/index.html#{slide.id}"
        keywords = f"{slide.keywords} {of_parts.get(slide, '')}".strip()
        entries.append(
            {
                "id": link,
                "lesson": lesson.title,
                "title": title,
                "keywords": keywords,
                "text": " ".join(texts),
            }
        )
    return entries
