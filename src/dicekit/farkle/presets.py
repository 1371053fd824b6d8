"""The named tables of Farkle."""

from typing import Any

__all__ = ["PRESETS"]

# Each preset is a table of its differences from the defaults.
PRESETS: dict[str, dict[str, Any]] = {
    "boxed": {
        "three_ones": 300,
        "kinds": "flat",
        "two_triples": 2500,
        "triple_farkle": 0,
        "break_in": 500,
    },
    "basic": {
        "kinds": "none",
        "straight": 0,
        "three_pairs": 0,
        "four_and_pair": 0,
        "triple_farkle": 0,
        "final_round": False,
    },
    "zilch": {"kinds": "double", "no_score": 500, "triple_farkle": 500, "min_bank": 300},
    "kingdom_come": {
        "kinds": "double",
        "low_straight": 500,
        "high_straight": 750,
        "three_pairs": 0,
        "four_and_pair": 0,
        "triple_farkle": 0,
        "target": 4000,
        "final_round": False,
    },
}
