/* Loss operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_LOSS_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_LOSS_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnBinaryCrossEntropyGetWorkspaceSize(const aclTensor *self, const aclTensor *target,
    ACLNN_NULLABLE const aclTensor *weight, int64_t reduction, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBinaryCrossEntropy(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBinaryCrossEntropyBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, ACLNN_NULLABLE const aclTensor *weightOptional, int64_t reduction,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBinaryCrossEntropyBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBinaryCrossEntropyWithLogitsGetWorkspaceSize(const aclTensor *self, const aclTensor *target,
    ACLNN_NULLABLE const aclTensor *weightOptional, ACLNN_NULLABLE const aclTensor *posWeightOptional,
    int64_t reduction, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBinaryCrossEntropyWithLogits(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBinaryCrossEntropyWithLogitsBackwardGetWorkspaceSize(const aclTensor *gradOutput,
    const aclTensor *self, const aclTensor *target, ACLNN_NULLABLE const aclTensor *weightOptional,
    ACLNN_NULLABLE const aclTensor *posWeightOptional, int64_t reduction, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBinaryCrossEntropyWithLogitsBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBinaryCrossEntropyWithLogitsTargetBackwardGetWorkspaceSize(const aclTensor *gradOutput,
    const aclTensor *self, const aclTensor *target, ACLNN_NULLABLE const aclTensor *weightOptional,
    ACLNN_NULLABLE const aclTensor *posWeightOptional, int64_t reduction, ACLNN_OUT aclTensor *gradTarget, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBinaryCrossEntropyWithLogitsTargetBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCrossEntropyLossGetWorkspaceSize(const aclTensor *input, const aclTensor *target,
    ACLNN_NULLABLE const aclTensor *weightOptional, ACLNN_NULLABLE char *reductionOptional, int64_t ignoreIndex,
    double labelSmoothing, double lseSquareScaleForZloss, bool returnZloss, ACLNN_OUT const aclTensor *lossOut,
    ACLNN_OUT const aclTensor *logProbOut, ACLNN_OUT const aclTensor *zlossOut,
    ACLNN_OUT const aclTensor *lseForZlossOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCrossEntropyLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCrossEntropyLossGradGetWorkspaceSize(const aclTensor *gradLoss, const aclTensor *logProb,
    const aclTensor *target, ACLNN_NULLABLE const aclTensor *weightOptional,
    ACLNN_NULLABLE const aclTensor *gradZlossOptional, ACLNN_NULLABLE const aclTensor *lseForZlossOptional,
    ACLNN_NULLABLE char *reductionOptional, int64_t ignoreIndex, double labelSmoothing, double lseSquareScaleForZloss,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCrossEntropyLossGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCtcLossGetWorkspaceSize(const aclTensor *logProbs, const aclTensor *targets,
    const aclIntArray *inputLengths, const aclIntArray *targetlengths, int64_t blank, bool zeroInfinity,
    ACLNN_OUT aclTensor *negLogLikelihoodOut, ACLNN_OUT aclTensor *logAlphaOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCtcLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCtcLossBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *logProbs,
    const aclTensor *targets, const aclIntArray *inputLengths, const aclIntArray *targetLengths,
    const aclTensor *negLogLikelihood, const aclTensor *logAlpha, int64_t blank, bool zeroInfinity,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCtcLossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnKlDivGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    bool logTarget, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnKlDiv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnKlDivBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, int64_t reduction, bool logTarget, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnKlDivBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnL1LossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnL1Loss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnL1LossBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, int64_t reduction, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnL1LossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMseLossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMseLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMseLossBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, int64_t reduction, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMseLossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMseLossOutGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMseLossOut(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMultilabelMarginLossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *isTarget, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMultilabelMarginLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNLLLossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, const aclTensor *weight,
    int64_t reduction, int64_t ignoreIndex, ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *totalWeightOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNLLLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNLLLoss2dGetWorkspaceSize(const aclTensor *self, const aclTensor *target, const aclTensor *weight,
    int64_t reduction, int64_t ignoreIndex, ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *totalWeightOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNLLLoss2d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNLLLoss2dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, const aclTensor *weight, int64_t reduction, int64_t ignoreIndex, aclTensor *totalWeight,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNLLLoss2dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNLLLossBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, const aclTensor *weight, int64_t reduction, int64_t ignoreIndex,
    const aclTensor *totalWeight, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNLLLossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSmoothL1LossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    float beta, ACLNN_OUT aclTensor *result, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSmoothL1Loss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSmoothL1LossBackwardGetWorkspaceSize(const aclTensor *gradOut, const aclTensor *self,
    const aclTensor *target, int64_t reduction, float beta, ACLNN_OUT aclTensor *gradInput, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSmoothL1LossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftMarginLossGetWorkspaceSize(const aclTensor *self, const aclTensor *target, int64_t reduction,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftMarginLoss(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSoftMarginLossBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclTensor *target, int64_t reduction, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSoftMarginLossBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
