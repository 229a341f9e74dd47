//! Integration tests. Each starts the real binary on port 0 and plays it through a scripted client.

mod alone;
mod alphabets;
#[cfg(unix)]
mod backups;
mod bots;
mod check;
mod classes;
#[cfg(unix)]
mod database;
#[cfg(unix)]
mod desks;
mod docs;
mod framing;
mod games;
#[cfg(target_os = "linux")]
mod hosting;
mod json;
mod layout;
#[cfg(unix)]
mod lifecycle;
mod limits;
mod manual;
mod metrics;
#[cfg(target_os = "linux")]
mod nodes;
#[cfg(unix)]
mod old_files;
#[cfg(unix)]
mod opening;
#[cfg(target_os = "linux")]
mod packages;
mod proxy;
#[cfg(unix)]
mod restarts;
mod rooms;
mod startup;
mod support;
mod teacher_key;
#[cfg(target_os = "linux")]
mod terminals;
mod transcripts;
mod uploads;
mod web;
