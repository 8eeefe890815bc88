"""Completes any activity through the interface, with a wrong answer first where it is graded.

The right answers come from the course's tree, never from the page.
"""

from playwright.sync_api import expect

from .hands import Mouse
from .student import action, expect_state, feedback


class Solver:
    def __init__(self, student, results, hands, inspect):
        self.page, self.results, self.hands = student.page, results, hands(student.page)
        # Called whenever the page has reached a state that is worth a look.
        self.inspect = inspect

    def solve(self, activity):
        element = self.page.locator(f'[id="{activity.id}"]')
        expect(element).to_be_visible()
        if activity.hints:
            self.hands.press(action(element, "hint"))
        getattr(self, activity.kind)(element, activity)
        if activity.answer or activity.why:
            expect(element.locator("[data-reveal]")).to_be_visible()

    def check(self, element, state):
        self.hands.press(action(element, "check"))
        expect_state(element, state)
        if state == "wrong":
            self.inspect()

    def text_for(self, blank, right):
        if blank.type == "number":
            value = self.results.values[blank.job]["value"]
            return f"{value:.10g}" if right else f"{3 * abs(value) + 1000:.10g}"
        if blank.type == "formula":
            return blank.source if right else f"7 + {blank.source}"
        return blank.source if right else "something else"

    def fill_blanks(self, element, activity, right):
        for place, blank in enumerate(activity.blanks):
            self.hands.write(element.locator("[data-blank] input").nth(place), self.text_for(blank, right))

    def pick(self, element, options, right):
        wrong = [card.key for card in options.cards if card.key not in options.right]
        keys = options.right if right else wrong[:1] or options.right[:1]
        for box in element.locator('.option input[type="checkbox"]').all():
            self.hands.tick(box, on=False)
        for key in keys:
            self.hands.tick(element.locator(f'input[value="{key}"]'))

    def rate(self, element):
        self.check(element, "open")
        self.hands.press(element.get_by_role("button", name="I had it"))
        expect_state(element, "done")

    def choice(self, element, activity):
        for right in (False, True):
            self.pick(element, activity.detail, right)
            self.check(element, "right" if right else "wrong")

    def predict(self, element, activity):
        expect(element.locator("[data-reveal]")).to_be_hidden()
        if not activity.detail and not activity.blanks:
            self.discuss(element, activity)
            return
        for right in (False, True):
            if right:
                self.hands.press(element.get_by_role("button", name="Start again"))
            if activity.detail:
                self.pick(element, activity.detail, right)
            self.fill_blanks(element, activity, right)
            self.check(element, "right" if right else "wrong")

    def fill(self, element, activity):
        code = activity.detail
        for right in (False, True):
            self.fill_blanks(element, activity, right)
            for place, blank in enumerate(code.task["blanks"] if code else []):
                line = code.solution.split("\n")[blank["line"] - 1].partition("=")[2]
                field = element.locator("[data-code-blank] input").nth(place)
                self.hands.write(field, line if right else "-12345.678")
            self.check(element, "right" if right else "wrong")

    def exercise(self, element, activity):
        tries = {"wrong": activity.detail.starter + "\nnothing = 0", "right": activity.detail.solution}
        for state, code in tries.items():
            self.hands.write(element.locator(".cm-content").first, code)
            self.check(element, state)

    def eliminate(self, element, activity):
        options = activity.detail
        wrong = [card.key for card in options.cards if card.key not in options.right]
        for key in [options.right[0], *wrong]:
            self.hands.tick(element.locator(f'input[value="{key}"]'))
            self.hands.write(element.locator("textarea"), "My reason")
            self.check(element, "wrong" if key in options.right else "right" if key == wrong[-1] else "open")

    def buckets(self, element, activity):
        buckets = activity.detail
        for shift, state in [(1, "wrong"), (0, "right")]:
            for place, bucket in enumerate(buckets):
                target = buckets[(place + shift) % len(buckets)]
                for card in bucket.cards:
                    self.hands.press(element.locator(f'[data-key="{card.key}"] > button'))
                    self.hands.press(element.locator(f'button[value="{target.key}"]'))
            self.check(element, state)

    def order(self, element, activity):
        self.check(element, "wrong")
        cards = element.locator(".card")
        for place, key in enumerate(card.key for stage in activity.detail for card in stage):
            now = cards.evaluate_all("cards => cards.map(card => card.dataset.key)").index(key, place)
            for at in range(now, place, -1):
                self.hands.press(action(cards.nth(at), "earlier"))
        self.check(element, "right")

    def steps(self, element, activity):
        blanks = iter(activity.blanks)
        for number in range(activity.detail.shown, len(activity.detail.rows)):
            row = element.locator("[data-step]").nth(number)
            expect(row).to_have_attribute("data-step", "current")
            first, graded = number == activity.detail.shown, activity.detail.rows[number].has_blanks
            for field in row.locator("input").all():
                self.hands.write(field, self.text_for(next(blanks), not first) if graded else "My guess")
            self.hands.press(action(element, "check"))
            if graded:
                expect(feedback(element)).to_contain_text("Not quite" if first else "Right")
        expect_state(element, "done")

    def annotate(self, element, activity):
        for part in range(len(activity.detail)):
            self.hands.write(element.locator("textarea"), f"What part {part + 1} does")
            self.hands.press(action(element, "check"))
            expect(element.locator("[data-meaning]").nth(part)).to_be_visible()
        expect_state(element, "done")

    def discuss(self, element, activity):
        self.hands.write(element.locator("textarea"), "My answer")
        self.rate(element)

    def draw(self, element, activity):
        self.hands.sketch(element)
        self.rate(element)

    def figure(self, element, activity):
        element.scroll_into_view_if_needed()
        expect(element.locator("slate-figure[data-drawn] .main-svg").first).to_be_visible()

    def explore(self, element, activity):
        """Moves every control, and expects Python to draw each change without an error."""
        expect(element).to_have_attribute("data-live", "")
        for control in element.locator("[type=range], .handle, .pad").all():
            self.hands.adjust(control)
        for box in element.locator("[data-controls] > .switch input").all():
            self.hands.press(box)
        for menu in element.locator("[data-controls] > .menu select").all():
            menu.select_option(index=1)
        expect(element.locator(".stage")).to_have_attribute("aria-busy", "false")
        expect(element.locator("[data-problem]")).to_be_empty()
        expect(element.locator(".plot[data-drawn]").first).to_be_visible()

    def projection(self, element, activity):
        expect(element).to_have_attribute("data-live", "")
        self.hands.press(action(element, "best"))
        self.hands.press(action(element, "second"))
        expect_state(element, "done")


def work_through(student, course, slug, hands=Mouse, inspect=lambda: None):
    """From the first slide to the summary by Next, finishing every activity and running every cell."""
    solver = Solver(student, course.results, hands, inspect)
    student.open(slug)
    for slide in course.lesson(slug).slides:
        student.expect_slide(slide.id)
        inspect()
        for activity in slide.activities:
            solver.solve(activity)
        cells = student.slide.locator('[data-kind="run"]').all()
        for cell in cells:
            solver.hands.press(action(cell, "run"))
            expect(cell.locator('[data-output][aria-busy="false"] > *').first).to_be_visible()
        if cells or any(activity.kind != "figure" for activity in slide.activities):
            inspect()
        solver.hands.press(action(student.page, "next"))
    expect(student.slide.locator("h2")).to_have_text("Lesson complete")
    inspect()
