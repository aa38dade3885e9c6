"""Facility records of version 2, a tree's listing and a mapping file. They are never rewritten."""

import shutil
from pathlib import Path


def test_stored_signals_open_whole(sandbox):
    shutil.copytree(Path(__file__).with_name("signals") / "2", sandbox.root, dirs_exist_ok=True)
    outcome = sandbox.cli("show", r"\demo::ip", "--json")
    assert outcome.json["warnings"] == []
    properties = outcome.data["properties"]
    stored = [properties[name] for name in ("path", "tags", "shots", "has_data", "units")]
    assert stored == [r"\DEMO::TOP.A:IP", ["IP"], [7], True, "A"]
    assert {each["id"] for each in outcome.data["relationships"]} >= {
        *("path:lab#/common/codes/fit.m", "imas:magnetics/ip/data", "tree:lab#demo"),
        "mapping:lab#magnetics/ip[0]/data=demo::top:a:ip@4.1.1,5-",
    }
