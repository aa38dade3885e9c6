// @summary(entity)
// Its text, less the words after a form feed, which a file lists only for the full-text index.
CASE WHEN entity:File THEN head(split(entity.text, '\f')) ELSE entity.text END
