"""Reads `glossary.csv`: each term becomes a concept that documents the files in its row."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from codex import plugins
from codex.plugins import Draft, InputError, Notice, Source, entity, file_id, place, relationship


class GlossaryLoader(plugins.Loader):
    name = "glossary"

    def find(self, listing: plugins.Listing) -> list[Source]:
        wanted = str(self.options.get("file", "glossary.csv")).lower()
        return [Source.of(path) for path in listing.files if _name_of(path) == wanted]

    def parse(self, source: Source) -> Iterator[plugins.Parsed]:
        for line, row in self._rows(source.name):
            if not (term := row.get("term")):
                yield Notice("skipped a row without a term", line)
                continue
            concept = f"concept:{'-'.join(term.lower().split())}"
            evidence = [place(source.name, line)]
            yield entity(concept, name=term, text=row.get("definition") or None, evidence=evidence)
            for path in row.get("files", "").split():
                # Whether the file exists is not in this source, so `link` decides.
                yield Draft({"concept": concept, "path": path, "line": line})

    def link(self, source: Source, draft: Any, lookup: plugins.Lookup) -> Iterator[plugins.Linked]:
        path, line = draft["path"], draft["line"]
        if lookup.is_file(path):
            evidence = [place(source.name, line)]
            yield relationship(draft["concept"], "DOCUMENTS", file_id(path), evidence=evidence)
        else:
            yield Notice(f"there is no file {path}", line)

    def _rows(self, path: str) -> Iterator[tuple[int, dict[str, str]]]:
        text = self.read_text(path)
        delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
        try:
            header = [name.lower() for name in next(rows, [])]
            if "term" not in header:
                raise InputError("the first row must name a `term` column", path, 1)
            for row in rows:
                yield reader.line_num, dict(zip(header, row, strict=False))
        except csv.Error as error:
            raise InputError(f"is not valid CSV: {error}", path, reader.line_num) from None


def _name_of(path: str) -> str:
    return path.rpartition("/")[2].lower()
