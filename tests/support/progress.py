"""A student's dealings with their own progress, in the rainfall course."""

from playwright.sync_api import expect

from .student import action, check


def choose(student, id, *labels, state):
    activity = student.open("questions", id)
    for label in labels:
        activity.locator("label", has_text=label).click()
    check(activity, state)


def go_home(student):
    """Stays on the page if it is open already, so that its Undo lasts."""
    if student.page.url != f"{student.base}index.html":
        student.page.goto(f"{student.base}index.html")
    return student.page


def exported(student):
    with go_home(student).expect_download() as download:
        action(student.page, "export").click()
    return download.value.path().read_bytes()


def offer_file(student, data):
    go_home(student).get_by_label("Import").set_input_files(
        {"name": "p.json", "mimeType": "", "buffer": data}
    )


def import_file(student, data):
    offer_file(student, data)
    expect(student.page.get_by_label("Import")).to_have_value("")
    said = student.page.locator("[data-imported]")
    expect(said).not_to_be_empty()
    return said.text_content()


def stored(student):
    return student.page.evaluate("({ ...localStorage })")
