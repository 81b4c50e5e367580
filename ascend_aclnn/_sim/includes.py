"""The simulator's ``include`` folder: our headers, reachable under the vendor's file names."""

from __future__ import annotations

import shutil
from functools import cache
from pathlib import Path

from ascend_aclnn._headers.index import BUNDLED
from ascend_aclnn._headers.signature import Signature, snake_case

_RUNTIME_ALIASES = {
    "acl/acl_base.h": "acl/acl.h",
    "acl/acl_mdl.h": "acl/acl.h",
    "acl/acl_rt.h": "acl/acl.h",
    "aclnn/aclnn_base.h": "aclnn/acl_meta.h",
}


def write_includes(folder: Path, headers: dict[str, list[Signature]]) -> None:
    """Copy the bundled headers, and add one that forwards to them for each operator."""
    forwards = {alias: {target} for alias, target in _RUNTIME_ALIASES.items()}
    for header, signatures in headers.items():
        for signature in signatures:
            forwards.setdefault(header_of(signature), set()).add(f"aclnnop/{header}")
    for path in BUNDLED.rglob("*.h"):
        copy = folder / path.relative_to(BUNDLED)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    for alias, targets in forwards.items():
        (folder / alias).write_text("".join(f'#include "{name}"\n' for name in sorted(targets)))


def header_of(signature: Signature) -> str:
    """Return the file in which CANN declares an operator."""
    regular = f"aclnn_{snake_case(signature.name.removeprefix('Inplace'))}.h"
    return f"aclnnop/{_irregular_headers().get(signature.name, regular)}"


@cache
def _irregular_headers() -> dict[str, str]:
    lines = Path(__file__).with_name("header_names.txt").read_text().splitlines()[1:]
    return {name: header for header, *names in map(str.split, lines) for name in names}
