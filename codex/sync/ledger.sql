-- A batch is one reading, or one linking, of one source. A source points at its last valid ones.
CREATE TABLE facts (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE sources (
    loader TEXT, name TEXT, recipe TEXT, stats TEXT, digest TEXT,
    parsed INTEGER, linked INTEGER, fault TEXT, link_fault TEXT,
    PRIMARY KEY (loader, name)
) WITHOUT ROWID;

CREATE TABLE drafts (batch INTEGER, data BLOB);
CREATE TABLE notices (batch INTEGER, message TEXT);
CREATE TABLE offers (batch INTEGER, key TEXT, value TEXT);
CREATE TABLE lookups (batch INTEGER, key TEXT);
CREATE TABLE entity_claims (batch INTEGER, id TEXT, data BLOB);
CREATE TABLE link_claims (
    batch INTEGER, source TEXT, relation TEXT, target TEXT, label TEXT, data BLOB
);
CREATE INDEX drafts_by_batch ON drafts (batch);
CREATE INDEX notices_by_batch ON notices (batch);
CREATE INDEX offers_by_batch ON offers (batch);
CREATE INDEX offers_by_key ON offers (key, value);
CREATE INDEX lookups_by_batch ON lookups (batch);
CREATE INDEX lookups_by_key ON lookups (key);
CREATE INDEX entity_claims_by_batch ON entity_claims (batch);
CREATE INDEX entity_claims_by_id ON entity_claims (id);
CREATE INDEX link_claims_by_batch ON link_claims (batch);
CREATE INDEX link_claims_by_link ON link_claims (source, relation, target, label);
CREATE INDEX link_claims_by_target ON link_claims (target);

-- What Neo4j holds, while its token is the one in `facts`.
CREATE TABLE entities (id TEXT PRIMARY KEY, hash BLOB) WITHOUT ROWID;
CREATE TABLE links (
    source TEXT, relation TEXT, target TEXT, label TEXT, hash BLOB,
    PRIMARY KEY (source, relation, target, label)
) WITHOUT ROWID;
