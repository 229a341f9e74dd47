//! The notices that one member has yet to hear. Posting never waits, however slow the member.

use std::collections::VecDeque;
use std::task::{Poll, Waker};

use super::Notice;

/// The most notices that wait for one member.
const CAPACITY: usize = 32;

/// A bounded queue that wakes its reader.
#[derive(Default)]
pub struct Mailbox {
    notices: VecDeque<Notice>,
    reader: Option<Waker>,
}

impl Mailbox {
    /// Adds a notice. A full mailbox loses its oldest passing notice, or failing that its oldest.
    pub fn post(&mut self, notice: Notice) {
        if self.notices.len() == CAPACITY {
            self.notices.remove(
                self.notices
                    .iter()
                    .position(Notice::is_passing)
                    .unwrap_or(0),
            );
        }
        self.notices.push_back(notice);
        self.wake();
    }

    /// Wakes the member's task, if it is waiting.
    pub fn wake(&mut self) {
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }

    /// Removes the oldest notice.
    pub fn take(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Ready if there is a notice. If not, the next one wakes `reader`.
    pub fn poll(&mut self, reader: &Waker) -> Poll<()> {
        if !self.notices.is_empty() {
            return Poll::Ready(());
        }
        self.reader = Some(reader.clone());
        Poll::Pending
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::Name;

    #[test]
    fn a_backlog_is_bounded_and_keeps_what_matters() {
        let mut mailbox = Mailbox::default();
        mailbox.post(Notice::Hosting);
        for players in 0..1000 {
            mailbox.post(Notice::Arrived {
                number: 1,
                name: Name::numbered(1),
                players,
            });
        }
        let heard: Vec<_> = std::iter::from_fn(|| mailbox.take()).collect();
        assert_eq!(heard.len(), CAPACITY);
        assert!(matches!(
            heard[..],
            [Notice::Hosting, .., Notice::Arrived { players: 999, .. }]
        ));
    }
}
