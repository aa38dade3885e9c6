"""What `bad_mapping` needs from the IMAS data dictionary, which is not in the graph."""

from collections import Counter
from typing import Any

from codex.database.reader import Reader
from codex.sources.signals.imas import UnavailableError, dictionary, unit_form


def imas_facts(reader: Reader) -> dict[str, Any]:
    """`fields` is keyed by version and path, and `forms` gives each unit one spelling."""
    fields: dict[str, dict[str, Any]] = {}
    units: set[str | None] = set()
    unchecked: Counter[str] = Counter()
    for row in reader.rows("internal/checks/mapped_paths"):
        units.update(row["units"])
        try:
            known = dictionary(row["version"])
        except UnavailableError as cause:
            unchecked[str(cause)] += row["mappings"]
            continue
        path = row["path"]
        field = {"known": path in known.units, "renamed_to": known.renamed(path)}
        fields[f"{row['version']} {path}"] = field | {"units": known.units.get(path)}
        units.add(known.units.get(path))
    for reason, count in unchecked.items():
        mappings = "1 mapping" if count == 1 else f"{count:,} mappings"
        reader.warn(f"bad_mapping did not check the IMAS paths and units of {mappings}: {reason}")
    return {"fields": fields, "forms": {each: unit_form(each) for each in units if each}}
