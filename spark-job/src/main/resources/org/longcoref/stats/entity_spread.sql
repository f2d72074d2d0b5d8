SELECT
  CASE WHEN spread = 0 THEN 0 ELSE shiftleft(1, int(log2(spread + 0.5D))) END AS min_spread,
  count(*) AS entities,
  sum(mention_count) AS mentions
FROM clusters
GROUP BY 1
ORDER BY 1
