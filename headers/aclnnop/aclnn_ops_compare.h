/* Comparison operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_COMPARE_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_COMPARE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnEqScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEqScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEqTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEqTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEqualGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEqual(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGtScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGtScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGtTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGtTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceEqScalarGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceEqScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceEqTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceEqTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceGeScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceGeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceGeTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceGeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceGtScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceGtScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceGtTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceGtTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLeScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceLeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLeTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceLeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLogicalAndGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceLogicalAnd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLogicalNotGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLogicalNot(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLogicalOrGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceLogicalOr(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLtScalarGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLtScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLtTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLtTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceNeScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceNeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceNeTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceNeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsCloseGetWorkspaceSize(const aclTensor *self, const aclTensor *other, double rtol, double atol,
    bool equal_nan, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIsClose(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsFiniteGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnIsFinite(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsInScalarTensorGetWorkspaceSize(const aclScalar *element, const aclTensor *testElements,
    bool assumeUnique, bool invert, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIsInScalarTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsInTensorScalarGetWorkspaceSize(const aclTensor *element, const aclScalar *testElement,
    bool assumeUnique, bool invert, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIsInTensorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsInfGetWorkspaceSize(const aclTensor *x, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnIsInf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsNegInfGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnIsNegInf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIsPosInfGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnIsPosInf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLeScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLeTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogicalAndGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogicalAnd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogicalNotGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLogicalNot(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogicalOrGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogicalOr(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogicalXorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogicalXor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLtScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLtScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLtTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLtTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNeScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNeScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNeTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNeTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSignbitGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSignbit(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
