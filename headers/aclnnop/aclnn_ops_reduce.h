/* Reduction operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_REDUCE_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_REDUCE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnAllGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepdim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAll(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAmaxGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAmax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAminGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAmin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAminmaxGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    ACLNN_OUT aclTensor *minOut, ACLNN_OUT aclTensor *maxOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAminmax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAminmaxAllGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *minOut,
    ACLNN_OUT aclTensor *maxOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAminmaxAll(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAminmaxDimGetWorkspaceSize(const aclTensor *self, const int64_t dim, bool keepDim,
    ACLNN_OUT aclTensor *minOut, ACLNN_OUT aclTensor *maxOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAminmaxDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnAnyGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepdim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnAny(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnArgMaxGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepdim, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnArgMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnArgMinGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepdim, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnArgMin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnBincountGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclTensor *weights,
    int64_t minlength, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnBincount(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCummaxGetWorkspaceSize(const aclTensor *self, int64_t dim, ACLNN_OUT aclTensor *valuesOut,
    ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCummax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCumminGetWorkspaceSize(const aclTensor *self, int64_t dim, ACLNN_OUT aclTensor *valuesOut,
    ACLNN_OUT aclTensor *indicesOut, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCummin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCumprodGetWorkspaceSize(const aclTensor *input, const aclScalar *dim, const aclDataType dtype,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCumprod(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCumsumGetWorkspaceSize(const aclTensor *self, int64_t dim, aclDataType dtype, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCumsum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCumsumV2GetWorkspaceSize(const aclTensor *self, int64_t dim, bool exclusive, bool reverse,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCumsumV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnHistcGetWorkspaceSize(const aclTensor *self, int64_t bins, const aclScalar *min, const aclScalar *max,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnHistc(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCumprodGetWorkspaceSize(ACLNN_INOUT aclTensor *input, const aclScalar *dim, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceCumprod(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLogSumExpGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLogSumExp(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaxGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaxDimGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepdim, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *indices, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMaxDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMaxV2GetWorkspaceSize(const aclTensor *self, const aclIntArray *dims, bool keepDims,
    bool noopWithEmptyDims, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMaxV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMeanGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim, aclDataType dtype,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMean(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMeanV2GetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    bool noopWithEmptyAxes, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMeanV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMinGetWorkspaceSize(const aclTensor *self, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMin(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnMinDimGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepdim, ACLNN_OUT aclTensor *out,
    ACLNN_OUT aclTensor *indices, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnMinDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnProdGetWorkspaceSize(const aclTensor *self, const aclDataType dtype, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnProd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnProdDimGetWorkspaceSize(const aclTensor *self, int64_t dim, bool keepDim, const aclDataType dtype,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnProdDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReduceLogSumGetWorkspaceSize(const aclTensor *data, const aclIntArray *axes, bool keepDims,
    bool noopWithEmptyAxes, ACLNN_OUT aclTensor *reduce, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReduceLogSum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReduceNansumGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim,
    aclDataType dtype, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReduceNansum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReduceSumGetWorkspaceSize(const aclTensor *self, const aclIntArray *dims, bool keepDims,
    aclDataType dtype, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReduceSum(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnStdGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclIntArray *dim,
    const int64_t correction, bool keepdim, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnStd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnStdMeanCorrectionGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclIntArray *dim,
    int64_t correction, bool keepdim, ACLNN_OUT aclTensor *stdOut, ACLNN_OUT aclTensor *meanOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnStdMeanCorrection(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnVarGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclIntArray *dim, bool unbiased,
    bool keepdim, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnVar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnVarCorrectionGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclIntArray *dim,
    int64_t correction, bool keepdim, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnVarCorrection(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnVarMeanGetWorkspaceSize(const aclTensor *self, ACLNN_NULLABLE const aclIntArray *dim,
    int64_t correction, bool keepdim, ACLNN_OUT aclTensor *varOut, ACLNN_OUT aclTensor *meanOut, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnVarMean(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
