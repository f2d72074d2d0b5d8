SELECT type, count(*) AS entities, sum(mention_count) AS mentions
FROM clusters
WHERE type IS NOT NULL
GROUP BY type
ORDER BY mentions DESC, type
