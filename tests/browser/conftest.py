import pytest
from playwright.sync_api import expect, sync_playwright

from support import browsers, manners
from support.courses import RAINFALL, ROOT, build, write_course
from support.hosting import Host
from support.student import Student

expect.set_options(timeout=30_000)

LESSON = "## Cell\n\n{0}\n\n```python run {{#cell}}\nprint('{0}', open('data/note.txt').read())\n```\n"


def pytest_generate_tests(metafunc):
    if metafunc.definition.path.stem in manners.SUITES and "manner" in metafunc.fixturenames:
        marks = [] if metafunc.definition.get_closest_marker("every_manner") else [pytest.mark.full]
        # A test that holds back or refuses downloads needs a server to do it.
        served = "host" in metafunc.function.__code__.co_varnames
        extra = [
            pytest.param(each, marks=marks) for each in manners.MANNERS if not (served and each == "portable")
        ]
        metafunc.parametrize("manner", ["hosted", *extra])


@pytest.fixture
def manner():
    return "hosted"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = browsers.find_chromium(playwright)
        assert path, "No Chromium was found. `python build.py test` installs one."
        yield playwright.chromium.launch(executable_path=path, args=browsers.ARGUMENTS)


@pytest.fixture(scope="session")
def pca_site(tmp_path_factory):
    return build(ROOT / "lessons", tmp_path_factory.mktemp("pca"))


@pytest.fixture(scope="session")
def rainfall_site(tmp_path_factory):
    return build(RAINFALL, tmp_path_factory.mktemp("rainfall"))


@pytest.fixture(scope="session")
def portable_site(pca_site):
    return manners.portable_copy(pca_site)


@pytest.fixture
def deploy(tmp_path):
    """Builds a small course into the same folder each time, with `word` in its text, code and data."""

    def rebuild(word, name="site"):
        files = {
            "one.md": LESSON.format(word),
            "two.md": f"## Other\n\n{word}\n",
            f"only-{word.lower()}.md": f"## Only in {word}\n",
            "data/note.txt": word.lower(),
        }
        return build(write_course(tmp_path / f"{name}-{word}", files), tmp_path / name)

    return rebuild


@pytest.fixture
def host():
    server = Host()
    yield server
    server.close()


@pytest.fixture
def visit(browser, host, manner, monkeypatch):
    """Opens a site in a new profile. The test fails on a script error, a 404 or a request to another host."""
    contexts, problems = [], []
    if manner == "doubled":
        manners.double_presses(monkeypatch)

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            problems.append(f"asked for {request.url}")

    def open_site(site, at="/courses/one/", **options):
        defaults = {
            "viewport": {"width": 1280, "height": 720},
            "reduced_motion": "reduce",
            "service_workers": "block",
        }
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.on("request", watch)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        base = f"{manners.portable_copy(site).as_uri()}/" if manner == "portable" else host.publish(site, at)
        return Student(context.new_page(), base)

    yield open_site
    for context in contexts:
        context.close()
    # A browser asks for the icon by itself when it shows a plain text file.
    assert problems + [path for path in host.missing if path != "/favicon.ico"] == []


@pytest.fixture
def student(visit, rainfall_site):
    return visit(rainfall_site)


@pytest.fixture
def on_phone(visit, rainfall_site):
    return visit(rainfall_site, viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)


@pytest.fixture
def without_python(student, host):
    """For what must work before Python has loaded. Leaving it out makes these tests quick, too."""
    host.fates[".wasm"] = host.fates[".bin"] = host.fates[".pack"] = "hold"
    return student
