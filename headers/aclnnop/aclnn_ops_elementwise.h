/* Elementwise operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ELEMENTWISE_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ELEMENTWISE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAbsGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAbs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAcosGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAcos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAcoshGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAcosh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddGetWorkspaceSize(const aclTensor *self, const aclTensor *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAdd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddcdivGetWorkspaceSize(const aclTensor *self, const aclTensor *tensor1, const aclTensor *tensor2,
    const aclScalar *value, ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddcdiv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddcmulGetWorkspaceSize(const aclTensor *self, const aclTensor *tensor1, const aclTensor *tensor2,
    const aclScalar *value, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddcmul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAdds(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAsinGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAsin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAsinhGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAsinh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAtanGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAtan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAtan2GetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAtan2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAtanhGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAtanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseAndScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseAndScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseAndTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseAndTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseNotGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBitwiseNot(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseOrScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseOrScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseOrTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseOrTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseXorScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseXorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBitwiseXorTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBitwiseXorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor *self, const aclDataType dtype, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCast(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCeilGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCeil(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclScalar *clipValueMin,
    ACLNN_NULLABLE const aclScalar *clipValueMax, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClamp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampMaxGetWorkspaceSize(const aclTensor *self, const aclScalar *clipValueMax,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClampMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampMaxTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *max, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClampMaxTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampMinGetWorkspaceSize(const aclTensor *self, const aclScalar *clipValueMin,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClampMin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampMinTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *clipValueMin,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClampMinTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnClampTensorGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclTensor *clipValueMin,
    ACLNN_NULLABLE const aclTensor *clipValueMax, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnClampTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnComplexGetWorkspaceSize(const aclTensor *real, const aclTensor *imag, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnComplex(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCosGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCoshGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCosh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDigammaGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDigamma(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDivGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDiv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDivModGetWorkspaceSize(const aclTensor *self, const aclTensor *other, int mode,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDivMod(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDivModsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, int mode,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDivMods(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDivsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDivs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnErfGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnErf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnErfcGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnErfc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnErfinvGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnErfinv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnExpGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnExp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnExp2GetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnExp2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnExpm1GetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnExpm1(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFloorGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFloor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFloorDivideGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFloorDivide(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFloorDividesGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFloorDivides(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFmodScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFmodScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFmodTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFmodTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFracGetWorkspaceSize(const aclTensor *input, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFrac(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGcdGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGcd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAcosGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAcos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAcoshGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAcosh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAddGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *other,
    const aclScalar *alpha, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAdd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAddcdivGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *tensor1,
    const aclTensor *tensor2, const aclScalar *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAddcdiv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAddcmulGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *tensor1,
    const aclTensor *tensor2, const aclScalar *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAddcmul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAddsGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *other,
    const aclScalar *alpha, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAdds(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAsinGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAsin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAsinhGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAsinh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAtanGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAtan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAtan2GetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceAtan2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAtanhGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAtanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseAndScalarGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseAndScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseAndTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseAndTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseOrScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseOrScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseOrTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseOrTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseXorScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseXorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBitwiseXorTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBitwiseXorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCeilGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceCeil(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceClampMaxGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *clipValueMax,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceClampMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceClampMaxTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *max, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceClampMaxTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceClampMinTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *clipValueMin,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceClampMinTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCosGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceCos(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCoshGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceCosh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceDivGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceDiv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceDivModGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, int mode,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceDivMod(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceDivModsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, int mode,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceDivMods(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceDivsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceDivs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceErfGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceErf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceErfcGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceErfc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceErfinvGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceErfinv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceExpGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceExp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceExp2GetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceExp2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceExpm1GetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceExpm1(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFloorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceFloor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFloorDivideGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFloorDivide(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFloorDividesGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFloorDivides(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFmodScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFmodScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFmodTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFmodTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFracGetWorkspaceSize(ACLNN_INOUT aclTensor *inputRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceFrac(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLerpGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *end,
    const aclTensor *weight, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLerp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLerpsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *end,
    const aclScalar *weight, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLerps(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLogGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLog(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLog10GetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLog10(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLog1pGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLog1p(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLog2GetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLog2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMulGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceMul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMulsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceMuls(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceNanToNumGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, float nan, float posinf, float neginf,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceNanToNum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceNegGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceNeg(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplacePowTensorScalarGetWorkspaceSize(ACLNN_INOUT const aclTensor *self, const aclScalar *exponent,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplacePowTensorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplacePowTensorTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *self, const aclTensor *exponent,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplacePowTensorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceReciprocalGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceReciprocal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRemainderTensorScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRemainderTensorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRemainderTensorTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRemainderTensorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRoundGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRound(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRoundDecimalsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t decimals, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceRoundDecimals(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRsqrtGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRsqrt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSinGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSincGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSinc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSinhGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSinh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSqrtGetWorkspaceSize(ACLNN_INOUT aclTensor *self, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSqrt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSubGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other,
    const aclScalar *alpha, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSub(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSubsGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other,
    const aclScalar *alpha, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSubs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceTanGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceTan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceTanhGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceTanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceTruncGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceTrunc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceXLogYScalarOtherGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *other,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceXLogYScalarOther(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceXLogYTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceXLogYTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLerpGetWorkspaceSize(const aclTensor *self, const aclTensor *end, const aclTensor *weight,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLerp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLerpsGetWorkspaceSize(const aclTensor *self, const aclTensor *end, const aclScalar *weight,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLerps(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLgammaGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLgamma(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLog(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLog10GetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLog10(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLog1pGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLog1p(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLog2GetWorkspaceSize(const aclTensor *self, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLog2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogAddExpGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogAddExp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogAddExp2GetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogAddExp2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogitGetWorkspaceSize(const aclTensor *input, double eps, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLogit(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogitGradGetWorkspaceSize(const aclTensor *x, const aclTensor *dy, double eps,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogitGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaxNGetWorkspaceSize(const aclTensorList *tensors, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnMaxN(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaximumGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMaximum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMinNGetWorkspaceSize(const aclTensorList *tensors, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnMinN(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMinimumGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMinimum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMulGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMulsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMuls(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNanToNumGetWorkspaceSize(const aclTensor *self, float nan, float posinf, float neginf,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNanToNum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNegGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNeg(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPolarGetWorkspaceSize(const aclTensor *input, const aclTensor *angle, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPolar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPowScalarTensorGetWorkspaceSize(const aclScalar *self, const aclTensor *exponent,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPowScalarTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPowTensorScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *exponent,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPowTensorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPowTensorTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *exponent,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPowTensorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRealGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReciprocalGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnReciprocal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRemainderScalarTensorGetWorkspaceSize(const aclScalar *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRemainderScalarTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRemainderTensorScalarGetWorkspaceSize(const aclTensor *self, const aclScalar *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRemainderTensorScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRemainderTensorTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRemainderTensorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRoundGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRound(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRoundDecimalsGetWorkspaceSize(const aclTensor *self, int64_t decimals, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRoundDecimals(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRsqrtGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRsqrt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRsubGetWorkspaceSize(const aclTensor *self, const aclTensor *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRsub(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRsubsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRsubs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScaleGetWorkspaceSize(const aclTensor *x, const aclTensor *scale, ACLNN_NULLABLE const aclTensor *bias,
    int64_t axis, int64_t numAxes, bool scaleFromBlob, ACLNN_OUT aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScale(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSignGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *result, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSign(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSinGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSincGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSinc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSinhGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSinh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSqrtGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSqrt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSubGetWorkspaceSize(const aclTensor *self, const aclTensor *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSub(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSubsGetWorkspaceSize(const aclTensor *self, const aclScalar *other, const aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSubs(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSumGetWorkspaceSize(const aclTensorList *tensors, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTanGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTan(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTanhGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTruncGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTrunc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnXLogYScalarOtherGetWorkspaceSize(const aclTensor *self, const aclScalar *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnXLogYScalarOther(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnXLogYScalarSelfGetWorkspaceSize(const aclScalar *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnXLogYScalarSelf(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnXLogYTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *other, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnXLogYTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
