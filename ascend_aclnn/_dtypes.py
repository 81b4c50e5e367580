"""Dtypes. Inside the package a dtype is its name, so that bfloat16 costs no import until used."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ascend_aclnn._errors import ArgumentTypeError

DType: TypeAlias = str
DTypes: TypeAlias = frozenset[DType]
Array: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"

BOOL = "bool"
I8, I16, I32, I64 = "int8", "int16", "int32", "int64"
U8, U16, U32, U64 = "uint8", "uint16", "uint32", "uint64"
F16, BF16, F32, F64 = "float16", "bfloat16", "float32", "float64"
C64, C128 = "complex64", "complex128"

#: Every dtype that a tensor can have, in the order in which messages list them.
ITEMSIZES = {
    **{BOOL: 1, I8: 1, I16: 2, I32: 4, I64: 8, U8: 1, U16: 2, U32: 4, U64: 8},
    **{F16: 2, BF16: 2, F32: 4, F64: 8, C64: 8, C128: 16},
}
#: aclDataType. The names past ``ITEMSIZES`` serve only as by-value arguments.
CODES = {
    **{F32: 0, F16: 1, I8: 2, I32: 3, U8: 4, I16: 6, U16: 7, U32: 8, I64: 9, U64: 10, F64: 11},
    **{BOOL: 12, C64: 16, C128: 17, BF16: 27},
    **{"undefined": -1, "string": 13, "int4": 29, "uint1": 30, "complex32": 33, "hifloat8": 34},
    **{"float8_e5m2": 35, "float8_e4m3fn": 36, "float8_e8m0": 37, "float6_e3m2": 38},
    **{"float6_e2m3": 39, "float4_e2m1": 40, "float4_e1m2": 41, "hifloat4": 42},
}
BY_CODE = {code: name for name, code in CODES.items()}

NONE: DTypes = frozenset()
INTEGERS = frozenset({I8, I16, I32, I64, U8})
WIDE_UNSIGNED = frozenset({U16, U32, U64})
INDICES = frozenset({I32, I64})
HALVES = frozenset({F16, BF16})
CORE_FLOATS = HALVES | {F32}  # What the AI cores compute in; float64 runs on the device's CPUs.
FLOATS = CORE_FLOATS | {F64}
COMPLEXES = frozenset({C64, C128})
INEXACT = FLOATS | COMPLEXES
REALS = FLOATS | INTEGERS
NUMBERS = REALS | COMPLEXES
COMMON = NUMBERS | {BOOL}
ALL = COMMON | WIDE_UNSIGNED

_NAMES: dict[Any, DType] = {np.dtype(name): name for name in ITEMSIZES if name != BF16}


@cache
def numpy_dtype(name: DType) -> np.dtype[Any]:
    """Return NumPy's dtype of this name."""
    if name == BF16:
        import ml_dtypes

        bfloat16: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
        return bfloat16
    return np.dtype(name)


def dtype_name(dtype: Any) -> DType:
    """Return the name of anything that ``np.dtype`` takes, or of ``"bfloat16"``."""
    if isinstance(dtype, str) and dtype in ITEMSIZES:
        return dtype
    try:
        resolved = None if dtype is None else np.dtype(dtype)
    except (TypeError, ValueError):
        resolved = None
    name = None if resolved is None else _NAMES.get(resolved) or resolved.name
    if name not in ITEMSIZES:
        raise ArgumentTypeError(f"a dtype must be one of {listed(ALL)}; got {name or dtype!r}")
    return name


def working(dtype: DType) -> DType:
    """Return the dtype in which the chip does the arithmetic for ``dtype``."""
    return F32 if dtype in HALVES else dtype


def real_part(dtype: DType) -> DType:
    """Return the dtype of the real part."""
    return {C64: F32, C128: F64}.get(dtype, dtype)


def listed(dtypes: frozenset[DType] | set[DType]) -> str:
    """Spell out a set of dtypes for a message."""
    return ", ".join(name for name in ITEMSIZES if name in dtypes) or "none"
