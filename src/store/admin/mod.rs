//! What the `admin` commands ask of the database: the `catalogue` of all that it has, the `facts` for an export,
//! their `changes`, and their `log`.

pub mod catalogue;
pub mod changes;
pub mod facts;
pub mod log;
