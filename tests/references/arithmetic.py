import torch

REFERENCES = {
    "Addcmul": lambda x, tensor1, tensor2, value: torch.addcmul(x, tensor1, tensor2, value=value),
}
