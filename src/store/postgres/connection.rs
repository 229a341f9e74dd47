//! One connection to PostgreSQL, with calls that wait. Statements that are sent together take one round
//! trip. Any failure ends the connection, which undoes its transaction, and the next call connects again.

use std::collections::{BTreeSet, HashMap};
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Poll;

use anyhow::{Context, Result, bail};
use tokio::runtime::{Builder, Runtime};
use tokio::time::sleep;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Error, Row, Statement};

use super::hosts::{Hosts, TIMEOUT, without_values};

/// A node that freezes in a transaction must not keep its locks from the others. And a prepared
/// statement keeps its plan, so one made while a table was small must not read all of it once it is large.
const SESSION_SETUP: &str =
    "SET idle_in_transaction_session_timeout = '3s'; SET tcp_user_timeout = '5s';
    SET statement_timeout = '5s'; SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off";

/// A statement, and its values.
pub type Call<'a> = (&'a str, Vec<&'a (dyn ToSql + Sync)>);

/// A connection to one database, which is made when it is needed.
pub struct Database {
    hosts: Arc<Hosts>,
    open: Option<Connected>,
    /// A runtime of its own, so that no statement has to wake a thread that serves players. It is
    /// made when first needed.
    runtime: Option<Runtime>,
    /// For all of a node's connections.
    pub statement_count: Arc<AtomicU64>,
}

/// A connection that has been made.
struct Connected {
    channel: Channel,
    /// What moves the bytes, for as long as it is polled.
    driver: Pin<Box<dyn Future<Output = Result<(), Error>> + Send>>,
}

/// What statements are sent through.
struct Channel {
    client: Client,
    prepared: HashMap<String, Statement>,
}

impl Database {
    /// A connection to the database at `url`. Nothing is sent yet.
    pub fn to(url: &str) -> Result<Self> {
        Ok(Self {
            hosts: Hosts::of(url)?.into(),
            open: None,
            runtime: None,
            statement_count: Arc::default(),
        })
    }

    /// Another connection to the same database.
    pub fn another(&self) -> Self {
        Self {
            hosts: Arc::clone(&self.hosts),
            open: None,
            runtime: None,
            statement_count: Arc::clone(&self.statement_count),
        }
    }

    /// Runs the statements in `sql`.
    pub fn run(&mut self, sql: &str) -> Result<()> {
        self.statement_count.fetch_add(1, Ordering::Relaxed);
        self.send(async |channel| channel.client.batch_execute(sql).await)
    }

    /// The rows of each of `calls`, which are run in order.
    pub fn pipeline(&mut self, calls: &[Call]) -> Result<Vec<Vec<Row>>> {
        self.statement_count
            .fetch_add(calls.len() as u64, Ordering::Relaxed);
        self.send(async |Channel { client, prepared }| {
            let all = calls.iter().map(|(sql, _)| *sql);
            let new: BTreeSet<_> = all.filter(|sql| !prepared.contains_key(*sql)).collect();
            let statements = in_order(new.iter().map(|sql| client.prepare(sql))).await?;
            prepared.extend(new.into_iter().map(String::from).zip(statements));
            in_order(
                calls
                    .iter()
                    .map(|(sql, values)| client.query(&prepared[*sql], values)),
            )
            .await
        })
    }

    /// The rows of the statement `sql` with these `values`.
    pub fn query(&mut self, sql: &str, values: &[&(dyn ToSql + Sync)]) -> Result<Vec<Row>> {
        Ok(self
            .pipeline(&[(sql, values.into())])?
            .pop()
            .unwrap_or_default())
    }

    /// Like `query`, for a statement that gives one row.
    pub fn query_one(&mut self, sql: &str, values: &[&(dyn ToSql + Sync)]) -> Result<Row> {
        self.query(sql, values)?.pop().context("a row is missing")
    }

    /// Ends the connection, and with it any transaction.
    pub fn close(&mut self) {
        self.open = None;
    }

    /// Drops a connection that the database has ended while it was idle, so that the next call makes
    /// another and does not fail.
    pub fn drop_if_ended(&mut self) {
        let (Some(runtime), Some(open)) = (&self.runtime, &mut self.open) else {
            return;
        };
        let has_ended = runtime.block_on(async {
            tokio::select! {
                biased;
                _ = &mut open.driver => true,
                // The runtime looks at the socket before it comes back to this.
                () = tokio::task::yield_now() => false,
            }
        });
        if has_ended {
            self.close();
        }
    }

    /// Waits for `work`, after connecting if need be.
    fn send<T>(&mut self, work: impl AsyncFnOnce(&mut Channel) -> Result<T, Error>) -> Result<T> {
        let Self {
            hosts,
            open,
            runtime,
            ..
        } = self;
        let connect_and_work = async {
            let is_new = open.is_none();
            let Connected { channel, driver } = match open {
                Some(open) => open,
                None => open.insert(connect(hosts).await?),
            };
            let set_up_and_work = async {
                if is_new {
                    channel.client.batch_execute(SESSION_SETUP).await?;
                }
                work(channel).await
            };
            tokio::select! {
                biased;
                done = set_up_and_work => done.map_err(without_values),
                ended = driver => ended.map_err(without_values).and_then(|()| bail!("it has hung up")),
                () = sleep(TIMEOUT) => bail!("it does not answer"),
            }
        };
        let runtime = match runtime {
            Some(runtime) => runtime,
            None => runtime.insert(Builder::new_current_thread().enable_all().build()?),
        };
        let done = runtime.block_on(connect_and_work);
        done.inspect_err(|_| self.close())
    }
}

impl Drop for Database {
    /// A plain drop of a runtime would panic inside another.
    fn drop(&mut self) {
        self.close();
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// The results of `requests`, each of which is sent when it is first polled. They are all sent before any
/// is awaited, and none is sent after one that could not be.
async fn in_order<T>(
    requests: impl Iterator<Item = impl Future<Output = Result<T, Error>>>,
) -> Result<Vec<T>, Error> {
    let mut sent = Vec::new();
    for request in requests {
        let mut request = Box::pin(request);
        let first_poll = poll_fn(|cx| Poll::Ready(request.as_mut().poll(cx))).await?;
        sent.push((request, first_poll));
    }
    let mut results = Vec::new();
    for (request, first_poll) in sent {
        results.push(match first_poll {
            Poll::Ready(result) => result,
            Poll::Pending => request.await?,
        });
    }
    Ok(results)
}

/// A new connection.
async fn connect(hosts: &Hosts) -> Result<Connected> {
    let (client, driver) = hosts.connect().await?;
    Ok(Connected {
        channel: Channel {
            client,
            prepared: HashMap::new(),
        },
        driver: Box::pin(driver),
    })
}
