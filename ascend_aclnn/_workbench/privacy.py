"""Taking what identifies a user or a machine out of text that is meant to be shared."""

from __future__ import annotations

import getpass
import platform
import re
from contextlib import suppress

_FOLDERS = re.compile(r"(?<![\w/])~?(?:/[^\s/:;,()'\"]+(?: [^\s/:;,()'\"]+)?)+/")
_ADDRESS = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)")


def anonymous(text: str) -> str:
    """Keep only the last part of each path, and drop names and addresses. CANN quotes all three."""
    text = _ADDRESS.sub("<address>", _FOLDERS.sub(".../", text))
    names = [(platform.node(), "<host>"), (platform.node().partition(".")[0], "<host>")]
    with suppress(KeyError, OSError):  # A container's user may have no name.
        names.append((getpass.getuser(), "<user>"))
    for name, stand_in in names:
        if name:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", stand_in, text)
    return text
