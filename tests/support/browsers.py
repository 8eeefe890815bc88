"""Finds a browser for the tests, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from slatework.course.faults import Refusal

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
ARGUMENTS = [
    # Every host but this machine is blocked.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--enable-unsafe-swiftshader",
]


def find_chromium(playwright):
    if setting := os.environ.get("SLATEWORK_CHROMIUM"):
        if not shutil.which(setting):
            raise Refusal(f"SLATEWORK_CHROMIUM is {setting}, which is not a program. Correct it or unset it.")
        return shutil.which(setting)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, [*NAMES, own])), None)


def is_root_on_debian():
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0


def run(what, *commands):
    for command in commands:
        if subprocess.call(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}):
            raise Refusal(f"Could not install {what}; the reason is above. Run the same command again.")


def apt_install(*packages):
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    run(", ".join(packages), ["apt-get", "update", "-qq"], install)


def install_chromium(say):
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    say("Installing Chromium. To use a browser of your own, set SLATEWORK_CHROMIUM to its path.")
    if is_root_on_debian():
        apt_install("chromium", "fonts-dejavu-core")
    else:
        run("Chromium", [sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"])
