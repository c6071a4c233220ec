"""The checks of JavaScript and CSS, run on a copy of the checkout's scripts."""

import os
import shutil
import subprocess
import sys

import pytest

from harness.command import ROOT
from scripts import web_checks

STATIC = "src/sevens_out/pages/static"
TWICE = "/** @param {number} n */\nexport const twice = (n) => 2 * n;\n"
TEST = f"""import assert from "node:assert";
import test from "node:test";
import {{ twice }} from "../../{STATIC}/new.js";
test("twice three", () => assert.equal(twice(3), ANSWER));
"""


@pytest.fixture
def copy(tmp_path):
    settings = ("package.json", "tsconfig.json", "eslint.config.js", web_checks.EXEMPT)
    for name in ("scripts/web_checks.py", *settings, *web_checks.listed()):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "tests" / "pages").mkdir(parents=True)
    return tmp_path


@pytest.fixture
def tools(copy):
    if not (shutil.which("npm") and web_checks.recent_node()):
        pytest.skip("checking scripts needs npm")
    # Where the checkout has none, or old ones, the copy installs its own.
    if web_checks.MODULES.exists():
        shutil.copytree(web_checks.MODULES, copy / "node_modules", symlinks=True)


def check(copy, files=None, **env):
    for name, text in (files or {}).items():
        (copy / name).write_text(text)
    command = [sys.executable, copy / "scripts" / "web_checks.py"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


@pytest.mark.long
@pytest.mark.usefixtures("tools")
def test_good_files_pass_though_they_import_exempt_ones(copy):
    with (copy / web_checks.EXEMPT).open("a") as exempt:
        exempt.write(f"{STATIC}/old.js\n{STATIC}/old.css\n")
    files = {
        f"{STATIC}/old.css": "a { colour: red; }\n",
        f"{STATIC}/old.js": "export var untyped = (n) => n == missing;\n",
        f"{STATIC}/user.js": 'import { untyped } from "./old.js";\nuntyped(document.title);\n',
        f"{STATIC}/new.js": TWICE,
        f"{STATIC}/new.css": "a { color: red; }\n",
        "tests/pages/new.test.js": TEST.replace("ANSWER", "6"),
    }
    status, said = check(copy, files)
    assert status == 0, said
    assert "twice three" in said


@pytest.mark.long
@pytest.mark.usefixtures("tools")
@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        (f"{STATIC}/bad.js", "const unused = 1;\n", "no-unused-vars"),
        (f"{STATIC}/bad.js", TWICE + 'twice("3");\n', "TS2345"),
        (f"{STATIC}/bad.js", "export const untyped = (n) => n;\n", "TS7006"),
        (f"{STATIC}/bad.css", "a { colour: red; }\n", "property-no-unknown"),
        ("tests/pages/bad.test.js", "const unused = 1;\n", "no-unused-vars"),
        ("tests/pages/bad.test.js", TEST.replace("ANSWER", "7"), "ERR_ASSERTION"),
    ],
    ids=["lint", "wrong type", "no type", "style", "lint of a test", "failing test"],
)
def test_a_bad_new_file_fails(copy, name, text, fault):
    status, said = check(copy, {f"{STATIC}/new.js": TWICE, name: text})
    assert status == 1
    assert fault in said


def test_an_exempt_name_that_is_gone_fails(copy):
    with (copy / web_checks.EXEMPT).open("a") as exempt:
        exempt.write("src/gone.js\n")
    status, said = check(copy)
    assert status == 1
    assert "src/gone.js" in said


@pytest.mark.parametrize("ci", ["", "true"])
def test_without_npm_they_are_skipped_which_fails_in_ci_alone(copy, ci):
    status, said = check(copy, PATH="", CI=ci)
    assert "Skipped ESLint" in said
    assert bool(status) == bool(ci)
