SELECT doc_id, words, mentions, entities, estimated_misses, gold_mentions, gold_misses
FROM cache_stats
WHERE estimated_misses > 0 OR gold_misses > 0
ORDER BY estimated_misses DESC, gold_misses DESC, doc_id
LIMIT 1000
