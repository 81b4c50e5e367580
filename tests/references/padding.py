from functools import partial

from torch.nn.functional import pad

from tests.references import autograd


def gradient(grad, x, padding, mode):
    return autograd(lambda x: pad(x, padding, mode), grad, x)


REFERENCES = {"ConstantPadNd": lambda x, widths, value: pad(x, widths, value=value)}
for name, mode, counts in (
    ("Reflection", "reflect", (1, 2, 3)),
    ("Replication", "replicate", (1, 2, 3)),
    ("Circular", "circular", (2, 3)),
):
    for count in counts:
        REFERENCES[f"{name}Pad{count}d"] = partial(pad, mode=mode)
        REFERENCES[f"{name}Pad{count}dBackward"] = partial(gradient, mode=mode)
