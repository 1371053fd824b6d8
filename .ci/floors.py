"""Print the oldest release that pyproject.toml allows of each package that users install."""

import re
import tomllib
from pathlib import Path
from typing import Any

NOT_FOR_USERS = ("docs", "dev")


def floors(project: dict[str, Any]) -> list[str]:
    """Return pip's pins. Two floors for one package give two pins, which pip then refuses."""
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"]]
    wanted += [each for name in extras if name not in NOT_FOR_USERS for each in extras[name]]
    wanted += [each for each in extras["dev"] if re.match(r"hypothesis(?![\w.-])", each)]
    for each in wanted:
        if ">=" not in each.partition(";")[0]:
            raise SystemExit(f"{each} needs a floor in pyproject.toml, written with >=.")
    return sorted({each.replace(">=", "==", 1) for each in wanted})


if __name__ == "__main__":
    text = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
    print(*floors(tomllib.loads(text)["project"]), sep="\n")
