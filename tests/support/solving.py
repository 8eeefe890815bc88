"""Completes any activity through the interface, with a wrong answer first where it is graded.

The right answers come from the course's tree, never from the page.
"""

from playwright.sync_api import expect

from .student import action, check, expect_state, feedback


class Solver:
    def __init__(self, student, results):
        self.student, self.results = student, results

    def solve(self, activity):
        element = self.student.page.locator(f'[id="{activity.id}"]')
        expect(element).to_be_visible()
        getattr(self, activity.kind)(element, activity)
        if activity.answer or activity.why:
            expect(element.locator("[data-reveal]")).to_be_visible()

    def text_for(self, blank, right):
        if blank.type == "number":
            value = self.results.values[blank.job]["value"]
            return f"{value:.10g}" if right else f"{3 * abs(value) + 1000:.10g}"
        if blank.type == "formula":
            return blank.source if right else f"7 + {blank.source}"
        return blank.source if right else "something else"

    def fill_blanks(self, element, activity, right):
        for place, blank in enumerate(activity.blanks):
            element.locator("[data-blank] input").nth(place).fill(self.text_for(blank, right))

    def pick(self, element, options, right):
        wrong = [card.key for card in options.cards if card.key not in options.right]
        keys = options.right if right else wrong[:1] or options.right[:1]
        for box in element.locator('.option input[type="checkbox"]').all():
            box.uncheck()
        for key in keys:
            element.locator(f'input[value="{key}"]').check()

    def rate(self, element):
        action(element, "check").click()
        element.get_by_role("button", name="I had it").click()
        expect_state(element, "done")

    def choice(self, element, activity):
        for right in (False, True):
            self.pick(element, activity.detail, right)
            check(element, "right" if right else "wrong")

    def predict(self, element, activity):
        expect(element.locator("[data-reveal]")).to_be_hidden()
        if not activity.detail and not activity.blanks:
            element.locator("textarea").fill("My guess")
            return self.rate(element)
        for right in (False, True):
            if right:
                element.get_by_role("button", name="Start again").click()
            if activity.detail:
                self.pick(element, activity.detail, right)
            self.fill_blanks(element, activity, right)
            check(element, "right" if right else "wrong")
        return None

    def fill(self, element, activity):
        code = activity.detail
        for right in (False, True):
            self.fill_blanks(element, activity, right)
            for place, blank in enumerate(code.task["blanks"] if code else []):
                line = code.solution.split("\n")[blank["line"] - 1].partition("=")[2]
                element.locator("[data-code-blank] input").nth(place).fill(line if right else "-12345.678")
            check(element, "right" if right else "wrong")

    def exercise(self, element, activity):
        for code, state in [
            (activity.detail.starter + "\nnothing = 0", "wrong"),
            (activity.detail.solution, "right"),
        ]:
            self.student.type_code(element, code)
            check(element, state)

    def eliminate(self, element, activity):
        options = activity.detail
        wrong = [card.key for card in options.cards if card.key not in options.right]
        for key in [options.right[0], *wrong]:
            element.locator(f'input[value="{key}"]').check()
            element.locator("textarea").fill("My reason")
            check(element, "wrong" if key in options.right else "right" if key == wrong[-1] else "open")

    def buckets(self, element, activity):
        buckets = activity.detail
        for shift, state in [(1, "wrong"), (0, "right")]:
            for place, bucket in enumerate(buckets):
                for card in bucket.cards:
                    element.locator(f'[data-key="{card.key}"] > button').click()
                    element.locator(f'button[value="{buckets[(place + shift) % len(buckets)].key}"]').click()
            check(element, state)

    def order(self, element, activity):
        check(element, "wrong")
        cards = element.locator(".card")
        for place, key in enumerate(card.key for stage in activity.detail for card in stage):
            now = cards.evaluate_all("cards => cards.map(card => card.dataset.key)").index(key, place)
            for at in range(now, place, -1):
                action(cards.nth(at), "earlier").click()
        check(element, "right")

    def steps(self, element, activity):
        blanks = iter(activity.blanks)
        for number in range(activity.detail.shown, len(activity.detail.rows)):
            row = element.locator("[data-step]").nth(number)
            expect(row).to_have_attribute("data-step", "current")
            first = number == activity.detail.shown
            for field in row.locator("input").all():
                graded = activity.detail.rows[number].has_blanks
                field.fill(self.text_for(next(blanks), not first) if graded else "My guess")
            action(element, "check").click()
            if activity.detail.rows[number].has_blanks:
                expect(feedback(element)).to_contain_text("Not quite" if first else "Right")
        expect_state(element, "done")

    def annotate(self, element, activity):
        for part in range(len(activity.detail)):
            element.locator("textarea").fill(f"What part {part + 1} does")
            action(element, "check").click()
            expect(element.locator("[data-meaning]").nth(part)).to_be_visible()
        expect_state(element, "done")

    def discuss(self, element, activity):
        element.locator("textarea").fill("My answer")
        self.rate(element)

    def draw(self, element, activity):
        sheet = element.locator("[data-sheet]")
        sheet.drag_to(sheet, source_position={"x": 40, "y": 40}, target_position={"x": 160, "y": 90})
        expect(sheet.locator(".pen")).to_have_count(1)
        self.rate(element)

    def figure(self, element, activity):
        element.scroll_into_view_if_needed()
        expect(element.locator("slate-figure[data-drawn] .main-svg").first).to_be_visible()

    def explore(self, element, activity):
        """Moves every control, and expects Python to draw each change without an error."""
        expect(element).to_have_attribute("data-live", "")
        for control in element.locator("[data-controls] :is([type=range], .handle, .pad), .handle").all():
            control.press("ArrowRight")
            control.press("Space" if control.get_attribute("class") == "pad" else "ArrowRight")
        for box in element.locator("[data-controls] > .switch input").all():
            box.click()
        for menu in element.locator("[data-controls] > .menu select").all():
            menu.press("ArrowDown")
        expect(element.locator(".stage")).to_have_attribute("aria-busy", "false")
        expect(element.locator("[data-problem]")).to_be_empty()
        expect(element.locator(".plot[data-drawn]").first).to_be_visible()

    def projection(self, element, activity):
        action(element, "best").click()
        action(element, "second").click()
        expect_state(element, "done")


def work_through(student, course, slug):
    """From the first slide to the summary by Next, finishing every activity and running every cell."""
    solver = Solver(student, course.results)
    student.open(slug)
    for slide in course.lesson(slug).slides:
        student.expect_slide(slide.id)
        for activity in slide.activities:
            solver.solve(activity)
        for cell in student.slide.locator('[data-kind="run"]').all():
            expect(student.run(cell).locator("> *").first).to_be_visible()
        action(student.page, "next").click()
    expect(student.slide.locator("h2")).to_have_text("Lesson complete")
