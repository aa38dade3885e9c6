"""Questions to the graph. Cypher computes; this code sequences it and shapes the results."""
