-- A miss is charged to the entity that was not in the cache: the one that recall brought back, or
-- the one that a new entity's first mention would have joined.
WITH missed AS (
  SELECT doc_id, coalesce(m.missed_cluster_id, cluster_id) AS cluster_id, count(*) AS misses
  FROM clusters LATERAL VIEW explode(arrays_zip(mentions.outcome, mentions.missed_cluster_id)) AS m
  WHERE m.outcome = 'recall' OR m.missed_cluster_id IS NOT NULL
  GROUP BY 1, 2
)
-- Small counts stay exact, since the top few percent of entities begin among them.
SELECT
  CASE
    WHEN mention_count < 32 THEN mention_count
    ELSE shiftleft(1, int(log2(mention_count + 0.5D)))
  END AS min_mentions,
  count(*) AS entities,
  sum(mention_count) AS mentions,
  coalesce(sum(misses), 0) AS estimated_misses,
  count(misses) AS missed_entities
FROM clusters LEFT JOIN missed USING (doc_id, cluster_id)
GROUP BY 1
ORDER BY 1
