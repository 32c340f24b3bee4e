"""Finding an installed Chrome, Edge or Chromium for Playwright to drive."""

import os
import shutil
from pathlib import Path

from workbook import settings
from workbook.errors import WorkbookError
from workbook.language import tr

COMMANDS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
]
MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"]
WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]
QUIET = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
"""Launch arguments with which the browser can look up no host, its maker's included."""


def find() -> str:
    """The browser's path: WORKBOOK_BROWSER if it is set, else the first found on PATH or in the usual places."""
    if chosen := settings.values().get("WORKBOOK_BROWSER"):
        if found := shutil.which(Path(chosen).expanduser()):
            return str(found)
        raise WorkbookError(
            tr("WORKBOOK_BROWSER is {chosen!r}, which is not a program. Give it a browser's full path.", chosen=chosen)
        )
    apps = [
        f"{folder}/{app}.app/Contents/MacOS/{app}"
        for folder in ("/Applications", Path.home() / "Applications")
        for app in MAC_APPS
    ]
    folders = filter(None, map(os.environ.get, ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]))
    programs = [str(Path(folder, program)) for folder in folders for program in WINDOWS_PROGRAMS]
    if found := next(filter(None, map(shutil.which, [*COMMANDS, *apps, *programs])), None):
        return found
    raise WorkbookError(
        tr(
            "No browser was found. Install Chrome, Edge or Chromium (on Debian: apt install chromium), or set "
            "WORKBOOK_BROWSER to the path of one."
        )
    )
