"""``validate`` against what the vendor's first phase answered, and how much is declared."""

from collections import Counter

import pytest

import ascend_aclnn as an
from scripts.verdicts import measure
from tests.shared_data import load, needs_cases, tiers

pytestmark = needs_cases


def total(wanted):
    return sum(measure(wanted).values(), Counter())


@pytest.mark.parametrize(("tier", "share"), [(1, 1), (2, 0.95)])
def test_the_tier_has_fallbacks(tier, share):
    names = [name for name, its in tiers().items() if its == tier]
    missing = [name for name in names if not an.operator(name).has_fallback]
    assert len(missing) <= (1 - share) * len(names), missing


@pytest.mark.parametrize(("tier", "agreeing", "accepting"), [(1, 0.99, 0.002), (2, 0.98, 0.005)])
def test_the_tier_agrees(tier, agreeing, accepting):
    counts = total(lambda name: tiers().get(name) == tier)
    assert counts["agree"] >= agreeing * counts.total() > 0
    assert counts["false accept"] < accepting * counts.total()


def test_the_manuals_operators_differ_only_by_refusing():
    stems = {case["op"].removeprefix("Inplace") for case in load("manual_examples.json")}
    stems |= {"Copy", "Cast", "Flip"}
    counts = total(lambda name: name.removeprefix("Inplace") in stems)
    assert counts["false accept"] == counts["other status"] == 0
    assert counts["false refusal"] < 0.005 * counts.total()
