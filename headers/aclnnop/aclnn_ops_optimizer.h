/* Optimiser operators of CANN 8.1. */
#ifndef ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_OPTIMIZER_H
#define ASCEND_ACLNN_ACLNNOP_ACLNN_OPS_OPTIMIZER_H

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

aclnnStatus aclnnApplyAdamWV2GetWorkspaceSize(ACLNN_INOUT aclTensor *varRef, ACLNN_INOUT aclTensor *mRef,
    ACLNN_INOUT aclTensor *vRef, ACLNN_INOUT ACLNN_NULLABLE aclTensor *maxGradNormOptionalRef, const aclTensor *grad,
    const aclTensor *step, float lr, float beta1, float beta2, float weightDecay, float eps, bool amsgrad,
    bool maximize, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnApplyAdamWV2(void *, uint64_t, aclOpExecutor *, aclrtStream);
aclnnStatus aclnnApplyFusedEmaAdamGetWorkspaceSize(const aclTensor *grad, ACLNN_INOUT aclTensor *varRef,
    ACLNN_INOUT aclTensor *mRef, ACLNN_INOUT aclTensor *vRef, ACLNN_INOUT aclTensor *sRef, const aclTensor *step,
    double lr, double emaDecay, double beta1, double beta2, double eps, int64_t mode, bool biasCorrection,
    double weightDecay, uint64_t *, aclOpExecutor **);
aclnnStatus aclnnApplyFusedEmaAdam(void *, uint64_t, aclOpExecutor *, aclrtStream);

#ifdef __cplusplus
}
#endif
#endif
