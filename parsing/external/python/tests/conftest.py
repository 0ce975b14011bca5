import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable

import pytest

Run = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture
def beamscope() -> Run:
    """Runs the real command, with Python and some arguments as its outside program."""
    binary = shutil.which("beamscope") or pytest.skip("the beamscope command is not on the PATH")

    def run(python_args: list[str], *args: str, text: str = "") -> subprocess.CompletedProcess[str]:
        command = [binary, *args, "--external", shlex.join([sys.executable, *python_args])]
        return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False, timeout=300)

    return run
