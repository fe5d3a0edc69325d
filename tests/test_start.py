"""start.py's choice of a Python and of an environment."""

import importlib.util
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
OWN = f"{sys.version_info.major}.{sys.version_info.minor}"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="its stand-ins for Python are shell scripts")


@pytest.fixture
def start(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("start", ROOT / "start.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.ENVIRONMENT, module.PYTHON = tmp_path / ".venv", tmp_path / ".venv/bin/python"
    monkeypatch.setenv("PATH", str(tmp_path))
    return module


def other_python(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho {version} arm64 1\n")
    path.chmod(0o700)
    return str(path.resolve())


@pytest.mark.parametrize("version", ["3.15", "3.10", "3.14t"])
def test_a_python_without_wheels_gives_way_to_one_that_has_them(start, monkeypatch, version):
    real = sys.executable
    monkeypatch.setattr(sys, "executable", other_python(Path("odd"), version))
    with pytest.raises(SystemExit, match=rf"needs Python 3\.11 to 3\.14.* This is {version}\."):
        start.make_environment()
    assert not start.ENVIRONMENT.exists()
    Path(f"python{OWN}").symlink_to(real)
    assert start.usable_python()[0] == [f"python{OWN}"]


def test_an_environment_from_another_python_is_made_anew_and_then_kept(start):
    other_python(start.PYTHON, "3.12")
    for name in ("pyvenv.cfg", "bin/pip", "installed-piper,web"):
        (start.ENVIRONMENT / name).touch()
    start.make_environment()
    assert not (start.ENVIRONMENT / "installed-piper,web").exists()
    assert OWN in subprocess.check_output([start.PYTHON, "--version"], text=True)
    (mark := start.ENVIRONMENT / "mark").touch()
    start.make_environment()
    assert mark.exists()


def test_a_folder_that_is_no_environment_is_never_cleared(start):
    start.ENVIRONMENT.mkdir()
    (notes := start.ENVIRONMENT / "notes.txt").touch()
    with pytest.raises(SystemExit, match="not a Python environment"):
        start.make_environment()
    assert notes.exists()


def test_pip_and_start_py_accept_the_same_pythons(start):
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert stated == f">={start.VERSIONS[-1]},<3.{int(start.VERSIONS[0][2:]) + 1}"
