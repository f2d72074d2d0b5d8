-- The first ids of each kind. The summary counts them all.
(SELECT 'empty' AS flag, doc_id FROM cache_stats WHERE words = 0 ORDER BY doc_id LIMIT 500)
UNION ALL
(SELECT 'not_english' AS flag, doc_id FROM cache_stats WHERE not_english ORDER BY doc_id LIMIT 500)
ORDER BY flag, doc_id
