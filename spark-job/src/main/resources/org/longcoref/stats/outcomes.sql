-- Zipping two fields, and not exploding whole mentions, lets the scan leave their text unread.
SELECT
  m.kind,
  CASE WHEN spread = 0 THEN 0 ELSE shiftleft(1, int(log2(spread + 0.5D))) END AS min_spread,
  m.outcome,
  count(*) AS mentions
FROM clusters LATERAL VIEW explode(arrays_zip(mentions.kind, mentions.outcome)) AS m
GROUP BY 1, 2, 3
ORDER BY 1, 2, 3
