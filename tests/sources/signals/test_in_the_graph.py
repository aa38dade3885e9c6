"""From a signal to its readers, its IMAS path, the documents and the task."""

import json
import sys

import pytest
import rdflib

from benchmarks.tree_files import write_tree
from codex.sources.signals import imas

TE = "signal:lab#results::top:diag:thomson:te"
MAPPING = r"""
    version: 1
    dictionary: 4.1.1
    mappings:
      - {signal: '\results::thomson:te', imas: 'thomson_scattering.channel.:.t_e.data', units: eV}
    """


@pytest.fixture
def site(sandbox, tmp_path):
    """A facility with a listed tree, scanned scripts and a signal that is in no tree."""
    disk = tmp_path.resolve() / "disk"
    write_tree(disk / "trees", "main", {".RESULTS": "subtree"})
    nodes = {".DIAG": "structure", ".DIAG.THOMSON": "structure", ".DIAG.THOMSON:TE": "signal"}
    write_tree(disk / "trees", "results", nodes, tags={"THOMSON": ".DIAG.THOMSON"})
    (disk / "fit.m").write_text("mdsopen(1)\nte = tdi('\\results::thomson.te');\nmdsvalue(name)")
    (disk / "own.py").write_text("import secret_model\nc.get(r'\\hidden::idea')")
    sandbox.write(
        "facilities/lab.yaml",
        f"data_systems: {{mdsplus: {{setup_commands: [export default_tree_path={disk}/trees]}}}}",
    )
    findings = rf"""
        paths: [{{path: {disk}, purpose: tomographic inversion}}]
        signals:
          - {{path: '\results::thomson:te', units: eV, description: Electron temperature}}
          - {{name: PPF/MAGN/IPLA, system: ppf, units: A, description: See /home/ann/ip}}
        """
    for verb in (("explore", disk), ("scan",), ("signals", "main"), ("finish", "-")):
        assert sandbox.cli("facility", verb[0], "lab", *verb[1:], stdin=findings).code == 0
    sandbox.disk = disk
    return sandbox


def reached(site, target):
    return {each["id"] for each in site.cli("impact", target, "--json").data["affected"]}


def test_every_spelling_of_a_signal_leads_to_those_who_rely_on_it(site):
    site.write(
        "a.py", "\n\nt.getNode('\\\\MAIN::TOP.RESULTS.DIAG.THOMSON:TE')\nf(r'\\results::ne')"
    )
    site.write("docs/te.md", "We fit `\\results::thomson:te`.")
    site.write("facilities/mappings/lab.yaml", MAPPING)
    site.write("plans/0001-a/0001-a-plan.md", "# A")
    site.write("plans/0001-a/agents/000-b.agent.md", "---\nstatus: WIP\nfiles: [a.py]\n---\n")
    script = f"path:lab#{site.disk}/fit.m"
    expected = {script, "file:a.py", "file:docs/te.md", "agent:0001#000"}
    expected.add("imas:thomson_scattering/channel/t_e/data")
    for spelling in (r"\results::thomson:te", "RESULTS::THOMSON.TE", r"\thomson:te", TE):
        assert site.cli("show", spelling, "--json").data["id"] == TE
        assert expected <= reached(site, spelling)
    assert expected <= reached(site, r"\results::thomson") & reached(site, "tree:lab#results")

    shown = site.cli("show", TE, "--json").data
    assert (shown["properties"]["units"], shown["properties"]["confirmed"]) == ("eV", True)
    evidence = {each["id"]: each["evidence"] for each in shown["relationships"]}
    assert (evidence[script], evidence["file:a.py"]) == ([f"{site.disk}/fit.m:2"], ["a.py:3"])
    assert site.cli("show", r"\results::ne", "--json").data["properties"]["confirmed"] is False
    assert site.cli("show", "ppf/magn/ipla", "--json").data["name"] == "PPF/MAGN/IPLA"
    assert "fit.m:3" in " ".join(site.cli("impact", "tree:lab#results", "--json").json["warnings"])

    def found(text):
        return [each["id"] for each in site.cli("search", text, "--json").data["results"]]

    assert found(r"\results::thomson:te")[0] == found("electron temperature")[0] == TE
    assert script in found(r"who reads \results::thomson:te?")
    assert found("tomographic inversion")[0] == f"path:lab#{site.disk}"


@pytest.mark.parametrize("arguments", [("lab",), ()])
def test_a_public_export_has_signals_and_plain_triples_but_no_name_from_a_home(site, arguments):
    assert "secret_model" in site.cli("export-graph", *arguments).out
    text = site.cli("export-graph", *arguments, "--public").out
    assert [each for each in ("secret", "hidden", "/home", str(site.disk)) if each in text] == []
    query = """PREFIX c: <https://w3id.org/codex-graph/>
        SELECT ?units { ?tree c:tree_name "results"; c:CONTAINS [ c:units ?units ] }"""
    rows = rdflib.Graph().parse(data=text, format="json-ld").query(query)
    assert [str(row.units) for row in rows] == ["eV"]
    assert "PPF/MAGN/IPLA" in json.dumps(json.loads(text)["@graph"])


def test_bad_mappings_are_reported_with_their_signals(site, monkeypatch):
    site.write(
        "facilities/mappings/lab.yaml",
        MAPPING
        + r"""  - {signal: '\results::nothing', imas: magnetics/nowhere}
      - {signal: ppf/magn/ipla, imas: 'magnetics/ip[0]/data', units: kA, shots: 1-100}
      - {signal: '\unlisted::ip', imas: magnetics/ip(0)/data, units: amps, shots: 100-}
      - {signal: '\results::diag', imas: 'magnetics/ip[1]/data', shots: 1-9}
      - {signal: '\results::top.diag', imas: 'magnetics/ip[1]/data', shots: [10, 20]}
      - {signal: '\results::thomson', imas: equilibrium/time_slice/global_quantities/beta_normal}
    """,
    )

    def check():
        outcome = site.cli("check", "bad_mapping", "--json")
        found = outcome.data["conflicts"]
        return outcome, {(each["line"], each["details"]["problem"]): each for each in found}

    anywhere = {(6, "unknown signal"), (8, "unknown signal"), (9, "unknown signal")}
    anywhere |= {(7, "units"), (7, "two sources")}
    outcome, found = check()
    assert found.keys() == anywhere | {(6, "unknown path"), (11, "renamed path")}
    assert "beta_tor_norm" in found[11, "renamed path"]["message"]
    assert found[7, "units"]["entities"] == ["signal:lab#ppf/magn/ipla"]
    assert [found[line, "unknown signal"]["severity"] for line in (6, 8)] == ["error", "warning"]
    assert (outcome.code, outcome.json["warnings"]) == (1, [])

    imas.dictionary.cache_clear()
    monkeypatch.setitem(sys.modules, "imas_data_dictionaries", None)
    outcome, found = check()
    assert found.keys() == anywhere
    assert "did not check the IMAS paths and units of 7 mappings" in outcome.json["warnings"][0]


def test_a_name_belongs_to_the_facilities_that_have_its_tree_and_no_tree_is_guessed(sandbox):
    sandbox.write("facilities/one.yaml", "data_systems: {mdsplus: {trees: mag}}")
    sandbox.write("facilities/two.yaml", "data_systems: {mdsplus: {trees: 'mag, other'}}")
    sandbox.write("a.py", "f(r'\\mag::ip', r'\\far::x')\nTree('other', 1).getNode(r'\\bare')")
    rows = sandbox.rows("MATCH (s:Signal {project: $project})<-[:USES]-() RETURN s.id AS id")
    assert {row["id"].removeprefix("signal:") for row in rows} == {
        *("one#mag::ip", "two#mag::ip", "#far::x", "two#::bare")
    }
    assert "several signals" in sandbox.cli("show", r"\mag::ip").err
    assert reached(sandbox, r"\mag::ip") == reached(sandbox, r"\far::x") == {"file:a.py"}
