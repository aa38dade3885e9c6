// The most urgent task that can start, once the first wave is filled.
MATCH (work:Scratch) WHERE work.wave = 1 AND NOT work.running AND @is_work(work)
RETURN work.id AS id ORDER BY coalesce(work.priority, 2), id LIMIT 1
