from functools import partial

import torch
from torch.nn.functional import pad

from tests.references import autograd


def padded(x, padding, mode):
    return pad(x.byte() if x.dtype == torch.bool else x, padding, mode).to(x.dtype)


def gradient(grad, x, padding, mode):
    return autograd(lambda x: pad(x, padding, mode), grad, x)


REFERENCES = {"ConstantPadNd": lambda x, widths, value: pad(x, widths, value=value)}
for name, mode, counts in (
    ("Reflection", "reflect", (1, 2, 3)),
    ("Replication", "replicate", (1, 2, 3)),
    ("Circular", "circular", (2, 3)),
):
    for count in counts:
        REFERENCES[f"{name}Pad{count}d"] = partial(padded, mode=mode)
        REFERENCES[f"{name}Pad{count}dBackward"] = partial(gradient, mode=mode)
