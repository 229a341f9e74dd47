//! What `/help` can be asked about.

/// One page of the help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// What a player needs, and the way to the other topics.
    Playing,
    Alone,
    Rooms,
    Classes,
    Homework,
    Bots,
    All,
}

impl Topic {
    /// The topic called `typed`, in the singular or the plural.
    pub fn from_name(typed: &str) -> Option<Self> {
        match &*typed.to_ascii_lowercase() {
            "" => Some(Self::Playing),
            "alone" => Some(Self::Alone),
            "room" | "rooms" => Some(Self::Rooms),
            "class" | "classes" => Some(Self::Classes),
            "homework" => Some(Self::Homework),
            "bot" | "bots" => Some(Self::Bots),
            "all" => Some(Self::All),
            _ => None,
        }
    }
}
