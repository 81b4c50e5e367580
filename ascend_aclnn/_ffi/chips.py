"""The runtime's names for chips, and their families."""

from __future__ import annotations

import re

FAMILIES = {
    r"Ascend910B\d": "Ascend910B",
    r"Ascend910_93": "Ascend910_93",
    r"Ascend910(Pro|Premium)?[AB]$": "Ascend910",  # A bare "Ascend910B" is the first generation.
    r"Ascend910_95": "Ascend910_95",
    r"Ascend310P": "Ascend310P",
    r"Ascend310B": "Ascend310B",
    r"Ascend950": "Ascend950",
}


def family_of(chip: str) -> str:
    """Return the family of a chip name; an unknown chip is its own."""
    return next((family for start, family in FAMILIES.items() if re.match(start, chip)), chip)
