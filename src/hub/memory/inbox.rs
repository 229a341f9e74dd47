//! The notices that wait for one connection. Delivering never waits, however slow the connection.

use std::collections::VecDeque;
use std::task::{Poll, Waker};

use parking_lot::Mutex;

use crate::room::{Mail, Notice};
use crate::rules::MAX_MEMBERS;

/// The most that waits for one connection: enough for a whole room to solve at once.
const CAPACITY: usize = MAX_MEMBERS + 56;

/// One item in an inbox.
pub enum Delivery {
    Mail(Mail),
    /// A newer connection has taken the place.
    Replaced,
    /// Another node has taken it over.
    TakenOver,
}

/// A bounded queue that wakes its reader.
#[derive(Default)]
pub struct Inbox(Mutex<Queue>);

/// The queue, and whom to wake.
#[derive(Default)]
struct Queue {
    deliveries: VecDeque<Delivery>,
    reader: Option<Waker>,
}

impl Delivery {
    /// The notice that it is, if it is one.
    fn notice(&self) -> Option<&Notice> {
        if let Self::Mail(Mail::Notice(notice, _)) = self {
            Some(notice)
        } else {
            None
        }
    }

    /// Whether it is the whole state of the room, which a newer one makes worthless.
    fn is_whole_room(&self) -> bool {
        matches!(self.notice(), Some(Notice::Changed(_)))
    }
}

impl Inbox {
    /// Adds a delivery. A full inbox loses its oldest unimportant notice, or failing that its
    /// oldest.
    pub fn deliver(&self, delivery: Delivery) {
        let Queue { deliveries, reader } = &mut *self.0.lock();
        if delivery.is_whole_room() {
            deliveries.retain(|older| !older.is_whole_room());
        }
        if deliveries.len() == CAPACITY {
            let passing = deliveries
                .iter()
                .position(|old| old.notice().is_some_and(Notice::is_unimportant));
            deliveries.remove(passing.unwrap_or(0));
        }
        deliveries.push_back(delivery);
        if let Some(reader) = reader.take() {
            reader.wake();
        }
    }

    /// Removes the oldest delivery.
    pub fn take(&self) -> Option<Delivery> {
        let deliveries = &mut self.0.lock().deliveries;
        let oldest = deliveries.pop_front();
        if deliveries.is_empty() {
            deliveries.shrink_to(4);
        }
        oldest
    }

    /// Ready if there is a delivery. If not, the next one wakes `reader`.
    pub fn poll(&self, reader: &Waker) -> Poll<()> {
        let mut waiting = self.0.lock();
        if !waiting.deliveries.is_empty() {
            return Poll::Ready(());
        }
        waiting
            .reader
            .get_or_insert_with(|| reader.clone())
            .clone_from(reader);
        Poll::Pending
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::BoardView;

    #[test]
    fn a_backlog_is_bounded_and_keeps_what_matters() {
        let inbox = Inbox::default();
        let post =
            |notice| inbox.deliver(Delivery::Mail(Mail::Notice(notice, BoardView::default())));
        post(Notice::Hosting);
        for _ in 0..1000 {
            post(Notice::TurnPassed);
        }
        let heard: Vec<_> = std::iter::from_fn(|| inbox.take()).collect();
        assert_eq!(heard.len(), CAPACITY);
        assert!(matches!(heard[0].notice(), Some(Notice::Hosting)));
    }
}
