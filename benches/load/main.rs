//! The load benchmark: real games against the release binary on loopback, beside a no-game floor,
//! Redis and memcached. It prints one table. `docs/performance.md` explains it.
//!
//! `cargo bench --bench load -- --brief` only shows that it runs. Other words pick measures by name.

#[cfg(target_os = "linux")]
mod linux;

/// Runs the benchmark or, when it starts itself as the floor, the floor.
#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    linux::main(&std::env::args().skip(1).collect::<Vec<_>>())
}

/// Says why there is nothing to run.
#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the benchmark needs Linux, for epoll and /proc")
}
