import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from codex.analysis.embedding import files, model
from codex.analysis.embedding.embedder import CACHE_FILE
from codex.analysis.search import retrieval, search
from codex.database.derived import Quota
from tests.analysis.search.shop import ids, write_shop

pytestmark = pytest.mark.usefixtures("with_the_model")

PICTURES = "plans/0001-checkout/agents/003-pictures.agent.md"
PARAPHRASE = "make images smaller"


@pytest.fixture
def shop(sandbox):
    return write_shop(sandbox)


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the real model."""
    texts, encode = [], model.encode

    def watched(batch, progress):
        texts.extend(batch)
        return encode(batch, progress)

    monkeypatch.setattr(model, "encode", watched)
    return texts


@pytest.fixture
def hub():
    """A model hub on loopback that has no model."""

    class Refusing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            self.send_error(404)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Refusing)
    server.asked = []
    server.env = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def search_in_a_process(sandbox, text, env):
    out, err = sandbox.spawn("search", text, "--json", env=env).communicate()
    assert "Traceback" not in err
    return json.loads(out)


def test_a_paraphrase_with_no_word_in_common_is_found(shop):
    answer = search(shop.session, PARAPHRASE)
    assert answer.warnings == ()
    assert answer.data.results[0].id == "agent:0001#003"
    assert "lexical" not in [part.channel for part in answer.data.results[0].explanation]


def test_sync_and_check_embed_nothing(shop, encoded):
    assert shop.cli("sync").code == shop.cli("check").code == 0
    assert encoded == []


def test_only_changed_text_is_embedded_again(shop, encoded):
    ids(shop, PARAPHRASE)
    original = (shop.root / PICTURES).read_text()
    encoded.clear()
    shop.write(PICTURES, original.replace("---\n", "---\nstatus: WIP\n", 1))
    assert ids(shop, PARAPHRASE)[0] == "agent:0001#003"
    assert encoded == []
    shop.write(PICTURES, "# Taxes\n\nWork out the VAT.\n")
    assert "agent:0001#003" not in ids(shop, PARAPHRASE)[:1]
    assert encoded == ["Taxes. Work out the VAT."]


def test_a_search_embeds_within_a_quota_and_says_what_is_left(sandbox, encoded, monkeypatch):
    monkeypatch.setattr(retrieval, "PER_SEARCH", Quota(most_files=2))
    for topic in ("Apples", "Bread", "Cheese", "Dates", "Eggs", "Zebras"):
        sandbox.write(f"docs/{topic}.md", f"# {topic}\n")
    assert "not yet seen 4 of" in search(sandbox.session, "zebras").warnings[0]
    assert sorted(encoded) == ["docs/Apples.md. Apples", "docs/Zebras.md. Zebras", "zebras"]
    assert "not yet seen 2 of" in search(sandbox.session, "zebras").warnings[0]
    sandbox.write("docs/figs.md", "# Figs\n")
    assert sandbox.cli("search", "zebras", "--embed-all", "--json").json["warnings"] == []


def test_vectors_leave_the_graph_of_the_files_as_it_was(shop):
    shop.session.sync()
    before = shop.graph()
    ids(shop, PARAPHRASE)
    assert shop.graph() == before


def test_a_damaged_cache_of_vectors_is_made_again(shop):
    shop.session.sync()
    cache = shop.write(f".codex-graph/{CACHE_FILE}", b"not a database" * 100)
    assert ids(shop, PARAPHRASE)[0] == "agent:0001#003"
    assert cache.read_bytes().startswith(b"SQLite")


def test_a_project_full_of_better_matches_changes_nothing(shop, new_sandbox):
    texts = (PARAPHRASE, "shrink balances")
    alone = [ids(shop, text, top=3) for text in texts]
    crowd = new_sandbox()
    crowd.project = f"{shop.project}-2"  # Lucene cannot tell this name from the other.
    headings = (f"### #{n}: Make images smaller {n}\nShrink balances.\n" for n in range(230))
    crowd.write("plans/0002-crowd/plan.md", "\n".join(headings))
    assert len(ids(crowd, PARAPHRASE, top=50)) == 50
    assert [ids(shop, text, top=3) for text in texts] == alone


def test_without_the_extra_search_works_and_says_so(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastembed", None)
    answer = search(shop.session, "balances")
    assert answer.data.results[0].id == "agent:0001#000"
    assert answer.data.channels == ("lexical", "graph")
    assert "semantic channel is off: it needs the extra" in answer.warnings[0]


def test_a_setting_switches_the_model_off(shop, encoded):
    shop.write("codex.toml", "[search]\nembeddings = false")
    assert "`embeddings` is false" in search(shop.session, PARAPHRASE).warnings[0]
    assert encoded == []


def test_a_failed_download_is_named_and_not_repeated_at_once(shop, hub, tmp_path):
    shop.session.sync()
    env = hub.env | {"CODEX_GRAPH_CACHE": str(tmp_path / "cache")}
    for _ in range(2):
        answer = search_in_a_process(shop, "balances", env)
        assert answer["data"]["results"][0]["id"] == "agent:0001#000"
        assert re.search("could not be downloaded: .*404", answer["warnings"][0])
    assert len(hub.asked) == 1


def test_a_cached_model_needs_no_network(shop, hub):
    ids(shop, "anything")
    answer = search_in_a_process(shop, PARAPHRASE, hub.env)
    assert answer["data"]["results"][0]["id"] == "agent:0001#003"
    assert hub.asked == []


def test_a_damaged_model_is_discarded(shop, monkeypatch, tmp_path):
    shop.session.sync()
    monkeypatch.setenv("CODEX_GRAPH_CACHE", str(tmp_path / "cache"))
    folder = files.model_folder(model.MODEL)
    (folder / "onnx").mkdir(parents=True)
    for name, (size, _) in files.FILES.items():
        with (folder / name).open("wb") as stream:
            stream.truncate(size)
    assert "was damaged" in search(shop.session, "balances").warnings[0]
    assert not (folder / "onnx" / "model.onnx").exists()


def test_what_is_merely_nearest_to_nonsense_is_marked_as_weak(shop):
    shop.write("codex.toml", "[search.recipes.HYBRID_BALANCED]\nsimilarity_floor = 0\n")
    nonsense = shop.cli("search", "asdfghjkl", "--json")
    assert {found["weak"] for found in nonsense.data["results"]} == {True}
    assert "nothing matches well" in nonsense.err
    assert "(weak)" in shop.cli("search", "asdfghjkl").out
    real = shop.cli("search", "photographs", "--json")
    assert not real.data["results"][0]["weak"]
    assert "nothing matches well" not in real.err
