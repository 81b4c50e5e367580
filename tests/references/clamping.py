from functools import reduce

import torch

REFERENCES = {
    "Maximum": torch.maximum,
    "Minimum": torch.minimum,
    "MaxN": lambda tensors: reduce(torch.maximum, tensors),
    "MinN": lambda tensors: reduce(torch.minimum, tensors),
    **dict.fromkeys(["Clamp", "ClampTensor"], torch.clamp),
    **dict.fromkeys(["ClampMin", "ClampMinTensor"], torch.clamp_min),
    **dict.fromkeys(["ClampMax", "ClampMaxTensor"], torch.clamp_max),
    "NanToNum": torch.nan_to_num,
}
