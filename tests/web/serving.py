import contextlib
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
import types

from tests.helpers import ROOT

SERVE = shlex.join([sys.executable, "-m", "dicekit", "serve"])
GAMES = ["five-dice", "gdice", "farkle", str(ROOT / "examples" / "liars_dice.py")]
COMMAND = f"{SERVE} {shlex.join(GAMES)}"
ADDRESS = re.compile(r"running on (http://127.0.0.1:(\d+))")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def serving(command, database, *options, port=0, **keywords):
    """Run the web table by a shell command, on a free port, and kill it without warning."""
    options = shlex.join(["--database", str(database), "--port", str(port), *options])
    log = database.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            f"{command} {options}",
            shell=True,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **keywords,
        )
    try:
        deadline = time.monotonic() + 300
        while not ((found := ADDRESS.search(log.read_text())) and is_listening(int(found[2]))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield types.SimpleNamespace(url=found[1], port=found[2], process=process)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    assert "Traceback" not in log.read_text(), log.read_text()
