SELECT count(*) AS groups FROM (SELECT value FROM cache_stats GROUP BY value)
