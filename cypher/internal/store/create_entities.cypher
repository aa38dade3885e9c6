UNWIND $rows AS row
CREATE (entity:$($labels))
SET entity = row
RETURN collect(elementId(entity)) AS elements
