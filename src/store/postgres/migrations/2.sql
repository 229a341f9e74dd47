-- Nodes that know only schema 1 must not use this one. They would take homework for unknown, and erase
-- classes after 60 days. Without these two names they cannot start, and cannot find or erase anything.
ALTER SEQUENCE node_ids RENAME TO node_numbers;
ALTER TABLE holders RENAME COLUMN is_long_term TO is_class;
-- Any that still run let go of their rooms within a second, as after a takeover.
UPDATE nodes SET losses = losses + 1;
UPDATE holders SET owner = NULL WHERE owner IS NOT NULL;

-- Homework, and a class that has only named pupils, are a teacher's work now.
UPDATE holders SET is_casual = false WHERE is_class AND is_casual;
-- Homework is counted again as it is converted.
UPDATE holders SET codes = 0, tokens = 0, bytes = 0 WHERE id IN (SELECT holder FROM keys WHERE part = 0);

-- One teacher's classes and lists. Its holder says how long it is kept.
CREATE TABLE desks (
    id bigint PRIMARY KEY REFERENCES holders ON DELETE CASCADE,
    -- Whether it is that of whoever runs the server, which `--open` leads to.
    is_own boolean NOT NULL,
    -- What its lists take, and its recordings.
    bytes bigint NOT NULL,
    sound_bytes bigint NOT NULL
);

-- The SHA-256 of each secret that opens a desk.
CREATE TABLE desk_secrets (
    hash bytea PRIMARY KEY,
    desk bigint NOT NULL REFERENCES desks ON DELETE CASCADE
);
CREATE INDEX secrets_by_desk ON desk_secrets (desk);

-- A teacher's list, as the JSON that the page has made of it. Each save has the next version.
CREATE TABLE lists (
    desk bigint NOT NULL REFERENCES desks ON DELETE CASCADE,
    id text NOT NULL,
    version bigint NOT NULL,
    bytes bigint NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (desk, id)
);

-- A teacher's voice for an entry, as a WAV file. It is for each list and work of the desk that has that entry.
CREATE TABLE recordings (
    desk bigint NOT NULL REFERENCES desks ON DELETE CASCADE,
    answer text NOT NULL,
    clue text NOT NULL,
    -- When it was first seen that none has, or null.
    unused_since bigint,
    sound bytea NOT NULL,
    PRIMARY KEY (desk, answer, clue)
);
CREATE INDEX unused_recordings ON recordings (desk, unused_since) WHERE unused_since IS NOT NULL;

-- A class with marks, a roster or a desk. Its holder says how long it is kept.
CREATE TABLE classes (
    id bigint PRIMARY KEY REFERENCES holders ON DELETE CASCADE,
    -- Homework that was set outside any class is a class with no room.
    has_room boolean NOT NULL,
    -- The highest numbers that the database has given a pupil, and homework.
    last_pupil bigint NOT NULL DEFAULT 1000,
    last_work bigint NOT NULL DEFAULT 0,
    -- About what the rows of its homework take, and those of its lessons.
    bytes bigint NOT NULL DEFAULT 0,
    lesson_bytes bigint NOT NULL DEFAULT 0,
    -- That of its roster.
    revision bigint NOT NULL DEFAULT 0,
    admits_guests boolean NOT NULL DEFAULT false,
    needs_cards boolean NOT NULL DEFAULT false,
    skips_review boolean NOT NULL DEFAULT false,
    desk bigint REFERENCES desks ON DELETE SET NULL,
    -- Whether it came to its desk by its link, and was not made there.
    is_adopted boolean NOT NULL DEFAULT false,
    name text,
    -- A line for each group from the first, which is empty if there is no such group.
    group_names text NOT NULL DEFAULT '',
    -- If it has been handed to another teacher, the revision at which that was, and the token that its room then takes.
    handover_revision bigint,
    handover_token text
);
CREATE INDEX classes_by_desk ON classes (desk) WHERE desk IS NOT NULL;

-- A class's plan, as JSON. Each save has the next version, and brings the work of its weeks up to date.
CREATE TABLE plans (
    class bigint PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    version bigint NOT NULL,
    zone text NOT NULL,
    document text NOT NULL
);

CREATE TABLE pupils (
    id bigint NOT NULL PRIMARY KEY,
    class bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    number bigint NOT NULL,
    -- The same in each class whose roster they have been on, and null for a guest.
    child bigint,
    -- The row of one who is erased has no name or marks. It keeps their room from saving them again.
    is_erased boolean NOT NULL,
    -- The number of the pupil who has their marks, if they were merged.
    merged_into bigint,
    -- Their group, or 0, and when they came onto the roster.
    group_number bigint NOT NULL,
    joined bigint NOT NULL,
    -- What the teacher has given a child to help them, as JSON.
    aids text,
    school_id text,
    name text,
    UNIQUE (class, number)
);
CREATE INDEX pupils_by_child ON pupils (child) WHERE child IS NOT NULL;
CREATE INDEX erased_pupils ON pupils (class) WHERE is_erased;

-- Words that were set for a class, or played in it.
CREATE TABLE work (
    id bigint PRIMARY KEY,
    class bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- 'lesson' or 'homework', each with numbers of its own, or else the 'review' of the pupil with this number.
    kind text NOT NULL,
    number bigint NOT NULL,
    date bigint NOT NULL,
    title text,
    UNIQUE (class, kind, number)
);

-- The rules of work that pupils do at their own pace. Each setting is as it would be typed.
CREATE TABLE assignments (
    work bigint PRIMARY KEY REFERENCES work ON DELETE CASCADE,
    -- That of its work, so that the indexes can have it.
    class bigint NOT NULL,
    code text NOT NULL,
    is_test boolean NOT NULL,
    -- The id of its week in the class's plan.
    week bigint,
    -- It is 0 if it opened as it was set, and null while it waits for the teacher.
    opens bigint,
    due bigint NOT NULL,
    has_own_due boolean NOT NULL,
    ended bigint,
    is_read_out boolean NOT NULL,
    -- Whether it has a learning step, and whether its rescue is to copy the word.
    has_learning boolean NOT NULL,
    copies boolean NOT NULL,
    last_item bigint NOT NULL,
    last_number bigint NOT NULL,
    -- Whether `capitals auto` has come to on, or null until the first attempt.
    auto_capitals boolean,
    spell text NOT NULL,
    speech text NOT NULL,
    accents text NOT NULL,
    capitals text NOT NULL,
    misses text NOT NULL,
    lock text NOT NULL
);
CREATE INDEX assignments_by_week ON assignments (class, week) WHERE week IS NOT NULL;
CREATE INDEX open_tests ON assignments (class, opens) WHERE is_test AND ended IS NULL;

-- A word of an assignment, or a round of a lesson.
CREATE TABLE items (
    work bigint NOT NULL REFERENCES work ON DELETE CASCADE,
    id bigint NOT NULL,
    position bigint NOT NULL,
    is_removed boolean NOT NULL,
    number bigint NOT NULL,
    -- The group whose list it is in, or 0 if it is for everyone.
    group_number bigint NOT NULL,
    answer text NOT NULL,
    clue text NOT NULL,
    -- The other spellings that are right, one to a line.
    accepted text NOT NULL,
    is_spelt boolean NOT NULL,
    -- In a lesson or a review, how it is marked and said, as JSON.
    spelling text,
    -- What counts for it that no attempt shows.
    carried_played bigint NOT NULL,
    carried_solved bigint NOT NULL,
    carried_misses bigint NOT NULL,
    carried_missed bigint NOT NULL,
    -- Which deal of teams played it, in which match, or null with no teams.
    team_deal bigint,
    team_match bigint,
    PRIMARY KEY (work, id)
);

-- Each team's scores after a round, in millionths of a point.
CREATE TABLE team_scores (
    work bigint NOT NULL,
    item bigint NOT NULL,
    team bigint NOT NULL,
    in_match bigint NOT NULL,
    in_deal bigint NOT NULL,
    PRIMARY KEY (work, item, team),
    FOREIGN KEY (work, item) REFERENCES items ON DELETE CASCADE
);

-- A pupil who takes part in a piece of work, and what they did in it that no attempt shows.
CREATE TABLE participants (
    work bigint NOT NULL REFERENCES work ON DELETE CASCADE,
    pupil bigint NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    carried_played bigint NOT NULL,
    carried_solved bigint NOT NULL,
    carried_misses bigint NOT NULL,
    carried_score bigint NOT NULL,
    PRIMARY KEY (work, pupil)
);
CREATE INDEX participants_by_pupil ON participants (pupil);

-- Where a pupil has got to in an assignment.
CREATE TABLE drills (
    work bigint NOT NULL,
    pupil bigint NOT NULL,
    step bigint NOT NULL,
    started bigint NOT NULL,
    last_work bigint,
    deals bigint NOT NULL,
    is_overtaken boolean NOT NULL,
    is_kicked boolean NOT NULL,
    -- The group whose list they have begun.
    list bigint,
    finished bigint,
    was_shown boolean NOT NULL,
    -- Whether they had finished a test before it was opened again.
    has_sat boolean NOT NULL,
    -- Whether they have seen a word before they were asked it.
    has_studied boolean NOT NULL,
    -- What their word is for: 0 if it is asked, 1 to be looked at, 2 to be written, and 3 for a game.
    activity bigint NOT NULL,
    -- The most words that they are asked, or 0 if they are asked all.
    most_words bigint NOT NULL,
    -- The current or last word, and its board as a record of this version.
    item bigint,
    version bigint NOT NULL,
    board bytea,
    PRIMARY KEY (work, pupil),
    FOREIGN KEY (work, pupil) REFERENCES participants ON DELETE CASCADE
);

-- One try by one pupil at one item.
CREATE TABLE attempts (
    work bigint NOT NULL,
    pupil bigint NOT NULL,
    item bigint NOT NULL,
    -- Orders a pupil's tries at an item. In a lesson it is 0.
    deal bigint NOT NULL,
    date bigint NOT NULL,
    typed text NOT NULL,
    is_right boolean NOT NULL,
    is_solved boolean NOT NULL,
    misses bigint NOT NULL,
    points bigint NOT NULL,
    team bigint,
    was_shown boolean NOT NULL,
    is_on_paper boolean NOT NULL,
    PRIMARY KEY (work, pupil, item, deal),
    FOREIGN KEY (work, pupil) REFERENCES participants ON DELETE CASCADE,
    FOREIGN KEY (work, item) REFERENCES items ON DELETE CASCADE
);

-- A word that the teacher has taken out of a pupil's review, until they next miss it.
CREATE TABLE review_drops (
    pupil bigint NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    date bigint NOT NULL,
    word text NOT NULL
);
CREATE INDEX drops_by_pupil ON review_drops (pupil);

-- What `/work` says of a pupil's review, so that it need not read their year. Whatever could change that deletes it.
CREATE TABLE review_listings (
    pupil bigint PRIMARY KEY REFERENCES pupils (id) ON DELETE CASCADE,
    class bigint NOT NULL,
    made bigint NOT NULL,
    valid_until bigint NOT NULL,
    -- Its words and their clues, one to a line.
    texts text NOT NULL,
    words bigint NOT NULL,
    words_left bigint NOT NULL
);
CREATE INDEX listings_by_class ON review_listings (class);

-- A key with a role, which is 'code', 'teacher', 'pupil' or 'card', leads to these rows and not to a room.
ALTER TABLE keys DROP COLUMN part;
ALTER TABLE keys ADD COLUMN role text;
ALTER TABLE keys ADD COLUMN pupil bigint REFERENCES pupils (id) ON DELETE CASCADE;
-- The number of its homework. A card has none.
ALTER TABLE keys ADD COLUMN work bigint;
-- A token that is 'kicked' or 'erased' leads nowhere, and says why.
ALTER TABLE keys ADD COLUMN removal text;
CREATE INDEX keys_by_pupil ON keys (pupil) WHERE pupil IS NOT NULL;

-- Records of version 1 are converted, holder by holder, before any is used.
ALTER TABLE records ADD COLUMN version bigint NOT NULL DEFAULT 1;
CREATE INDEX records_to_convert ON records (holder) WHERE version = 1;

-- One row, with the `--keep-days` of the server that started last.
CREATE TABLE term (days bigint NOT NULL);
INSERT INTO term VALUES (400);

-- What `admin` has given out or erased. It has codes and numbers, and no pupil's name.
CREATE TABLE admin_log (
    -- When, in microseconds since 1970.
    time bigint PRIMARY KEY,
    action text NOT NULL,
    subject text NOT NULL,
    -- The login of whoever ran the command.
    login text NOT NULL
);

-- One row, with a count of seconds that goes on only while a server runs.
CREATE TABLE running_time (seconds bigint NOT NULL);
INSERT INTO running_time VALUES (0);
-- What that count was when the holder was first seen to have expired, or null if it has not.
ALTER TABLE holders ADD COLUMN expired_at bigint;
CREATE INDEX expired_holders ON holders (expired_at) WHERE expired_at IS NOT NULL;

-- A room's keys are counted when it is saved, and these as they come and go.
CREATE FUNCTION count_key() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    changed keys := coalesce(NEW, OLD);
    change bigint := CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END;
BEGIN
    UPDATE holders SET codes = codes + change * (NOT changed.is_token)::int, tokens = tokens + change * changed.is_token::int
    WHERE id = changed.holder;
    RETURN NULL;
END $$;
CREATE TRIGGER key_added AFTER INSERT ON keys FOR EACH ROW
    WHEN (NEW.role IS NOT NULL AND NEW.removal IS NULL) EXECUTE FUNCTION count_key();
CREATE TRIGGER key_deleted AFTER DELETE ON keys FOR EACH ROW
    WHEN (OLD.role IS NOT NULL AND OLD.removal IS NULL) EXECUTE FUNCTION count_key();
