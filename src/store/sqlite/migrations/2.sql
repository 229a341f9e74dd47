-- A room or a kept solo place.
CREATE TABLE holders (
    id INTEGER PRIMARY KEY,
    -- Whether it is kept for the long term or the short.
    is_long_term INTEGER NOT NULL,
    -- Its last use, in seconds since 1970, or 0 once it has ended.
    used_at INTEGER NOT NULL,
    -- What the server's clock read when it was saved, in milliseconds.
    clock INTEGER NOT NULL,
    -- Its size if it may be deleted to make space, and otherwise null.
    casual_bytes INTEGER
) STRICT;
CREATE INDEX holders_by_age ON holders (is_long_term, used_at);
CREATE INDEX casual_holders_by_age ON holders (used_at, id, casual_bytes)
    WHERE casual_bytes IS NOT NULL;

-- The parts of a holder. The padding keeps the data out of the pages that rows share.
CREATE TABLE records (
    holder INTEGER NOT NULL REFERENCES holders ON DELETE CASCADE,
    part INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    padding BLOB NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (holder, part)
) STRICT;

-- Records that could not be read. They go when their holder does.
CREATE TABLE records_set_aside (
    holder INTEGER NOT NULL REFERENCES holders ON DELETE CASCADE,
    part INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    padding BLOB NOT NULL,
    data BLOB NOT NULL
) STRICT;
CREATE INDEX records_set_aside_by_holder ON records_set_aside (holder);

-- The codes and tokens that lead to a holder.
CREATE TABLE keys (
    key TEXT PRIMARY KEY,
    is_token INTEGER NOT NULL,
    holder INTEGER NOT NULL REFERENCES holders ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_holder ON keys (holder);

-- One row of sums, so that nothing ever has to count the rest.
CREATE TABLE totals (
    codes INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    casual_bytes INTEGER NOT NULL
) STRICT;
INSERT INTO totals VALUES (0, 0, 0);

CREATE TRIGGER key_added AFTER INSERT ON keys BEGIN
    UPDATE totals SET codes = codes + 1 - new.is_token, tokens = tokens + new.is_token;
END;
CREATE TRIGGER key_deleted AFTER DELETE ON keys BEGIN
    UPDATE totals SET codes = codes - 1 + old.is_token, tokens = tokens - old.is_token;
END;
CREATE TRIGGER holder_resized AFTER UPDATE OF casual_bytes ON holders
WHEN old.casual_bytes IS NOT new.casual_bytes BEGIN
    UPDATE totals SET casual_bytes =
        casual_bytes + coalesce(new.casual_bytes, 0) - coalesce(old.casual_bytes, 0);
END;
CREATE TRIGGER holder_deleted AFTER DELETE ON holders BEGIN
    UPDATE totals SET casual_bytes = casual_bytes - coalesce(old.casual_bytes, 0);
END;
