"""The cost of importing the package and of its first call, as a share of ``import numpy``.

Run from the repository root: python -m benchmarks.startup [ACLNNOP_FOLDER]
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import null_cann

_PROGRAM = """
from time import perf_counter as now
start = now()
import numpy
after_numpy = now()
import ascend_aclnn as an
after_import = now()
x = an.asarray([[0.0, 1.0], [2.0, 3.0]])
an.ops.addcmul(x, x, x, 1.2)
print(after_numpy - start, after_import - after_numpy, now() - after_import)
"""


def main(headers: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        null_cann.build(Path(folder))
        for path in headers:
            Path(folder, "include").mkdir()
            Path(folder, "include/aclnnop").symlink_to(Path(path).resolve())
        environment = {**os.environ, "ASCEND_HOME_PATH": folder, "ASCEND_ACLNN_BACKEND": "npu"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-c", _PROGRAM]
        runs = [subprocess.check_output(command, env=environment).split() for _ in range(15)]
    numpy, imported, called = (min(map(float, times)) for times in zip(*runs, strict=True))
    source = "an installed header folder" if headers else "the bundled headers alone"
    print(f"import numpy        {numpy * 1e3:6.1f} ms")
    print(f"import ascend_aclnn {imported * 1e3:6.1f} ms  +{imported / numpy:.0%}")
    print(f"first call          {called * 1e3:6.1f} ms  +{called / numpy:.0%}, with {source}")


if __name__ == "__main__":
    main(sys.argv[1:2])
