//! When homework opens, is due and ends.

use std::time::Duration;

use crate::school::{Date, WorkKind};

/// Unless a due date is set, homework is due this long after it opens.
const DEFAULT_TIME: Duration = Duration::from_secs(7 * 86_400);

/// The dates of one homework.
#[derive(Clone, PartialEq)]
pub struct Timing {
    pub set: Date,
    /// With none, it waits for the teacher.
    pub opens: Option<Date>,
    pub due: Date,
    /// Whether the teacher has chosen the due date.
    pub has_own_due: bool,
    /// When a test was ended, unless it has been opened again.
    pub ended: Option<Date>,
}

impl Timing {
    /// The opening date of homework for which none has been chosen. It is so early that a wrong
    /// clock cannot shut it.
    pub const AT_ONCE: Option<Date> = Some(Date(0));

    /// The timing of practice that is set at `date`.
    pub fn new(date: Date) -> Self {
        Self {
            set: date,
            opens: Self::AT_ONCE,
            due: date + DEFAULT_TIME,
            has_own_due: false,
            ended: None,
        }
    }

    /// Whether pupils can see the homework at `date`.
    pub fn has_opened(&self, date: Date) -> bool {
        self.opens.is_some_and(|opens| opens <= date)
    }

    /// When it opens, as that would be typed.
    pub(super) fn opening(&self) -> String {
        match self.opens {
            Self::AT_ONCE => "now".into(),
            Some(date) => date.to_string(),
            None => "off".into(),
        }
    }

    /// Sets the due date.
    pub fn set_due(&mut self, due: Date) {
        self.due = due;
        self.has_own_due = true;
    }

    /// Sets when it opens, if `typed` is an instant, "now" or "off". It is now `date`.
    pub(super) fn set_opening(&mut self, typed: &str, date: Date) -> Option<()> {
        match &*typed.to_ascii_lowercase() {
            "off" => self.opens = None,
            "now" => self.open(date),
            _ => self.open(Date::parse(typed)?),
        }
        Some(())
    }

    /// Opens it at `date`, even if it has ended.
    pub fn open(&mut self, date: Date) {
        self.opens = Some(date);
        self.ended = None;
        if !self.has_own_due {
            self.due = date.max(self.set) + DEFAULT_TIME;
        }
    }

    /// Follows a change from the `old` kind to the `new`. Unless an opening has been chosen, practice starts
    /// open and a test waits.
    pub(super) fn follow_kind(&mut self, old: WorkKind, new: WorkKind) {
        match (old, new, self.opens) {
            (WorkKind::Practice, WorkKind::Test, Self::AT_ONCE) => self.opens = None,
            (WorkKind::Test, WorkKind::Practice, _) => {
                self.opens = self.opens.or(Self::AT_ONCE);
                self.ended = None;
            }
            _ => {}
        }
    }
}
