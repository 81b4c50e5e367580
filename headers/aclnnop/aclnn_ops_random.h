/* Random operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_RANDOM_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_RANDOM_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnBernoulliGetWorkspaceSize(const aclTensor *self, const aclScalar *prob, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBernoulli(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBernoulliTensorGetWorkspaceSize(const aclTensor *self, const aclTensor *prob, int64_t seed,
    int64_t offset, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBernoulliTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDropoutGetWorkspaceSize(const aclTensor *input, double p, bool train, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *maskOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDropout(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDropoutBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *mask, double scale,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDropoutBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDropoutDoMaskGetWorkspaceSize(const aclTensor *self, const aclTensor *mask, double prob,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDropoutDoMask(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDropoutGenMaskGetWorkspaceSize(const aclIntArray *shape, double prob, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDropoutGenMask(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDropoutGenMaskV2GetWorkspaceSize(const aclIntArray *shape, double prob, int64_t seed, int64_t offset,
    aclDataType probDataType, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDropoutGenMaskV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBernoulliGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclScalar *prob,
    int64_t seed, int64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBernoulli(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceBernoulliTensorGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, const aclTensor *prob,
    int64_t seed, int64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceBernoulliTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceNormalGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, float mean, float std,
    int64_t seed, int64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceNormal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRReluWithNoiseGetWorkspaceSize(ACLNN_INOUT const aclTensor *self,
    ACLNN_INOUT const aclTensor *noise, const aclScalar *lower, const aclScalar *upper, bool training, int64_t seed,
    int64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRReluWithNoise(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceRandomGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, int64_t from, int64_t to,
    int64_t seed, int64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceRandom(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceUniformGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, double from, double to,
    uint64_t seed, uint64_t offset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceUniform(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMultinomialGetWorkspaceSize(const aclTensor *self, int64_t numsamples, bool replacement, int64_t seed,
    int64_t offset, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMultinomial(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNormalFloatFloatGetWorkspaceSize(float mean, float std, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNormalFloatFloat(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNormalFloatTensorGetWorkspaceSize(float mean, const aclTensor *std, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNormalFloatTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNormalTensorFloatGetWorkspaceSize(const aclTensor *mean, float std, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNormalTensorFloat(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNormalTensorTensorGetWorkspaceSize(const aclTensor *mean, const aclTensor *std, int64_t seed,
    int64_t offset, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNormalTensorTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRReluWithNoiseGetWorkspaceSize(const aclTensor *self, ACLNN_INOUT const aclTensor *noise,
    const aclScalar *lower, const aclScalar *upper, bool training, int64_t seed, int64_t offset,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRReluWithNoise(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRandpermGetWorkspaceSize(int64_t n, int64_t seed, int64_t offset, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnRandperm(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
