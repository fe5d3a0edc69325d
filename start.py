#!/usr/bin/env python3
"""Sets up a private environment in .venv if need be, then runs voiceinterview in it.

python3 start.py [COMMAND ...]    the same as `voiceinterview [COMMAND ...]`
python3 start.py test [...]       run the tests
"""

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
IN_TWO_PROCESSES = ["--numprocesses", "2", "--dist", "loadfile"]  # each loads its own models, so more need much memory


def set_up(extras: str) -> None:
    """Does nothing, and needs no network, once these extras of this pyproject.toml are installed."""
    stamp = ENVIRONMENT / f"installed-{extras}"
    ceilings = CEILINGS.read_bytes() if CEILINGS.exists() else b""
    wanted = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + ceilings).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", file=sys.stderr)
    has_pip = any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT], stdout=sys.stderr):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"]
    install += ["--constraint", CEILINGS.name] if ceilings else []
    if subprocess.call(install, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; the cause is above. Run this command again to continue.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip can check)
        sys.exit("voiceinterview needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("piper,web,test")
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
