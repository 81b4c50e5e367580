"""Tensors with given values, laid out awkwardly."""

import numpy as np

import ascend_aclnn as an

LAYOUTS = ("dense", "transposed", "stepped", "offset")


def laid_out(array, layout):
    if layout == "dense" or not array.size:
        return an.asarray(array)
    if layout == "transposed":
        return an.asarray(array.T).T
    if layout == "offset":
        padded = np.ones(array.size + 5, array.dtype)
        padded[3:-2] = array.reshape(-1)
        return an.asarray(padded)[3:-2].reshape(array.shape)
    wide = np.ones((*array.shape, 2), array.dtype)
    wide[..., 1] = array
    return an.asarray(wide)[..., 1]
