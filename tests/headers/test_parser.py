"""Reading other people's headers: quirks, encodings, damage and size."""

import codecs
import random
import warnings

import pytest

import ascend_aclnn as an
from ascend_aclnn._headers.index import HeaderFolder
from ascend_aclnn._headers.parse import MAX_HEADER_BYTES
from tests.shared_data import FOLDER, load, needs_cases

TAIL = "uint64_t *workspaceSize, aclOpExecutor **executor"


def declared(name, params="const aclTensor *x, aclTensor *out"):
    return (
        f"ACLNN_API aclnnStatus aclnn{name}GetWorkspaceSize({params}, {TAIL});\n"
        f"ACLNN_API aclnnStatus aclnn{name}(void *, uint64_t, aclOpExecutor *, aclrtStream);\n"
    )


HEADER = f"""\
#ifndef MIX_H
#define MIX_H \\
    1
/* 功能描述: aclnnGhostGetWorkspaceSize(int, {TAIL}); */
// A comment that goes on \\
{declared("Continued").replace(chr(10), " ")}
#if 0
#ifdef X
#endif
{declared("Disabled")}
#else
{declared("Mix", "const aclTensor* self, /* (weight) */ float const scale, aclTensor* out")}
#endif
#endif
"""


def parsed(folder, content, name="ops.h"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return an.parse_headers(folder)


@needs_cases
def test_the_quirks_of_real_headers():
    found = {s.name: s for s in an.parse_headers(FOLDER / "data/quirk_headers/aclnnop")}
    expected = load("quirk_headers/expected.json")["operators"]
    assert sorted(found) == sorted(entry["op"] for entry in expected)
    for entry in expected:
        assert found[entry["op"]].symbol == entry["symbol"]
        for field in {"name", "ctype", "role", "optional"} - {entry.get("needs_override")}:
            ours = [getattr(param, field) for param in found[entry["op"]].params]
            assert ours == [param[field] for param in entry["params"]], (entry["op"], field)


@pytest.mark.parametrize(
    "saved",
    [
        HEADER.encode(),
        codecs.BOM_UTF8 + HEADER.encode(),
        HEADER.replace("\n", "\r\n").encode(),
        HEADER.replace("\n", "\r").encode(),
        HEADER.encode("gbk"),
        HEADER.replace(" ", "\t").rstrip().encode(),
    ],
    ids=["clean", "bom", "crlf", "cr", "gbk", "tabs"],
)
def test_a_header_reads_the_same_however_it_was_saved(tmp_path, saved):
    (mix,) = parsed(tmp_path, saved)
    assert mix.name == "Mix"
    assert [(p.name, p.kind, p.role) for p in mix.params] == [
        ("self", "aclTensor *", "in"),
        ("scale", "float", "in"),
        ("out", "aclTensor *", "out"),
    ]
    assert HeaderFolder(tmp_path).find("mix") == mix


@pytest.mark.parametrize(
    ("name", "params", "roles"),
    [
        ("InplaceF", "const aclTensor *self, aclTensor *other", ["inout", "in"]),
        ("F", "aclTensor *x, aclTensor *stateRef, aclTensor *out", ["in", "inout", "out"]),
        ("F", "const aclTensor *x, const aclTensor *yOut, int8_t mode", ["in", "out", "in"]),
        ("F", "const aclTensor *gradOut, aclTensor *a, aclTensor *b", ["in", "out", "out"]),
        ("F", "const aclTensor *x, const aclTensor *y, const aclTensor *out", ["in", "in", "out"]),
        ("F", "const aclTensor *, const aclTensor *", ["in", "out"]),
    ],
)
def test_roles_follow_from_names_and_const(tmp_path, name, params, roles):
    (signature,) = parsed(tmp_path, declared(name, params))
    assert [param.role for param in signature.params] == roles


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (declared("Bad", "std::vector<int> sizes, aclTensor *out"), "cannot read the parameter"),
        (declared("Bad", "Tiling *tiling, aclTensor *out"), "a type that no aclnn operator uses"),
        (declared("Bad").splitlines()[0], "second phase is not declared"),
        (declared("Bad").replace("executor);", "executor;"), "not closed"),
        (declared("Bad").replace(f", {TAIL}", ""), "workspace size and the executor"),
        (declared("Bad").encode("utf-16"), "not UTF-8"),
        (declared("Bad") + " " * MAX_HEADER_BYTES, "limit of 4 MiB"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_damage_costs_only_its_own_operators(tmp_path, content, cause):
    (tmp_path / "good.h").write_text(declared("Good"))
    with pytest.warns(UserWarning, match=rf"bad\.h.*{cause}"):
        assert [s.name for s in parsed(tmp_path, content, "bad.h")] == ["Good"]


def test_a_damaged_operator_spares_its_neighbours(tmp_path):
    with pytest.warns(UserWarning, match="aclnnBad was skipped"):
        found = parsed(tmp_path, declared("A") + declared("Bad", "int (*f)(int)") + declared("B"))
    assert [signature.name for signature in found] == ["A", "B"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(an.ParameterError, match="absent is not a folder"):
        an.parse_headers(tmp_path / "absent")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "piece",
    ["/*", '"', "'", "\\\n", " ", "\n ", "(", "acl", "aclA(", "aclA ", "#if 0\n", "#", "// \\\n"],
)
def test_repetition_cannot_stall_the_parser(tmp_path, piece):
    # A quadratic pattern would need hours for this much.
    found = parsed(tmp_path, declared("First") + piece * (2**19 // len(piece)))
    assert [signature.name for signature in found] == ["First"]


def test_fuzzed_headers_never_crash_or_cost_another_file(tmp_path):
    rng, seed = random.Random(0), (HEADER + declared("Other", "aclTensorList *a")).encode()
    pieces = [*(bytes([c]) for c in b"\0\xff(){};,*=\"'\\#\n"), b"/*", b"*/", b"const ", b"acl"]
    (tmp_path / "good.h").write_text(declared("Good"))
    warned = 0
    for _ in range(1500):
        content = bytearray(seed)
        for _ in range(rng.randint(1, 6)):
            start = rng.randrange(len(content) + 1)
            content[start : start + rng.choice([0, 0, 1, 9, 60])] = rng.choice([b"", *pieces])
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            found = parsed(tmp_path, bytes(content), "fuzzed.h")
        assert "Good" in [signature.name for signature in found]
        assert all(name.isidentifier() for signature in found for name in signature.keywords)
        assert all("fuzzed.h" in str(warning.message) for warning in caught)
        warned += bool(caught)
    assert warned > 100
