"""Names as terms that can be compared, and the English that tells alike names apart."""

import re
import unicodedata
from typing import Any

from codex.analysis.search.lucene import FILLERS, MAX_WORDS

_TOKEN = re.compile(r"\d+(?:\.\d+)+|[^\W_]+(?:\+\+|#)?")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ions?|ments?|ed|es|e|(?<![su])s)$")
_DOUBLED = re.compile(r"(?<=\w\w)([bdgmnprt])\1$")

_SYNONYMS = """
    remove delete drop purge | no non not without never | disable deactivate | enable activate
    fix repair | auth authentication authn | authorization authorisation authz | db database
    config configuration cfg conf settings | doc docs documentation | repo repository
    env environment | dep deps dependency | perf performance | app application | login signin logon
    logout signout | signup registration | init initialization initialisation | dir directory folder
    k8s kubernetes | i18n internationalization internationalisation | a11y accessibility
    js javascript | ts typescript | infra infrastructure | sync synchronization synchronisation
    auto automatic automatically | dedup deduplication deduplicate | dev development
"""
_OPPOSITES = """
    import export | start stop | read write | upload download | open close | show hide
    increase decrease | login logout | push pull | client server | frontend backend | input output
    encrypt decrypt | encode decode | inbound outbound | incoming outgoing | allow deny | dark light
    upgrade downgrade | pause resume | backup restore | public private | min max | request response
    online offline | internal external | send receive | grant revoke | high low | before after
    split merge | local remote | manual auto | horizontal vertical | accept reject | undo redo
"""
# Every feature adds or builds something, so these words tell none from another.
_IDLE = "add implement create build introduce support provide enable new"


def _stem(word: str) -> str:
    stem = _ENDING.sub("", re.sub(r"(?<=\w\w)ie[sd]$", "y", word.replace("isat", "izat")))
    return _DOUBLED.sub(r"\1", re.sub(r"(?<=\w{4})at$", "", stem))


def _groups(table: str) -> list[list[str]]:
    return [list(map(_stem, group.split())) for group in re.split(r"[|\n]", table.strip())]


_USUAL_FORM = {word: group[0] for group in _groups(_SYNONYMS) for word in group}
_IDLE_TERMS = frozenset(_groups(_IDLE)[0])

UNDOING = _groups("remove disable no deprecate retire revert uninstall")[0]
OPPOSITES = {tuple(order) for pair in _groups(_OPPOSITES) for order in (pair, pair[::-1])}
NEGATING = ["un", "de", "dis", "non", "in", "a"]


def describe(entity_id: str, name: str) -> dict[str, Any]:
    """One side of a pair, as `wording.compare` takes it."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", _HUMP.sub(" ", name)).casefold())
    terms, goal, is_goal = [], [], False
    for token in tokens:
        is_goal = token in ("to", "into") or (is_goal and token != "from")
        term = _USUAL_FORM.get(_stem(token), _stem(token))
        if term in UNDOING or not (token in FILLERS or term in _IDLE_TERMS):
            terms.append(term)
            if is_goal:
                goal.append(term)
    return {
        "id": entity_id,
        "name": name,
        "terms": list(dict.fromkeys(terms or tokens))[:MAX_WORDS],
        "goal": goal,
        # `front-end` is `frontend`, and `1-10` is not `11-0`.
        "spelling": re.sub(r"(?<!\d) | (?!\d)", "", " ".join(tokens)) or name,
        "family": name.rpartition("/")[0],
        "namespace": describe("", name.partition("/")[0])["terms"] if "/" in name else [],
    }


def other_spellings(terms: list[str]) -> list[str]:
    return [word for word, usual in _USUAL_FORM.items() if usual in terms]
