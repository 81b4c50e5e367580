"""``ascend-aclnn selftest``: every declared operator on real cards, against the fallback."""
