// @waits(waiting, link)
// Whether this end of the link is the one that waits. `A BLOCKS B` is `B DEPENDS_ON A`.
(waiting = CASE WHEN link:BLOCKS THEN endNode(link) ELSE startNode(link) END)
