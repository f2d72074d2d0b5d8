-- The main entities of the longest documents, with their mentions and evictions in each hundredth.
WITH longest AS (
  SELECT doc_id, words FROM cache_stats WHERE entities > 0 ORDER BY words DESC, doc_id LIMIT 5
),
ranked AS (
  SELECT /*+ BROADCAST(longest) */
    doc_id, words, cluster_id, name, mention_count, evicted_at, mentions.first_word AS mentioned_at,
    row_number() OVER (PARTITION BY doc_id ORDER BY mention_count DESC, cluster_id) AS rank
  FROM clusters JOIN longest USING (doc_id)
),
events AS (
  SELECT
    doc_id, words, rank, cluster_id, name, mention_count,
    int(least(bigint(word) * 100 DIV words, 99)) AS percent,
    int(place < size(mentioned_at)) AS is_mention
  FROM ranked LATERAL VIEW posexplode(concat(mentioned_at, evicted_at)) AS place, word
  WHERE rank <= 12
),
hundredths AS (
  SELECT
    doc_id, words, rank, cluster_id, name, mention_count, percent,
    sum(is_mention) AS mentions,
    sum(1 - is_mention) AS evictions
  FROM events
  GROUP BY 1, 2, 3, 4, 5, 6, 7
)
SELECT
  doc_id, words, rank, cluster_id, name, mention_count,
  sort_array(collect_list(struct(percent, mentions, evictions))) AS hundredths
FROM hundredths
GROUP BY 1, 2, 3, 4, 5, 6
ORDER BY words DESC, doc_id, rank
