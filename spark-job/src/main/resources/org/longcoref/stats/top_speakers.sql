SELECT doc_id, cluster_id, name, speeches, words
FROM (
  SELECT doc_id, speaker_cluster_id AS cluster_id, count(DISTINCT speech_id) AS speeches,
    sum(last_word - first_word + 1) AS words
  FROM quotations
  WHERE speaker_cluster_id IS NOT NULL
  GROUP BY doc_id, speaker_cluster_id
)
JOIN clusters USING (doc_id, cluster_id)
ORDER BY words DESC, doc_id, cluster_id
LIMIT 1000
