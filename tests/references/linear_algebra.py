import torch

from tests.references import Reference


def added(product):
    return lambda x, a, b, beta, alpha, _: beta * x + alpha * product(a, b)


def gemm(a, b, c, alpha, beta, trans_a, trans_b, _):
    return torch.addmm(c, a.T if trans_a else a, b.T if trans_b else b, beta=beta, alpha=alpha)


def addmv(x, mat, vec, alpha, beta, _):
    result = torch.addmv(x.double(), mat.double(), vec.double(), beta=beta, alpha=alpha)
    if x.is_floating_point():
        return result
    if x.dtype == torch.bool:
        inner = (mat & vec).any(1)
        return x | inner if alpha == beta == 1 else beta * x + alpha * inner
    return result.long()


def vector_norm(x, order, dims, keep, dtype=None):
    # The chip casts to float32 first, which drops an imaginary part.
    return torch.linalg.vector_norm(x.real.double(), order, dims or None, keep)


def slogdet(x):
    sign, magnitude = torch.linalg.slogdet(x)
    return sign, magnitude.to(x.dtype)


def linalg_qr(x, mode):
    return tuple(torch.linalg.qr(x, ("reduced", "complete", "r")[mode]))


def triangular_solve(x, a, upper, transpose, unitriangular):
    solution = torch.linalg.solve_triangular(
        a.mT if transpose else a, x, upper=upper != transpose, unitriangular=unitriangular
    )
    return solution, a.expand(*solution.shape[:-1], -1)


REFERENCES = {
    "Matmul": lambda x, mat2, _: x @ mat2,
    "Mm": lambda x, mat2, _: torch.mm(x, mat2),
    "BatchMatMul": lambda x, mat2, _: x @ mat2,
    "Mv": lambda x, vec, _: torch.mv(x, vec),
    "Addmm": lambda x, a, b, beta, alpha, _: torch.addmm(x, a, b, beta=beta, alpha=alpha),
    "Baddbmm": added(torch.matmul),
    "Addbmm": added(lambda a, b: (a @ b).sum(0)),
    "Gemm": gemm,
    "Addmv": addmv,
    "Dot": torch.dot,
    "Ger": torch.outer,
    "Addr": lambda x, a, b, beta, alpha: torch.addr(x, a, b, beta=beta, alpha=alpha),
    "LinalgCross": lambda x, other, dim: torch.linalg.cross(x, other, dim=dim),
    "Einsum": lambda tensors, equation: torch.einsum(equation, *tensors),
    "Norm": Reference(vector_norm, "float32"),
    "LinalgVectorNorm": Reference(vector_norm, "float32"),
    "Renorm": torch.renorm,
    "Pdist": torch.pdist,
    "PdistForward": torch.pdist,
    "Trace": lambda x: x.diagonal().sum(),
    "Inverse": torch.linalg.inv,
    "Slogdet": slogdet,
    "Logdet": torch.logdet,
    "LinalgQr": linalg_qr,
    "Qr": lambda x, some: linalg_qr(x, 0 if some else 1),
    "TriangularSolve": triangular_solve,
}
