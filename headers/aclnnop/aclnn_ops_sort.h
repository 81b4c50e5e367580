/* Sorting operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_SORT_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_SORT_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnArgsortGetWorkspaceSize(const aclTensor *self, int64_t dim, bool descending, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnArgsort(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnKthvalueGetWorkspaceSize(const aclTensor *self, int64_t k, int64_t dim, bool keepdim,
    ACLNN_OUT aclTensor *valuesOut, ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnKthvalue(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMedianGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *valuesOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnMedian(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMedianDimGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepDim,
    ACLNN_OUT aclTensor *valuesOut, ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMedianDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNanMedianGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnNanMedian(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnNanMedianDimGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepDim,
    ACLNN_OUT aclTensor *valuesOut, ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnNanMedianDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSearchSortedGetWorkspaceSize(const aclTensor *sortedSequence, const aclTensor *self,
    const bool outInt32, const bool right, ACLNN_NULLABLE const aclTensor *sorter, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSearchSorted(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSearchSortedsGetWorkspaceSize(const aclTensor *sortedSequence, const aclScalar *self,
    const bool outInt32, const bool right, ACLNN_NULLABLE const aclTensor *sorter, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnSearchSorteds(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor *self, bool stable, int64_t dim, bool descending,
    ACLNN_OUT aclTensor *valuesOut, ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSort(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTopkGetWorkspaceSize(const aclTensor *self, int64_t k, int64_t dim, bool largest, bool sorted,
    ACLNN_OUT aclTensor *valuesOut, ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnTopk(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnUniqueGetWorkspaceSize(const aclTensor *self, bool sorted, bool returnInverse,
    ACLNN_OUT aclTensor *valueOut, ACLNN_OUT aclTensor *inverseOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnUnique(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnUnique2GetWorkspaceSize(const aclTensor *self, bool sorted, bool returnInverse, bool returnCounts,
    ACLNN_OUT aclTensor *valueOut, ACLNN_OUT aclTensor *inverseOut, ACLNN_OUT aclTensor *countsOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnUnique2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnUniqueConsecutiveGetWorkspaceSize(const aclTensor *self, bool returnInverse, bool returnCounts,
    int64_t dim, ACLNN_OUT aclTensor *valueOut, ACLNN_OUT aclTensor *inverseOut, ACLNN_OUT aclTensor *countsOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnUniqueConsecutive(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnUniqueDimGetWorkspaceSize(const aclTensor *self, bool sorted, bool returnInverse, int64_t dim,
    ACLNN_OUT aclTensor *valueOut, ACLNN_OUT aclTensor *inverseOut, ACLNN_OUT aclTensor *countsOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnUniqueDim(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
