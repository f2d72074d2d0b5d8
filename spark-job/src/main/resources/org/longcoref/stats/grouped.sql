-- The documents of the largest groups. The group_*.sql files read this.
WITH largest AS (
  SELECT value FROM cache_stats GROUP BY value ORDER BY count(*) DESC, sum(words) DESC, value LIMIT 20
)
SELECT /*+ BROADCAST(largest) */
  value, doc_id, words, mentions, entities, estimated_misses, gold_mentions, gold_misses
FROM cache_stats JOIN largest USING (value)
