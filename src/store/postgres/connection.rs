//! One connection to PostgreSQL, with calls that wait. Any failure ends it, which undoes its
//! transaction, and the next call connects again.

use std::collections::HashMap;
use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use postgres_native_tls::MakeTlsConnector;
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Config, Error, Row, Statement};

/// How long the database may take to connect or to answer.
const PATIENCE: Duration = Duration::from_secs(6);
/// A node that freezes in a transaction must not keep its locks from the others. And a prepared
/// statement keeps its plan, so one made while a table was small must not read all of it once it is large.
const SETTINGS: &str =
    "SET idle_in_transaction_session_timeout = '3s'; SET tcp_user_timeout = '5s';
    SET statement_timeout = '5s'; SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off";

/// The way to one database.
pub struct Database {
    config: Config,
    tls: MakeTlsConnector,
    open: Option<Connected>,
    /// Its own, so that no statement has to wake a thread that serves players. `None` once dropped.
    runtime: Option<Runtime>,
    pub is_in_transaction: bool,
    pub statement_count: u64,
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
    prepared: HashMap<&'static str, Statement>,
}

impl Database {
    /// The way to the database at `url`. Nothing is sent yet.
    pub fn to(url: &str) -> Result<Self> {
        let (config, tls) = super::url::read(url)?;
        Ok(Self {
            config,
            tls,
            open: None,
            runtime: Some(Builder::new_current_thread().enable_all().build()?),
            is_in_transaction: false,
            statement_count: 0,
        })
    }

    /// Runs the statements in `sql`.
    pub fn run(&mut self, sql: &str) -> Result<()> {
        self.send(async |channel| channel.client.batch_execute(sql).await)
    }

    /// The rows of the statement `sql` with these `values`.
    pub fn query(&mut self, sql: &'static str, values: &[&(dyn ToSql + Sync)]) -> Result<Vec<Row>> {
        self.send(async |Channel { client, prepared }| {
            if !prepared.contains_key(sql) {
                prepared.insert(sql, client.prepare(sql).await?);
            }
            client.query(&prepared[sql], values).await
        })
    }

    /// As `query`, for a statement that gives one row.
    pub fn query_one(&mut self, sql: &'static str, values: &[&(dyn ToSql + Sync)]) -> Result<Row> {
        self.query(sql, values)?.pop().context("a row is missing")
    }

    /// Ends the connection.
    pub fn close(&mut self) {
        (self.open, self.is_in_transaction) = (None, false);
    }

    /// Waits for `work`, after connecting if need be.
    fn send<T>(&mut self, work: impl AsyncFnOnce(&mut Channel) -> Result<T, Error>) -> Result<T> {
        let Self {
            config,
            tls,
            open,
            runtime,
            ..
        } = self;
        let connect_and_work = async {
            let is_new = open.is_none();
            let Connected { channel, driver } = match open {
                Some(open) => open,
                None => open.insert(connect(config, tls.clone()).await?),
            };
            let set_up_and_work = async {
                if is_new {
                    channel.client.batch_execute(SETTINGS).await?;
                }
                work(channel).await
            };
            tokio::select! {
                biased;
                done = set_up_and_work => done.map_err(without_values),
                ended = driver => ended.map_err(without_values).and_then(|()| bail!("it has hung up")),
            }
        };
        let in_time = async {
            timeout(PATIENCE, connect_and_work)
                .await
                .ok()
                .context("it does not answer")?
        };
        let done = runtime.as_ref().context("it is closed")?.block_on(in_time);
        self.statement_count += 1;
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

/// A new connection.
async fn connect(config: &Config, tls: MakeTlsConnector) -> Result<Connected> {
    let (client, driver) = config.connect(tls).await.map_err(without_values)?;
    Ok(Connected {
        channel: Channel {
            client,
            prepared: HashMap::new(),
        },
        driver: Box::pin(driver),
    })
}

/// `error` with its cause, but without PostgreSQL's details, which can quote a token.
fn without_values(error: Error) -> anyhow::Error {
    match (error.as_db_error(), std::error::Error::source(&error)) {
        (Some(refusal), _) => anyhow!("{}", refusal.message()),
        (None, Some(cause)) => anyhow!("{error}: {cause}"),
        (None, None) => error.into(),
    }
}
