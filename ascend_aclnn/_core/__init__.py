"""Devices, tensors and the one call path."""
