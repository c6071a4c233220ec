"""Lint, type-check and test the JavaScript and CSS, but for the files in web_exempt.txt."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXEMPT = "scripts/web_exempt.txt"
FOLDERS = ("src", "tests", "scripts", "benchmark", "docs")
SCRIPTS = (".js", ".mjs", ".cjs")
MODULES = ROOT / "node_modules"
OLDEST_NODE = (18, 18)
# There is no lock file, so a date holds the tools' own dependencies still. Newer ones leave older
# Node.js behind. Move it when a version in package.json moves.
PUBLISHED_BEFORE = "2026-01-01"


def found() -> set[str]:
    paths = [*ROOT.iterdir(), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]
    return {
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.suffix in (*SCRIPTS, ".css") and path.is_file()
    }


def listed() -> set[str]:
    lines = (ROOT / EXEMPT).read_text("utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def recent_node() -> bool:
    if not shutil.which("node"):
        return False
    version = re.findall(r"\d+", subprocess.check_output(["node", "--version"], text=True))
    return tuple(map(int, version)) >= OLDEST_NODE


def install(npm: str) -> None:
    """Make node_modules match package.json. A stamp, written last, lets later runs skip this."""
    pins = (ROOT / "package.json").read_bytes() + PUBLISHED_BEFORE.encode()
    stamp = MODULES / f".tools-{hashlib.sha256(pins).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting up the checks in node_modules (only this once)...", file=sys.stderr, flush=True)
    shutil.rmtree(MODULES, ignore_errors=True)
    options = ["--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    command = [npm, "install", f"--before={PUBLISHED_BEFORE}", "--loglevel=error", *options]
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL):
        sys.exit("The installation failed. Check the internet connection, then run this again.")
    stamp.touch()


def passes(title: str, arguments: list[str], files: list[str]) -> bool:
    """With no files there is nothing to run: each tool would go looking for its own."""
    print(f"== {title}" + ("" if files else " (no files)"), flush=True)
    return not files or subprocess.call(["node", *arguments, *files], cwd=ROOT) == 0


def well_typed(exempt: set[str]) -> bool:
    """tsc checks whatever is imported, even if it is excluded. So its report is sifted instead."""
    print("== tsc", flush=True)
    command = ["node", "node_modules/typescript/bin/tsc", "--pretty", "false"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    faults = re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE)  # with their indented lines
    counted = [fault for fault in faults if fault.partition("(")[0] not in exempt]
    for fault in counted:
        print(fault, flush=True)
    crashed = done.returncode != 0 and not faults
    return not (counted or crashed)


def main() -> int:
    files, exempt = found(), listed()
    if gone := sorted(exempt - files):
        sys.exit(f"These no longer exist. Take them off {EXEMPT}:\n" + "\n".join(gone))
    npm = shutil.which("npm")
    if not (npm and recent_node()):
        needs = "npm, and Node.js {}.{} or later".format(*OLDEST_NODE)
        skipped = f"Skipped ESLint, Stylelint, tsc and node --test, which need {needs}."
        if os.environ.get("CI"):
            sys.exit(f"Nothing may be skipped in CI. {skipped}")
        print("==", skipped)
        return 0
    install(npm)
    new = sorted(files - exempt)
    scripts = [name for name in new if name.endswith(SCRIPTS)]
    styles = [name for name in new if name.endswith(".css")]
    tests = [name for name in scripts if name.startswith("tests/") and name.endswith(".test.js")]
    results = [
        passes("eslint", ["node_modules/eslint/bin/eslint.js", "--max-warnings=0"], scripts),
        passes("stylelint", ["node_modules/stylelint/bin/stylelint.mjs"], styles),
        well_typed(exempt),
        passes("node --test", ["--test"], tests),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
