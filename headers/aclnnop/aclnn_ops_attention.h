/* Attention operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ATTENTION_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_ATTENTION_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnApplyRotaryPosEmbGetWorkspaceSize(ACLNN_INOUT aclTensor *queryRef, ACLNN_INOUT aclTensor *keyRef,
    const aclTensor *cos, const aclTensor *sin, int64_t layout, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnApplyRotaryPosEmb(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionScoreGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *realShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, ACLNN_OUT const aclTensor *softmaxMaxOut,
    ACLNN_OUT const aclTensor *softmaxSumOut, ACLNN_OUT const aclTensor *softmaxOutOut,
    ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionScore(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionScoreGradGetWorkspaceSize(const aclTensor *query, const aclTensor *keyIn,
    const aclTensor *value, const aclTensor *dy, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclTensor *softmaxMaxOptional,
    ACLNN_NULLABLE const aclTensor *softmaxSumOptional, ACLNN_NULLABLE const aclTensor *softmaxInOptional,
    ACLNN_NULLABLE const aclTensor *attentionInOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, ACLNN_OUT const aclTensor *dqOut, ACLNN_OUT const aclTensor *dkOut,
    ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionScoreGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionScoreGradV2GetWorkspaceSize(const aclTensor *query, const aclTensor *keyIn,
    const aclTensor *value, const aclTensor *dy, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclTensor *softmaxMaxOptional,
    ACLNN_NULLABLE const aclTensor *softmaxSumOptional, ACLNN_NULLABLE const aclTensor *softmaxInOptional,
    ACLNN_NULLABLE const aclTensor *attentionInOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *qStartIdxOptional, ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, int64_t pseType, ACLNN_OUT const aclTensor *dqOut,
    ACLNN_OUT const aclTensor *dkOut, ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnFlashAttentionScoreGradV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionScoreV2GetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *realShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *qStartIdxOptional, ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, int64_t pseType, ACLNN_OUT const aclTensor *softmaxMaxOut,
    ACLNN_OUT const aclTensor *softmaxSumOut, ACLNN_OUT const aclTensor *softmaxOutOut,
    ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionScoreV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradGetWorkspaceSize(const aclTensor *query, const aclTensor *keyIn,
    const aclTensor *value, const aclTensor *dy, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclTensor *softmaxMaxOptional,
    ACLNN_NULLABLE const aclTensor *softmaxSumOptional, ACLNN_NULLABLE const aclTensor *softmaxInOptional,
    ACLNN_NULLABLE const aclTensor *attentionInOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, ACLNN_OUT const aclTensor *dqOut, ACLNN_OUT const aclTensor *dkOut,
    ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV2GetWorkspaceSize(const aclTensor *query, const aclTensor *keyIn,
    const aclTensor *value, const aclTensor *dy, ACLNN_NULLABLE const aclTensor *pseShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclTensor *softmaxMaxOptional,
    ACLNN_NULLABLE const aclTensor *softmaxSumOptional, ACLNN_NULLABLE const aclTensor *softmaxInOptional,
    ACLNN_NULLABLE const aclTensor *attentionInOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    ACLNN_NULLABLE const aclIntArray *qStartIdxOptional, ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, int64_t pseType, ACLNN_OUT const aclTensor *dqOut,
    ACLNN_OUT const aclTensor *dkOut, ACLNN_OUT const aclTensor *dvOut, ACLNN_OUT const aclTensor *dpseOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnFlashAttentionUnpaddingScoreGradV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionVarLenScoreGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *realShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, ACLNN_OUT const aclTensor *softmaxMaxOut,
    ACLNN_OUT const aclTensor *softmaxSumOut, ACLNN_OUT const aclTensor *softmaxOutOut,
    ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionVarLenScore(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlashAttentionVarLenScoreV2GetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *realShiftOptional,
    ACLNN_NULLABLE const aclTensor *dropMaskOptional, ACLNN_NULLABLE const aclTensor *paddingMaskOptional,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, ACLNN_NULLABLE const aclIntArray *prefixOptional,
    ACLNN_NULLABLE const aclIntArray *actualSeqQLenOptional, ACLNN_NULLABLE const aclIntArray *actualSeqKvLenOptional,
    ACLNN_NULLABLE const aclIntArray *qStartIdxOptional, ACLNN_NULLABLE const aclIntArray *kvStartIdxOptional,
    double scaleValue, double keepProb, int64_t preTokens, int64_t nextTokens, int64_t headNum, char *inputLayout,
    int64_t innerPrecise, int64_t sparseMode, int64_t pseType, ACLNN_OUT const aclTensor *softmaxMaxOut,
    ACLNN_OUT const aclTensor *softmaxSumOut, ACLNN_OUT const aclTensor *softmaxOutOut,
    ACLNN_OUT const aclTensor *attentionOutOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlashAttentionVarLenScoreV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFusedInferAttentionScoreGetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, ACLNN_NULLABLE const aclTensor *pseShift, ACLNN_NULLABLE const aclTensor *attenMask,
    ACLNN_NULLABLE const aclIntArray *actualSeqLengths, ACLNN_NULLABLE const aclIntArray *actualSeqLengthsKv,
    ACLNN_NULLABLE const aclTensor *deqScale1, ACLNN_NULLABLE const aclTensor *quantScale1,
    ACLNN_NULLABLE const aclTensor *deqScale2, ACLNN_NULLABLE const aclTensor *quantScale2,
    ACLNN_NULLABLE const aclTensor *quantOffset2, ACLNN_NULLABLE const aclTensor *antiquantScale,
    ACLNN_NULLABLE const aclTensor *antiquantOffset, ACLNN_NULLABLE const aclTensor *blockTable,
    ACLNN_NULLABLE const aclTensor *queryPaddingSize, ACLNN_NULLABLE const aclTensor *kvPaddingSize, int64_t numHeads,
    double scaleValue, int64_t preTokens, int64_t nextTokens, char *inputLayout, int64_t numKeyValueHeads,
    int64_t sparseMode, int64_t innerPrecise, int64_t blockSize, int64_t antiquantMode, bool softmaxLseFlag,
    ACLNN_OUT const aclTensor *attentionOut, ACLNN_OUT const aclTensor *softmaxLse, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFusedInferAttentionScore(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFusedInferAttentionScoreV2GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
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
    ACLNN_NULLABLE const aclIntArray *actualSharedPrefixLenOptional, int64_t numHeads, double scaleValue,
    int64_t preTokens, int64_t nextTokens, char *inputLayout, int64_t numKeyValueHeads, int64_t sparseMode,
    int64_t innerPrecise, int64_t blockSize, int64_t antiquantMode, bool softmaxLseFlag, int64_t keyAntiquantMode,
    int64_t valueAntiquantMode, ACLNN_OUT const aclTensor *attentionOut, ACLNN_OUT const aclTensor *softmaxLse,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFusedInferAttentionScoreV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFusedInferAttentionScoreV3GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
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
    int64_t numHeads, double scaleValue, int64_t preTokens, int64_t nextTokens, char *inputLayout,
    int64_t numKeyValueHeads, int64_t sparseMode, int64_t innerPrecise, int64_t blockSize, int64_t antiquantMode,
    bool softmaxLseFlag, int64_t keyAntiquantMode, int64_t valueAntiquantMode, ACLNN_OUT const aclTensor *attentionOut,
    ACLNN_OUT const aclTensor *softmaxLse, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFusedInferAttentionScoreV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIncreFlashAttentionGetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, const aclTensor *pseShift, const aclTensor *attenMask,
    const aclIntArray *actualSeqLengths, int64_t numHeads, double scaleValue, char *inputLayout,
    int64_t numKeyValueHeads, ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIncreFlashAttention(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIncreFlashAttentionV2GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, const aclTensor *pseShift, const aclTensor *attenMask,
    const aclIntArray *actualSeqLengths, const aclTensor *dequantScale1, const aclTensor *quantScale1,
    const aclTensor *dequantScale2, const aclTensor *quantScale2, const aclTensor *quantOffset2, int64_t numHeads,
    double scaleValue, char *inputLayout, int64_t numKeyValueHeads, ACLNN_OUT const aclTensor *attentionOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnIncreFlashAttentionV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIncreFlashAttentionV3GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, const aclTensor *pseShift, const aclTensor *attenMask,
    const aclIntArray *actualSeqLengths, const aclTensor *dequantScale1, const aclTensor *quantScale1,
    const aclTensor *dequantScale2, const aclTensor *quantScale2, const aclTensor *quantOffset2,
    const aclTensor *antiquantScale, const aclTensor *antiquantOffset, const aclTensor *blocktable, int64_t numHeads,
    double scaleValue, char *inputLayout, int64_t numKeyValueHeads, int64_t blockSize, int64_t innerPrecise,
    ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIncreFlashAttentionV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIncreFlashAttentionV4GetWorkspaceSize(const aclTensor *query, const aclTensorList *key,
    const aclTensorList *value, const aclTensor *pseShift, const aclTensor *attenMask,
    const aclIntArray *actualSeqLengths, const aclTensor *dequantScale1, const aclTensor *quantScale1,
    const aclTensor *dequantScale2, const aclTensor *quantScale2, const aclTensor *quantOffset2,
    const aclTensor *antiquantScale, const aclTensor *antiquantOffset, const aclTensor *blocktable,
    const aclTensor *kvPaddingSize, int64_t numHeads, double scaleValue, char *inputLayout, int64_t numKeyValueHeads,
    int64_t blockSize, int64_t innerPrecise, ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIncreFlashAttentionV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaskedSoftmaxWithRelPosBiasGetWorkspaceSize(const aclTensor *x,
    ACLNN_NULLABLE const aclTensor *attenMaskOptional, const aclTensor *relativePosBias, double scaleValue,
    int64_t innerPrecisionMode, ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMaskedSoftmaxWithRelPosBias(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMlaPrologGetWorkspaceSize(const aclTensor *tokenX, const aclTensor *weightDq,
    const aclTensor *weightUqQr, const aclTensor *weightUk, const aclTensor *weightDkvKr,
    const aclTensor *rmsnormGammaCq, const aclTensor *rmsnormGammaCkv, const aclTensor *ropeSin,
    const aclTensor *ropeCos, const aclTensor *cacheIndex, ACLNN_INOUT aclTensor *kvCacheRef,
    ACLNN_INOUT aclTensor *krCacheRef, ACLNN_NULLABLE const aclTensor *dequantScaleXOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDqOptional, ACLNN_NULLABLE const aclTensor *dequantScaleWUqQrOptional,
    ACLNN_NULLABLE const aclTensor *dequantScaleWDkvKrOptional, ACLNN_NULLABLE const aclTensor *quantScaleCkvOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleCkrOptional, ACLNN_NULLABLE const aclTensor *smoothScalesCqOptional,
    double rmsnormEpsilonCq, double rmsnormEpsilonCkv, ACLNN_NULLABLE char *cacheModeOptional,
    ACLNN_OUT const aclTensor *queryOut, ACLNN_OUT const aclTensor *queryRopeOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMlaProlog(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMultiScaleDeformableAttentionGradGetWorkspaceSize(const aclTensor *value,
    const aclTensor *spatialShape, const aclTensor *levelStartIndex, const aclTensor *location,
    const aclTensor *attnWeight, const aclTensor *gradOutput, ACLNN_OUT aclTensor *gradValue,
    ACLNN_OUT aclTensor *gradLocation, ACLNN_OUT aclTensor *gradAttnWeight, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMultiScaleDeformableAttentionGrad(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMultiScaleDeformableAttnFunctionGetWorkspaceSize(const aclTensor *value, const aclTensor *spatialShape,
    const aclTensor *levelStartIndex, const aclTensor *location, const aclTensor *attnWeight,
    ACLNN_OUT aclTensor *output, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMultiScaleDeformableAttnFunction(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPromptFlashAttentionGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *pseShift, ACLNN_NULLABLE const aclTensor *attenMask,
    ACLNN_NULLABLE const aclIntArray *actualSeqLengths, int64_t numHeads, double scaleValue, int64_t preTokens,
    int64_t nextTokens, char *inputLayout, int64_t numKeyValueHeads, ACLNN_OUT const aclTensor *attentionOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPromptFlashAttention(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPromptFlashAttentionV2GetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, const aclTensor *pseShift, ACLNN_NULLABLE const aclTensor *attenMask,
    ACLNN_NULLABLE const aclIntArray *actualSeqLengths, ACLNN_NULLABLE const aclIntArray *actualSeqLengthsKv,
    ACLNN_NULLABLE const aclTensor *deqScale1, ACLNN_NULLABLE const aclTensor *quantScale1,
    ACLNN_NULLABLE const aclTensor *deqScale2, ACLNN_NULLABLE const aclTensor *quantScale2,
    ACLNN_NULLABLE const aclTensor *quantOffset2, int64_t numHeads, double scaleValue, int64_t preTokens,
    int64_t nextTokens, char *inputLayout, int64_t numKeyValueHeads, int64_t sparseMode,
    ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPromptFlashAttentionV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPromptFlashAttentionV3GetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, ACLNN_NULLABLE const aclTensor *pseShift, ACLNN_NULLABLE const aclTensor *attenMask,
    ACLNN_NULLABLE const aclIntArray *actualSeqLengths, ACLNN_NULLABLE const aclIntArray *actualSeqLengthsKv,
    ACLNN_NULLABLE const aclTensor *deqScale1, ACLNN_NULLABLE const aclTensor *quantScale1,
    ACLNN_NULLABLE const aclTensor *deqScale2, ACLNN_NULLABLE const aclTensor *quantScale2,
    ACLNN_NULLABLE const aclTensor *quantOffset2, int64_t numHeads, double scaleValue, int64_t preTokens,
    int64_t nextTokens, char *inputLayout, int64_t numKeyValueHeads, int64_t sparseMode, int64_t innerPrecise,
    ACLNN_OUT const aclTensor *attentionOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPromptFlashAttentionV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRingAttentionUpdateGetWorkspaceSize(const aclTensor *prevAttnOut, const aclTensor *prevSoftmaxMax,
    const aclTensor *prevSoftmaxSum, const aclTensor *curAttnOut, const aclTensor *curSoftmaxMax,
    const aclTensor *curSoftmaxSum, ACLNN_NULLABLE const aclTensor *actualSeqQlenOptional,
    ACLNN_NULLABLE char *inputLayoutOptional, ACLNN_OUT const aclTensor *attnOutOut,
    ACLNN_OUT const aclTensor *softmaxMaxOut, ACLNN_OUT const aclTensor *softmaxSumOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRingAttentionUpdate(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRopeWithSinCosCacheGetWorkspaceSize(const aclTensor *positions, const aclTensor *queryIn,
    const aclTensor *keyIn, const aclTensor *cosSinCache, const aclIntArray *mropeSection, int64_t headSize,
    bool isNeoxStyle, ACLNN_OUT aclTensor *queryOut, ACLNN_OUT aclTensor *keyOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRopeWithSinCosCache(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScaledMaskedSoftmaxGetWorkspaceSize(const aclTensor *x, const aclTensor *mask, double scale,
    bool fixedTriuMask, ACLNN_OUT aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScaledMaskedSoftmax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScaledMaskedSoftmaxBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *y,
    const aclTensor *mask, double scale, bool fixTriuMask, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScaledMaskedSoftmaxBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
