import pytest
from hypothesis import HealthCheck, settings

from slatework.engine import bundle
from slatework.engine.headless import Headless
from support.courses import RAINFALL, ROOT
from support.proved import ProvedCourse
from support.skew import SKEWS

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--skew", choices=SKEWS, help="slow down the page or the test, to find races")


@pytest.fixture(scope="session", autouse=True)
def skew(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if side := pytestconfig.getoption("skew"):
            SKEWS[side](patch)
        yield


@pytest.fixture(scope="session", autouse=True)
def empty_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLATEWORK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def assets():
    return bundle.prepare(print)


@pytest.fixture(scope="session")
def kernel(assets):
    headless = Headless(assets)
    yield headless
    headless.close()


@pytest.fixture(scope="session")
def pca(assets):
    course = ProvedCourse(ROOT / "lessons", assets)
    yield course
    course.kernel.close()


@pytest.fixture(scope="session")
def rainfall(assets):
    course = ProvedCourse(RAINFALL, assets)
    yield course
    course.kernel.close()
