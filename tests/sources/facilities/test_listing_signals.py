import pytest

from benchmarks.tree_files import write_tree

NODES = {":IP": "signal", ".MAG": "subtree", ".GHOST": "subtree"}


def configure(lab, *commands, more=""):
    lab.configure(f"data_systems: {{mdsplus: {{setup_commands: {list(commands)}, {more}}}}}")


def test_a_tree_is_listed_from_its_files_with_its_subtrees(remote):
    write_tree(remote.disk / "42", "demo", NODES, 4200, with_data=[":IP"])
    write_tree(remote.disk / "mag", "mag", {":B": "numeric"}, 4200, tags={"B1": ":B"})
    paths = f"demo_path={remote.disk}/~d~c default_tree_path={remote.disk}/~t"
    configure(remote, f"export {paths}", more="reference_shot: 4200")
    remote.do("explore")
    outcome = remote.attempt("signals", "DEMO")
    assert outcome.data == {
        "signals": [
            {"path": "\\DEMO::TOP:IP", "usage": "signal", "tags": [], "has_data": True},
            {"path": "\\DEMO::TOP.MAG", "usage": "subtree", "tags": [], "has_data": False},
            {"path": "\\DEMO::TOP.MAG:B", "usage": "numeric", "tags": ["B1"], "has_data": False},
            {"path": "\\DEMO::TOP.GHOST", "usage": "subtree", "tags": [], "has_data": False},
        ]
    }
    assert "`ghost` is not listed" in outcome.json["warnings"][0]
    assert "shot 7" in remote.refusal("signals", "demo", "--shot", 7)
    assert remote.entity("signal:lab#mag::top:b") is None
    remote.do("finish")
    assert ("tree:lab#mag", "CONTAINS", "signal:lab#mag::top:b") in remote.exported()[1]
    manifest = remote.do("manifest")["manifest"]
    assert manifest["signals"]["listed"][0] == {"tree": "demo", "signals": 1, "shots": [4200]}
    assert remote.relay.logins == 1


def test_several_shots_are_read_once_for_each_checksum_and_say_where_a_signal_was_seen(lab):
    for shot in (1, 2, 3):
        nodes = {":IP": "signal"} | ({":NEW": "signal"} if shot == 3 else {})
        write_tree(lab.disk, "demo", nodes, shot, with_data=[":IP"] * (shot == 2))
    configure(
        lab, more="trees: [{name: demo, versions: [{version: 1}, {version: 2}, {version: 3}]}]"
    )
    assert lab.survey()["shot_files"] == 6
    assert lab.paths() == {}
    lab.do("explore")
    assert [each["has_data"] for each in lab.do("signals", "demo")["signals"]] == [True, False]
    log = lab.do("history", lab.do("finish")["exploration"])["explorations"][0]["commands"]
    assert sum(command["cmd"].endswith(".tree") for command in log) == 2
    entities = lab.exported()[0]
    seen = [entities[f"signal:lab#demo::top:{name}"]["shots"] for name in ("ip", "new")]
    assert seen == [[1, 2, 3], [3]]
    tree = entities["tree:lab#demo"]
    assert (tree["shot_count"], tree["first_shot"], tree["last_shot"]) == (3, 1, 3)

    file = write_tree(lab.disk, "demo", {":IP": "signal"}, 3)
    lab.do("explore")
    lab.do("signals", "demo", "--shot", 3)
    file.write_bytes(file.read_bytes()[:520])
    assert "demo_003.tree: is damaged" in lab.refusal("signals", "demo", "--shot", 3)
    lab.do("finish")
    assert lab.entity("signal:lab#demo::top:new") is None
    lab.do("forget", "tree:demo")
    assert lab.entity("signal:lab#demo::top:ip") is None


@pytest.mark.corpus
def test_without_files_mdstcl_is_asked_and_only_to_list(lab, corpus):
    recorded = corpus / "facility/mdsplus"
    lab.program(
        "mdstcl",
        f'input=$(cat); echo "$input" >> {lab.disk}/asked; cd {recorded}\ncase $input in\n'
        "*nosuch*) cat no_tree.out; cat no_tree.err >&2;;\n*usage=signal*) cat dir_signals.out;;\n"
        "*/tag*) printf '%s\\n' '\\MAG::IP   = \\DEMO::TOP.MAG:IP';;\n*) cat dir_all.out;;\nesac",
    )
    configure(lab, f"PATH={lab.disk}/bin:$PATH")
    lab.do("explore")
    signals = {each["path"]: each for each in lab.do("signals", "demo", "--shot", 100)["signals"]}
    assert (len(signals), sum(each["usage"] == "signal" for each in signals.values())) == (13, 5)
    assert list(signals["\\DEMO::TOP.MAG:IP"].values())[1:] == ["signal", ["IP"], None]
    assert "TREE-E-FOPENR" in lab.refusal("signals", "nosuch")
    for line in (lab.disk / "asked").read_text().splitlines():
        assert line.endswith(("/readonly", "exit")) or line.startswith("directory")
        assert "/full" not in line


def test_findings_describe_signals_of_any_data_system(lab):
    lab.report(
        r"""
        signals:
          PPF/MAGN/IPLA: {units: A, system: ppf}
          \results::te: Electron temperature
          ne: {tree: results, units: m^-3}
        """
    )
    entities = lab.exported()[0]
    assert entities["signal:lab#ppf/magn/ipla"]["data_system"] == "ppf"
    assert entities["signal:lab#results::te"]["description"] == "Electron temperature"
    assert entities["signal:lab#results::top:ne"]["units"] == "m^-3"
    lab.do("forget", "signal:PPF/MAGN/IPLA")
    described = lab.do("manifest")["manifest"]["signals"]["described"]
    assert [each["path"] for each in described] == ["\\RESULTS::TE", "\\RESULTS::TOP:NE"]
    lab.do("explore")
    assert "needs a `name`" in lab.refusal("finish", "-", stdin="signals: [{units: A}]")
    assert "backslash twice" in lab.refusal("finish", "-", stdin=r'signals: ["\results::te"]')
