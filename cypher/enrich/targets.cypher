// Which of $ids are files in the graph, and whether a source other than $feed links $id to each.
MATCH (subject:Entity {project: $project, id: $id})
UNWIND $ids AS id
MATCH (file:Entity {project: $project, id: id})
RETURN file.path AS path, EXISTS {
  MATCH (subject)-[link]->(file)
  WHERE any(place IN link.evidence WHERE NOT place STARTS WITH $feed)
} AS linked
