-- Entities of different documents that have one name. They need not be one person.
SELECT name, count(*) AS documents, sum(mentions) AS mentions
FROM (
  SELECT name, doc_id, sum(mention_count) AS mentions
  FROM clusters
  WHERE name IS NOT NULL
  GROUP BY name, doc_id
)
GROUP BY name
ORDER BY mentions DESC, name
LIMIT 1000
