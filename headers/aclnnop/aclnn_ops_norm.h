/* Normalisation operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_NORM_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_NORM_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAddLayerNormGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *gamma,
    const aclTensor *beta, ACLNN_NULLABLE const aclTensor *biasOptional, double epsilon, bool additionalOutput,
    ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *meanOut, ACLNN_OUT const aclTensor *rstdOut,
    ACLNN_OUT const aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddLayerNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddLayerNormGradGetWorkspaceSize(const aclTensor *dy, const aclTensor *x1, const aclTensor *x2,
    const aclTensor *rstd, const aclTensor *mean, const aclTensor *gamma, ACLNN_NULLABLE const aclTensor *dsumOptional,
    ACLNN_OUT const aclTensor *dxOut, ACLNN_OUT const aclTensor *dgammaOut, ACLNN_OUT const aclTensor *dbetaOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddLayerNormGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddRmsNormGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *gamma,
    double epsilon, ACLNN_OUT const aclTensor *yOut, ACLNN_OUT ACLNN_NULLABLE const aclTensor *rstdOut,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddRmsNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormGetWorkspaceSize(const aclTensor *input, ACLNN_NULLABLE const aclTensor *weight,
    ACLNN_NULLABLE const aclTensor *bias, ACLNN_INOUT ACLNN_NULLABLE aclTensor *runningMean,
    ACLNN_INOUT ACLNN_NULLABLE aclTensor *runningVar, bool training, double momentum, double eps,
    ACLNN_OUT aclTensor *output, ACLNN_OUT aclTensor *saveMean, ACLNN_OUT aclTensor *saveInvstd, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBatchNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *input,
    const aclTensor *weight, const aclTensor *runningMean, const aclTensor *runningVar, const aclTensor *saveMean,
    const aclTensor *saveInvstd, bool training, double eps, const aclBoolArray *outputMask,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *gradInput, ACLNN_OUT ACLNN_NULLABLE aclTensor *gradWeight,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *gradBias, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBatchNormBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormElemtGetWorkspaceSize(const aclTensor *input, const aclTensor *weight, const aclTensor *bias,
    aclTensor *mean, aclTensor *invstd, double eps, ACLNN_OUT aclTensor *output, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBatchNormElemt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormElemtBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *input,
    const aclTensor *mean, const aclTensor *invstd, ACLNN_NULLABLE const aclTensor *weight, const aclTensor *sumDy,
    const aclTensor *sumDyXmu, aclTensor *counter, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBatchNormElemtBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormGatherStatsWithCountsGetWorkspaceSize(const aclTensor *input, const aclTensor *mean,
    const aclTensor *invstd, ACLNN_INOUT ACLNN_NULLABLE aclTensor *runningMean,
    ACLNN_INOUT ACLNN_NULLABLE aclTensor *runningVar, double momentum, double eps, const aclTensor *counts,
    ACLNN_OUT aclTensor *meanAll, ACLNN_OUT aclTensor *invstdAll, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBatchNormGatherStatsWithCounts(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormReduceBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *input,
    const aclTensor *mean, const aclTensor *invstd, const aclTensor *weight, const bool inputG, const bool weightG,
    const bool biasG, ACLNN_OUT ACLNN_NULLABLE aclTensor *sumDy, ACLNN_OUT ACLNN_NULLABLE aclTensor *sumDyXmu,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *gradWeight, ACLNN_OUT ACLNN_NULLABLE aclTensor *gradBias, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBatchNormReduceBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchNormStatsGetWorkspaceSize(const aclTensor *input, double eps, ACLNN_OUT aclTensor *mean,
    ACLNN_OUT aclTensor *invstd, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBatchNormStats(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDeepNormGetWorkspaceSize(const aclTensor *x, const aclTensor *gx, const aclTensor *beta,
    const aclTensor *gamma, double alpha, double epsilon, ACLNN_OUT const aclTensor *meanOut,
    ACLNN_OUT const aclTensor *rstdOut, ACLNN_OUT const aclTensor *yOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDeepNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDeepNormGradGetWorkspaceSize(const aclTensor *dy, const aclTensor *x, const aclTensor *gx,
    const aclTensor *gamma, const aclTensor *mean, const aclTensor *rstd, double alpha,
    ACLNN_OUT const aclTensor *dxOut, ACLNN_OUT const aclTensor *dgxOut, ACLNN_OUT const aclTensor *dbetaOut,
    ACLNN_OUT const aclTensor *dgammaOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDeepNormGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGemmaRmsNormGetWorkspaceSize(const aclTensor *x, const aclTensor *gamma, double epsilon,
    ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *rstdOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGemmaRmsNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclTensor *gamma,
    ACLNN_NULLABLE const aclTensor *beta, int64_t N, int64_t C, int64_t HxW, int64_t group, double eps,
    ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *meanOut, ACLNN_OUT aclTensor *rstdOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *input,
    const aclTensor *mean, const aclTensor *rstd, ACLNN_NULLABLE const aclTensor *gamma, int64_t N, int64_t C,
    int64_t HxW, int64_t group, const aclBoolArray *outputMask, ACLNN_OUT aclTensor *gradInput,
    ACLNN_OUT aclTensor *gradGammaOut, ACLNN_OUT aclTensor *gradBetaOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupNormBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormSiluGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclTensor *gamma,
    ACLNN_NULLABLE const aclTensor *beta, int64_t group, double eps, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *meanOut, ACLNN_OUT aclTensor *rstdOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupNormSilu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormSiluV2GetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclTensor *gamma,
    ACLNN_NULLABLE const aclTensor *beta, int64_t group, double eps, bool activateSilu, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *meanOut, ACLNN_OUT aclTensor *rstdOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupNormSiluV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormSwishGetWorkspaceSize(const aclTensor *x, const aclTensor *gamma, const aclTensor *beta,
    int64_t numGroups, ACLNN_NULLABLE char *dataFormatOptional, double eps, bool activateSwish, double swishScale,
    ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *meanOut, ACLNN_OUT const aclTensor *rstdOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGroupNormSwish(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupNormSwishGradGetWorkspaceSize(const aclTensor *dy, const aclTensor *mean, const aclTensor *rstd,
    const aclTensor *x, const aclTensor *gamma, const aclTensor *beta, int64_t numGroups,
    ACLNN_NULLABLE char *dataFormatOptional, double swishScale, bool dgammaIsRequire, bool dbetaIsRequire,
    ACLNN_OUT const aclTensor *dxOut, ACLNN_OUT const aclTensor *dgammaOut, ACLNN_OUT const aclTensor *dbetaOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupNormSwishGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInstanceNormGetWorkspaceSize(const aclTensor *x, const aclTensor *gamma, const aclTensor *beta,
    const char *dataFormat, double eps, ACLNN_OUT aclTensor *y, ACLNN_OUT aclTensor *mean,
    ACLNN_OUT aclTensor *variance, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInstanceNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLayerNormGetWorkspaceSize(const aclTensor *input, const aclIntArray *normalizedShape,
    ACLNN_NULLABLE const aclTensor *weightOptional, ACLNN_NULLABLE const aclTensor *biasOptional, double eps,
    ACLNN_OUT aclTensor *out, ACLNN_OUT ACLNN_NULLABLE aclTensor *meanOutOptional,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *rstdOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLayerNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLayerNormBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *input,
    const aclIntArray *normalizedShape, const aclTensor *mean, const aclTensor *rstd,
    ACLNN_NULLABLE const aclTensor *weightOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    const aclBoolArray *outputMask, ACLNN_OUT ACLNN_NULLABLE aclTensor *gradInputOut,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *gradWeightOut, ACLNN_OUT ACLNN_NULLABLE aclTensor *gradBiasOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnLayerNormBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLayerNormWithImplModeGetWorkspaceSize(const aclTensor *input, const aclIntArray *normalizedShape,
    ACLNN_NULLABLE const aclTensor *weightOptional, ACLNN_NULLABLE const aclTensor *biasOptional, double eps,
    ACLNN_OUT aclTensor *out, ACLNN_OUT ACLNN_NULLABLE aclTensor *meanOutOptional,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *rstdOutOptional, int32_t implMode, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLayerNormWithImplMode(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRmsNormGetWorkspaceSize(const aclTensor *x, const aclTensor *gamma, double epsilon,
    ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *rstdOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRmsNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRmsNormGradGetWorkspaceSize(const aclTensor *dy, const aclTensor *x, const aclTensor *rstd,
    const aclTensor *gamma, ACLNN_OUT const aclTensor *dxOut, ACLNN_OUT const aclTensor *dgammaOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnRmsNormGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
