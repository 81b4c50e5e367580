from torch.optim.adamw import adamw


def apply_adam_w(var, m, v, max_v, grad, step, lr, beta1, beta2, decay, eps, amsgrad, maximize):
    steps = [step.clone().float().reshape(())]
    settings = {"lr": lr, "beta1": beta1, "beta2": beta2, "weight_decay": decay, "eps": eps}
    adamw([var], [grad], [m], [v], [max_v], steps, amsgrad=amsgrad, maximize=maximize, **settings)
    return var, m, v, max_v


REFERENCES = {"ApplyAdamWV2": apply_adam_w}
