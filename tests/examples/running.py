import subprocess
import sys

from tests.helpers import ROOT


def run(example, *arguments, typed=(), status=0):
    """Run an example as a user would, and return all that it printed."""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", ROOT / "examples" / example, *map(str, arguments)],
        input="".join(f"{line}\n" for line in typed),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr
