import torch

REFERENCES = {
    # PyTorch's own sums overflow for the largest diagonals.
    "Tril": lambda x, diagonal: x.tril(min(diagonal, x.shape[-1])),
    "Triu": lambda x, diagonal: x.triu(min(diagonal, x.shape[-1])),
    "Eye": lambda n, m: torch.eye(n, n if m is None else m),
    "Diag": torch.diag,
    "DiagFlat": torch.diagflat,
    "InplaceFillDiagonal": torch.Tensor.fill_diagonal_,
}
