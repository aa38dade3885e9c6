"""The IMAS data dictionary, an optional package. Its licence allows no derived copy here."""

import posixpath
import re
from collections import Counter
from functools import lru_cache
from xml.parsers import expat

INSTALL = "pip install 'codex-graph[imas]'"

_FACTOR = re.compile(r"([./*]?)\s*([^\W\d_]+|1)(?:\s*(?:\^|\*\*)?[({]?([+-]?\d+)[)}]?)?\s*")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹·", "-0123456789.")
_SYMBOLS = {
    "amp": "A",
    "ampere": "A",
    "volt": "V",
    "tesla": "T",
    "weber": "Wb",
    "watt": "W",
    "meter": "m",
    "metre": "m",
    "second": "s",
    "sec": "s",
    "radian": "rad",
    "joule": "J",
    "pascal": "Pa",
    "kelvin": "K",
    "ohm": "ohm",
    "ω": "ohm",
}


class UnavailableError(Exception):
    """The dictionary, or this version of it, is not installed."""


class Dictionary:
    def __init__(self, xml: bytes) -> None:
        self.units: dict[str, str | None] = {}
        """Every path, with its units where they are fixed."""
        self._renames: dict[str, str] = {}
        self._open: list[tuple[str, str | None]] = []
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.Parse(xml, True)

    def renamed(self, path: str) -> str | None:
        """The present name of a path that earlier versions had."""
        current = ""
        for name in path.split("/"):
            current = posixpath.join(current, name)
            if current not in self.units:
                current = self._renames.get(current, current)
        return current if current != path and current in self.units else None

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        if element not in ("IDS", "field"):
            return
        above, inherited = self._open[-1] if self._open else ("", None)
        if element == "field" and not above:  # A shared structure, which is in no IDS.
            self._open.append(("", None))
            return
        path, units = posixpath.join(above, attributes["name"]), attributes.get("units")
        if units in ("as_parent", "as_parent_level_2"):
            units = inherited
        self._open.append((path, units or inherited))
        self.units[path] = None if units == "mixed" or "as_parent" in (units or "") else units
        for old in filter(None, attributes.get("change_nbc_previous_name", "").split(",")):
            self._renames[posixpath.normpath(posixpath.join(above, old.strip()))] = path

    def _end(self, element: str) -> None:
        if element in ("IDS", "field"):
            self._open.pop()


@lru_cache(maxsize=4)
def dictionary(version: str) -> Dictionary:
    try:
        import imas_data_dictionaries as package
    except ImportError:
        raise UnavailableError(f"the IMAS data dictionary is not installed: {INSTALL}") from None
    if version not in (versions := package.dd_xml_versions()):
        held = f"it has {versions[0]} to {versions[-1]}"
        raise UnavailableError(f"the installed dictionary has no version {version}; {held}")
    return Dictionary(package.get_dd_xml(version))  # type: ignore[no-untyped-call]


def unit_form(units: str) -> str:
    """One spelling for `m^-3`, `m**-3` and `1/m3`. Nothing is converted, so kA is not A."""
    text = units.translate(_SUPERSCRIPTS).strip()
    if text.lower() in ("-", "none", "dimensionless", "unitless"):
        return "1"
    if _FACTOR.sub("", text):
        return text
    powers: Counter[str] = Counter()
    for sign, name, power in _FACTOR.findall(text):
        symbol = _SYMBOLS.get(name.lower().removesuffix("s"), name)
        symbol, scale = ("s", -1) if symbol == "Hz" else (symbol, 1)
        powers[symbol] += scale * int(power or 1) * (-1 if sign == "/" else 1)
    factors = (f"{name}^{power}" for name, power in sorted(powers.items()) if power and name != "1")
    return ".".join(factors) or "1"
