import torch
import torch.nn.functional as F

from tests.references import autograd

aten = torch.ops.aten
NAMES = ("none", "mean", "sum", "batchmean")


def broadcasting(loss):
    return lambda x, target, *rest: loss(*torch.broadcast_tensors(x, target), *rest)


def backward_of(loss):
    return lambda grad, x, *rest: autograd(lambda x: loss(x, *rest), grad, x)


def target_backward(grad, x, target, *rest):
    return autograd(
        lambda target: aten.binary_cross_entropy_with_logits(x, target, *rest), grad, target
    )


def mse_loss_out(x, target, reduction):
    errors = (x - target).square()
    return errors if reduction == 0 else errors.mean(0) if reduction == 1 else errors.sum(0)


@broadcasting
def kl_div(x, target, reduction, log_target):
    if NAMES[reduction] == "batchmean":
        return F.kl_div(x, target, reduction="batchmean", log_target=log_target)
    return aten.kl_div(x, target, reduction, log_target=log_target)


@broadcasting
def smooth_l1_loss(x, target, reduction, beta):
    return F.smooth_l1_loss(x, target, reduction=NAMES[reduction], beta=beta)


def nll_loss(forward):
    def reference(x, target, weight, reduction, ignore_index):
        loss, total = forward(x, target.long(), weight, reduction, ignore_index)
        return loss, total if reduction else None

    return reference


def cross_entropy(x, target, weight, reduction, ignore_index, smoothing):
    return F.cross_entropy(
        x, target, weight, reduction=reduction, ignore_index=ignore_index, label_smoothing=smoothing
    )


def cross_entropy_loss(x, *rest):
    return cross_entropy(x, *rest[:5]).reshape(-1), x.log_softmax(1), None, None


def cross_entropy_loss_grad(grad, log_prob, target, weight, _, __, *rest):
    return backward_of(cross_entropy)(grad, log_prob, target, weight, *rest[:3])


def multilabel_margin_loss(x, target, reduction):
    return aten.multilabel_margin_loss_forward(x, target.long(), reduction)


def ctc_loss_backward(grad, log_probs, targets, lengths, target_lengths, loss, log_alpha, *rest):
    unpadded = log_alpha[..., : 2 * max(target_lengths) + 1].contiguous()
    return aten._ctc_loss_backward(
        grad, log_probs, targets.long(), lengths, target_lengths, loss, unpadded, *rest
    )


def ctc_loss(log_probs, targets, lengths, target_lengths, blank, zero_infinity):
    """PyTorch leaves much of log_alpha unset; a test of the gradient covers ours."""
    arguments = log_probs, targets.long(), lengths, target_lengths, blank
    return F.ctc_loss(*arguments, "none", zero_infinity), None


DIFFERENTIABLE = {
    "MseLoss": broadcasting(aten.mse_loss),
    "L1Loss": broadcasting(aten.l1_loss),
    "SmoothL1Loss": smooth_l1_loss,
    "SoftMarginLoss": broadcasting(aten.soft_margin_loss),
    "KlDiv": kl_div,
    "BinaryCrossEntropy": aten.binary_cross_entropy,
    "BinaryCrossEntropyWithLogits": aten.binary_cross_entropy_with_logits,
}

REFERENCES = {
    **DIFFERENTIABLE,
    **{f"{name}Backward": backward_of(loss) for name, loss in DIFFERENTIABLE.items()},
    "BinaryCrossEntropyWithLogitsTargetBackward": target_backward,
    "MseLossOut": mse_loss_out,
    "NLLLoss": nll_loss(aten.nll_loss_forward),
    "NLLLoss2d": nll_loss(aten.nll_loss2d_forward),
    "NLLLossBackward": aten.nll_loss_backward,
    "NLLLoss2dBackward": aten.nll_loss2d_backward,
    "CrossEntropyLoss": cross_entropy_loss,
    "CrossEntropyLossGrad": cross_entropy_loss_grad,
    "MultilabelMarginLoss": multilabel_margin_loss,
    "CtcLoss": ctc_loss,
    "CtcLossBackward": ctc_loss_backward,
}
