"""Checking, reproducing and timing operators on a device."""
