-- Lengths are rounded down to a power of two; the half keeps log2 clear of rounding errors.
SELECT
  CASE WHEN words = 0 THEN 0 ELSE shiftleft(1, int(log2(words + 0.5D))) END AS min_words,
  count(*) AS documents,
  sum(words) AS words,
  sum(mentions) AS mentions,
  sum(estimated_misses) AS estimated_misses
FROM cache_stats
GROUP BY 1
ORDER BY 1
