import json

import yaml


def test_the_manifest_says_what_is_known_held_and_next(lab):
    lab.configure("""
        discovery_roots: [/held, /free, /home/*/diagnostics]
        known_systems: {mdsplus: {trees: [tcv, results]}}
        """)
    lab.do("explore", "/data", "--explorer", "model-1")
    findings = """
        python: {version: 3.10, path: /bin/python3}
        os: {name: RHEL, version: 9.6}
        tools: {grep: available, rg: unavailable}
        mdsplus: {trees: [tcv]}
        """
    lab.do("finish", "--partial", "too large", stdin=findings)
    lab.do("explore", "/held", "--explorer", "model-2")
    manifest = yaml.safe_load(lab.cli("facility", "manifest", "lab").out)
    assert manifest["explorer"] == "model-1"
    assert manifest["environment"] == {
        "python": "3.10 (/bin/python3)",
        "os": "RHEL 9.6",
        "status": "explored",
    }
    assert (manifest["tools"]["explored"], manifest["tools"]["unavailable"]) == (["grep"], ["rg"])
    assert "mdstcl" in manifest["tools"]["unknown"]
    assert manifest["directories"] == {
        "explored": [],
        "partial": [{"path": "/data", "note": "too large"}],
        "unknown": ["/free", "/home/*/diagnostics"],
    }
    assert manifest["mdsplus"] == {"explored_trees": ["tcv"], "unknown_trees": ["results"]}
    assert [(held["path"], held["explorer"]) for held in manifest["exploring"]] == [
        ("/held", "model-2")
    ]
    assert manifest["next"] == [
        "scan /free",
        "scan the matches of /home/*/diagnostics",
        "scan /data",
        "signals results",
        "signals tcv",
    ]
    assert "left_out" not in manifest


def test_the_manifest_fits_any_budget_and_counts_what_it_left_out(lab):
    roots = [f"/project/{n:05}/データ" for n in range(3000)]
    lab.configure(f"discovery_roots: {json.dumps(roots)}\nknowledge: {{notes: [{'long ' * 9000}]}}")
    shown = []
    for budget in (120, 300, 1000, 5000):
        found = lab.do("manifest", "--budget", budget)
        assert len(found["text"].encode()) / 3 <= found["tokens"] <= budget
        manifest = yaml.safe_load(found["text"])
        shown.append(len(manifest.get("directories", {}).get("unknown", ())))
        lost = manifest["left_out"]
        assert shown[-1] + lost.get("directories.unknown", lost.get("directories")) == len(roots)
    assert shown == sorted(set(shown))
    assert "needs a budget of" in lab.refusal("manifest", "--budget", 5)
