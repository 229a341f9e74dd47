ALTER TABLE holders RENAME COLUMN is_long_term TO is_class;
-- Homework, and a class that has only named pupils, are a teacher's work now.
UPDATE holders SET casual_bytes = NULL WHERE is_class;

-- One teacher's classes and lists. Its holder says how long it is kept.
CREATE TABLE desks (
    id INTEGER PRIMARY KEY REFERENCES holders ON DELETE CASCADE,
    -- Whether it is that of whoever runs the server, which `--open` leads to.
    is_own INTEGER NOT NULL,
    -- What its lists take, and its recordings.
    bytes INTEGER NOT NULL,
    sound_bytes INTEGER NOT NULL
) STRICT;

-- The SHA-256 of each secret that opens a desk.
CREATE TABLE desk_secrets (
    hash BLOB PRIMARY KEY,
    desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE
) STRICT;
CREATE INDEX secrets_by_desk ON desk_secrets (desk);

-- A teacher's list, as the JSON that the page has made of it. Each save has the next version.
CREATE TABLE lists (
    desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (desk, id)
) STRICT;

-- A teacher's voice for an entry, as a WAV file. It is for each list and work of the desk that has that entry.
CREATE TABLE recordings (
    desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE,
    answer TEXT NOT NULL,
    clue TEXT NOT NULL,
    -- When it was first seen that none has, or null.
    unused_since INTEGER,
    sound BLOB NOT NULL,
    PRIMARY KEY (desk, answer, clue)
) STRICT;
CREATE INDEX unused_recordings ON recordings (desk, unused_since) WHERE unused_since IS NOT NULL;

-- A class with marks, a roster or a desk. Its holder says how long it is kept.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY REFERENCES holders ON DELETE CASCADE,
    -- Homework that was set outside any class is a class with no room.
    has_room INTEGER NOT NULL,
    -- The highest numbers that the database has given a pupil, and homework.
    last_pupil INTEGER NOT NULL DEFAULT 1000,
    last_work INTEGER NOT NULL DEFAULT 0,
    -- About what the rows of its homework take, and those of its lessons.
    bytes INTEGER NOT NULL DEFAULT 0,
    lesson_bytes INTEGER NOT NULL DEFAULT 0,
    -- That of its roster.
    revision INTEGER NOT NULL DEFAULT 0,
    admits_guests INTEGER NOT NULL DEFAULT 0,
    needs_cards INTEGER NOT NULL DEFAULT 0,
    skips_review INTEGER NOT NULL DEFAULT 0,
    desk INTEGER REFERENCES desks ON DELETE SET NULL,
    -- Whether it came to its desk by its link, and was not made there.
    is_adopted INTEGER NOT NULL DEFAULT 0,
    name TEXT,
    -- A line for each group from the first, which is empty if there is no such group.
    group_names TEXT NOT NULL DEFAULT '',
    -- If it has been handed to another teacher, the revision at which that was, and the token that its room then takes.
    handover_revision INTEGER,
    handover_token TEXT
) STRICT;
CREATE INDEX classes_by_desk ON classes (desk) WHERE desk IS NOT NULL;

-- A class's plan, as JSON. Each save has the next version, and brings the work of its weeks up to date.
CREATE TABLE plans (
    class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    version INTEGER NOT NULL,
    zone TEXT NOT NULL,
    document TEXT NOT NULL
) STRICT;

CREATE TABLE pupils (
    id INTEGER NOT NULL UNIQUE,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- The same in each class whose roster they have been on, and null for a guest.
    child INTEGER,
    -- The row of one who is erased has no name or marks. It keeps their room from saving them again.
    is_erased INTEGER NOT NULL,
    -- The number of the pupil who has their marks, if they were merged.
    merged_into INTEGER,
    -- Their group, or 0, and when they came onto the roster.
    group_number INTEGER NOT NULL,
    joined INTEGER NOT NULL,
    -- What the teacher has given a child to help them, as JSON.
    aids TEXT,
    -- The padding keeps the rest out of the pages that rows share, so no index may have it.
    padding BLOB NOT NULL,
    school_id TEXT,
    name TEXT,
    UNIQUE (class, number)
) STRICT;
CREATE INDEX pupils_by_child ON pupils (child) WHERE child IS NOT NULL;
CREATE INDEX erased_pupils ON pupils (class) WHERE is_erased;

-- Words that were set for a class, or played in it.
CREATE TABLE work (
    id INTEGER PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- 'lesson' or 'homework', each with numbers of its own, or else the 'review' of the pupil with this number.
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    date INTEGER NOT NULL,
    title TEXT,
    UNIQUE (class, kind, number)
) STRICT;

-- The rules of work that pupils do at their own pace. Each setting is as it would be typed.
CREATE TABLE assignments (
    work INTEGER PRIMARY KEY REFERENCES work ON DELETE CASCADE,
    -- That of its work, so that the indexes can have it.
    class INTEGER NOT NULL,
    code TEXT NOT NULL,
    is_test INTEGER NOT NULL,
    -- The id of its week in the class's plan.
    week INTEGER,
    -- It is 0 if it opened as it was set, and null while it waits for the teacher.
    opens INTEGER,
    due INTEGER NOT NULL,
    has_own_due INTEGER NOT NULL,
    ended INTEGER,
    is_read_out INTEGER NOT NULL,
    -- Whether it has a learning step, and whether its rescue is to copy the word.
    has_learning INTEGER NOT NULL,
    copies INTEGER NOT NULL,
    last_item INTEGER NOT NULL,
    last_number INTEGER NOT NULL,
    -- Whether `capitals auto` has come to on, or null until the first attempt.
    auto_capitals INTEGER,
    spell TEXT NOT NULL,
    speech TEXT NOT NULL,
    accents TEXT NOT NULL,
    capitals TEXT NOT NULL,
    misses TEXT NOT NULL,
    lock TEXT NOT NULL
) STRICT;
CREATE INDEX assignments_by_week ON assignments (class, week) WHERE week IS NOT NULL;
CREATE INDEX open_tests ON assignments (class, opens) WHERE is_test AND ended IS NULL;

-- A word of an assignment, or a round of a lesson.
CREATE TABLE items (
    work INTEGER NOT NULL REFERENCES work ON DELETE CASCADE,
    id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    is_removed INTEGER NOT NULL,
    number INTEGER NOT NULL,
    -- The group whose list it is in, or 0 if it is for everyone.
    group_number INTEGER NOT NULL,
    answer TEXT NOT NULL,
    clue TEXT NOT NULL,
    -- The other spellings that are right, one to a line.
    accepted TEXT NOT NULL,
    is_spelt INTEGER NOT NULL,
    -- In a lesson or a review, how it is marked and said, as JSON.
    spelling TEXT,
    -- What counts for it that no attempt shows.
    carried_played INTEGER NOT NULL,
    carried_solved INTEGER NOT NULL,
    carried_misses INTEGER NOT NULL,
    carried_missed INTEGER NOT NULL,
    -- Which deal of teams played it, in which match, or null with no teams.
    team_deal INTEGER,
    team_match INTEGER,
    PRIMARY KEY (work, id)
) STRICT, WITHOUT ROWID;

-- Each team's scores after a round, in millionths of a point.
CREATE TABLE team_scores (
    work INTEGER NOT NULL,
    item INTEGER NOT NULL,
    team INTEGER NOT NULL,
    in_match INTEGER NOT NULL,
    in_deal INTEGER NOT NULL,
    PRIMARY KEY (work, item, team),
    FOREIGN KEY (work, item) REFERENCES items ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A pupil who takes part in a piece of work, and what they did in it that no attempt shows.
CREATE TABLE participants (
    work INTEGER NOT NULL REFERENCES work ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    carried_played INTEGER NOT NULL,
    carried_solved INTEGER NOT NULL,
    carried_misses INTEGER NOT NULL,
    carried_score INTEGER NOT NULL,
    PRIMARY KEY (work, pupil)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_pupil ON participants (pupil);

-- Where a pupil has got to in an assignment.
CREATE TABLE drills (
    work INTEGER NOT NULL,
    pupil INTEGER NOT NULL,
    step INTEGER NOT NULL,
    started INTEGER NOT NULL,
    last_work INTEGER,
    deals INTEGER NOT NULL,
    is_overtaken INTEGER NOT NULL,
    is_kicked INTEGER NOT NULL,
    -- The group whose list they have begun.
    list INTEGER,
    finished INTEGER,
    was_shown INTEGER NOT NULL,
    -- Whether they had finished a test before it was opened again.
    has_sat INTEGER NOT NULL,
    -- Whether they have seen a word before they were asked it.
    has_studied INTEGER NOT NULL,
    -- What their word is for: 0 if it is asked, 1 to be looked at, 2 to be written, and 3 for a game.
    activity INTEGER NOT NULL,
    -- The most words that they are asked, or 0 if they are asked all.
    most_words INTEGER NOT NULL,
    -- The current or last word, and its board as a record of this version.
    item INTEGER,
    version INTEGER NOT NULL,
    board BLOB,
    PRIMARY KEY (work, pupil),
    FOREIGN KEY (work, pupil) REFERENCES participants ON DELETE CASCADE
) STRICT;

-- One try by one pupil at one item.
CREATE TABLE attempts (
    work INTEGER NOT NULL,
    pupil INTEGER NOT NULL,
    item INTEGER NOT NULL,
    -- Orders a pupil's tries at an item. In a lesson it is 0.
    deal INTEGER NOT NULL,
    date INTEGER NOT NULL,
    typed TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    is_solved INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    points INTEGER NOT NULL,
    team INTEGER,
    was_shown INTEGER NOT NULL,
    is_on_paper INTEGER NOT NULL,
    PRIMARY KEY (work, pupil, item, deal),
    FOREIGN KEY (work, pupil) REFERENCES participants ON DELETE CASCADE,
    FOREIGN KEY (work, item) REFERENCES items ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A word that the teacher has taken out of a pupil's review, until they next miss it.
CREATE TABLE review_drops (
    pupil INTEGER NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    date INTEGER NOT NULL,
    word TEXT NOT NULL
) STRICT;
CREATE INDEX drops_by_pupil ON review_drops (pupil);

-- What `/work` says of a pupil's review, so that it need not read their year. Whatever could change that deletes it.
CREATE TABLE review_listings (
    pupil INTEGER PRIMARY KEY REFERENCES pupils (id) ON DELETE CASCADE,
    class INTEGER NOT NULL,
    made INTEGER NOT NULL,
    valid_until INTEGER NOT NULL,
    -- Its words and their clues, one to a line.
    texts TEXT NOT NULL,
    words INTEGER NOT NULL,
    words_left INTEGER NOT NULL
) STRICT;
CREATE INDEX listings_by_class ON review_listings (class);

-- A key with a role, which is 'code', 'teacher', 'pupil' or 'card', leads to these rows and not to a room.
ALTER TABLE keys DROP COLUMN part;
ALTER TABLE keys ADD COLUMN role TEXT;
ALTER TABLE keys ADD COLUMN pupil INTEGER REFERENCES pupils (id) ON DELETE CASCADE;
-- The number of its homework. A card has none.
ALTER TABLE keys ADD COLUMN work INTEGER;
-- A token that is 'kicked' or 'erased' leads nowhere, and says why.
ALTER TABLE keys ADD COLUMN removal TEXT;
CREATE INDEX keys_by_pupil ON keys (pupil) WHERE pupil IS NOT NULL;

-- Records of version 1 are converted, holder by holder, before any is used.
ALTER TABLE records ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
CREATE INDEX records_to_convert ON records (holder) WHERE version = 1;

-- One row, with the `--keep-days` of the server that started last.
CREATE TABLE term (days INTEGER NOT NULL) STRICT;
INSERT INTO term VALUES (400);

-- What `admin` has given out or erased. It has codes and numbers, and no pupil's name.
CREATE TABLE admin_log (
    -- When, in microseconds since 1970.
    time INTEGER PRIMARY KEY,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- The login of whoever ran the command.
    login TEXT NOT NULL
) STRICT;

-- One row, with a count of seconds that goes on only while a server runs.
CREATE TABLE running_time (seconds INTEGER NOT NULL) STRICT;
INSERT INTO running_time VALUES (0);
-- What that count was when the holder was first seen to have expired, or null if it has not.
ALTER TABLE holders ADD COLUMN expired_at INTEGER;
CREATE INDEX expired_holders ON holders (expired_at) WHERE expired_at IS NOT NULL;

DROP TRIGGER key_added;
CREATE TRIGGER key_added AFTER INSERT ON keys WHEN new.removal IS NULL BEGIN
    UPDATE totals SET codes = codes + 1 - new.is_token, tokens = tokens + new.is_token;
END;
DROP TRIGGER key_deleted;
CREATE TRIGGER key_deleted AFTER DELETE ON keys WHEN old.removal IS NULL BEGIN
    UPDATE totals SET codes = codes - 1 + old.is_token, tokens = tokens - old.is_token;
END;

-- It never has a row. Writing one that is rolled back overwrites the write-ahead log.
CREATE TABLE filler (zeros BLOB NOT NULL) STRICT;
