"""How people write statuses, numbers and paths in headings and on labelled lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from codex.sources.plans.labels import standing
from codex.sources.plans.states import TASK_STATES

_NOTHING = re.compile(r"\W*+(?:(?:none|nothing|nobody|n/a|no)\b(?![-_.]\w)|$)", re.IGNORECASE)
_STATUS = re.compile(r"[^\W\d_]+(?:[ _-][^\W\d_]+)*")
_CHANGED_TO = re.compile(
    rf"(?:[*`\s]*+(?:[-=]+>|\u2192)[*`\s]*+({'|'.join(TASK_STATES)})\b)+", re.IGNORECASE
)
_SIBLING = re.compile(r"(?<![\w#/.-])(?:\./)?([0-9]{3})-[^\W\d][\w.-]*")
_ASIDE = re.compile(r"\([^()]*\)")

_NUMBER = r"[#]?[0-9]{1,9}\b(?![#])"
_THROUGH = r"(?:-|\s?(?:\u2013|\.\.)\s?|\u2014|\s(?:to|through)\s)"
_AND = r"(?:\s?[,/+&]\s?(?:and\s)?|\sand\s)"
_NUMBERS = rf"{_NUMBER}(?:(?:{_THROUGH}|{_AND}){_NUMBER})*"
_SPAN = re.compile(rf"([0-9]+)(?:{_THROUGH}#?([0-9]+))?", re.IGNORECASE)
_SEVERAL = re.compile(
    rf"(?:agents\s)?(?!.*[0-9]{{4}}){_NUMBER}(?:(?:{_THROUGH}|{_AND}|\s){_NUMBER})+", re.IGNORECASE
)
_REMARKED = re.compile(r"(\S*[0-9]\S*) (?:\(.*\)|[-\u2013\u2014] \D.*)")
_WORK = re.compile(
    rf"""
      \b(?P<qualified>[0-9]{{4,9}}\#[0-9]+)
    | (?:\bplan\s(?P<plan_before>[0-9]{{4,9}}),?\s)?
      (?:\b(?:agent|task)s?[\s-]?|^(?![0-9]{{4}})(?={_NUMBERS}\s?(?:$|for\b|[-:\u2013\u2014]\s|\.$)))
      (?P<numbers>{_NUMBERS})
      (?:\s(?:of|in|from)\splan\s(?P<plan_after>[0-9]{{4,9}}))?
    | (?:\bplan\s|^)(?P<plan>[0-9]{{4,9}})\b
    """,
    re.IGNORECASE | re.VERBOSE,
)

_STOP = r"[-:.\u2013\u2014]"
FEATURE_NUMBER = r"[0-9]+(?:\.[0-9]+)*+[a-z]?\b"
_FEATURE_HEADING = re.compile(
    rf"""
    [*_]*+
    (?: (?:feature\s*)?\# | F(?=[0-9]+\.[0-9]) | feature\s+(?={FEATURE_NUMBER}\s*(?:{_STOP}|$)) )
    (?P<number>{FEATURE_NUMBER}) (?:{_STOP}|\s)* (?P<title>.*)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FEATURE_MENTION = re.compile(
    rf"""
      (?P<range>\#[0-9]{{1,9}}{_THROUGH}{_NUMBER})
    | (?:\b[0-9]{{4,9}})?\#{FEATURE_NUMBER}
    | \bF[0-9]+\.{FEATURE_NUMBER}
    """,
    re.IGNORECASE | re.VERBOSE,
)


def means_nothing(text: str) -> bool:
    return _NOTHING.match(text) is not None


def status_word(text: str) -> str | None:
    """The words that give the status, as typed. Of `WIP -> PASS` they are the last."""
    words = _STATUS.search(text := standing(text).removeprefix("[x]").removeprefix("[X]"))
    if not words or text.startswith("[ ]"):
        return None
    first_word = words[0].partition(" ")[0]
    if first_word.upper() not in TASK_STATES:
        return words[0]
    changes = _CHANGED_TO.match(text, words.start() + len(first_word))
    return changes[1] if changes else first_word


def status_in(text: str) -> str | None:
    """One of `TASK_STATES` if the text starts with it, else its first words in lower case."""
    word = status_word(text)
    return word and (word.upper() if word.upper() in TASK_STATES else word.lower())


def work_in(text: str) -> Iterator[str]:
    """The tasks and plans on a `Depend on:` or `Block:` line, as `3`, `0042#3` or `0042`."""
    if means_nothing(text):
        return
    words = " ".join(re.sub(r"[*`]", "", _ASIDE.sub(" ", text)).split())
    for found in _WORK.finditer(_SIBLING.sub(r"agent \1", words.strip("[]"))):
        if found["numbers"]:
            plan = found["plan_before"] or found["plan_after"] or ""
            yield from (f"{plan}#{number}" for number in _expanded(found["numbers"]))
        else:
            yield found["qualified"] or found["plan"]


def features_in(text: str) -> Iterator[str]:
    """The features on a `Features:` line."""
    for found in _FEATURE_MENTION.finditer(text):
        yield from _expanded(found[0]) if found["range"] else [found[0]]


def in_item(text: str) -> Iterable[str]:
    """What one item of a list in the front matter names: itself, unless it is `1-3` or `none`."""
    text = standing(text).strip()
    if remarked := _REMARKED.fullmatch(text):
        text = remarked[1]
    if _SEVERAL.fullmatch(text):
        return _expanded(text)
    return () if means_nothing(text) else (text,)


def feature_heading(heading: str) -> tuple[str, str] | None:
    """The number and title, when the heading is a feature's."""
    found = _FEATURE_HEADING.match(heading)
    return (feature_number(found["number"]), found["title"].strip("* ")) if found else None


def feature_number(text: str) -> str:
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", text.lower())


def title_key(title: str) -> str | None:
    """Equal for titles that differ only in case, spacing, punctuation or markup."""
    folded = unicodedata.normalize("NFKC", title).casefold()
    spaced = (" " if _is_separator(letter) else letter for letter in folded)
    return " ".join("".join(spaced).split()) or None


def _is_separator(letter: str) -> bool:
    """`C++` and `C#` are not `C`."""
    return letter in "`~" or (letter != "#" and unicodedata.category(letter)[0] == "P")


def _expanded(numbers: str) -> Iterator[str]:
    for first, last in _SPAN.findall(numbers):
        low, high = sorted((int(first), int(last or first)))
        yield from map(str, range(low, high + 1))
