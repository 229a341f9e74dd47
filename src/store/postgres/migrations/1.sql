-- A room, a kept solo place or homework.
CREATE TABLE holders (
    id bigint PRIMARY KEY,
    -- Whether it is kept for the long term or the short.
    is_long_term boolean NOT NULL,
    -- Whether it may be deleted to make space.
    is_casual boolean NOT NULL DEFAULT false,
    -- Its last use, in seconds since 1970.
    used_at bigint NOT NULL DEFAULT 0,
    -- What its node's clock read when it was saved, in milliseconds.
    clock bigint NOT NULL DEFAULT 0,
    -- The node that has it in memory. One that is not in `nodes` has left, and counts as none.
    owner bigint,
    -- Its share of the totals. One row of sums would have every node wait for the others.
    codes bigint NOT NULL DEFAULT 0,
    tokens bigint NOT NULL DEFAULT 0,
    bytes bigint NOT NULL DEFAULT 0
);
CREATE INDEX holders_by_age ON holders (is_long_term, used_at);
CREATE INDEX casual_holders_by_age ON holders (used_at, id) WHERE is_casual;

-- The parts of a holder.
CREATE TABLE records (
    holder bigint NOT NULL REFERENCES holders ON DELETE CASCADE,
    part bigint NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (holder, part)
);

-- Records that could not be read. They go when their holder does.
CREATE TABLE records_set_aside (
    holder bigint NOT NULL REFERENCES holders ON DELETE CASCADE,
    part bigint NOT NULL,
    checksum bigint NOT NULL,
    data bytea NOT NULL
);
CREATE INDEX records_set_aside_by_holder ON records_set_aside (holder);

-- The codes and tokens that lead to a holder and, in homework, to one of its records.
CREATE TABLE keys (
    key text COLLATE "C" PRIMARY KEY,
    is_token boolean NOT NULL,
    holder bigint NOT NULL REFERENCES holders ON DELETE CASCADE,
    part bigint
);
CREATE INDEX keys_by_holder ON keys (holder);

-- Each run of a server that has not left.
CREATE TABLE nodes (
    id bigint PRIMARY KEY,
    address text,
    lease_until timestamptz NOT NULL,
    -- How many of its holders others have taken over.
    losses bigint NOT NULL DEFAULT 0
);
-- A node's id is the top bits of the holders that it makes. Those from a state file are all lower.
CREATE SEQUENCE node_ids MINVALUE 4096 MAXVALUE 8388607 CYCLE;

-- One row, with what nodes prove themselves by.
CREATE TABLE secret (secret bytea NOT NULL);
INSERT INTO secret VALUES (substr(sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())), 1, 16));
