"""Special functions. SciPy is imported only when a kernel runs."""

from __future__ import annotations

from ascend_aclnn._dtypes import Array
from ascend_aclnn._opdefs import Formula, Values


def _from_scipy(name: str) -> Formula:
    def formula(x: Array) -> Values:
        import scipy.special

        return getattr(scipy.special, name)(x)

    return formula


erf, erfc, erfinv = map(_from_scipy, ("erf", "erfc", "erfinv"))
lgamma, digamma = map(_from_scipy, ("gammaln", "digamma"))
