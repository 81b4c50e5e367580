import torch

from tests.references import Reference


def svd(results, x, full_matrices, compute_uv):
    """The signs of singular vectors are free, so check what defines them."""
    sigma, u, v = (torch.as_tensor(result).to(x.dtype) for result in results)

    def close(got, want):
        torch.testing.assert_close(got, want.to(got.dtype).expand_as(got), rtol=0, atol=1e-5)

    close(sigma, torch.linalg.svdvals(x))
    if compute_uv:
        count = sigma.shape[-1]
        close(u[..., :count] * sigma[..., None, :] @ v[..., :count].mT, x)
        for vectors in (u, v):
            close(vectors.mT @ vectors, torch.eye(vectors.shape[-2] if full_matrices else count))


REFERENCES = {
    "LinalgCholesky": lambda x, upper: torch.linalg.cholesky(x, upper=upper),
    "Svd": Reference(svd, asserts=True),
}
