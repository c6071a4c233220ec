"""Finding a Chromium for the tests and the screenshots."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# A name that is not localhost: there a page lacks what browsers keep for secure origins,
# just as it does on a phone at http://192.168.x.x.
HOME_NETWORK = "table.test"
_NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """$CHROMIUM, else one on PATH, else Playwright's own, which is fetched if need be."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        path = playwright.chromium.executable_path
        if not Path(path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    rules = f"MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(executable_path=path, args=[f"--host-resolver-rules={rules}"])
