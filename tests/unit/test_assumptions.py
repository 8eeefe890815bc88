"""An `assert` fence holds the data to what the text says of it."""

import pytest

from slatework.course.folder import read_course
from slatework.engine.cache import Cache
from slatework.engine.evaluate import evaluate
from support.courses import build, contents, write_course

LESSON = """
```python setup
rain = {rain}
```

```python setup hidden
wettest = rain.index(max(rain))
```

## Gauges

The second gauge is the wettest.

```python assert
assert len(rain) == 3
assert wettest == 1, "{claim}"
```

::: fill
It caught `max(rain)`{{.number}}.
:::
"""


def course(folder, rain, claim="the second is wettest"):
    return write_course(folder, {"one.md": LESSON.format(rain=rain, claim=claim)})


@pytest.mark.parametrize(("rain", "lines"), [([1, 5, 2], []), ([5, 1, 2], [15]), ([1, 5], [14])])
def test_the_build_fails_at_the_assertion_that_the_data_breaks(tmp_path, kernel, rain, lines):
    faults = []
    evaluate(read_course(course(tmp_path, rain), faults), kernel, Cache(tmp_path), faults, lambda: None)
    assert [fault.line for fault in faults] == lines
    assert all("the text here assumes this" in str(fault) for fault in faults)


def test_an_assertion_leaves_no_trace_in_the_site(tmp_path):
    first, second = (
        contents(build(course(tmp_path / "course", [1, 5, 2], claim), tmp_path / claim))
        for claim in ("one", "another")
    )
    assert first == second
