// For ends that the same sync created: their element ids spare two index look-ups.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[link:$($relation)]->(target)
SET link = row[2]
