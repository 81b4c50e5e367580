/* Shape operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_SHAPE_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_SHAPE_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnArangeGetWorkspaceSize(const aclScalar *start, const aclScalar *end, const aclScalar *step,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnArange(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCatGetWorkspaceSize(const aclTensorList *tensors, int64_t dim, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnCat(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnChannelShuffleGetWorkspaceSize(const aclTensor *self, int64_t groups, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnChannelShuffle(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCircularPad2dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCircularPad2d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCircularPad2dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCircularPad2dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCircularPad3dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCircularPad3d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnCircularPad3dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCircularPad3dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnConstantPadNdGetWorkspaceSize(const aclTensor *self, const aclIntArray *pad, const aclScalar *value,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnConstantPadNd(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDiagGetWorkspaceSize(const aclTensor *self, int64_t diagonal, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnDiag(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnDiagFlatGetWorkspaceSize(const aclTensor *self, int64_t diagonal, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnDiagFlat(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnExpandGetWorkspaceSize(const aclTensor *self, const aclIntArray *size, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnExpand(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnEyeGetWorkspaceSize(int64_t n, int64_t m, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnEye(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlattenGetWorkspaceSize(const aclTensor *self, int64_t axis, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnFlatten(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnFlipGetWorkspaceSize(const aclTensor *self, const aclIntArray *dims, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnFlip(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceCopyGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *src, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceCopy(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFillDiagonalGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *fillValue,
    bool wrap, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceFillDiagonal(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFillScalarGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclScalar *value, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFillScalar(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceFillTensorGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, const aclTensor *value, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceFillTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceOneGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceOne(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceTrilGetWorkspaceSize(ACLNN_INOUT const aclTensor *selfRef, int64_t diagonal, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceTril(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceTriuGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, int64_t diagonal, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnInplaceTriu(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnInplaceZeroGetWorkspaceSize(ACLNN_INOUT aclTensor *selfRef, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnInplaceZero(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnLinspaceGetWorkspaceSize(const aclScalar *start, const aclScalar *end, int64_t steps,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnLinspace(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnPermuteGetWorkspaceSize(const aclTensor *self, const aclIntArray *dims, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnPermute(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRangeGetWorkspaceSize(const aclScalar *start, const aclScalar *end, const aclScalar *step,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRange(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad1dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad1d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad1dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad1dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad2dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad2d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad2dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad2dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad3dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad3d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReflectionPad3dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReflectionPad3dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatGetWorkspaceSize(const aclTensor *self, const aclIntArray *repeats, ACLNN_OUT aclTensor *out,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeat(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatInterleaveGetWorkspaceSize(const aclTensor *self, const aclTensor *repeats, int64_t outputSize,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeatInterleave(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatInterleaveIntGetWorkspaceSize(const aclTensor *self, int64_t repeats, int64_t outputSize,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeatInterleaveInt(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatInterleaveIntWithDimGetWorkspaceSize(const aclTensor *self, int64_t repeats, int64_t dim,
    int64_t outputSize, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeatInterleaveIntWithDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatInterleaveTensorGetWorkspaceSize(const aclTensor *repeats, int64_t outputSize,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeatInterleaveTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRepeatInterleaveWithDimGetWorkspaceSize(const aclTensor *self, const aclTensor *repeats, int64_t dim,
    int64_t outputSize, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRepeatInterleaveWithDim(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad1dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad1d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad1dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad1dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad2dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad2d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad2dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad2dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad3dGetWorkspaceSize(const aclTensor *self, const aclIntArray *padding,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad3d(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnReplicationPad3dBackwardGetWorkspaceSize(const aclTensor *gradOutput, const aclTensor *self,
    const aclIntArray *padding, ACLNN_OUT aclTensor *gradInput, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnReplicationPad3dBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRollGetWorkspaceSize(const aclTensor *x, const aclIntArray *shifts, const aclIntArray *dims,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRoll(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSliceGetWorkspaceSize(const aclTensor *self, int64_t dim, int64_t start, int64_t end, int64_t step,
    ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSlice(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSliceV2GetWorkspaceSize(const aclTensor *self, const aclIntArray *starts, const aclIntArray *ends,
    const aclIntArray *axes, const aclIntArray *steps, ACLNN_OUT aclTensor *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSliceV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSplitTensorGetWorkspaceSize(const aclTensor *self, uint64_t splitSections, int64_t dim,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSplitTensor(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnSplitWithSizeGetWorkspaceSize(const aclTensor *self, const aclIntArray *splitSize, int64_t dim,
    ACLNN_OUT aclTensorList *out, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnSplitWithSize(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnStackGetWorkspaceSize(const aclTensorList *tensors, int64_t dim, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnStack(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTrilGetWorkspaceSize(const aclTensor *self, int64_t diagonal, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnTril(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnTriuGetWorkspaceSize(const aclTensor *self, int64_t diagonal, ACLNN_OUT aclTensor *out, uint64_t *,
    aclOpExecutor **);
aclnnStatus aclnnTriu(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
