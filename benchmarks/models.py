"""The example models on the fallback, as a ratio to PyTorch on the CPU.

Run from the repository root: python -m benchmarks.models
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import ascend_aclnn as an
from benchmarks.operators import against_torch
from examples import classify_image, generate_text
from tests import peer_models

TOKENS = 20


def _report(task: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    time, theirs = against_torch(ours, peer)
    times = f"{time * 1e3:>9.1f} ms{theirs * 1e3:>9.1f} ms"
    print(f"{task:<32}{times}{time / theirs:>7.2f} x PyTorch", flush=True)


def _generate() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(generate_text.MODEL, "tokenizer.json"))
    prompt = tokenizer.encode(generate_text.TEXT).ids
    rivals = generate_text.GPT2().generate, peer_models.text_generator(generate_text.MODEL)
    _report(f"DistilGPT2, {TOKENS} tokens", *(partial(rival, prompt, TOKENS) for rival in rivals))


def _classify(batch: int) -> None:
    images = classify_image.prepare().repeat(batch, axis=0)
    ours, peer = classify_image.ResNet18(), peer_models.resnet18(classify_image.MODEL)
    _report(
        f"ResNet-18, a batch of {batch}",
        lambda: ours(an.asarray(images)).numpy(),
        lambda: peer(images),
    )


def main() -> None:
    print(f"{'model':<32}{'fallback':>12}{'PyTorch':>12}")
    with an.Device("cpu", soc="Ascend910B"):
        _generate()
        for batch in (1, 8):
            _classify(batch)


if __name__ == "__main__":
    main()
