// Which of $ids are files in the graph, and whether a source other than $feed links $id to each.
MATCH (subject:Entity {project: $project, id: $id}) USING INDEX subject:Entity(project, id)
UNWIND $ids AS id
MATCH (file:Entity {project: $project, id: id}) USING INDEX file:Entity(project, id)
RETURN file.path AS path, EXISTS {
  MATCH (subject)-[link]->(file)
  WHERE any(place IN link.evidence WHERE NOT place STARTS WITH $feed)
} AS linked
