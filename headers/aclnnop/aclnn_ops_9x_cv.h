/* Vision operators added after CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_9X_CV_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_9X_CV_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnCIoUGetWorkspaceSize(const aclTensor *bBoxes, const aclTensor *gtBoxes, bool trans, bool isCross,
    const char *mode, ACLNN_OUT aclTensor *overlap, ACLNN_OUT aclTensor *atanSub, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnCIoU(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRasterizerGetWorkspaceSize(const aclTensor *v, const aclTensor *f,
    ACLNN_NULLABLE const aclTensor *dOptional, int64_t width, int64_t height, double occlusionTruncation,
    int64_t useDepthPrior, ACLNN_OUT const aclTensor *findicesOut, ACLNN_OUT const aclTensor *barycentricOut,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRasterizer(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRoiPoolingGradWithArgMaxGetWorkspaceSize(const aclTensor *gradOutput,
    ACLNN_INOUT const aclTensor *gradInputRef, const aclTensor *rois, const aclTensor *argmax, int64_t pooledH,
    int64_t pooledW, double spatialScale, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRoiPoolingGradWithArgMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnRoiPoolingWithArgMaxGetWorkspaceSize(const aclTensor *x, const aclTensor *rois, int64_t pooled_h,
    int64_t pooled_w, float spatial_scale_h, float spatial_scale_w, ACLNN_OUT aclTensor *y, ACLNN_OUT aclTensor *argmax,
    uint64_t *, aclOpExecutor **);
aclnnStatus aclnnRoiPoolingWithArgMax(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnThreeInterpolateBackwardGetWorkspaceSize(const aclTensor *grad_x, const aclTensor *idx,
    const aclTensor *weight, int m, ACLNN_OUT aclTensor *grad_y, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnThreeInterpolateBackward(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
