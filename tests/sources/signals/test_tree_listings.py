import random
import struct

import pytest

from benchmarks.tree_files import write_tree
from codex.errors import InputError
from codex.sources.signals import mdstcl
from codex.sources.signals.tree_file import note_data, read_tree


@pytest.fixture
def content(tmp_path):
    nodes = {":A": "signal", ":B": "text", ".C": "structure", ".C:D": "axis"}
    return write_tree(tmp_path, "demo", nodes, tags={"T": ":A"}).read_bytes()


@pytest.mark.corpus
def test_real_files_give_the_nodes_that_mdstcl_printed(corpus):
    nodes, tag_rows = {}, ""
    for tree in ("main", "subtree"):
        file = corpus / f"facility/trees/{tree}_model.tree"
        read = read_tree(file.read_bytes(), tree)
        note_data(read, file.with_suffix(".characteristics").read_bytes(), tree)
        nodes |= {(tree, node.names): node for node in read.values() if node.names}
    for (tree, names), node in nodes.items():
        start = "\\MAIN::TOP" + ".SUBTREE" * (tree == "subtree")
        tag_rows += "".join(f"\\{tree}::{tag:<30} = {start}{names}\n" for tag in node.tags)
    signals = [node for node in nodes.values() if node.usage == "signal"]
    assert (len(nodes), len(signals), sum(node.has_data for node in signals)) == (1829, 389, 65)

    recorded = (corpus / "facility/mdsplus/sample_main.out").read_text()
    outputs = dict.fromkeys((mdstcl.ALL_NODES, *mdstcl.BY_USAGE), recorded)
    assert mdstcl.read_listings("main", outputs).unplaced == 10
    trees = mdstcl.read_listings("main", outputs | {mdstcl.TAGS: tag_rows}).trees
    printed = {(tree, n.names): n for tree, each in trees.items() for n in each if n.names}
    assert {key: (n.usage == "signal", n.tags) for key, n in printed.items()} == {
        key: (n.usage == "signal", n.tags) for key, n in nodes.items()
    }


def test_a_listing_that_was_cut_short_is_no_listing():
    listing = "\\A::TOP\n\n :B\n\nTotal of 1 node.\n\n\\A::TOP:B\n\n :C\n"
    assert mdstcl.read_listings("a", {mdstcl.ALL_NODES: listing}) is None


@pytest.mark.parametrize(
    ("at", "patch", "cause"),
    [
        (0, b"\2", "format 2.*newer"),
        (20, struct.pack("<i", 2**30), "too short"),
        (512 + 72 + 20, struct.pack("<i", -36), "loop"),
        (512 + 16, struct.pack("<i", 37), "leads to no node"),
        (512 + 36, b"\x1b[2J", "no proper name"),
        (1536 + 24, struct.pack("<i", 99), "tag leads outside"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_cause(content, at, patch, cause):
    with pytest.raises(InputError, match=f"demo.tree.*{cause}"):
        read_tree(content[:at] + patch + content[at + len(patch) :], "demo.tree")


def test_no_damage_gives_another_kind_of_error(content):
    chance, refused = random.Random(1), 0
    for _ in range(2000):
        damaged = bytearray(content[: chance.choice([len(content), chance.randrange(1, 2048)])])
        damaged[chance.randrange(min(700, len(damaged)))] = chance.randrange(256)
        try:
            assert len(read_tree(bytes(damaged), "f")) <= 5
        except InputError:
            refused += 1
    assert refused > 500
