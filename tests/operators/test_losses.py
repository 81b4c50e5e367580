"""Edges of the losses that their samples do not reach."""

import numpy as np
import pytest

import ascend_aclnn as an
from tests.references import autograd, torch

F = torch.nn.functional
INF = np.inf


@pytest.fixture(autouse=True)
def _on_a_chip_with_infinity():
    with an.Device("cpu", soc="Ascend910B"):
        yield


@pytest.mark.filterwarnings("ignore:reduction:UserWarning")
@pytest.mark.parametrize("reduction", ["none", "mean", "sum"])
@pytest.mark.parametrize(
    ("name", "x", "target"),
    [
        ("mse_loss", [], []),
        ("l1_loss", [INF, 1.0], [0.0, 1.0]),
        ("smooth_l1_loss", [INF, 1e30, 0.5], [0.0, 0.0, 0.0]),
        ("binary_cross_entropy", [], []),
        ("binary_cross_entropy", [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]),
        ("binary_cross_entropy_with_logits", [-200.0, 200.0, 200.0], [1.0, 0.0, 1.0]),
        ("kl_div", [-1.0, -2.0], [0.0, 1.0]),
    ],
)
def test_extreme_values(name, x, target, reduction):
    want = getattr(F, name)(torch.tensor(x), torch.tensor(target), reduction=reduction)
    got = an.operator(name)(np.float32(x), np.float32(target), reduction=reduction)
    np.testing.assert_allclose(got.numpy(), want, rtol=1e-6)


def test_a_half_precision_mean_is_summed_in_float32():
    x = np.full(100_000, 3, np.float16)
    assert an.ops.mse_loss(x, np.zeros_like(x)).item() == 9


def test_an_ignored_target_counts_for_nothing_whatever_its_scores():
    scores, ones = [[-INF, np.nan], [-1.0, -2.0]], [1.0, 1.0]
    loss, total = an.ops.nll_loss(scores, [-100, 1], ones)
    assert (loss.item(), total.item()) == (2, 1)
    loss, total = an.ops.nll_loss(scores, [-100, -100], ones)
    assert np.isnan(loss.item())
    grad = an.ops.nll_loss_backward(1.0, scores, [-100, -100], ones, total_weight=total)
    assert not grad.numpy().any()


@pytest.mark.parametrize(("name", "pixels"), [("nll_loss", ()), ("nll_loss2d", (2, 2))])
def test_classes_weigh_the_same_without_a_weight(name, pixels):
    generator = torch.Generator().manual_seed(0)
    x = torch.randn(4, 3, *pixels, generator=generator)
    target = torch.randint(3, (4, *pixels), generator=generator)
    arguments = an.asarray(x.numpy()), an.asarray(target.numpy())
    for _ in range(3):  # Repeated calls take a shortcut.
        loss, total = an.operator(name)(*arguments)
        np.testing.assert_allclose(loss.numpy(), F.nll_loss(x, target), rtol=1e-5)
    got = an.operator(f"{name}_backward")(1.0, *arguments, total_weight=total)
    want = autograd(lambda x: F.nll_loss(x, target), torch.tensor(1.0), x)
    np.testing.assert_allclose(got.numpy(), want, rtol=1e-6)


@pytest.mark.parametrize("zero_infinity", [False, True])
def test_ctc_gradient_from_the_forward_pass(zero_infinity):
    generator = torch.Generator().manual_seed(0)
    log_probs = torch.randn(7, 4, 5, generator=generator).log_softmax(2)
    targets = torch.tensor([[1, 2, 2, 4], [3, 3, 3, 1], [4, 0, 0, 0], [0, 0, 0, 0]])
    # Four steps cannot spell the second target, so its loss is infinite.
    lengths, grad = ([7, 4 if zero_infinity else 6, 1, 3], [4, 4, 1, 0]), torch.arange(1.0, 5)
    arguments = log_probs.numpy(), targets.numpy(), *lengths
    loss, log_alpha = an.ops.ctc_loss(*arguments)
    got = an.ops.ctc_loss_backward(grad.numpy(), *arguments, loss, log_alpha, 0, zero_infinity)
    want = autograd(
        lambda x: F.ctc_loss(x, targets, *lengths, 0, "none", zero_infinity), grad, log_probs
    )
    np.testing.assert_allclose(got.numpy(), want, atol=1e-5)
    assert np.isinf(loss.numpy()).tolist() == [False, zero_infinity, False, False]


SCORES = np.zeros((2, 3), np.float32)


@pytest.mark.parametrize(
    ("name", "args", "message"),
    [
        ("mse_loss", [SCORES, SCORES, "batchmean"], "reduction must be one of"),
        ("smooth_l1_loss", [SCORES, SCORES, "sum", -1], "beta must not be negative"),
        ("binary_cross_entropy", [SCORES + 2, SCORES], "self must hold probabilities"),
        (
            "nll_loss",
            [SCORES, [0, 3], SCORES[0]],
            "classes from 0 to 2 or ignore_index -100, got 3",
        ),
        ("nll_loss_backward", [1.0, SCORES[0], [0], SCORES[0], "sum", 0, 1.0], "target.*shape"),
        ("cross_entropy_loss", [SCORES, [-1, 0]], "got -1"),
        ("cross_entropy_loss", [SCORES, [0, 0], None, "max"], "none, mean or sum, got 'max'"),
        ("multilabel_margin_loss", [SCORES, [[0, 1, 3], [0, 1, 2]]], "or -1, got 3"),
        ("ctc_loss", [SCORES, [3], [2], [1]], "classes from 0 to 2, got 3"),
        ("ctc_loss", [SCORES, [1], [3], [1]], "input_lengths must be 1 values from 0 to 2"),
    ],
)
def test_refusals_name_their_cause(name, args, message):
    with pytest.raises(an.ParameterError, match=message):
        an.operator(name)(*args)
