/* Transformer operators added after CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_9X_TRANSFORMER_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_9X_TRANSFORMER_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAlltoAllvGroupedMatMulGetWorkspaceSize(const aclTensor *gmmX, const aclTensor *gmmWeight,
    ACLNN_NULLABLE const aclTensor *sendCountsTensorOptional, ACLNN_NULLABLE const aclTensor *recvCountsTensorOptional,
    ACLNN_NULLABLE const aclTensor *mmXOptional, ACLNN_NULLABLE const aclTensor *mmWeightOptional, const char *group,
    int64_t epWorldSize, const aclIntArray *sendCounts, const aclIntArray *recvCounts, bool transGmmWeight,
    bool transMmWeight, bool permuteOutFlag, ACLNN_OUT aclTensor *gmmY, ACLNN_OUT ACLNN_NULLABLE aclTensor *mmYOptional,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *permuteOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAlltoAllvGroupedMatMul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnApplyRotaryPosEmbV2GetWorkspaceSize(ACLNN_INOUT aclTensor *queryRef, ACLNN_INOUT aclTensor *keyRef,
    const aclTensor *cos, const aclTensor *sin, int64_t layout, char *rotaryMode, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnApplyRotaryPosEmbV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDistributeBarrierGetWorkspaceSize(ACLNN_INOUT aclTensor *xRef, const char *group, int64_t worldSize,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDistributeBarrier(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDistributeBarrierV2GetWorkspaceSize(ACLNN_INOUT const aclTensor *xRef,
    ACLNN_NULLABLE const aclTensor *timeOut, ACLNN_NULLABLE const aclTensor *elasticInfo, const char *group,
    int64_t worldSize, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDistributeBarrierV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnElasticReceivableInfoCollectGetWorkspaceSize(const char *group, int64_t worldSize,
    ACLNN_OUT aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnElasticReceivableInfoCollect(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnElasticReceivableTestGetWorkspaceSize(ACLNN_IN aclTensor *dstRank, const char *group,
    int64_t worldSize, int64_t rank_num, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnElasticReceivableTest(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV3GetWorkspaceSize(const aclTensor *query, const aclTensor *queryRope,
    const aclTensor *keyIn, const aclTensor *keyInRope, const aclTensor *value, const aclTensor *dy,
    ACLNN_NULLABLE const aclTensor *pseShiftOptional, ACLNN_NULLABLE const aclTensor *dropMaskOptional,
    ACLNN_NULLABLE const aclTensor *paddingMaskOptional, ACLNN_NULLABLE const aclTensor *attenMaskOptional,
    ACLNN_NULLABLE const aclTensor *softmaxMaxOptional, ACLNN_NULLABLE const aclTensor *softmaxSumOptional,
    ACLNN_NULLABLE const aclTensor *softmaxInOptional, ACLNN_NULLABLE const aclTensor *attentionInOptional,
    ACLNN_NULLABLE const aclIntArray *prefixOptional, ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional, ACLNN_NULLABLE const aclIntArray *qStartIdxOptional,
    ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional, double scaleValue, double keepProb, int64_t preTokens,
    int64_t nextTokens, int64_t headNum, char *inputLayout, int64_t innerPrecise, int64_t sparseMode, int64_t pseType,
    ACLNN_OUT const aclTensor *dqOut, ACLNN_OUT const aclTensor *dqRopeOut, ACLNN_OUT const aclTensor *dkOut,
    ACLNN_OUT const aclTensor *dkRopeOut, ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV4GetWorkspaceSize(const aclTensor *query, const aclTensor *keyIn,
    const aclTensor *value, const aclTensor *dy, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclTensor *softmaxMaxOptional,
    ACLNN_NULLABLE const aclTensor *softmaxSumOptional, ACLNN_NULLABLE const aclTensor *softmaxInOptional,
    ACLNN_NULLABLE const aclTensor *attentionInOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, ACLNN_OUT const aclTensor *dqOut, ACLNN_OUT const aclTensor *dkOut,
    ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut, char *softmaxInLayout, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionVarLenScoreV3GetWorkspaceSize(const aclTensor *query, const aclTensor *queryRope,
    const aclTensor *key, const aclTensor *keyRope, const aclTensor *value,
    ACLNN_NULLABLE const aclTensor *realShiftOptional, ACLNN_NULLABLE const aclTensor *dropMaskOptional,
    ACLNN_NULLABLE const aclTensor *paddingMaskOptional, ACLNN_NULLABLE const aclTensor *attenMaskOptional,
    ACLNN_NULLABLE const aclIntArray *prefixOptional, ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional, ACLNN_NULLABLE const aclIntArray *qStartIdxOptional,
    ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional, double scaleValue, double keepProb, int64_t preTokens,
    int64_t nextTokens, int64_t headNum, char *inputLayout, int64_t innerPrecise, int64_t sparseMode, int64_t pseType,
    ACLNN_OUT const aclTensor *softmaxMaxOut, ACLNN_OUT const aclTensor *softmaxSumOut,
    ACLNN_OUT const aclTensor *softmaxOutOut, ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionVarLenScoreV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionVarLenScoreV4GetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *realShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, char *softmaxOutLayout, ACLNN_OUT const aclTensor *softmaxMaxOut,
    ACLNN_OUT const aclTensor *softmaxSumOut, ACLNN_OUT const aclTensor *softmaxOutOut,
    ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionVarLenScoreV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFusedInferAttentionScoreV4GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *actualSeqLengthsOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqLengthsKvOptional, ACLNN_NULLABLE const aclTensor *deqScale1Optional,
    ACLNN_NULLABLE const aclTensor *quantScale1Optional, ACLNN_NULLABLE const aclTensor *deqScale2Optional,
    ACLNN_NULLABLE const aclTensor *quantScale2Optional, ACLNN_NULLABLE const aclTensor *quantOffset2Optional,
    ACLNN_NULLABLE const aclTensor *antiquantScaleOptional, ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *blockTableOptional, ACLNN_NULLABLE const aclTensor *queryPaddingSizeOptional,
    ACLNN_NULLABLE const aclTensor *kvPaddingSizeOptional, ACLNN_NULLABLE const aclTensor *keyAntiquantScaleOptional,
    ACLNN_NULLABLE const aclTensor *keyAntiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *valueAntiquantScaleOptional,
    ACLNN_NULLABLE const aclTensor *valueAntiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *keySharedPrefixOptional, ACLNN_NULLABLE const aclTensor *valueSharedPrefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSharedPrefixLenOptional, ACLNN_NULLABLE const aclTensor *queryRopeOptional,
    ACLNN_NULLABLE const aclTensor *keyRopeOptional, ACLNN_NULLABLE const aclTensor *keyRopeAntiquantScaleOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleQueryOptional, ACLNN_NULLABLE const aclTensor *learnableSinkOptional,
    int64_t numHeads, double scaleValue, int64_t preTokens, int64_t nextTokens, ACLNN_NULLABLE char *inputLayout,
    int64_t numKeyValueHeads, int64_t sparseMode, int64_t innerPrecise, int64_t blockSize, int64_t antiquantMode,
    bool softmaxLseFlag, int64_t keyAntiquantMode, int64_t valueAntiquantMode, int64_t queryQuantMode,
    ACLNN_OUT const aclTensor *attentionOut, ACLNN_OUT ACLNN_NULLABLE const aclTensor *softmaxLse, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnFusedInferAttentionScoreV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatMulAlltoAllvGetWorkspaceSize(const aclTensor *gmmX, const aclTensor *gmmWeight,
    ACLNN_NULLABLE const aclTensor *sendCountsTensorOptional, ACLNN_NULLABLE const aclTensor *recvCountsTensorOptional,
    ACLNN_NULLABLE const aclTensor *mmXOptional, ACLNN_NULLABLE const aclTensor *mmWeightOptional, const char *group,
    int64_t epWorldSize, const aclIntArray *sendCounts, const aclIntArray *recvCounts, bool transGmmWeight,
    bool transMmWeight, ACLNN_OUT aclTensor *y, ACLNN_OUT ACLNN_NULLABLE aclTensor *mmYOptional, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGroupedMatMulAlltoAllv(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingGetWorkspaceSize(const aclTensor *x, aclTensor *w,
    ACLNN_NULLABLE const aclTensor *scaleOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    ACLNN_NULLABLE const aclTensor *pertokenScaleOptional, ACLNN_NULLABLE const aclTensor *groupListOptional,
    ACLNN_NULLABLE const aclTensor *sharedInputOptional, ACLNN_NULLABLE const aclTensor *logitOptional,
    ACLNN_NULLABLE const aclTensor *rowIndexOptional, int64_t dtype, float sharedInputWeight, int64_t sharedInputOffset,
    bool transposeX, bool transposeW, int64_t groupListType, ACLNN_OUT aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulFinalizeRouting(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingV2GetWorkspaceSize(const aclTensor *x1, aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *scaleOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    ACLNN_NULLABLE const aclTensor *offsetOptional, ACLNN_NULLABLE const aclTensor *antiquantScaleOptional,
    ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional, ACLNN_NULLABLE const aclTensor *pertokenScaleOptional,
    ACLNN_NULLABLE const aclTensor *groupListOptional, ACLNN_NULLABLE const aclTensor *sharedInputOptional,
    ACLNN_NULLABLE const aclTensor *logitOptional, ACLNN_NULLABLE const aclTensor *rowIndexOptional, int64_t dtype,
    float sharedInputWeight, int64_t sharedInputOffset, bool transposeX1, bool transposeX2, int64_t groupListType,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingV3GetWorkspaceSize(const aclTensor *x1, aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *scaleOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    ACLNN_NULLABLE const aclTensor *offsetOptional, ACLNN_NULLABLE const aclTensor *antiquantScaleOptional,
    ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional, ACLNN_NULLABLE const aclTensor *pertokenScaleOptional,
    ACLNN_NULLABLE const aclTensor *groupListOptional, ACLNN_NULLABLE const aclTensor *sharedInputOptional,
    ACLNN_NULLABLE const aclTensor *logitOptional, ACLNN_NULLABLE const aclTensor *rowIndexOptional, int64_t dtype,
    float sharedInputWeight, int64_t sharedInputOffset, bool transposeX1, bool transposeX2, int64_t groupListType,
    ACLNN_NULLABLE const aclIntArray *tuningConfigOptional, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingWeightNzV2GetWorkspaceSize(const aclTensor *x1, aclTensor *x2,
    const aclTensor *scale, const aclTensor *bias, ACLNN_NULLABLE const aclTensor *offsetOptional,
    ACLNN_NULLABLE const aclTensor *antiquantScaleOptional, ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *pertokenScaleOptional, const aclTensor *groupList, const aclTensor *sharedInput,
    const aclTensor *logit, const aclTensor *rowIndex, int64_t dtype, float sharedInputWeight,
    int64_t sharedInputOffset, bool transposeX1, bool transposeX2, int64_t groupListType,
    ACLNN_NULLABLE const aclIntArray *tuningConfigOptional, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulFinalizeRoutingWeightNzV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulSwigluQuantWeightNZGetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *bias, const aclTensor *offset, const aclTensor *weightScale, const aclTensor *xScale,
    const aclTensor *groupList, ACLNN_OUT aclTensor *output, ACLNN_OUT aclTensor *outputScale,
    ACLNN_OUT aclTensor *outputOffset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulSwigluQuantWeightNZ(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulV5GetWorkspaceSize(const aclTensorList *x, const aclTensorList *weight,
    ACLNN_NULLABLE const aclTensorList *biasOptional, ACLNN_NULLABLE const aclTensorList *scaleOptional,
    ACLNN_NULLABLE const aclTensorList *offsetOptional, ACLNN_NULLABLE const aclTensorList *antiquantScaleOptional,
    ACLNN_NULLABLE const aclTensorList *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensorList *perTokenScaleOptional, ACLNN_NULLABLE const aclTensor *groupListOptional,
    ACLNN_NULLABLE const aclTensorList *activationInputOptional,
    ACLNN_NULLABLE const aclTensorList *activationQuantScaleOptional,
    ACLNN_NULLABLE const aclTensorList *activationQuantOffsetOptional, int64_t splitItem, int64_t groupType,
    int64_t groupListType, int64_t actType, ACLNN_NULLABLE aclIntArray *tuningConfigOptional,
    ACLNN_OUT aclTensorList *out, ACLNN_OUT ACLNN_NULLABLE aclTensorList *activationFeatureOutOptional,
    ACLNN_OUT ACLNN_NULLABLE aclTensorList *dynQuantScaleOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulV5(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulWeightNzGetWorkspaceSize(const aclTensorList *x, const aclTensorList *weight,
    ACLNN_NULLABLE const aclTensorList *biasOptional, ACLNN_NULLABLE const aclTensorList *scaleOptional,
    ACLNN_NULLABLE const aclTensorList *offsetOptional, ACLNN_NULLABLE const aclTensorList *antiquantScaleOptional,
    ACLNN_NULLABLE const aclTensorList *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensorList *perTokenScaleOptional, ACLNN_NULLABLE const aclTensor *groupListOptional,
    ACLNN_NULLABLE const aclTensorList *activationInputOptional,
    ACLNN_NULLABLE const aclTensorList *activationQuantScaleOptional,
    ACLNN_NULLABLE const aclTensorList *activationQuantOffsetOptional, int64_t splitItem, int64_t groupType,
    int64_t groupListType, int64_t actType, ACLNN_NULLABLE aclIntArray *tuningConfigOptional, int64_t quantGroupSize,
    ACLNN_OUT aclTensorList *out, ACLNN_OUT ACLNN_NULLABLE aclTensorList *activationFeatureOutOptional,
    ACLNN_OUT ACLNN_NULLABLE aclTensorList *dynQuantScaleOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulWeightNz(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInterleaveRopeGetWorkspaceSize(const aclTensor *x, const aclTensor *cos, const aclTensor *sin,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInterleaveRope(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMlaPrologV2GetWorkspaceSize(const aclTensor *tokenX, const aclTensor *weightDq,
    const aclTensor *weightUqQr, const aclTensor *weightUk, const aclTensor *weightDkvKr,
    const aclTensor *rmsnormGammaCq, const aclTensor *rmsnormGammaCkv, const aclTensor *ropeSin,
    const aclTensor *ropeCos, const aclTensor *cacheIndex, ACLNN_INOUT aclTensor *kvCacheRef,
    ACLNN_INOUT aclTensor *krCacheRef, ACLNN_NULLABLE const aclTensor *dequantScaleXOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDqOptional, ACLNN_NULLABLE const aclTensor *dequantScaleWUqQrOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDkvKrOptional, ACLNN_NULLABLE const aclTensor *quantScaleCkvOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleCkrOptional, ACLNN_NULLABLE const aclTensor *smoothScalesCqOptional,
    double rmsnormEpsilonCq, double rmsnormEpsilonCkv, ACLNN_NULLABLE char *cacheModeOptional,
    ACLNN_OUT const aclTensor *queryOut, ACLNN_OUT const aclTensor *queryRopeOut,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *dequantScaleQNopeOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMlaPrologV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMlaPrologV2WeightNzGetWorkspaceSize(const aclTensor *tokenX, const aclTensor *weightDq,
    const aclTensor *weightUqQr, const aclTensor *weightUk, const aclTensor *weightDkvKr,
    const aclTensor *rmsnormGammaCq, const aclTensor *rmsnormGammaCkv, const aclTensor *ropeSin,
    const aclTensor *ropeCos, const aclTensor *cacheIndex, ACLNN_INOUT aclTensor *kvCacheRef,
    ACLNN_INOUT aclTensor *krCacheRef, ACLNN_NULLABLE const aclTensor *dequantScaleXOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDqOptional, ACLNN_NULLABLE const aclTensor *dequantScaleWUqQrOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDkvKrOptional, ACLNN_NULLABLE const aclTensor *quantScaleCkvOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleCkrOptional, ACLNN_NULLABLE const aclTensor *smoothScalesCqOptional,
    double rmsnormEpsilonCq, double rmsnormEpsilonCkv, ACLNN_NULLABLE char *cacheModeOptional,
    ACLNN_OUT const aclTensor *queryOut, ACLNN_OUT const aclTensor *queryRopeOut,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *dequantScaleQNopeOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMlaPrologV2WeightNz(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMlaPrologV3GetWorkspaceSize(const aclTensor *tokenX, const aclTensor *weightDq,
    const aclTensor *weightUqQr, const aclTensor *weightUk, const aclTensor *weightDkvKr,
    const aclTensor *rmsnormGammaCq, const aclTensor *rmsnormGammaCkv, const aclTensor *ropeSin,
    const aclTensor *ropeCos, ACLNN_INOUT aclTensor *kvCacheRef, ACLNN_INOUT aclTensor *krCacheRef,
    ACLNN_NULLABLE const aclTensor *cacheIndexOptional, ACLNN_NULLABLE const aclTensor *dequantScaleXOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDqOptional, ACLNN_NULLABLE const aclTensor *dequantScaleWUqQrOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDkvKrOptional, ACLNN_NULLABLE const aclTensor *quantScaleCkvOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleCkrOptional, ACLNN_NULLABLE const aclTensor *smoothScalesCqOptional,
    ACLNN_NULLABLE const aclTensor *actualSeqLenOptional, double rmsnormEpsilonCq, double rmsnormEpsilonCkv,
    ACLNN_NULLABLE char *cacheModeOptional, bool queryNormFlag, int64_t weightQuantMode, int64_t kvCacheQuantMode,
    int64_t queryQuantMode, int64_t ckvkrRepoMode, int64_t quantScaleRepoMode, int64_t tileSize, double kNopeClipAlpha,
    double qcQrScale, double kcScale, ACLNN_OUT const aclTensor *queryOut, ACLNN_OUT const aclTensor *queryRopeOut,
    ACLNN_OUT const aclTensor *dequantScaleQNopeOut, ACLNN_OUT const aclTensor *queryNormOut,
    ACLNN_OUT const aclTensor *dequantScaleQNormOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMlaPrologV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMlaPrologV3WeightNzGetWorkspaceSize(const aclTensor *tokenX, const aclTensor *weightDq,
    const aclTensor *weightUqQr, const aclTensor *weightUk, const aclTensor *weightDkvKr,
    const aclTensor *rmsnormGammaCq, const aclTensor *rmsnormGammaCkv, const aclTensor *ropeSin,
    const aclTensor *ropeCos, ACLNN_INOUT aclTensor *kvCacheRef, ACLNN_INOUT aclTensor *krCacheRef,
    ACLNN_NULLABLE const aclTensor *cacheIndexOptional, ACLNN_NULLABLE const aclTensor *dequantScaleXOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDqOptional, ACLNN_NULLABLE const aclTensor *dequantScaleWUqQrOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDkvKrOptional, ACLNN_NULLABLE const aclTensor *quantScaleCkvOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleCkrOptional, ACLNN_NULLABLE const aclTensor *smoothScalesCqOptional,
    ACLNN_NULLABLE const aclTensor *actualSeqLenOptional, double rmsnormEpsilonCq, double rmsnormEpsilonCkv,
    ACLNN_NULLABLE char *cacheModeOptional, bool queryNormFlag, int64_t weightQuantMode, int64_t kvCacheQuantMode,
    int64_t queryQuantMode, int64_t ckvkrRepoMode, int64_t quantScaleRepoMode, int64_t tileSize, double kNopeClipAlpha,
    double qcQrScale, double kcScale, ACLNN_OUT const aclTensor *queryOut, ACLNN_OUT const aclTensor *queryRopeOut,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *dequantScaleQNopeOutOptional,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *queryNormOutOptional,
    ACLNN_OUT ACLNN_NULLABLE const aclTensor *dequantScaleQNormOutOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMlaPrologV3WeightNz(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeBufferResetGetWorkspaceSize(ACLNN_IN const aclTensor *elasticInfo, const char *groupEp,
    int64_t epWorldSize, int64_t needSync, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeBufferReset(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeCombineAddRmsNormGetWorkspaceSize(const aclTensor *expandX, const aclTensor *expertIds,
    const aclTensor *assistInfoForCombine, const aclTensor *epSendCounts, const aclTensor *expertScales,
    const aclTensor *residualX, const aclTensor *gamma, ACLNN_NULLABLE const aclTensor *tpSendCountsOptional,
    ACLNN_NULLABLE const aclTensor *xActiveMaskOptional, ACLNN_NULLABLE const aclTensor *activationScaleOptional,
    ACLNN_NULLABLE const aclTensor *weightScaleOptional, ACLNN_NULLABLE const aclTensor *groupListOptional,
    ACLNN_NULLABLE const aclTensor *expandScalesOptional, ACLNN_NULLABLE const aclTensor *sharedExpertXOptional,
    const char *groupEp, int64_t epWorldSize, int64_t epRankId, int64_t moeExpertNum,
    ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId, int64_t expertShardType,
    int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t globalBs, int64_t outDtype, int64_t commQuantMode,
    int64_t groupListType, ACLNN_NULLABLE const char *commAlg, float normEps, ACLNN_OUT aclTensor *yOut,
    ACLNN_OUT aclTensor *rstdOut, ACLNN_OUT aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeCombineAddRmsNorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeCombineAddRmsNormV2GetWorkspaceSize(const aclTensor *expandX, const aclTensor *expertIds,
    const aclTensor *assistInfoForCombine, const aclTensor *epSendCounts, const aclTensor *expertScales,
    const aclTensor *residualX, const aclTensor *gamma, ACLNN_NULLABLE const aclTensor *tpSendCountsOptional,
    ACLNN_NULLABLE const aclTensor *xActiveMaskOptional, ACLNN_NULLABLE const aclTensor *activationScaleOptional,
    ACLNN_NULLABLE const aclTensor *weightScaleOptional, ACLNN_NULLABLE const aclTensor *groupListOptional,
    ACLNN_NULLABLE const aclTensor *expandScalesOptional, ACLNN_NULLABLE const aclTensor *sharedExpertXOptional,
    ACLNN_NULLABLE const aclTensor *elasticInfoOptional, ACLNN_NULLABLE const aclTensor *oriXOptional,
    ACLNN_NULLABLE const aclTensor *constExpertAlpha1Optional,
    ACLNN_NULLABLE const aclTensor *constExpertAlpha2Optional, ACLNN_NULLABLE const aclTensor *constExpertVOptional,
    const char *groupEp, int64_t epWorldSize, int64_t epRankId, int64_t moeExpertNum,
    ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId, int64_t expertShardType,
    int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t globalBs, int64_t outDtype, int64_t commQuantMode,
    int64_t groupListType, ACLNN_NULLABLE const char *commAlg, float normEps, int64_t zeroExpertNum,
    int64_t copyExpertNum, int64_t constExpertNum, ACLNN_OUT aclTensor *yOut, ACLNN_OUT aclTensor *rstdOut,
    ACLNN_OUT aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeCombineAddRmsNormV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeCombineV2GetWorkspaceSize(const aclTensor *expandX, const aclTensor *expertIds,
    const aclTensor *assistInfoForCombine, const aclTensor *epSendCounts, const aclTensor *expertScales,
    ACLNN_NULLABLE const aclTensor *tpSendCountsOptional, ACLNN_NULLABLE const aclTensor *xActiveMaskOptional,
    ACLNN_NULLABLE const aclTensor *activationScaleOptional, ACLNN_NULLABLE const aclTensor *weightScaleOptional,
    ACLNN_NULLABLE const aclTensor *groupListOptional, ACLNN_NULLABLE const aclTensor *expandScalesOptional,
    ACLNN_NULLABLE const aclTensor *sharedExpertXOptional, const char *groupEp, int64_t epWorldSize, int64_t epRankId,
    int64_t moeExpertNum, ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId,
    int64_t expertShardType, int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t globalBs, int64_t outDtype,
    int64_t commQuantMode, int64_t groupListType, ACLNN_NULLABLE const char *commAlg, ACLNN_OUT aclTensor *xOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeCombineV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeCombineV3GetWorkspaceSize(const aclTensor *expandX, const aclTensor *expertIds,
    const aclTensor *assistInfoForCombine, const aclTensor *epSendCounts, const aclTensor *expertScales,
    ACLNN_NULLABLE const aclTensor *tpSendCountsOptional, ACLNN_NULLABLE const aclTensor *xActiveMaskOptional,
    ACLNN_NULLABLE const aclTensor *activationScaleOptional, ACLNN_NULLABLE const aclTensor *weightScaleOptional,
    ACLNN_NULLABLE const aclTensor *groupListOptional, ACLNN_NULLABLE const aclTensor *expandScalesOptional,
    ACLNN_NULLABLE const aclTensor *sharedExpertXOptional, ACLNN_NULLABLE const aclTensor *elasticInfoOptional,
    ACLNN_NULLABLE const aclTensor *oriXOptional, ACLNN_NULLABLE const aclTensor *constExpertAlpha1Optional,
    ACLNN_NULLABLE const aclTensor *constExpertAlpha2Optional, ACLNN_NULLABLE const aclTensor *constExpertVOptional,
    const char *groupEp, int64_t epWorldSize, int64_t epRankId, int64_t moeExpertNum,
    ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId, int64_t expertShardType,
    int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t globalBs, int64_t outDtype, int64_t commQuantMode,
    int64_t groupListType, ACLNN_NULLABLE const char *commAlg, int64_t zeroExpertNum, int64_t copyExpertNum,
    int64_t constExpertNum, ACLNN_OUT aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeCombineV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeDispatchV2GetWorkspaceSize(const aclTensor *x, const aclTensor *expertIds,
    ACLNN_NULLABLE const aclTensor *scalesOptional, ACLNN_NULLABLE const aclTensor *xActiveMaskOptional,
    ACLNN_NULLABLE const aclTensor *expertScalesOptional, const char *groupEp, int64_t epWorldSize, int64_t epRankId,
    int64_t moeExpertNum, ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId,
    int64_t expertShardType, int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t quantMode, int64_t globalBs,
    int64_t expertTokenNumsType, ACLNN_NULLABLE const char *commAlg, ACLNN_OUT aclTensor *expandXOut,
    ACLNN_OUT aclTensor *dynamicScalesOut, ACLNN_OUT aclTensor *assistInfoForCombineOut,
    ACLNN_OUT aclTensor *expertTokenNumsOut, ACLNN_OUT aclTensor *epRecvCountsOut, ACLNN_OUT aclTensor *tpRecvCountsOut,
    ACLNN_OUT aclTensor *expandScalesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeDispatchV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeDistributeDispatchV3GetWorkspaceSize(const aclTensor *x, const aclTensor *expertIds,
    ACLNN_NULLABLE const aclTensor *scalesOptional, ACLNN_NULLABLE const aclTensor *xActiveMaskOptional,
    ACLNN_NULLABLE const aclTensor *expertScalesOptional, ACLNN_NULLABLE const aclTensor *elasticInfoOptional,
    const char *groupEp, int64_t epWorldSize, int64_t epRankId, int64_t moeExpertNum,
    ACLNN_NULLABLE const char *groupTp, int64_t tpWorldSize, int64_t tpRankId, int64_t expertShardType,
    int64_t sharedExpertNum, int64_t sharedExpertRankNum, int64_t quantMode, int64_t globalBs,
    int64_t expertTokenNumsType, ACLNN_NULLABLE const char *commAlg, int64_t zeroExpertNum, int64_t copyExpertNum,
    int64_t constExpertNum, ACLNN_OUT aclTensor *expandXOut, ACLNN_OUT aclTensor *dynamicScalesOut,
    ACLNN_OUT aclTensor *assistInfoForCombineOut, ACLNN_OUT aclTensor *expertTokenNumsOut,
    ACLNN_OUT aclTensor *epRecvCountsOut, ACLNN_OUT aclTensor *tpRecvCountsOut, ACLNN_OUT aclTensor *expandScalesOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeDistributeDispatchV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeGatingTopKGetWorkspaceSize(const aclTensor *x, ACLNN_NULLABLE const aclTensor *biasOptional,
    int64_t k, int64_t kGroup, int64_t groupCount, int64_t groupSelectMode, int64_t renorm, int64_t normType,
    bool outFlag, double routedScalingFactor, double eps, ACLNN_OUT const aclTensor *yOut,
    ACLNN_OUT const aclTensor *expertIdxOut, ACLNN_OUT const aclTensor *outOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeGatingTopK(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeInitRoutingV3GetWorkspaceSize(const aclTensor *x, const aclTensor *expertIdx,
    ACLNN_NULLABLE const aclTensor *scaleOptional, ACLNN_NULLABLE const aclTensor *offsetOptional, int64_t activeNum,
    int64_t expertCapacity, int64_t expertNum, int64_t dropPadMode, int64_t expertTokensNumType,
    bool expertTokensNumFlag, int64_t quantMode, ACLNN_NULLABLE const aclIntArray *activeExpertRangeOptional,
    int64_t rowIdxType, ACLNN_OUT const aclTensor *expandedXOut, ACLNN_OUT const aclTensor *expandedRowIdxOut,
    ACLNN_OUT const aclTensor *expertTokensCountOrCumsumOut, ACLNN_OUT const aclTensor *expandedScaleOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnMoeInitRoutingV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeTokenPermuteWithRoutingMapGetWorkspaceSize(const aclTensor *tokens, const aclTensor *routingMap,
    ACLNN_NULLABLE const aclTensor *probsOptional, int64_t numOutTokens, bool dropAndPad,
    ACLNN_OUT aclTensor *permuteTokensOut, ACLNN_OUT ACLNN_NULLABLE aclTensor *permuteProbsOutOptional,
    ACLNN_OUT aclTensor *sortedIndicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeTokenPermuteWithRoutingMap(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeTokenPermuteWithRoutingMapGradGetWorkspaceSize(const aclTensor *permutedTokenOutputGrad,
    ACLNN_NULLABLE const aclTensor *permutedProbsOutputGradOptional, const aclTensor *sortedIndices,
    ACLNN_NULLABLE const aclTensor *routingMapOptional, int64_t numExperts, int64_t tokensNum, bool dropAndPad,
    ACLNN_OUT aclTensor *tokensGradOut, ACLNN_OUT ACLNN_NULLABLE aclTensor *probsGradOutOptional, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnMoeTokenPermuteWithRoutingMapGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeTokenUnpermuteWithRoutingMapGetWorkspaceSize(const aclTensor *permutedTokens,
    const aclTensor *sortedIndices, ACLNN_NULLABLE const aclTensor *routingMapOptional,
    ACLNN_NULLABLE const aclTensor *probsOptional, bool paddedMode,
    ACLNN_NULLABLE const aclIntArray *restoreShapeOptional, ACLNN_OUT aclTensor *unpermutedTokens,
    ACLNN_OUT aclTensor *outIndex, ACLNN_OUT aclTensor *permuteTokenId,
    ACLNN_OUT ACLNN_NULLABLE aclTensor *permuteProbs, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeTokenUnpermuteWithRoutingMap(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMoeUpdateExpertGetWorkspaceSize(const aclTensor *expertIds, const aclTensor *eplbTable,
    ACLNN_NULLABLE const aclTensor *expertScalesOptional, ACLNN_NULLABLE const aclTensor *pruningThresholdOptional,
    ACLNN_NULLABLE const aclTensor *activeMaskOptional, int64_t localRankId, int64_t worldSize, int64_t balanceMode,
    ACLNN_OUT aclTensor *balancedExpertIds, ACLNN_OUT aclTensor *balancedActiveMask, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMoeUpdateExpert(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaCompressGetWorkspaceSize(const aclTensor *input, const aclTensor *weight,
    ACLNN_NULLABLE const aclIntArray *actSeqLenOptional, ACLNN_NULLABLE char *layoutOptional, int64_t compressBlockSize,
    int64_t compressStride, int64_t actSeqLenType, ACLNN_OUT aclTensor *output, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNsaCompress(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaCompressAttentionGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *attenMaskOptional,
    ACLNN_NULLABLE const aclTensor *topkMaskOptional, ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualCmpSeqKvLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualSelSeqKvLenOptional, double scaleValue, int64_t headNum, char *inputLayout,
    int64_t sparseMode, int64_t compressBlockSize, int64_t compressStride, int64_t selectBlockSize,
    int64_t selectBlockCount, ACLNN_OUT const aclTensor *softmaxMaxOut, ACLNN_OUT const aclTensor *softmaxSumOut,
    ACLNN_OUT const aclTensor *attentionOutOut, ACLNN_OUT const aclTensor *topkIndicesOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNsaCompressAttention(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaCompressAttentionInferGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *attentionMaskOptional,
    ACLNN_NULLABLE const aclTensor *blockTableOptional, ACLNN_NULLABLE const aclIntArray *actualQSeqLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualCmpKvSeqLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualSelKvSeqLenOptional, ACLNN_NULLABLE const aclTensor *topKMaskOptional,
    int64_t numHeads, int64_t numKeyValueHeads, int64_t selectBlockSize, int64_t selectBlockCount,
    int64_t compressBlockSize, int64_t compressBlockStride, double scaleValue, ACLNN_NULLABLE char *layoutOptional,
    int64_t pageBlockSize, int64_t sparseMode, ACLNN_OUT const aclTensor *output, ACLNN_OUT const aclTensor *topKOutput,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNsaCompressAttentionInfer(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaCompressGradGetWorkspaceSize(const aclTensor *outputGrad, const aclTensor *input,
    const aclTensor *weight, ACLNN_NULLABLE const aclIntArray *actSeqLenOptionalOptional, int64_t compressBlockSize,
    int64_t compressStride, int64_t actSeqLenType, ACLNN_NULLABLE char *layoutOptionalOptional,
    ACLNN_OUT const aclTensor *inputGradOut, ACLNN_OUT const aclTensor *weightGradOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNsaCompressGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaCompressWithCacheGetWorkspaceSize(const aclTensor *input, const aclTensor *weight,
    const aclTensor *slotMapping, ACLNN_NULLABLE const aclIntArray *actSeqLenOptional,
    ACLNN_NULLABLE const aclTensor *blockTableOptional, ACLNN_NULLABLE char *layoutOptional, int64_t compressBlockSize,
    int64_t compressStride, int64_t actSeqLenType, int64_t pageBlockSize, ACLNN_OUT aclTensor *outputCache, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNsaCompressWithCache(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaSelectedAttentionGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, const aclTensor *topkIndices, ACLNN_NULLABLE const aclTensor *attenMaskOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    double scaleValue, int64_t headNum, char *inputLayout, int64_t sparseMode, int64_t selectedBlockSize,
    int64_t selectedBlockCount, ACLNN_OUT const aclTensor *softmaxMaxOut, ACLNN_OUT const aclTensor *softmaxSumOut,
    ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNsaSelectedAttention(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaSelectedAttentionGradGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, const aclTensor *attentionOut, const aclTensor *attentionOutGrad,
    const aclTensor *softmaxMax, const aclTensor *softmaxSum, const aclTensor *topkIndices,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, double scaleValue, int64_t selectedBlockSize,
    int64_t selectedBlockCount, int64_t headNum, char *inputLayout, int64_t sparseMode,
    ACLNN_OUT const aclTensor *dqOut, ACLNN_OUT const aclTensor *dkOut, ACLNN_OUT const aclTensor *dvOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNsaSelectedAttentionGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNsaSelectedAttentionInferGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, const aclTensor *topkIndices, ACLNN_NULLABLE const aclTensor *attenMaskOptional,
    ACLNN_NULLABLE const aclTensor *blockTableOptional, ACLNN_NULLABLE const aclIntArray *actualQSeqLenOptional,
    ACLNN_NULLABLE const aclIntArray *actualKvSeqLenOptional, ACLNN_NULLABLE char *layoutOptional, int64_t numHeads,
    int64_t numKeyValueHeads, int64_t selectBlockSize, int64_t selectBlockCount, int64_t pageBlockSize,
    double scaleValue, int64_t sparseMode, ACLNN_OUT aclTensor *output, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNsaSelectedAttentionInfer(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulAllReduceV4GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *biasOptional, ACLNN_NULLABLE const aclTensor *x3Optional,
    ACLNN_NULLABLE const aclTensor *x1ScaleOptional, const aclTensor *x2Scale,
    ACLNN_NULLABLE const aclTensor *commQuantScale1Optional, ACLNN_NULLABLE const aclTensor *commQuantScale2Optional,
    const char *group, const char *reduceOp, int64_t commTurn, int64_t streamMode, int64_t groupSize,
    int64_t commQuantMode, ACLNN_OUT const aclTensor *output, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulAllReduceV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRotaryPositionEmbeddingGetWorkspaceSize(const aclTensor *x, const aclTensor *cos, const aclTensor *sin,
    int64_t mode, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRotaryPositionEmbedding(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRotaryPositionEmbeddingGradGetWorkspaceSize(const aclTensor *dy, const aclTensor *cos,
    const aclTensor *sin, ACLNN_NULLABLE const aclTensor *xOptional, int64_t mode, ACLNN_OUT const aclTensor *dxOut,
    ACLNN_OUT const aclTensor *dcosOut, ACLNN_OUT const aclTensor *dsinOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRotaryPositionEmbeddingGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
