/* Activation operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ACTIVATION_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ACTIVATION_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAddReluGetWorkspaceSize(const aclTensor *self, const aclTensor *other, aclScalar *alpha,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCeluGetWorkspaceSize(const aclTensor *self, const aclScalar *alpha, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEluGetWorkspaceSize(const aclTensor *self, const aclScalar *alpha, const aclScalar *scale,
    const aclScalar *inputScale, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnElu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclScalar *alpha,
    const aclScalar *scale, const aclScalar *inputScale, bool isResult, const aclTensor *selfOrResult,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFatreluMulGetWorkspaceSize(const aclTensor *input, const aclTensor *threshold,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFatreluMul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeGluGetWorkspaceSize(const aclTensor *self, int64_t dim, int64_t approximate,
    ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *outGelu, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeGlu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeGluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *gelu, int64_t dim, int64_t approximate, ACLNN_OUT aclTensor *gradInput, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGeGluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeGluV3GetWorkspaceSize(const aclTensor *self, int64_t dim, int64_t approximate, bool activateLeft,
    ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *outGelu, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeGluV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeGluV3BackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *gelu, int64_t dim, int64_t approximate, bool activateLeft, ACLNN_OUT aclTensor *gradInput,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeGluV3Backward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeluGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_OUT const aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeluBackwardV2GetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self, char *approximate,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeluBackwardV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeluMulGetWorkspaceSize(const aclTensor *input, ACLNN_NULLABLE char *approximateOptional,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGeluMul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGeluV2GetWorkspaceSize(const aclTensor *x, int64_t approximate, ACLNN_OUT aclTensor *y, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGeluV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGluGetWorkspaceSize(const aclTensor *self, int64_t dim, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGlu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGluBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *self, int64_t dim,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardshrinkGetWorkspaceSize(const aclTensor *self, const aclScalar *lambd, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardshrink(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardshrinkBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *lambd, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardshrinkBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardsigmoidGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnHardsigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardsigmoidBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardsigmoidBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardswishGetWorkspaceSize(const aclTensor *self, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnHardswish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardswishBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardswishBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardtanhGetWorkspaceSize(const aclTensor *self, const aclScalar *clipValueMin,
    const aclScalar *clipValueMax, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardtanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHardtanhBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *min, const aclScalar *max, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHardtanhBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceAddReluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *other,
    aclScalar *alpha, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceAddRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCeluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *alpha, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceCelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceEluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *alpha,
    const aclScalar *scale, const aclScalar *inputScale, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceElu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceHardsigmoidGetWorkspaceSize(ACLNN_INOUT const aclTensor *self, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceHardsigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceHardswishGetWorkspaceSize(ACLNN_INOUT const aclTensor *self, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceHardswish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceHardtanhGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *clipValueMin,
    const aclScalar *clipValueMax, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceHardtanh(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceLeakyReluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *negativeSlope,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceLeakyRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMishGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceMish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceReluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSeluGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceSigmoidGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceSigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceThresholdGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *threshold,
    const aclScalar *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceThreshold(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLeakyReluGetWorkspaceSize(const aclTensor *self, const aclScalar *negativeSlope,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLeakyRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLeakyReluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *negativeSlope, bool selfIsResult, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLeakyReluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSigmoidGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLogSigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSigmoidBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *buffer, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogSigmoidBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSigmoidForwardGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *buffer, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogSigmoidForward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSoftmaxGetWorkspaceSize(const aclTensor *self, int64_t dim, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLogSoftmax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSoftmaxBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *output, int64_t dim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogSoftmaxBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMishGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMishBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMishBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPreluGetWorkspaceSize(const aclTensor *self, const aclTensor *weight, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPrelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPreluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *weight, ACLNN_OUT aclTensor *gradInput, ACLNN_OUT aclTensor *gradWeight, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnPreluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReluGetWorkspaceSize(const aclTensor *self, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnRelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSeluGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSelu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSeluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *result,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSeluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnShrinkGetWorkspaceSize(const aclTensor *self, const aclScalar *lambd, const aclScalar *bias,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnShrink(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSigmoidGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSigmoid(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSigmoidBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *output,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSigmoidBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSiluGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSilu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSiluBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSiluBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftmaxGetWorkspaceSize(const aclTensor *self, int64_t dim, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSoftmax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftmaxBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *output, int64_t dim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftmaxBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftplusGetWorkspaceSize(const aclTensor *self, const aclScalar *beta, const aclScalar *threshold,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftplus(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftplusBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *beta, const aclScalar *threshold, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftplusBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftshrinkGetWorkspaceSize(const aclTensor *self, const aclScalar *lambd, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftshrink(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftshrinkBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *lambda, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftshrinkBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwiGluGetWorkspaceSize(const aclTensor *x, int64_t dim, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSwiGlu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwiGluGradGetWorkspaceSize(const aclTensor *yGrad, const aclTensor *x, int64_t dim,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwiGluGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwishGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclScalar *betaOptional,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwishBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    ACLNN_NULLABLE const aclScalar *betaOptional, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwishBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTanhBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *output,
    ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTanhBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnThresholdGetWorkspaceSize(const aclTensor *self, const aclScalar *threshold, const aclScalar *value,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnThreshold(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnThresholdBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclScalar *threshold, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnThresholdBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
