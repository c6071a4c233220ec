"""A skip is explained on a developer's machine, and is a failure in CI."""

import os
import subprocess
import sys

import pytest

from harness.command import ROOT

SKIPS = {
    "a test": "@pytest.mark.skip(reason='needs a unicorn')\ndef test_it(): pass",
    "a module": "pytest.skip('needs a unicorn', allow_module_level=True)",
}


@pytest.mark.parametrize("skip", SKIPS.values(), ids=SKIPS)
@pytest.mark.parametrize("ci", ["", "true"])
def test_a_skip_fails_in_ci_alone(tmp_path, skip, ci):
    (tmp_path / "test_skipped.py").write_text(f"import pytest\n{skip}")
    (tmp_path / "test_other.py").write_text("def test_it(): pass")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-p", "tests.conftest", tmp_path],
        cwd=ROOT,
        env=os.environ | {"CI": ci},
        capture_output=True,
        text=True,
    )
    assert "needs a unicorn" in done.stdout
    assert bool(done.returncode) == bool(ci)
