"""Continue a text with DistilGPT2, greedily and with a key-value cache.

python examples/generate_text.py [TEXT]
"""

import sys

from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

import ascend_aclnn as an
from ascend_aclnn import ops

MODEL = "distilbert/distilgpt2"
TEXT = "Scientists have discovered that"
LAYERS, HEADS, HEAD_SIZE, CONTEXT = 6, 12, 64, 1024


class GPT2:
    def __init__(self):
        arrays = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.weights = {
            name.removeprefix("transformer."): an.asarray(array) for name, array in arrays.items()
        }

    def generate(self, prompt, count):
        """Return the ``count`` likeliest next tokens, one after the other."""
        total = len(prompt) + count
        if not prompt or total > CONTEXT:
            raise ValueError(
                f"the prompt must have 1 to {CONTEXT - count} tokens, got {len(prompt)}"
            )
        caches = [an.empty((2, HEADS, total, HEAD_SIZE)) for _ in range(LAYERS)]
        # The tokens stay on the device, so an NPU never waits for the host.
        tokens = an.asarray(prompt + [0] * count)
        start = 0
        for end in range(len(prompt), total):
            tokens[end] = ops.arg_max(self.next_logits(tokens[start:end], start, caches), -1)[0]
            start = end
        return tokens[len(prompt) :].tolist()

    def next_logits(self, tokens, start, caches):
        """Read tokens that follow the ``start`` cached ones, and score the next."""
        words, places = self.weights["wte.weight"], self.weights["wpe.weight"]
        x = ops.embedding(words, tokens) + places[start : start + len(tokens)]
        for layer, cache in enumerate(caches):
            x += self.attend(self.norm(x, f"h.{layer}.ln_1"), f"h.{layer}.attn", start, cache)
            hidden = self.linear(self.norm(x, f"h.{layer}.ln_2"), f"h.{layer}.mlp.c_fc")
            x += self.linear(ops.gelu(hidden), f"h.{layer}.mlp.c_proj")
        return self.norm(x[-1:], "ln_f") @ words.T

    def attend(self, x, name, start, cache):
        end = start + len(x)
        qkv = self.linear(x, f"{name}.c_attn").reshape(-1, 3, HEADS, HEAD_SIZE).permute(1, 2, 0, 3)
        cache[:, :, start:end] = qkv[1:]
        keys, values = cache[:, :, :end]
        scores = qkv[0] @ keys.mT / HEAD_SIZE**0.5
        if len(x) > 1:  # No token may look at a later one.
            scores += ops.triu(an.full((len(x), end), -1e4), start + 1)
        mixed = ops.softmax(scores, -1) @ values
        return self.linear(mixed.permute(1, 0, 2).reshape(x.shape), f"{name}.c_proj")

    def linear(self, x, name):
        return ops.addmm(self.weights[f"{name}.bias"], x, self.weights[f"{name}.weight"])

    def norm(self, x, name):
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return ops.layer_norm(x, weight.shape, weight, bias)[0]


def main(text=TEXT):
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokens = GPT2().generate(tokenizer.encode(text).ids, 20)
    print(f"on {an.current_device()!r}:")
    print(text + tokenizer.decode(tokens))


if __name__ == "__main__":
    main(*sys.argv[1:])
