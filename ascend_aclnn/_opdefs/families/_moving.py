"""Moving values bit for bit, on threads: nothing here widens or saturates."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascend_aclnn._dtypes import Array
from ascend_aclnn._opdefs import Direct, kernels
from ascend_aclnn._opdefs.storing import store
from ascend_aclnn._opdefs.threads import in_parallel

#: A plain copy needs no temporaries, so threads pay off only for this many blocks.
_BLOCKS_WORTH_THREADS = 8


def in_blocks(step: Callable[..., object], out: Array, *sources: Any) -> None:
    """Call ``step(out, *sources)`` on matching blocks. The sources broadcast to ``out``."""
    if out.size <= kernels.BLOCK:
        step(out, *sources)
        return
    arrays = [out, *(np.broadcast_to(source, out.shape) for source in sources)]
    in_parallel(lambda block: step(*(x[block] for x in arrays)), kernels.blocks(out.shape))


def copy(out: Array, source: Any) -> None:
    """Overwrite ``out`` with ``source``, broadcast and cast as needed."""
    if out.size <= _BLOCKS_WORTH_THREADS * kernels.BLOCK:
        store(out, source, saturate=False)
    else:
        in_blocks(lambda out, source: store(out, source, saturate=False), out, source)


def copy_of(view: Callable[[Array], Array]) -> Direct:
    """Return the kernel that copies a view of its one input."""
    return Direct(lambda x, out: copy(out, view(x)))


def along(axis: int, item: Any) -> tuple[Any, ...]:
    """Return the index that applies ``item`` to one axis."""
    return (slice(None),) * axis + (item,)
