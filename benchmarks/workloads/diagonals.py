from ascend_aclnn._opdefs import sample, tensor
from benchmarks.workloads import Workload

WORKLOADS = {
    "Tril": Workload(sample(tensor(2048, 2048))),
    "Eye": Workload(sample(2048)),
}
