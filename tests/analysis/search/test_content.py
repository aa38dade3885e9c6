"""Search reads the names and comments of code, and the text of documents."""

import pytest

from codex.analysis.search import search
from codex.sources.code import gist
from tests.analysis.search.shop import ids
from tests.helpers.workspace import Sandbox

FILES = {
    "app/net.py": '''
class HTTPGateway:
    def parseRetryHeader(self):
        """Honours the backoff that a server asks for."""

    def send(self):
        self.parseRetryHeader()  # A thundering herd is avoided.
''',
    "app/invoices.py": "".join(f"def invoice_step_{n}(): pass\n" for n in range(12)),
    **{f"app/{name}.py": f"def {name}_invoice(): pass\n" for name in ("mail", "void", "pay")},
    "app/stock.py": "def reserve_stock(): pass\n",
    "tests/test_stock.py": "def reserve_stock(): pass\ndef test_reserve_stock(): pass\n",
    "tests/deep/helpers.py": "def reserve_stock(): pass\n",
    "docs/ops.md": f"# Running it\n\n## Rotating keys\n\n{'Filler. ' * 900}Ask the locksmith.\n",
}


@pytest.fixture(scope="module")
def app(tmp_path_factory, connection):
    sandbox = Sandbox(tmp_path_factory.mktemp("app"), connection)
    for path, text in FILES.items():
        sandbox.write(path, text)
    sandbox.session.sync()
    yield sandbox
    sandbox.session.project.drop()


def paths(app, text, top=10):
    return [found.path for found in search(app.session, text, top=top).data.results]


@pytest.mark.parametrize(
    "text",
    [
        "parseRetryHeader",
        "parseRetryHeader()",
        "HTTPGateway.parseRetryHeader",
        "HTTPGateway::parseRetryHeader",
        "app/net.py::HTTPGateway.parseRetryHeader",
    ],
)
def test_a_function_is_found_first_by_its_name(app, text):
    best = app.cli("search", text, "--json").data["results"][0]
    assert best["id"] == "symbol:app/net.py::HTTPGateway.parseRetryHeader"
    assert (best["path"], best["line"]) == ("app/net.py", 3)
    assert best["explanation"][0]["channel"] == "exact"


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("retry header", "app/net.py"),
        ("gateway", "app/net.py"),
        ("backoff", "app/net.py"),
        ("thundering herd", "app/net.py"),
        ("how do I rotate a key", "docs/ops.md"),
        ("locksmith", "docs/ops.md"),
    ],
)
def test_names_comments_headings_and_text_are_read(app, text, path):
    assert paths(app, text)[0] == path


def test_the_symbols_of_one_file_leave_room_for_other_files(app):
    assert len(set(paths(app, "invoice", top=5))) == 4


def test_tests_rank_below_their_code_unless_they_are_asked_for(app):
    first, *namesakes = paths(app, "reserve_stock", top=3)
    assert (first, set(namesakes)) == (
        "app/stock.py",
        {"tests/test_stock.py", "tests/deep/helpers.py"},
    )
    assert paths(app, "reserve stock")[0] == "app/stock.py"
    assert "tests/deep/helpers.py" in paths(app, "tests that reserve stock", top=2)
    assert paths(app, "tests that reserve stock")[0] == "tests/test_stock.py"


def test_callers_may_be_asked_for(app):
    assert ids(app, "who calls parseRetryHeader") == ["symbol:app/net.py::HTTPGateway.send"]


def test_people_see_a_summary_and_a_place_but_no_list_of_words(app):
    shown = app.cli("show", "docs/ops.md", "--json").out
    assert "Running it. Rotating keys. Filler." in shown
    assert "locksmith" not in shown
    assert "app/net.py:3" in app.cli("search", "backoff").out


def test_a_summary_has_the_title_and_headings_but_no_code_or_markup():
    text = "---\ntitle: Guide\n---\nSetup\n=====\n```sh\n# comment\n```\nRead [this](a.md) `now`.\n"
    assert gist.of_document(text).partition("\f")[0] == "Guide. Setup. Read this now."
    assert gist.of_document("") is None
