// The walk is its own root: it has every start ahead of it, and ends when it has left itself.
CREATE (walk:Scratch {ahead: $starts, tried: 0, clock: 0})
SET walk.at = elementId(walk)
RETURN walk.at AS walk
