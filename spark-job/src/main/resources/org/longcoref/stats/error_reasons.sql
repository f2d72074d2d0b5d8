SELECT reason, count(*) AS documents, min(doc_id) AS example_doc_id
FROM errors
GROUP BY reason
ORDER BY documents DESC, reason
