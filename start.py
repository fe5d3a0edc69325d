#!/usr/bin/env python3
"""Sets up a private environment in .venv if need be, then runs voiceinterview in it.

python3 start.py [COMMAND ...]    the same as `voiceinterview [COMMAND ...]`
python3 start.py test [...]       run the tests
"""

from __future__ import annotations  # an old Python must get as far as finding a newer one

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CEILINGS = PROJECT / "constraints.txt"
VERSIONS = ("3.14", "3.13", "3.12", "3.11")  # for which every package has a wheel; .ci/resolve checks them
IN_TWO_PROCESSES = ["--numprocesses", "2", "--dist", "loadfile"]  # each loads its own models, so more need much memory
# The version, with a "t" for a free-threaded build, which has wheels of its own; then what tells two builds apart.
IDENTIFY = (
    "import platform, sys, sysconfig; "
    "print('%d.%d%s' % (*sys.version_info[:2], 't' * bool(sysconfig.get_config_var('Py_GIL_DISABLED'))), "
    "platform.machine(), sys.maxsize)"
)


def identity(command: list[str]) -> list[str]:
    """Empty if that Python does not run."""
    try:
        return subprocess.check_output([*command, "-c", IDENTIFY], stderr=subprocess.DEVNULL, text=True).split()
    except (OSError, subprocess.CalledProcessError):
        return []


def usable_python() -> tuple[list[str], list[str]]:
    """Its command and its identity: this one, or else the newest that is installed and will do."""
    others = (["py", f"-{each}"] if os.name == "nt" else [f"python{each}"] for each in VERSIONS)
    for command in ([sys.executable], *others, [str(PYTHON)]):
        if (found := identity(command)) and found[0] in VERSIONS:
            return command, found
    sys.exit(
        f"voiceinterview needs Python {VERSIONS[-1]} to {VERSIONS[0]}, as some of its packages are built for no other. "
        f"This is {identity([sys.executable])[0]}. Install {VERSIONS[0]} from python.org beside it, and run this again."
    )


def make_environment() -> None:
    python, wanted = usable_python()
    if identity([str(PYTHON)]) == wanted and any(PYTHON.parent.glob("pip*")):
        return
    if any(ENVIRONMENT.glob("*")):
        if not (ENVIRONMENT / "pyvenv.cfg").exists():
            sys.exit(f"{ENVIRONMENT} is not a Python environment. Move it, and run this again.")
        print(f"{ENVIRONMENT} is broken or was made by another Python, so it is made anew.", file=sys.stderr)
    if subprocess.call([*python, "-m", "venv", "--clear", ENVIRONMENT], stdout=sys.stderr):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv")


def set_up(extras: str) -> None:
    """Does nothing, and needs no network, once these extras of this pyproject.toml are installed from this folder."""
    make_environment()
    stamp = ENVIRONMENT / f"installed-{extras}"
    ceilings = CEILINGS.read_bytes() if CEILINGS.exists() else b""
    wanted = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + ceilings + os.fsencode(PROJECT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing packages into {ENVIRONMENT}: about 0.4 GB and a few minutes, once.", file=sys.stderr)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--editable", f".[{extras}]"]
    install += ["--constraint", CEILINGS.name] if ceilings else []
    if subprocess.call(install, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(
            "The installation failed; the cause is above. If the connection broke, run this again to continue. "
            "If no version of a package was found, it is not built for this computer: see docs/troubleshooting.md."
        )
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        set_up("piper,web,test")
        print("The tests use real models, and download any that are missing: up to 4 GB, once.", file=sys.stderr)
        os.chdir(PROJECT)
        command = [str(PYTHON), "-m", "pytest", *(arguments[1:] or IN_TWO_PROCESSES)]
    else:
        set_up("piper,web")
        command = [str(PYTHON), "-m", "voiceinterview", *arguments]
        # Messages suggest commands, which must work as printed.
        python = "py" if os.name == "nt" and shutil.which("py") else Path(sys.executable).name
        os.environ["VOICEINTERVIEW_COMMAND"] = f"{python} {sys.argv[0]}"
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
