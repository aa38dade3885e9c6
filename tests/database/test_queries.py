"""Neo4j keeps a plan that it made for an empty database, where a scan looks as good as a seek."""

import re

from codex.support.disk import shipped

BY_ID = re.compile(r"\((\w*):Entity \{project: \$project, id: (?:.*\n){1,3}")


def test_every_look_up_by_id_names_its_index():
    found = [
        (file.name, match)
        for file in shipped("cypher").rglob("*.cypher")
        for match in BY_ID.finditer(file.read_text())
    ]
    assert len(found) > 50
    assert [name for name, x in found if not re.search(f"USING INDEX (SEEK )?{x[1]}:", x[0])] == []
