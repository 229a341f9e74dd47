//! What a host can change with `/set`.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Capitals, Misses, Speech, Spelling};
use crate::school::Team;
use crate::text;
use crate::words::Accents;

/// Which command opened a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomKind {
    Room,
    /// Its opener is always its host, and its code never changes.
    Class,
}

/// How a round is played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// Each on a board of their own.
    Race,
    /// One after another, on a shared board.
    Turns,
}

/// Whose lines of the standings a member sees, beside their own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standings {
    All,
    Top,
    None,
}

/// The order in which a list's puzzles are dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Random,
    Listed,
    /// Shuffled by this number, which the settings that others see leave out.
    Seeded(Option<u64>),
}

/// A room's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Mode,
    pub host_watches: bool,
    /// The length of a race, or of a turn.
    pub seconds: Option<u16>,
    pub misses: Misses,
    /// The length of a match. Without one, each round is started by hand.
    pub rounds: Option<u16>,
    pub hides_names: bool,
    pub standings: Standings,
    pub shares_ties: bool,
    pub is_locked: bool,
    /// The rule for accents in the puzzles that the opener types.
    pub accents: Accents,
    /// What the report calls the next lesson, in place of its list's name.
    pub title: Option<Arc<str>>,
    /// Whether a race's boards are spelt first.
    #[serde(default)]
    pub spells: bool,
    pub speech: Option<Speech>,
    /// How many teams there are.
    pub teams: Option<u16>,
    /// The seconds between the rounds of a match. Without them, it waits for the host.
    #[serde(default = "default_pause")]
    pub pause: Option<u16>,
    #[serde(default)]
    pub order: Order,
    #[serde(default)]
    pub capitals: Capitals,
}

/// One of the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Mode,
    Host,
    Time,
    Misses,
    Rounds,
    Names,
    Standings,
    Ties,
    Lock,
    Accents,
    Title,
    Spell,
    Speech,
    Teams,
    Pause,
    Order,
    Capitals,
    /// Only homework has these.
    Due,
    Kind,
    Opens,
    Learn,
    Rescue,
}

/// The words for each value of a setting.
pub type Words<T> = &'static [(&'static str, T)];

const SETTING_NAMES: Words<Setting> = &[
    ("mode", Setting::Mode),
    ("host", Setting::Host),
    ("time", Setting::Time),
    ("misses", Setting::Misses),
    ("rounds", Setting::Rounds),
    ("names", Setting::Names),
    ("standings", Setting::Standings),
    ("ties", Setting::Ties),
    ("lock", Setting::Lock),
    ("accents", Setting::Accents),
    ("title", Setting::Title),
    ("spell", Setting::Spell),
    ("speech", Setting::Speech),
    ("teams", Setting::Teams),
    ("pause", Setting::Pause),
    ("order", Setting::Order),
    ("capitals", Setting::Capitals),
    ("due", Setting::Due),
    ("kind", Setting::Kind),
    ("opens", Setting::Opens),
    ("learn", Setting::Learn),
    ("rescue", Setting::Rescue),
];
const MODES: Words<Mode> = &[("race", Mode::Race), ("turns", Mode::Turns)];
const HOSTS: Words<bool> = &[("plays", false), ("watches", true)];
const NAMES: Words<bool> = &[("shown", false), ("hidden", true)];
const STANDINGS: Words<Standings> = &[
    ("all", Standings::All),
    ("top", Standings::Top),
    ("none", Standings::None),
];
const TIES: Words<bool> = &[("first", false), ("shared", true)];
const ORDERS: Words<Order> = &[("random", Order::Random), ("listed", Order::Listed)];
const CAPITALS: Words<Capitals> = &[
    ("auto", Capitals::Auto),
    ("on", Capitals::On),
    ("off", Capitals::Off),
];
pub const SWITCH: Words<bool> = &[("off", false), ("on", true)];

impl Setting {
    /// Every setting that a room has.
    pub fn all() -> impl Iterator<Item = Self> {
        SETTING_NAMES
            .iter()
            .map(|(_, setting)| *setting)
            .filter(|setting| !setting.is_for_homework())
    }

    /// Whether only homework has it.
    pub fn is_for_homework(self) -> bool {
        matches!(
            self,
            Self::Due | Self::Kind | Self::Opens | Self::Learn | Self::Rescue
        )
    }

    /// The setting called `typed`.
    pub fn from_name(typed: &str) -> Option<Self> {
        value_of(SETTING_NAMES, typed)
    }

    /// What `/set` calls it.
    pub fn name(self) -> &'static str {
        word_for(SETTING_NAMES, self)
    }
}

impl Settings {
    /// What `seconds`, `rounds`, `teams` and `pause` may be.
    pub const SECONDS: RangeInclusive<u16> = 5..=600;
    pub const ROUNDS: RangeInclusive<u16> = 1..=100;
    pub const TEAMS: RangeInclusive<u16> = 2..=Team::MAX as u16;
    pub const PAUSES: RangeInclusive<u16> = 0..=60;
    /// The longest title, in characters.
    pub const MAX_TITLE_LEN: usize = 100;
    /// The length of a race in a room that has not changed it.
    pub const DEFAULT_SECONDS: u16 = 180;
    /// The time to read a round's results, likewise.
    pub const DEFAULT_PAUSE: u16 = 6;

    /// What a room of this `kind` opens with. `accents` are the server's.
    pub fn new(kind: RoomKind, accents: Accents) -> Self {
        let is_class = kind == RoomKind::Class;
        Self {
            mode: Mode::Race,
            host_watches: is_class,
            seconds: Some(if is_class { 90 } else { Self::DEFAULT_SECONDS }),
            misses: if is_class {
                Misses::Limit(7)
            } else {
                Misses::Game
            },
            rounds: None,
            hides_names: is_class,
            standings: if is_class {
                Standings::Top
            } else {
                Standings::All
            },
            shares_ties: is_class,
            is_locked: false,
            accents,
            title: None,
            spells: false,
            speech: None,
            teams: None,
            pause: default_pause(),
            order: Order::Random,
            capitals: Capitals::Auto,
        }
    }

    /// Gives `setting` the value that is `typed`, if it has such a value.
    pub fn set(&mut self, setting: Setting, typed: &str) -> Option<()> {
        match setting {
            Setting::Mode => self.mode = value_of(MODES, typed)?,
            Setting::Host => self.host_watches = value_of(HOSTS, typed)?,
            Setting::Time => self.seconds = number_or_off(typed, Self::SECONDS)?,
            Setting::Misses => self.misses = Misses::parse(typed)?,
            Setting::Rounds => self.rounds = number_or_off(typed, Self::ROUNDS)?,
            Setting::Names => self.hides_names = value_of(NAMES, typed)?,
            Setting::Standings => self.standings = value_of(STANDINGS, typed)?,
            Setting::Ties => self.shares_ties = value_of(TIES, typed)?,
            Setting::Lock => self.is_locked = value_of(SWITCH, typed)?,
            Setting::Accents => self.accents = typed.parse().ok()?,
            Setting::Title => self.title = title_or_off(typed)?,
            Setting::Spell => self.spells = value_of(SWITCH, typed)?,
            Setting::Speech => self.speech = Speech::parse(typed)?,
            Setting::Teams => self.teams = number_or_off(typed, Self::TEAMS)?,
            Setting::Pause => self.pause = number_or_off(typed, Self::PAUSES)?,
            Setting::Order => {
                let seeded = typed.parse().ok().map(|seed| Order::Seeded(Some(seed)));
                self.order = value_of(ORDERS, typed).or(seeded)?
            }
            Setting::Capitals => self.capitals = value_of(CAPITALS, typed)?,
            Setting::Due | Setting::Kind | Setting::Opens | Setting::Learn | Setting::Rescue => {
                return None;
            }
        }
        Some(())
    }

    /// Every setting with its value.
    pub fn values(&self) -> impl Iterator<Item = (Setting, String)> {
        Setting::all().map(|setting| (setting, self.value(setting)))
    }

    /// The value of `setting`, as that would be typed.
    pub fn value(&self, setting: Setting) -> String {
        let or_off = |value: Option<String>| value.unwrap_or("off".into());
        match setting {
            Setting::Mode => word_for(MODES, self.mode).into(),
            Setting::Host => word_for(HOSTS, self.host_watches).into(),
            Setting::Time => or_off(self.seconds.map(|seconds| seconds.to_string())),
            Setting::Misses => self.misses.to_string(),
            Setting::Rounds => or_off(self.rounds.map(|rounds| rounds.to_string())),
            Setting::Names => word_for(NAMES, self.hides_names).into(),
            Setting::Standings => word_for(STANDINGS, self.standings).into(),
            Setting::Ties => word_for(TIES, self.shares_ties).into(),
            Setting::Lock => word_for(SWITCH, self.is_locked).into(),
            Setting::Accents => self.accents.as_str().into(),
            Setting::Title => or_off(self.title.as_deref().map(String::from)),
            Setting::Spell => word_for(SWITCH, self.spells).into(),
            Setting::Speech => or_off(self.speech.as_ref().map(Speech::to_string)),
            Setting::Teams => or_off(self.teams.map(|teams| teams.to_string())),
            Setting::Pause => or_off(self.pause.map(|seconds| seconds.to_string())),
            Setting::Order => match self.order {
                Order::Seeded(seed) => seed.map_or("seeded".into(), |seed| seed.to_string()),
                order => word_for(ORDERS, order).into(),
            },
            Setting::Capitals => word_for(CAPITALS, self.capitals).into(),
            Setting::Due | Setting::Kind | Setting::Opens | Setting::Learn | Setting::Rescue => {
                or_off(None)
            }
        }
    }

    /// The settings without the number that seeds the order, which would tell the words to come.
    pub fn without_seed(mut self) -> Self {
        if let Order::Seeded(seed) = &mut self.order {
            *seed = None;
        }
        self
    }

    /// Whether boards are spelt first.
    pub fn is_spelling(&self) -> bool {
        self.spells && self.mode == Mode::Race
    }

    /// How they are spelt, from a list that `has_lower_case` entries or has none.
    pub fn spelling(&self, has_lower_case: bool) -> Spelling {
        Spelling {
            accents: self.accents.clone(),
            needs_capitals: self.capitals.are_needed(has_lower_case),
            speech: self.speech.clone(),
            accepted: Vec::new(),
        }
    }

    /// How long a race or a turn may last.
    pub fn time_limit(&self) -> Option<Duration> {
        self.seconds
            .map(|seconds| Duration::from_secs(seconds.into()))
    }
}

/// The pause of a room that has not changed it.
fn default_pause() -> Option<u16> {
    Some(Settings::DEFAULT_PAUSE)
}

/// The value among `words` that is `typed`, in any letter case.
pub fn value_of<T: Copy>(words: Words<T>, typed: &str) -> Option<T> {
    words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(typed))
        .map(|(_, value)| *value)
}

/// The word among `words` for `value`.
pub fn word_for<T: PartialEq>(words: Words<T>, value: T) -> &'static str {
    words
        .iter()
        .find(|(_, candidate)| *candidate == value)
        .map_or("", |(word, _)| word)
}

/// The number in `range` that is `typed`, or `Some(None)` for "off".
fn number_or_off(typed: &str, range: RangeInclusive<u16>) -> Option<Option<u16>> {
    if typed.eq_ignore_ascii_case("off") {
        Some(None)
    } else {
        typed
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .map(Some)
    }
}

/// The title that is `typed`, if it is printable and short enough, or `Some(None)` for "off".
fn title_or_off(typed: &str) -> Option<Option<Arc<str>>> {
    let title = text::short_line(typed, Settings::MAX_TITLE_LEN)?;
    Some((!title.eq_ignore_ascii_case("off")).then(|| title.into()))
}
