"""A learnt file: JSON with a checksum. What this writes must open in every later release."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dicekit.core.definition.options import as_saved, defaults_of
from dicekit.core.plain_data import plain_data
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.network import Network
from dicekit.support.errors import BadSave
from dicekit.support.files import write_atomically
from dicekit.support.limits import MAX_SAVE_BYTES
from dicekit.support.wording import quoted, rough_bytes

__all__ = ["Learnt", "read", "write"]

FORMAT = 2


class Learnt(NamedTuple):
    """All that is known of a game by learning, but for the rules themselves."""

    players: int
    games: int
    play: str | None  # `hash_of_play` of the rules as they were; format 1 has none
    code: str | None  # `hash_of_code`, in its place
    details: dict[str, Any]  # the method's
    network: Network


def write(path: Path, rules: RuleSet[Any], learnt: Learnt) -> None:
    """Replace a file in one step."""
    arrays = {
        name: {
            "shape": each.shape,
            "floats": base64.b64encode(each.astype("<f4").tobytes()).decode(),
        }
        for name, each in learnt.network.arrays.items()
    }
    content = {
        "rules": {"name": rules.name, "options": plain_data(rules.options)},
        **learnt._asdict(),
        "network": {"classes": learnt.network.classes, "arrays": arrays},
    }
    whole = {"format": FORMAT, "checksum": _checksum(content), "learnt": content}
    write_atomically(path, json.dumps(whole).encode())


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def read(path: Path, rules: RuleSet[Any]) -> Learnt:
    """Open a file that was learnt under these rules, or raise `BadSave`."""
    with path.open("rb") as file:
        text = file.read(MAX_SAVE_BYTES + 1)
    if len(text) > MAX_SAVE_BYTES:
        raise BadSave(
            f"{path} is larger than a learnt file may be: {rough_bytes(MAX_SAVE_BYTES)}.",
            "too_large",
        )
    damaged = BadSave(f"{path} is cut off, damaged or no learnt file. Learn the game again.")
    try:
        whole = json.loads(text)
        if whole["format"] > FORMAT and "learnt" in whole:
            message = f"{path} is in a later format. Open it with a newer release of dicekit."
            raise BadSave(message, "newer_format")
        content = whole["learnt"]
        if _checksum(content) != whole["checksum"]:
            raise damaged
        _require_same_rules(path, rules, **content["rules"])
        arrays = {
            name: np.frombuffer(base64.b64decode(each["floats"]), "<f4").reshape(each["shape"])
            for name, each in content["network"]["arrays"].items()
        }
        network = Network(content["network"]["classes"], arrays)
        learnt = Learnt._make(
            {"play": None, **content, "network": network}[n] for n in Learnt._fields
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise damaged from None
    return learnt


def _require_same_rules(
    path: Path, rules: RuleSet[Any], name: str, options: dict[str, Any]
) -> None:
    if name != rules.name:
        raise BadSave(f"{path} is for {quoted(name)}, not for {rules.name!r}.", "other_rules")
    then, defaults = as_saved(type(rules), options), defaults_of(type(rules))
    for option, value in rules.options.items():
        was = then[option] if option in then else plain_data(defaults[option])
        if was != plain_data(value):
            raise BadSave(
                f"{path} was learnt with {option}={quoted(was)}, not {quoted(value)}.",
                "other_rules",
            )
