/* Foreach operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_FOREACH_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_FOREACH_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnForeachAbsGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAbs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAcosGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAcos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensor *alpha, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddListV2GetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclScalar *alpha, ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddListV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcdivListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalars, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAddcdivList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcdivScalarGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalar, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddcdivScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcdivScalarListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalars, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAddcdivScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcdivScalarV2GetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclScalar *scalar, ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddcdivScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcmulListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalars, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAddcmulList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcmulScalarGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalar, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddcmulScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcmulScalarListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclTensor *scalars, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAddcmulScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAddcmulScalarV2GetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *x3, const aclScalar *scalar, ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachAddcmulScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAsinGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAsin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachAtanGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachAtan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachCopyGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachCopy(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachCosGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachCos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachCoshGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachCosh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachDivListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachDivList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachDivScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachDivScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachDivScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachDivScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachDivScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachDivScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachErfGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachErf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachErfcGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachErfc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachExpGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachExp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachExpm1GetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachExpm1(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLerpListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensorList *weight, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachLerpList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLerpScalarGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclScalar *weight, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachLerpScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLogGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachLog(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLog10GetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachLog10(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLog1pGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachLog1p(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachLog2GetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachLog2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMaximumListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMaximumList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMaximumScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMaximumScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMaximumScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMaximumScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMaximumScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMaximumScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMinimumListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMinimumList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMinimumScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMinimumScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMinimumScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMinimumScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMinimumScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMinimumScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMulListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMulList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMulScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMulScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMulScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMulScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachMulScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachMulScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachNegGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachNeg(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachNormGetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachPowListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachPowList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachPowScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachPowScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachPowScalarAndTensorGetWorkspaceSize(const aclScalar *scalar, const aclTensorList *x,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachPowScalarAndTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachPowScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachPowScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachPowScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachPowScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachReciprocalGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachReciprocal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachRoundOffNumberGetWorkspaceSize(const aclTensorList *x, const aclTensor *roundMode,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachRoundOffNumber(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachRoundOffNumberV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *roundMode,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachRoundOffNumberV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSigmoidGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachSigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSignGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachSign(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSinGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachSin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSinhGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachSinh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSqrtGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachSqrt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSubListGetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclTensor *alpha, ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachSubList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSubListV2GetWorkspaceSize(const aclTensorList *x1, const aclTensorList *x2,
    const aclScalar *alpha, ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachSubListV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSubScalarGetWorkspaceSize(const aclTensorList *x, const aclTensor *scalar,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachSubScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSubScalarListGetWorkspaceSize(const aclTensorList *x, const aclScalarList *scalars,
    ACLNN_OUT const aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachSubScalarList(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachSubScalarV2GetWorkspaceSize(const aclTensorList *x, const aclScalar *scalar,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachSubScalarV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachTanGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachTan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachTanhGetWorkspaceSize(const aclTensorList *x, ACLNN_OUT const aclTensorList *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnForeachTanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnForeachZeroInplaceGetWorkspaceSize(ACLNN_INOUT const aclTensorList *x, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnForeachZeroInplace(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
