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


TOOLS = Path(__file__).parent.parent.parent / ".cache" / "browser-tools"


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_geckodriver():
    """With none, Selenium downloads its own."""
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=TOOLS / "bin")


def install_other_browsers(say):
    if is_root_on_debian():
        needed = {"firefox-esr": find_firefox(), "webkit2gtk-driver": shutil.which("WebKitWebDriver")}
        needed["xvfb"] = shutil.which("Xvfb")
        if missing := [package for package, found in needed.items() if not found]:
            say(f"Installing {', '.join(missing)}")
            apt_install(*missing)
    if not find_geckodriver() and shutil.which("micromamba"):
        say("Installing geckodriver")
        run(
            "geckodriver",
            ["micromamba", "create", "-q", "-y", "-p", TOOLS, "-c", "conda-forge", "geckodriver"],
        )
