SELECT
  value,
  count(*) AS documents,
  sum(words) AS words,
  sum(mentions) AS mentions,
  sum(entities) AS entities,
  sum(estimated_misses) AS estimated_misses,
  sum(gold_mentions) AS gold_mentions,
  sum(gold_misses) AS gold_misses
FROM grouped
GROUP BY value
ORDER BY documents DESC, words DESC, value
