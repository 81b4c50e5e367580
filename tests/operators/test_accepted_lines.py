"""What the chip accepts also runs: a seeded share of the accepted verdict lines, on data."""

import json
import math
import random
from collections import defaultdict

import numpy as np
import pytest

import ascend_aclnn as an
from ascend_aclnn._dtypes import INEXACT, numpy_dtype
from ascend_aclnn._opdefs.declare import declarations
from tests.shared_data import FOLDER, needs_cases, verdict_argument

pytestmark = needs_cases

LINES_PER_OPERATOR = 12
MOST_ELEMENTS = 10_000


@pytest.fixture(scope="module")
def accepted():
    """The accepted lines with small tensors, by operator."""
    found = defaultdict(list)
    with (FOLDER / "data/verdicts.jsonl").open() as lines:
        for line in (json.loads(text) for text in lines if '"status":0' in text):
            if sum(math.prod(spec["shape"]) for spec in specs_in(line)) <= MOST_ELEMENTS:
                found[line["op"]].append(line)
    return found


def specs_in(line):
    args = [arg for arg in line["args"] if arg]
    return [spec for arg in args for spec in arg.get("tensors", [arg.get("tensor")]) if spec]


def filled(spec, rng):
    """Floats are probabilities and the rest are 0, which suits most operators and every index."""
    shape, dtype = spec["shape"], spec["dtype"]
    values = rng.uniform(0.1, 0.9, shape) if dtype in INEXACT else np.zeros(shape)
    return an.asarray(values.astype(numpy_dtype(dtype)))


def with_data(arg, rng):
    if arg and "tensor" in arg:
        return filled(arg["tensor"], rng)
    if arg and "tensors" in arg:
        return [filled(spec, rng) for spec in arg["tensors"]]
    return verdict_argument(arg)


def runs(op, line):
    """Tell whether the line runs. A refusal is no fault, but any other exception is."""
    rng = np.random.default_rng(0)
    with an.Device("cpu", soc=line["soc"]):
        try:
            op.call(*(with_data(arg, rng) for arg in line["args"]))
        except an.AclnnError:
            return False
        except Exception as error:
            raise AssertionError(json.dumps(line)) from error
    return True


def test_accepted_lines_run_or_are_refused(accepted):
    outcomes = []
    for op in (an.operator(declaration.symbol) for declaration in declarations()):
        lines = accepted[op.name]
        chosen = random.Random(op.name).sample(lines, min(len(lines), LINES_PER_OPERATOR))
        outcomes += [runs(op, line) for line in chosen]
    assert sum(outcomes) > 0.95 * len(outcomes)
