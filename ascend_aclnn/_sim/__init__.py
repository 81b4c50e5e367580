"""The simulator: a fake CANN install whose libraries call back into this package."""
