//! The tables that both engines have alike. Their migrations say what each column means.

use super::sql::Table;

const NUMBER: &str = "bigint";
const TEXT: &str = "text";
const FLAG: &str = "boolean";
const BYTES: &str = "bytea";

/// The live state of rooms and solo places.
pub const RECORDS: Table = Table {
    name: "records",
    columns: &[
        ("holder", NUMBER),
        ("part", NUMBER),
        ("version", NUMBER),
        ("checksum", NUMBER),
        ("data", BYTES),
    ],
    key_length: 2,
    replaces: true,
    padded_columns: 1,
};

/// Records that were damaged.
pub const RECORDS_SET_ASIDE: Table = Table {
    name: "records_set_aside",
    columns: &[
        ("holder", NUMBER),
        ("part", NUMBER),
        ("checksum", NUMBER),
        ("data", BYTES),
    ],
    key_length: 0,
    replaces: false,
    padded_columns: 1,
};

/// Codes and tokens. A code that has been drawn twice stays with the first.
pub const KEYS: Table = Table {
    name: "keys",
    columns: &[
        ("key", TEXT),
        ("is_token", FLAG),
        ("holder", NUMBER),
        ("role", TEXT),
        ("pupil", NUMBER),
        ("work", NUMBER),
        ("removal", TEXT),
    ],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};

/// Teachers' desks.
pub const DESKS: Table = Table {
    name: "desks",
    columns: &[
        ("id", NUMBER),
        ("is_own", FLAG),
        ("bytes", NUMBER),
        ("sound_bytes", NUMBER),
    ],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};

/// The hashes of the secrets that open desks.
pub const DESK_SECRETS: Table = Table {
    name: "desk_secrets",
    columns: &[("hash", BYTES), ("desk", NUMBER)],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};

/// Desks' word lists.
pub const LISTS: Table = Table {
    name: "lists",
    columns: &[
        ("desk", NUMBER),
        ("id", TEXT),
        ("version", NUMBER),
        ("bytes", NUMBER),
        ("document", TEXT),
    ],
    key_length: 2,
    replaces: true,
    padded_columns: 0,
};

/// Desks' recordings.
pub const RECORDINGS: Table = Table {
    name: "recordings",
    columns: &[
        ("desk", NUMBER),
        ("answer", TEXT),
        ("clue", TEXT),
        ("unused_since", NUMBER),
        ("sound", BYTES),
    ],
    key_length: 3,
    replaces: true,
    padded_columns: 0,
};

/// Classes, with their names and desks.
pub const CLASSES: Table = Table {
    name: "classes",
    columns: &[
        ("id", NUMBER),
        ("has_room", FLAG),
        ("last_pupil", NUMBER),
        ("last_work", NUMBER),
        ("bytes", NUMBER),
        ("lesson_bytes", NUMBER),
        ("revision", NUMBER),
        ("admits_guests", FLAG),
        ("needs_cards", FLAG),
        ("skips_review", FLAG),
        ("desk", NUMBER),
        ("is_adopted", FLAG),
        ("name", TEXT),
        ("group_names", TEXT),
        ("handover_revision", NUMBER),
        ("handover_token", TEXT),
    ],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};

/// Classes' plans.
pub const PLANS: Table = Table {
    name: "plans",
    columns: &[
        ("class", NUMBER),
        ("version", NUMBER),
        ("zone", TEXT),
        ("document", TEXT),
    ],
    key_length: 1,
    replaces: true,
    padded_columns: 0,
};

/// The columns of a class that its room writes.
pub const CLASSES_OF_ROOMS: Table = Table {
    name: "classes",
    columns: &[("id", NUMBER), ("has_room", FLAG), ("lesson_bytes", NUMBER)],
    key_length: 1,
    replaces: true,
    padded_columns: 0,
};

/// Classes' pupils. Beside rooms' records, only these have names.
pub const PUPILS: Table = Table {
    name: "pupils",
    columns: &[
        ("id", NUMBER),
        ("class", NUMBER),
        ("number", NUMBER),
        ("child", NUMBER),
        ("is_erased", FLAG),
        ("merged_into", NUMBER),
        ("group_number", NUMBER),
        ("joined", NUMBER),
        ("aids", TEXT),
        ("school_id", TEXT),
        ("name", TEXT),
    ],
    key_length: 1,
    replaces: true,
    padded_columns: 2,
};

/// Classes' lessons and homework.
pub const WORK: Table = Table {
    name: "work",
    columns: &[
        ("id", NUMBER),
        ("class", NUMBER),
        ("kind", TEXT),
        ("number", NUMBER),
        ("date", NUMBER),
        ("title", TEXT),
    ],
    key_length: 1,
    replaces: true,
    padded_columns: 0,
};

/// The rules of homework.
pub const ASSIGNMENTS: Table = Table {
    name: "assignments",
    columns: &[
        ("work", NUMBER),
        ("class", NUMBER),
        ("code", TEXT),
        ("is_test", FLAG),
        ("week", NUMBER),
        ("opens", NUMBER),
        ("due", NUMBER),
        ("has_own_due", FLAG),
        ("ended", NUMBER),
        ("is_read_out", FLAG),
        ("has_learning", FLAG),
        ("copies", FLAG),
        ("last_item", NUMBER),
        ("last_number", NUMBER),
        ("auto_capitals", FLAG),
        ("spell", TEXT),
        ("speech", TEXT),
        ("accents", TEXT),
        ("capitals", TEXT),
        ("misses", TEXT),
        ("lock", TEXT),
    ],
    key_length: 1,
    replaces: true,
    padded_columns: 0,
};

/// Words and rounds.
pub const ITEMS: Table = Table {
    name: "items",
    columns: &[
        ("work", NUMBER),
        ("id", NUMBER),
        ("position", NUMBER),
        ("is_removed", FLAG),
        ("number", NUMBER),
        ("group_number", NUMBER),
        ("answer", TEXT),
        ("clue", TEXT),
        ("accepted", TEXT),
        ("is_spelt", FLAG),
        ("spelling", TEXT),
        ("carried_played", NUMBER),
        ("carried_solved", NUMBER),
        ("carried_misses", NUMBER),
        ("carried_missed", NUMBER),
        ("team_deal", NUMBER),
        ("team_match", NUMBER),
    ],
    key_length: 2,
    replaces: true,
    padded_columns: 0,
};

/// How teams stood after each round.
pub const TEAM_SCORES: Table = Table {
    name: "team_scores",
    columns: &[
        ("work", NUMBER),
        ("item", NUMBER),
        ("team", NUMBER),
        ("in_match", NUMBER),
        ("in_deal", NUMBER),
    ],
    key_length: 3,
    replaces: false,
    padded_columns: 0,
};

/// Who takes part in which work.
pub const PARTICIPANTS: Table = Table {
    name: "participants",
    columns: &[
        ("work", NUMBER),
        ("pupil", NUMBER),
        ("carried_played", NUMBER),
        ("carried_solved", NUMBER),
        ("carried_misses", NUMBER),
        ("carried_score", NUMBER),
    ],
    key_length: 2,
    replaces: false,
    padded_columns: 0,
};

/// Where pupils have got to in homework.
pub const DRILLS: Table = Table {
    name: "drills",
    columns: &[
        ("work", NUMBER),
        ("pupil", NUMBER),
        ("step", NUMBER),
        ("started", NUMBER),
        ("last_work", NUMBER),
        ("deals", NUMBER),
        ("is_overtaken", FLAG),
        ("is_kicked", FLAG),
        ("list", NUMBER),
        ("finished", NUMBER),
        ("was_shown", FLAG),
        ("has_sat", FLAG),
        ("has_studied", FLAG),
        ("activity", NUMBER),
        ("most_words", NUMBER),
        ("item", NUMBER),
        ("version", NUMBER),
        ("board", BYTES),
    ],
    key_length: 2,
    replaces: true,
    padded_columns: 0,
};

/// Pupils' attempts in homework.
pub const ATTEMPTS: Table = Table {
    name: "attempts",
    columns: &[
        ("work", NUMBER),
        ("pupil", NUMBER),
        ("item", NUMBER),
        ("deal", NUMBER),
        ("date", NUMBER),
        ("typed", TEXT),
        ("is_right", FLAG),
        ("is_solved", FLAG),
        ("misses", NUMBER),
        ("points", NUMBER),
        ("team", NUMBER),
        ("was_shown", FLAG),
        ("is_on_paper", FLAG),
    ],
    key_length: 4,
    replaces: true,
    padded_columns: 0,
};

/// Pupils' attempts in lessons, where each has one try, and the first to be saved stands.
pub const LESSON_ATTEMPTS: Table = Table {
    replaces: false,
    ..ATTEMPTS
};

/// The words that teachers have taken out of pupils' reviews.
pub const REVIEW_DROPS: Table = Table {
    name: "review_drops",
    columns: &[("pupil", NUMBER), ("date", NUMBER), ("word", TEXT)],
    key_length: 0,
    replaces: false,
    padded_columns: 0,
};

/// What `/work` says of pupils' reviews.
pub const REVIEW_LISTINGS: Table = Table {
    name: "review_listings",
    columns: &[
        ("pupil", NUMBER),
        ("class", NUMBER),
        ("made", NUMBER),
        ("valid_until", NUMBER),
        ("texts", TEXT),
        ("words", NUMBER),
        ("words_left", NUMBER),
    ],
    key_length: 1,
    replaces: true,
    padded_columns: 0,
};

/// What `admin` has done.
pub const ADMIN_LOG: Table = Table {
    name: "admin_log",
    columns: &[
        ("time", NUMBER),
        ("action", TEXT),
        ("subject", TEXT),
        ("login", TEXT),
    ],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};
