"""A course that has been read and evaluated, with its graders at hand in the headless kernel."""

import json

from slatework.course.folder import read_course
from slatework.course.nodes import plain_text
from slatework.engine.cache import Cache
from slatework.engine.evaluate import evaluate
from slatework.engine.headless import Headless


class ProvedCourse:
    def __init__(self, folder, assets):
        self.faults = []
        self.kernel = Headless(assets)
        self.course = read_course(folder, self.faults)
        self.results = evaluate(self.course, self.kernel, Cache(folder), self.faults, lambda: None)

    def lesson(self, slug):
        return next(lesson for lesson in self.course.lessons if lesson.slug == slug)

    def activity(self, slug, id):
        return next(activity for activity in self.lesson(slug).activities if activity.id == id)

    def setup(self, slug, id):
        """The setup of the part that holds this slide or activity."""
        for part in self.lesson(slug).parts:
            if any(id in [slide.id, *(each.id for each in slide.activities)] for slide in part.slides):
                return [code.text for code in part.scope.setup]
        raise KeyError(id)

    def cell(self, slug, id):
        """The code of a run cell, and the id of the slide that holds it."""
        for slide in self.lesson(slug).slides:
            tokens = [token for item in slide.content if isinstance(item, list) for token in item]
            for node in (token.meta.get("node") for token in tokens):
                if getattr(node, "id", None) == id:
                    return node.code, slide.id
        raise KeyError(id)

    def printed_by(self, slug, id):
        code, slide = self.cell(slug, id)
        reply = self.request("run", slug, slide, code=code)
        assert reply["result"]["error"] is None
        return "".join(text for kind, text in reply["output"] if kind == "out")

    def request(self, op, slug, id, **arguments):
        reply = self.kernel.request(op, setup=self.setup(slug, id), **arguments)
        assert "error" not in reply, reply["error"]
        return reply

    def check_blanks(self, slug, id, answers):
        task = self.activity(slug, id).detail.task
        return self.request("check_blanks", slug, id, task=task, answers=answers)["result"]["blanks"]

    def check_exercise(self, slug, id, code, own_first=None):
        """`own_first` is the student's code for the first exercise that this one continues."""
        exercise = self.activity(slug, id).detail
        earlier = [{"solution": each.detail.solution} for each in exercise.earlier]
        if own_first:
            earlier[0]["own"] = own_first
        reply = self.request("check_exercise", slug, id, task=exercise.task, earlier=earlier, code=code)
        return reply["result"]

    def feedback(self, slug, id, verdict):
        if verdict.get("mistake") is None:
            return None
        return plain_text(self.activity(slug, id).detail.feedback[verdict["mistake"]][1])

    def evaluate(self, slug, id, code):
        """The value of the code's last line, through JSON."""
        program = (
            "import json\n"
            "from slatework.kernel.workspace import execute\n"
            f"value = execute({code!r}, 'code')\n"
            "json.dumps(value, default=lambda array: array.tolist())"
        )
        return json.loads(self.request("text", slug, id, code=program, spec=None, tex=False)["result"])

    def shown_values(self, slug):
        values = self.results.values
        return [values[job] for job in self.lesson(slug).jobs if job.op == "text"]
