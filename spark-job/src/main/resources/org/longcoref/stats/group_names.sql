-- Only entities with a proper name, since "the company" of one text is not that of another.
WITH by_document AS (
  SELECT value, name, doc_id, sum(mention_count) AS mentions
  FROM (SELECT doc_id, name, mention_count FROM clusters WHERE array_contains(mentions.kind, 'name'))
  JOIN (SELECT doc_id, value FROM grouped) USING (doc_id)
  WHERE name IS NOT NULL
  GROUP BY value, name, doc_id
),
by_group AS (
  SELECT value, name, count(*) AS documents, sum(mentions) AS mentions FROM by_document GROUP BY value, name
)
SELECT * FROM (
  SELECT *, row_number() OVER (PARTITION BY value ORDER BY mentions DESC, name) AS rank FROM by_group
)
WHERE rank <= 20
ORDER BY value, rank
