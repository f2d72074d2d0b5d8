-- One row for the whole run. The gold columns are null unless some document has labels.
SELECT
  count(*) AS documents,
  coalesce(sum(words), 0) AS words,
  coalesce(sum(mentions), 0) AS mentions,
  coalesce(sum(entities), 0) AS entities,
  coalesce(sum(local_hits), 0) AS local_hits,
  coalesce(sum(global_hits), 0) AS global_hits,
  coalesce(sum(recalls), 0) AS recalls,
  coalesce(sum(new_entities), 0) AS new_entities,
  coalesce(sum(dropped), 0) AS dropped,
  coalesce(sum(evictions), 0) AS evictions,
  coalesce(sum(promotions), 0) AS promotions,
  coalesce(sum(estimated_misses), 0) AS estimated_misses,
  count(gold_mentions) AS labelled_documents,
  sum(gold_mentions) AS gold_mentions,
  sum(gold_misses) AS gold_misses,
  count(CASE WHEN not_english THEN 1 END) AS not_english,
  count(CASE WHEN words = 0 THEN 1 END) AS empty
FROM cache_stats
