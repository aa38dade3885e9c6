"""MDSplus cannot be installed from a registry, so `mdstcl` is played from recordings."""

import pytest

from codex.sources.facilities.exploring.mdsplus import signal_count


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *[("dir_signals", 5), ("dir_all", 13), ("dir_full", 4), ("sample_main", 389)],
        *[("no_match", 0), ("no_tree", None), ("no_shot", None)],
    ],
)
def test_recorded_listings_give_their_counts(corpus, name, expected):
    out, err = (corpus / f"facility/mdsplus/{name}.{stream}" for stream in ("out", "err"))
    count = signal_count(out.read_text(), err.read_text() if err.exists() else "")
    assert count.signals == expected
    assert expected is not None or "TREE-E-FOPENR" in count.failure


def test_a_listing_cut_before_its_grand_total_is_no_count():
    assert signal_count("Total of 1 node.\n\nTotal of 2 nodes.\n", "").signals is None


def test_a_probe_finds_trees_by_their_variables_and_counts_only_those_that_open(remote):
    remote.put("own/demo_model.tree", "own/stray_model.tree", "all/mag_2/mag_2_100.tree", "lib/a")
    remote.program(
        "mdstcl",
        f"""input=$(cat); echo "$input" >> {remote.disk}/asked
        case $input in
          *'tree demo '*) printf '%s of 5 nodes.\\n' Total 'Grand total';;
          *) echo 'Total of 0 nodes.'; echo '%TREE-E-FOPENR, no such file' >&2;;
        esac""".replace("\n        ", "\n"),
    )
    remote.bashrc.write_text(
        f"export PATH={remote.disk}/bin:$PATH far_path=mds::\n"
        f"export demo_path='/nowhere;{remote.disk}/own'\n"
        f"export default_tree_path='{remote.disk}/all/~t' lib_path={remote.disk}/lib\n"
    )
    remote.configure("known_systems: {mdsplus: {trees: [ghost, atlas]}}")
    remote.do("skip", "tree:atlas")
    remote.do("explore")
    remote.do("probe")
    remote.do("finish")
    trees = {
        tree["name"]: tree for tree in remote.do("artifact", "mdsplus_trees")["mdsplus"]["trees"]
    }
    assert {name: (tree["state"], tree["signal_count"]) for name, tree in trees.items()} == {
        "demo": ("explored", 5),
        "mag_2": ("partial", None),
        "far": ("partial", None),
        "ghost": ("unknown", None),
        "atlas": ("skipped", None),
    }
    assert trees["far"]["server"] == "mds"
    assert set((remote.disk / "asked").read_text().splitlines()) == {
        *(f"set tree {name} /readonly" for name in ("demo", "mag_2", "far", "ghost")),
        *("directory *** /usage=signal", "exit"),
    }
