"""Works on the code behind a live picture."""

from playwright.sync_api import expect

from .student import action

# The editor draws only the lines that are in sight, so the whole text has to come from a copy.
COPY_ALL = """editor => {
  const copy = new ClipboardEvent("copy", { clipboardData: new DataTransfer(), bubbles: true });
  editor.dispatchEvent(copy);
  return copy.clipboardData.getData("text/plain");
}"""


def open_code(picture):
    if action(picture, "code").get_attribute("aria-expanded") == "false":
        action(picture, "code").click()
    expect(picture.locator(".cm-content")).to_be_visible()


def change_code(student, picture, old, new):
    open_code(picture)
    editor = picture.locator(".cm-content")
    editor.press("ControlOrMeta+a")
    code = editor.evaluate(COPY_ALL)
    assert old in code
    student.page.keyboard.insert_text(code.replace(old, new))


def edit(student, picture, old, new):
    """Changes the code and runs it. Returns the output."""
    change_code(student, picture, old, new)
    return student.run(picture)
