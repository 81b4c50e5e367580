"""K-means clustering, written for NumPy. Only the import was changed to run it on the NPU."""

import ascend_aclnn.array_api as np  # It was: import numpy as np


def blobs(centres, count):
    """Scatter points in a sunflower pattern round each centre."""
    turn = np.arange(count, dtype=np.float32)
    angle, radius = turn * 2.4, np.sqrt(turn / count)
    offsets = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)
    return np.reshape(centres[:, None] + offsets, (-1, 2))


def kmeans(points, centres, rounds=10):
    for _ in range(rounds):
        distances = np.sum((points[:, None] - centres) ** 2, axis=-1)
        labels = np.argmin(distances, axis=1)
        means = [np.mean(points[labels == k], axis=0) for k in range(len(centres))]
        centres = np.stack(means)
    return centres, labels


if __name__ == "__main__":
    points = blobs(np.asarray([[1, 1], [5, 2], [3, 6]], dtype=np.float32), 500)
    centres, labels = kmeans(points, points[[0, 100, 1200]])
    for k in range(len(centres)):
        x, y = centres[k].tolist()
        print(f"cluster {k}: {int(np.count_nonzero(labels == k))} points round ({x:.2f}, {y:.2f})")
    gaps = points - centres[labels]
    print(f"mean distance to the centre: {float(np.mean(np.hypot(gaps[:, 0], gaps[:, 1]))):.3f}")
