"""Declaring operators, and finding their declarations."""

from __future__ import annotations

import importlib
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ascend_aclnn._headers.signature import lookup_key
from ascend_aclnn._opdefs.kernels import Kernel
from ascend_aclnn._opdefs.samples import Sample

Rule: TypeAlias = Callable[..., Kernel]
_R = TypeVar("_R", bound=Rule)


class _Required:
    def __repr__(self) -> str:
        return "<required>"


#: The default of an input that the rule derives with ``Call.settle``; it is never NULL in C.
AUTO: Any = None
#: The default of an input that has none but follows one that has.
REQUIRED: Any = _Required()
#: The ``max_rank`` of an operator that sets no limit of its own.
ANY_RANK = 32


@dataclass(frozen=True)
class Declaration:
    """What we know of an operator beyond its prototype.

    The rule takes a ``Call`` and the inputs in C order, and returns the kernel. Its defaults are
    the operator's, and an annotation with ``| None`` marks a pointer that may be NULL.
    """

    symbol: str
    rule: Rule
    samples: Sequence[Sample]
    doc: str
    #: For an in-place twin, the symbol of the operator whose rule it shares.
    twin_of: str | None = None
    #: An output element depends only on the same input element. It implies the next two.
    elementwise: bool = False
    #: An output may be the very same elements as an input.
    aliasing: bool = False
    #: The library honours the strides of what it writes.
    strided_output: bool = False
    #: The kernel only moves values, so it needs no widening or saturation.
    moves_data: bool = False
    #: The library wants ND labels, not those by rank.
    nd: bool = False
    max_rank: int = 8

    @cached_property
    def inputs(self) -> tuple[inspect.Parameter, ...]:
        return tuple(inspect.signature(self.rule).parameters.values())[1:]

    @cached_property
    def nullable(self) -> tuple[bool, ...]:
        return tuple("None" in str(parameter.annotation) for parameter in self.inputs)


_DECLARED: dict[str, Declaration] = {}


def operator(
    symbol: str,
    *,
    samples: Sequence[Sample],
    inplace: str | None = None,
    inplace_samples: Sequence[Sample] | None = None,
    doc: str | None = None,
    elementwise: bool = False,
    aliasing: bool = False,
    strided_output: bool = False,
    moves_data: bool = False,
    nd: bool = False,
    max_rank: int = 8,
) -> Callable[[_R], _R]:
    """Declare an operator by its rule, and the in-place twin that takes the same inputs."""

    def register(rule: _R) -> _R:
        summary = inspect.cleandoc(doc or rule.__doc__ or "")
        declared = Declaration(
            symbol,
            rule,
            samples,
            summary,
            elementwise=elementwise,
            aliasing=aliasing or elementwise,
            strided_output=strided_output or elementwise,
            moves_data=moves_data,
            nd=nd,
            max_rank=max_rank,
        )
        add(declared)
        if inplace is not None:
            twin = replace(declared, symbol=inplace, twin_of=symbol, doc=f"In place: {summary}")
            add(replace(twin, samples=inplace_samples or samples))
        return rule

    return register


def add(declaration: Declaration) -> None:
    _DECLARED[lookup_key(declaration.symbol)] = declaration


@cache
def _families() -> dict[str, list[str]]:
    """Family modules by the C names that they quote: importing all of them takes too long."""
    root = Path(__file__).parent
    found: dict[str, list[str]] = {}
    for path in sorted((root / "families").rglob("*.py")):
        module = ".".join([__package__, *path.relative_to(root).with_suffix("").parts])
        for name in re.findall(rb'"acl(?:nn)?([A-Z]\w+)"', path.read_bytes()):
            found.setdefault(name.decode().lower(), []).append(module)
    return found


def find_declaration(name: str) -> Declaration | None:
    """Return the declaration of the operator with this name, in any spelling."""
    key = lookup_key(name)
    for module in _families().get(key, ()):
        importlib.import_module(module)
    return _DECLARED.get(key)


def declarations() -> list[Declaration]:
    """Return every declaration, sorted by symbol."""
    for key in _families():
        find_declaration(key)
    return sorted(_DECLARED.values(), key=lambda declaration: declaration.symbol)
