import torch


def embedding_backward(grad, indices, count, padding, by_frequency):
    padding = padding if padding < count else -1
    return torch.ops.aten.embedding_dense_backward(grad, indices, count, padding, by_frequency)


def embedding_bag(weight, indices, offsets, _, mode, __, scales, includes_last, padding):
    indices = indices.long()
    output, _, sizes, origins = torch.ops.aten._embedding_bag(
        weight, indices, offsets, False, mode, False, scales, includes_last, padding
    )
    bag_of = torch.searchsorted(offsets, torch.arange(len(indices)), right=True) - 1
    return output, bag_of, sizes if mode else None, origins if mode == 2 else None


def one_hot(x, count, on_value, off_value, axis):
    hot = (x[..., None] == torch.arange(count)).movedim(-1, axis)
    return torch.where(hot, on_value.reshape(()), off_value.reshape(()))


REFERENCES = {
    "Embedding": torch.embedding,
    "EmbeddingDenseBackward": embedding_backward,
    "EmbeddingRenorm": torch.embedding_renorm_,
    "EmbeddingBag": embedding_bag,
    "OneHot": one_hot,
}
