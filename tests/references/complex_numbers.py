import torch

REFERENCES = {
    "Complex": torch.complex,
    "Polar": torch.polar,
    "Real": lambda x: x.real.clone(),
    "Atan2": torch.atan2,
}
