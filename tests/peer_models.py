"""The examples' models in PyTorch, for the tests and the benchmarks to compare with."""

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM


def text_generator(name):
    """Return a function from a prompt and a count to that many greedy tokens."""
    model = AutoModelForCausalLM.from_pretrained(name)

    def generate(prompt, count):
        tokens = torch.tensor([prompt])
        longer = model.generate(
            tokens,
            attention_mask=torch.ones_like(tokens),
            max_new_tokens=count,
            do_sample=False,
            pad_token_id=model.config.eos_token_id,
        )
        return longer[0, len(prompt) :].tolist()

    return generate


def resnet18(name):
    """Return a function from an array of images to their logits."""
    weights = load_file(hf_hub_download(name, "model.safetensors"))

    def unit(x, conv, norm, stride, padding):
        x = F.conv2d(x, weights[f"{conv}.weight"], stride=stride, padding=padding)
        parts = ("running_mean", "running_var", "weight", "bias")
        return F.batch_norm(x, *(weights[f"{norm}.{part}"] for part in parts))

    @torch.inference_mode()
    def logits(images):
        x = F.max_pool2d(unit(torch.from_numpy(images), "conv1", "bn1", 2, 3).relu_(), 3, 2, 1)
        for block in (f"layer{layer}.{index}" for layer in range(1, 5) for index in range(2)):
            shrinks = f"{block}.downsample.0.weight" in weights
            y = unit(x, f"{block}.conv1", f"{block}.bn1", 2 if shrinks else 1, 1).relu_()
            y = unit(y, f"{block}.conv2", f"{block}.bn2", 1, 1)
            y += unit(x, f"{block}.downsample.0", f"{block}.downsample.1", 2, 0) if shrinks else x
            x = y.relu_()
        return F.linear(x.mean((2, 3)), weights["fc.weight"], weights["fc.bias"]).numpy()

    return logits
