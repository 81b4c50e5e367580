"""Finding the one CANN install that everything comes from, and the custom operator packages."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from ascend_aclnn._headers.index import HeaderFolder

_VARIABLES = ("ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "ASCEND_NNRT_HOME", "ASCEND_NNAE_HOME")
_PRODUCTS = ("cann", "ascend-toolkit/latest", "nnae/latest", "nnrt/latest")
_TBE = "built-in/op_impl/ai_core/tbe"
_SUBSETS = ("ops_infer", "ops_train", "math", "sparse", "fft", "rand")
PREFIXES = ("/usr/local/Ascend", "~/Ascend")
RUNTIMES = ("libascendcl.so", "libacl_rt.so")


class Install:
    """A CANN root, in the layout of 8.x or of 8.5 and later."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.lib = root / "lib64"
        self.simulated = (root / "simulator.json").is_file()

    @cached_property
    def version(self) -> str:
        # The "Version=" of version.info is a component's own: it reads 7.7 on 8.1.
        for pattern, key in (
            ("*-linux/ascend_*_install.info", "version"),
            ("*/version.info", "version_dir"),
            ("share/info/*/version.info", "Version"),
        ):
            for path in sorted(self.root.glob(pattern), reverse=True):
                if value := read_setting(path, key):
                    return value
        return "unknown"

    @property
    def kernels(self) -> Path:
        """The folder in which CANN itself looks for each chip's kernels."""
        newer = self.root / "opp_latest"
        opp = newer if newer.exists() else os.environ.get("ASCEND_OPP_PATH") or self.root / "opp"
        return Path(opp, _TBE, "kernel")

    @property
    def env_script(self) -> Path:
        above = self.root.parent / "set_env.sh"
        return above if self.root.name == "latest" else self.root / "set_env.sh"

    @cached_property
    def headers(self) -> HeaderFolder:
        folders = ("include", "opp/include", f"opp/{_TBE}/op_api/include")
        paths = [self.root / folder / "aclnnop" for folder in folders]
        return HeaderFolder(next(filter(os.path.isdir, paths), paths[0]))

    @cached_property
    def operator_libraries(self) -> list[Path]:
        """The built-in libraries, in the order in which torch_npu searches them."""
        split = sorted(self.lib.glob("libopapi_*.so"), key=lambda p: ("legacy" in p.name, p.name))
        whole = ["libopapi.so", *(f"libaclnn_{subset}.so" for subset in _SUBSETS)]
        return [*split, *(self.lib / name for name in whole if (self.lib / name).exists())]


class Package:
    """A vendor directory of custom operators."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.library = root / "op_api/lib/libcust_opapi.so"
        self.headers = HeaderFolder(root / "op_api/include")
        #: When the library was built, as first seen here.
        self.built = self.library.stat().st_mtime_ns if os.path.exists(self.library) else None  # noqa: PTH110


def candidate_roots() -> Iterator[Path]:
    """Yield the places where CANN may be, best first."""
    yield from (Path(value) for name in _VARIABLES if (value := os.environ.get(name)))
    if opp := os.environ.get("ASCEND_OPP_PATH"):
        yield Path(opp).parent
    for prefix in PREFIXES:
        # Path.expanduser raises for a user without a home, as in many containers.
        yield from (Path(os.path.expanduser(prefix), name) for name in _PRODUCTS)  # noqa: PTH111


@cache
def find_install() -> Install | None:
    """Return the first root that has a runtime library. Loads nothing."""
    for root in candidate_roots():
        if any(os.path.lexists(root / "lib64" / name) for name in RUNTIMES):
            return Install(root.absolute())
    return None


@cache
def packages() -> list[Package]:
    """Return the custom packages, best first. ``load_package`` adds to this list."""
    roots = [Path(path) for path in os.environ.get("ASCEND_CUSTOM_OPP_PATH", "").split(":") if path]
    install = find_install()
    if opp := os.environ.get("ASCEND_OPP_PATH") or (install and install.root / "opp"):
        vendors = Path(opp, "vendors")
        names = (read_setting(vendors / "config.ini", "load_priority") or "").split(",")
        roots += [vendors / name.strip() for name in names if name.strip()]
    return [Package(root.absolute()) for root in dict.fromkeys(roots) if os.path.isdir(root)]  # noqa: PTH112


def is_stub(library: Path) -> bool:
    """Tell whether a library is a link-time stub, which may be as deep as devlib/linux/<arch>."""
    return bool({"devlib", "stub"} & set(library.resolve().parts[-4:]))


def read_setting(path: Path, key: str) -> str | None:
    """Return the value of a ``key=value`` line, if the file and the line exist."""
    try:
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    found = re.search(rf"^[ \t]*{key}[ \t]*=([^#\n]*)", text, re.MULTILINE)
    return found[1].strip().strip("\"'") if found else None
