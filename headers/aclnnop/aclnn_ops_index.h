/* Indexing operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_INDEX_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_INDEX_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnEmbeddingGetWorkspaceSize(const aclTensor *weight, const aclTensor *indices,
    ACLNN_OUT const aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEmbedding(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEmbeddingBagGetWorkspaceSize(const aclTensor *weight, const aclTensor *indices,
    const aclTensor *offsets, bool scaleGradByFreq, int64_t mode, bool sparse,
    ACLNN_NULLABLE const aclTensor *perSampleWeights, bool includeLastOffset, int64_t paddingIdx,
    ACLNN_OUT aclTensor *output, ACLNN_OUT aclTensor *offset2bag, ACLNN_OUT aclTensor *bagSize,
    ACLNN_OUT aclTensor *maxIndices, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEmbeddingBag(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEmbeddingDenseBackwardGetWorkspaceSize(const aclTensor *grad, const aclTensor *indices,
    uint64_t numWeights, uint64_t paddingIdx, bool scaleGradByFreq, ACLNN_OUT const aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnEmbeddingDenseBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEmbeddingRenormGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *indices,
    double maxNorm, double normType, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEmbeddingRenorm(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor *self, const int64_t dim, const aclTensor *index,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGather(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGatherNdGetWorkspaceSize(const aclTensor *self, const aclTensor *indices, bool negativeIndexSupport,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGatherNd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnGatherV2GetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnGatherV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexGetWorkspaceSize(const aclTensor *self, const aclTensorList *indices, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndex(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexAddGetWorkspaceSize(const aclTensor *self, const int64_t dim, const aclTensor *index,
    const aclTensor *source, const aclScalar *alpha, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndexAdd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexCopyGetWorkspaceSize(aclTensor *selfRef, int64_t dim, const aclTensor *index,
    const aclTensor *source, ACLNN_OUT aclTensor *outRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndexCopy(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexFillTensorGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclIntArray *index,
    const aclScalar *value, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndexFillTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexPutImplGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensorList *indices,
    const aclTensor *values, const bool accumulate, const bool unsafe, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndexPutImpl(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnIndexSelectGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnIndexSelect(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceIndexCopyGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t dim, const aclTensor *index,
    const aclTensor *source, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceIndexCopy(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceIndexFillTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t dim,
    const aclIntArray *index, const aclScalar *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceIndexFillTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMaskedFillScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *mask,
    const aclScalar *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceMaskedFillScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMaskedFillTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *mask,
    const aclTensor *value, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceMaskedFillTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceMaskedScatterGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *mask,
    const aclTensor *source, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceMaskedScatter(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplacePutGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *index,
    const aclTensor *source, bool accumulate, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplacePut(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceScatterGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t dim, const aclTensor *index,
    const aclTensor *src, int64_t reduce, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceScatter(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceScatterUpdateGetWorkspaceSize(ACLNN_INOUT aclTensor *data, const aclTensor *indices,
    const aclTensor *updates, int64_t axis, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceScatterUpdate(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceScatterValueGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t dim,
    const aclTensor *index, const aclScalar *value, int64_t reduce, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceScatterValue(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaskedSelectGetWorkspaceSize(const aclTensor *self, const aclTensor *mask, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMaskedSelect(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNonzeroGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNonzero(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNonzeroV2GetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNonzeroV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnOneHotGetWorkspaceSize(const aclTensor *self, int numClasses, const aclTensor *onValue,
    const aclTensor *offValue, int64_t axis, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnOneHot(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSWhereGetWorkspaceSize(const aclTensor *condition, const aclTensor *self, const aclTensor *other,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSWhere(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScatterGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index,
    const aclTensor *src, int64_t reduce, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScatter(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScatterAddGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index,
    const aclTensor *src, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScatterAdd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScatterNdGetWorkspaceSize(const aclTensor *data, const aclTensor *indices, const aclTensor *updates,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScatterNd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScatterNdUpdateGetWorkspaceSize(ACLNN_INOUT aclTensor *varRef, const aclTensor *indices,
    const aclTensor *updates, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScatterNdUpdate(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnScatterValueGetWorkspaceSize(const aclTensor *self, int64_t dim, const aclTensor *index,
    const aclScalar *value, int64_t reduce, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnScatterValue(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnStridedSliceAssignV2GetWorkspaceSize(ACLNN_INOUT aclTensor *varRef, const aclTensor *inputValue,
    const aclIntArray *begin, const aclIntArray *end, const aclIntArray *strides,
    ACLNN_NULLABLE const aclIntArray *axesOptional, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnStridedSliceAssignV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTakeGetWorkspaceSize(const aclTensor *self, const aclTensor *index, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTake(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
