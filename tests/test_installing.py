"""What is installed on which computer."""

import sysconfig
import tomllib

import pytest
from packaging.requirements import Requirement

import run
from harness.command import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}


@pytest.mark.parametrize(
    ("system", "machine", "built"),
    [
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("darwin", "arm64", True),
        ("linux", "x86_64", True),
    ],
)
def test_typst_is_asked_for_only_where_it_is_built(system, machine, built):
    computer = {"sys_platform": system, "platform_machine": machine}
    assert NEEDED["typst"].marker.evaluate(computer) is built


def test_a_32_bit_python_on_windows_gets_all_but_typst(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win32")
    packages, game = run.installations(tools=False)
    assert {Requirement(package).name for package in packages} == NEEDED.keys() - {"typst"}
    assert game == ["--no-deps", "--editable", "."]


def test_a_64_bit_python_on_windows_leaves_the_choice_to_pip(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    assert run.installations(tools=False) == [["--editable", "."]]
