//! Lets clients whose lines are costly through one at a time, so that a crowd of them holds the
//! other players up no longer than one does.

use tokio::sync::Mutex;

/// A queue that one client leaves each time that the runtime has been round everyone else. It
/// delays nobody on a server that has nothing else to do.
#[derive(Default)]
pub struct SlowLane(Mutex<()>);

impl SlowLane {
    /// Waits for those ahead, and then for everyone outside the lane.
    pub(super) async fn pass(&self) {
        let _front = self.0.lock().await;
        tokio::task::yield_now().await;
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[tokio::test]
    async fn others_are_served_between_any_two_in_the_lane() {
        let lane = SlowLane::default();
        let order = RefCell::new(String::new());
        let costly = async || {
            lane.pass().await;
            order.borrow_mut().push('D');
        };
        let cheap = async {
            for _ in 0..8 {
                tokio::task::yield_now().await;
                order.borrow_mut().push('c');
            }
        };
        tokio::join!(biased; cheap, costly(), costly(), costly());
        assert_eq!(*order.borrow(), "cDcDcDccccc");
    }
}
