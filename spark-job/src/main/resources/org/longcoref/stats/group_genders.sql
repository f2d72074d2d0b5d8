-- Gender is how the text refers to an entity, and null where it does not tell.
WITH spoken AS (
  SELECT doc_id, speaker_cluster_id AS cluster_id, count(DISTINCT speech_id) AS speeches,
    sum(last_word - first_word + 1) AS words
  FROM quotations
  WHERE speaker_cluster_id IS NOT NULL
  GROUP BY doc_id, speaker_cluster_id
)
SELECT
  value,
  gender,
  count(*) AS entities,
  sum(mention_count) AS mentions,
  coalesce(sum(speeches), 0) AS speeches,
  coalesce(sum(words), 0) AS spoken_words
FROM clusters
LEFT JOIN spoken USING (doc_id, cluster_id)
JOIN (SELECT doc_id, value FROM grouped) USING (doc_id)
GROUP BY value, gender
ORDER BY value, gender
