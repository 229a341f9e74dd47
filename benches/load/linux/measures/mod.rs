//! The measures. Each fills some lines of the table.

pub mod footprint;
pub mod rooms;
pub mod speed;
