"""Batch inference on a running Ray cluster, with one actor for each card.

    python examples/ray_inference.py [ADDRESS]

The model is a small perceptron with random weights, so that the example needs no download.
"""

import sys
from collections import Counter

import numpy as np
import ray
from ray.util import ActorPool

import ascend_aclnn as an

FEATURES, HIDDEN, CLASSES = 64, 256, 10


@ray.remote(num_cpus=0, resources={"NPU": 1})
class Classifier:
    """Ray shows the actor only the card that it reserved, so that card is ``npu:0``."""

    def __init__(self, weights):
        self.device = an.Device("npu:0")  # Raises on a node without CANN: no silent fallback.
        self.weights = [an.asarray(w, device=self.device) for w in weights]
        context = ray.get_runtime_context()
        (card,) = context.get_accelerator_ids()["NPU"]
        self.label = f"node {context.get_node_id()[:8]}, card {card}, {self.device!r}"

    def predict(self, batch):
        first, second = self.weights
        x = an.asarray(batch, device=self.device)
        return self.label, (an.ops.relu(x @ first) @ second).numpy()


ray.init(sys.argv[1] if len(sys.argv) > 1 else "auto")
cards = int(ray.cluster_resources().get("NPU", 0))
if not cards:
    sys.exit("no node of the cluster has the resource NPU")

rng = np.random.default_rng(0)
shapes = [(FEATURES, HIDDEN), (HIDDEN, CLASSES)]
weights = [(rng.standard_normal(shape) / shape[0] ** 0.5).astype(np.float16) for shape in shapes]
batches = rng.standard_normal((8 * cards, 128, FEATURES)).astype(np.float16)

shared = ray.put(weights)  # Sent to each node once.
pool = ActorPool([Classifier.remote(shared) for _ in range(cards)])
labels, scores = zip(*pool.map(lambda actor, x: actor.predict.remote(x), batches), strict=True)

for label, count in sorted(Counter(labels).items()):
    print(f"{label}: {count} batches")
expected = np.maximum(batches.astype(np.float32) @ weights[0], 0) @ weights[1]
print(f"largest difference from NumPy: {abs(np.stack(scores) - expected).max():.4f}")
