SELECT value, type, count(*) AS entities, sum(mention_count) AS mentions
FROM clusters JOIN (SELECT doc_id, value FROM grouped) USING (doc_id)
WHERE type IS NOT NULL
GROUP BY value, type
ORDER BY mentions DESC, value, type
