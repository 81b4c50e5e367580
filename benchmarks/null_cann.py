"""An install whose libraries do nothing."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from ascend_aclnn._headers.index import BUNDLED


def build(root: Path) -> None:
    """Make ``root`` a folder for ASCEND_HOME_PATH."""
    library = root / "lib64/libascendcl.so"
    library.parent.mkdir(parents=True)
    source = Path(__file__).with_suffix(".c")
    compiler = os.environ.get("CC", "cc")
    subprocess.run(
        [compiler, "-O2", "-shared", "-fPIC", "-I", BUNDLED, source, "-o", library], check=True
    )
    for name in ("libnnopbase.so", "libopapi.so"):
        library.with_name(name).symlink_to(library.name)
