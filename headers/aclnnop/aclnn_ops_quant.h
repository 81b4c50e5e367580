/* Quantisation operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_QUANT_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_QUANT_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAddRmsNormDynamicQuantGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    const aclTensor *gamma, ACLNN_NULLABLE const aclTensor *smoothScale1Optional,
    ACLNN_NULLABLE const aclTensor *smoothScale2Optional, double epsilon, ACLNN_OUT const aclTensor *y1Out,
    ACLNN_OUT const aclTensor *y2Out, ACLNN_OUT const aclTensor *xOut, ACLNN_OUT const aclTensor *scale1Out,
    ACLNN_OUT const aclTensor *scale2Out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddRmsNormDynamicQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAddRmsNormQuantGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *gamma,
    const aclTensor *scales1, ACLNN_NULLABLE const aclTensor *scales2Optional,
    ACLNN_NULLABLE const aclTensor *zeroPoints1Optional, ACLNN_NULLABLE const aclTensor *zeroPoints2Optional,
    int64_t axis, double epsilon, bool divMode, ACLNN_OUT const aclTensor *y1Out, ACLNN_OUT const aclTensor *y2Out,
    ACLNN_OUT const aclTensor *xOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAddRmsNormQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAscendAntiQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
    ACLNN_NULLABLE const aclTensor *offset, int64_t dstType, bool sqrtMode, ACLNN_OUT const aclTensor *y, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnAscendAntiQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAscendQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
    ACLNN_NULLABLE const aclTensor *offset, bool sqrtMode, const char *roundMode, int32_t dstType,
    ACLNN_OUT const aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAscendQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAscendQuantV3GetWorkspaceSize(const aclTensor *x, const aclTensor *scale,
    ACLNN_NULLABLE const aclTensor *offset, bool sqrtMode, const char *roundMode, int32_t dstType, int32_t axis,
    ACLNN_OUT const aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAscendQuantV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBatchMatmulQuantGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *quantParam,
    ACLNN_NULLABLE const aclTensor *bias, bool transposeX1, bool transposeX2, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnBatchMatmulQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnConvertWeightToINT4PackGetWorkspaceSize(const aclTensor *weight, ACLNN_OUT aclTensor *weightInt4Pack,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnConvertWeightToINT4Pack(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDequantBiasGetWorkspaceSize(const aclTensor *x, const aclTensor *weightScale,
    ACLNN_NULLABLE const aclTensor *activateScaleOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    int64_t outputDtype, ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDequantBias(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDequantRopeQuantKvcacheGetWorkspaceSize(const aclTensor *x, const aclTensor *cos, const aclTensor *sin,
    ACLNN_INOUT aclTensor *kCacheRef, ACLNN_INOUT aclTensor *vCacheRef, const aclTensor *indices,
    const aclTensor *scaleK, const aclTensor *scaleV, ACLNN_NULLABLE const aclTensor *offsetKOptional,
    ACLNN_NULLABLE const aclTensor *offsetVOptional, ACLNN_NULLABLE const aclTensor *weightScaleOptional,
    ACLNN_NULLABLE const aclTensor *activationScaleOptional, ACLNN_NULLABLE const aclTensor *biasOptional,
    const aclIntArray *sizeSplits, ACLNN_NULLABLE char *quantModeOptional, ACLNN_NULLABLE char *layoutOptional,
    bool kvOutput, ACLNN_NULLABLE char *cacheModeOptional, ACLNN_OUT const aclTensor *qOut,
    ACLNN_OUT const aclTensor *kOut, ACLNN_OUT const aclTensor *vOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDequantRopeQuantKvcache(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDequantSwigluQuantGetWorkspaceSize(const aclTensor *x,
    ACLNN_NULLABLE const aclTensor *weightScaleOptional, ACLNN_NULLABLE const aclTensor *activationScaleOptional,
    ACLNN_NULLABLE const aclTensor *biasOptional, ACLNN_NULLABLE const aclTensor *quantScaleOptional,
    ACLNN_NULLABLE const aclTensor *quantOffsetOptional, ACLNN_NULLABLE const aclTensor *groupIndexOptional,
    bool activateLeft, ACLNN_NULLABLE char *quantModeOptional, ACLNN_OUT const aclTensor *yOut,
    ACLNN_OUT const aclTensor *scaleOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDequantSwigluQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDynamicQuantGetWorkspaceSize(const aclTensor *x, ACLNN_NULLABLE const aclTensor *smoothScalesOptional,
    ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *scaleOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDynamicQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(const aclTensor *x,
    ACLNN_NULLABLE const aclTensor *smoothScalesOptional, ACLNN_NULLABLE const aclTensor *groupIndexOptional,
    int64_t dstType, ACLNN_OUT const aclTensor *yOut, ACLNN_OUT const aclTensor *scaleOut,
    ACLNN_OUT const aclTensor *offsetOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnDynamicQuantV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize(const aclTensor *self, const aclTensor *scale,
    const aclTensor *zeroPoint, int64_t axis, int64_t quantMin, int64_t quantMax, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *mask, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFakeQuantPerChannelAffineCachemask(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize(const aclTensor *self, const aclTensor *scale,
    const aclTensor *zeroPoint, float fakeQuantEnbled, int64_t quantMin, int64_t quantMax, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *mask, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFakeQuantPerTensorAffineCachemask(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlatQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *kroneckerP1,
    const aclTensor *kroneckerP2, double clipRatio, ACLNN_OUT aclTensor *out, ACLNN_OUT aclTensor *quantScale,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlatQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *scale, const aclTensor *groupIndex,
    ACLNN_NULLABLE const aclTensor *offsetOptional, int32_t dstType, ACLNN_OUT aclTensor *y, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnGroupQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGroupedMatmulSwigluQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *bias, const aclTensor *offset, const aclTensor *weightScale, const aclTensor *xScale,
    ACLNN_NULLABLE const aclTensor *groupList, ACLNN_OUT aclTensor *output, ACLNN_OUT aclTensor *outputScale,
    ACLNN_OUT aclTensor *outputOffset, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGroupedMatmulSwigluQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceQuantScatterGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *indices,
    const aclTensor *updates, const aclTensor *quantScales, ACLNN_NULLABLE const aclTensor *quantZeroPoints,
    int64_t axis, int64_t quantAxis, int64_t reduction, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceQuantScatter(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMatmulCompressDequantGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    const aclTensor *compressIndex, const aclTensor *bias, const aclTensor *deqScale,
    ACLNN_NULLABLE const aclTensor *offsetW, int offsetX, const aclIntArray *compressInfo, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMatmulCompressDequant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantGroupedMatmulDequantGetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *weightScale, const aclTensor *groupList, ACLNN_NULLABLE const aclTensor *biasOptional,
    ACLNN_NULLABLE const aclTensor *xScaleOptional, ACLNN_NULLABLE const aclTensor *xOffsetOptional,
    ACLNN_NULLABLE const aclTensor *smoothScaleOptional, char *xQuantMode, bool transposeWeight,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantGroupedMatmulDequant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *bias, float deqScale, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulDequantGetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *weightScale, ACLNN_NULLABLE const aclTensor *biasOptional,
    ACLNN_NULLABLE const aclTensor *xScaleOptional, ACLNN_NULLABLE const aclTensor *xOffsetOptional,
    ACLNN_NULLABLE const aclTensor *smoothScaleOptional, char *xQuantMode, bool transposeWeight,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulDequant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulV2GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *bias, const aclTensor *deqScale, bool adjX1, bool adjX2, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulV3GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *scale,
    ACLNN_NULLABLE const aclTensor *offset, ACLNN_NULLABLE const aclTensor *bias, bool transposeX1, bool transposeX2,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulV3(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulV4GetWorkspaceSize(const aclTensor *x1, const aclTensor *x2, const aclTensor *scale,
    ACLNN_NULLABLE const aclTensor *offset, ACLNN_NULLABLE const aclTensor *pertokenScaleOptional,
    ACLNN_NULLABLE const aclTensor *bias, bool transposeX1, bool transposeX2, ACLNN_OUT const aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulV4(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantMatmulWeightNzGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *x1Scale, const aclTensor *x2Scale, const aclTensor *yScale,
    ACLNN_NULLABLE const aclTensor *x1Offset, ACLNN_NULLABLE const aclTensor *x2Offset, const aclTensor *yOffset,
    ACLNN_NULLABLE const aclTensor *bias, bool transposeX1, bool transposeX2, int64_t groupSize,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnQuantMatmulWeightNz(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnQuantizeGetWorkspaceSize(const aclTensor *x, const aclTensor *scales,
    ACLNN_NULLABLE const aclTensor *zeroPoints, aclDataType dtype, int32_t axis, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnQuantize(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwiGluQuantGetWorkspaceSize(const aclTensor *x, ACLNN_NULLABLE const aclTensor *smoothScalesOptional,
    ACLNN_NULLABLE const aclTensor *offsetsOptional, ACLNN_NULLABLE const aclTensor *groupIndexOptional,
    bool activateLeft, ACLNN_NULLABLE char *quantModeOptional, ACLNN_OUT const aclTensor *yOut,
    ACLNN_OUT const aclTensor *scaleOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwiGluQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwinAttentionScoreQuantGetWorkspaceSize(const aclTensor *query, const aclTensor *key,
    const aclTensor *value, const aclTensor *scaleQuant, const aclTensor *scaleDequant1, const aclTensor *scaleDequant2,
    ACLNN_NULLABLE const aclTensor *biasQuantOptional, ACLNN_NULLABLE const aclTensor *biasDequant1Optional,
    ACLNN_NULLABLE const aclTensor *biasDequant2Optional, ACLNN_NULLABLE const aclTensor *paddingMask1Optional,
    ACLNN_NULLABLE const aclTensor *paddingMask2Optional, bool queryTranspose, bool keyTranspose, bool valueTranspose,
    int64_t softmaxAxes, ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwinAttentionScoreQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSwinTransformerLnQkvQuantGetWorkspaceSize(const aclTensor *x, const aclTensor *gamma,
    const aclTensor *beta, const aclTensor *weight, const aclTensor *bias, const aclTensor *quantScale,
    const aclTensor *quantOffset, const aclTensor *dequantScale, int64_t headNum, int64_t seqLength, double epsilon,
    int64_t oriHeight, int64_t oriWeight, int64_t hWinSize, int64_t wWinSize, bool weightTranspose,
    ACLNN_OUT const aclTensor *queryOutputOut, ACLNN_OUT const aclTensor *keyOutputOut,
    ACLNN_OUT const aclTensor *valueOutputOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSwinTransformerLnQkvQuant(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTransQuantParamV2GetWorkspaceSize(const aclTensor *scale, ACLNN_NULLABLE const aclTensor *offset,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTransQuantParamV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnWeightQuantBatchMatmulGetWorkspaceSize(const aclTensor *x1, const aclTensor *x2,
    ACLNN_NULLABLE const aclTensor *diagonalMatrix, ACLNN_NULLABLE const aclTensor *deqOffset,
    ACLNN_NULLABLE const aclTensor *deqScale, const aclTensor *addOffset, const aclTensor *mulScale,
    ACLNN_NULLABLE const aclTensor *bias, bool transposeX1, bool transposeX2, float antiquantScale,
    float antiquantOffset, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnWeightQuantBatchMatmul(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnWeightQuantBatchMatmulV2GetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *antiquantScale, ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleOptional, ACLNN_NULLABLE const aclTensor *quantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *biasOptional, int antiquantGroupSize, ACLNN_OUT const aclTensor *y, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnWeightQuantBatchMatmulV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnWeightQuantBatchMatmulV3GetWorkspaceSize(const aclTensor *x, const aclTensor *weight,
    const aclTensor *antiquantScale, ACLNN_NULLABLE const aclTensor *antiquantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *quantScaleOptional, ACLNN_NULLABLE const aclTensor *quantOffsetOptional,
    ACLNN_NULLABLE const aclTensor *biasOptional, int antiquantGroupSize, int innerPrecise,
    ACLNN_OUT const aclTensor *y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnWeightQuantBatchMatmulV3(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
