"""Slatework as its users get it: in clean environments outside the checkout, with no Node on the PATH."""

import os
import re
import shutil
import subprocess
import sys
import venv

import pytest
import yaml
from playwright.sync_api import expect

from support.clones import clean_environment, fresh_clone
from support.courses import free_port

pytestmark = pytest.mark.full


@pytest.fixture
def clean(tmp_path):
    return clean_environment(tmp_path)


@pytest.fixture
def clone(tmp_path):
    return fresh_clone(tmp_path)


def shell_with_new_python(folder, environment):
    venv.create(folder, with_pip=True)
    inside = environment | {"PATH": f"{folder / 'bin'}{os.pathsep}{environment['PATH']}"}
    return lambda command, cwd: subprocess.run(command, cwd=cwd, env=inside, shell=True, check=True)


def expect_numpy_to_run(visit, site):
    student = visit(site)
    expect(student.run(student.open("pendulum", "slope"))).to_contain_text("to the power 0.49")


def test_a_wheel_gives_a_command_whose_new_course_publishes_by_its_own_workflow(
    visit, clone, clean, tmp_path
):
    shell = shell_with_new_python(tmp_path / "instructor", clean)
    shell(
        f'pip wheel -q --no-deps "{clone}" && pip install -q slatework-*.whl && slatework new course',
        tmp_path,
    )
    shutil.rmtree(clone)
    workflow = yaml.safe_load((tmp_path / "course/.github/workflows/pages.yml").read_bytes())
    runner = shell_with_new_python(tmp_path / "runner", clean)
    for step in workflow["jobs"]["build"]["steps"]:
        if "run" in step:
            runner(step["run"], tmp_path / "course")
    expect_numpy_to_run(visit, tmp_path / "course/_site")


def test_an_install_from_a_git_url_gives_a_command_that_starts_and_builds_a_course(
    visit, clone, clean, tmp_path
):
    shell = shell_with_new_python(tmp_path / "instructor", clean)
    shell(
        f"pip install -q git+{clone.as_uri()} && slatework new course && slatework build course/lessons",
        tmp_path,
    )
    expect_numpy_to_run(visit, tmp_path / "_site")


def test_a_fresh_clone_recovers_from_a_failed_download_sets_itself_up_and_serves(student, clone, clean):
    command = [sys._base_executable, "build.py", "serve", "--no-open", "--port", str(free_port())]
    nothing_to_download = clean | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}
    failed = subprocess.run(command, cwd=clone, env=nothing_to_download, capture_output=True, text=True)
    assert failed.returncode == 1 and "Could not download the build tools" in failed.stderr
    with subprocess.Popen(command, cwd=clone, env=clean, stdout=subprocess.PIPE, text=True) as server:
        try:
            student.base = re.search(r"http://\S+", server.stdout.readline())[0]
            expect(student.run(student.open("pca-from-scratch", "toy-eigenvalues"))).to_contain_text(
                "10.1617"
            )
        finally:
            server.terminate()
    assert not (clone / "node_modules" / "typescript").exists()
