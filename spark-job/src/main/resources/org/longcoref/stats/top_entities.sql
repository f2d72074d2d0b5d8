SELECT doc_id, cluster_id, name, type, mention_count, spread, size(evicted_at) AS evictions
FROM clusters
ORDER BY mention_count DESC, doc_id, cluster_id
LIMIT 1000
