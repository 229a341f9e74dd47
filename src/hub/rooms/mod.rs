//! A room as the hub holds it, and a connection's hold on a place in one.

mod attachment;
mod open_room;
mod stored;
mod tokens;
mod visit;

pub use attachment::{Arrival, RoomAttachment};
pub use open_room::OpenRoom;
pub use stored::StoredRoom;
pub use visit::Visit;
