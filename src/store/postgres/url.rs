//! Reads the database's URL. No message quotes any of it, since a typing mistake can put its
//! password anywhere.
//!
//! `tokio_postgres` does the parsing. It leaves certificates to its caller, so their two parameters
//! are taken out first.

use anyhow::{Context, Result, anyhow, bail};
use native_tls::{Certificate, TlsConnector};
use percent_encoding::percent_decode_str;
use postgres_native_tls::MakeTlsConnector;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

/// The parameters that `psql` takes and this server does not. Any other name may be a piece of a password.
const UNSUPPORTED: &str = "client_encoding fallback_application_name gssdelegation gssencmode gsslib keepalives_count \
    krbsrvname max_protocol_version min_protocol_version passfile replication require_auth requirepeer requiressl service \
    ssl_max_protocol_version ssl_min_protocol_version sslcert sslcertmode sslcompression sslcrl sslcrldir sslkey \
    sslkeylogfile sslpassword sslsni";

/// How to connect to `url`. Its `sslmode` and `sslrootcert` mean what they do to `psql`.
pub fn read(url: &str) -> Result<(Config, MakeTlsConnector)> {
    // A password may have a bare question mark.
    let hosts = url.find('@').unwrap_or(0);
    let (start, query) = url[hosts..].split_once('?').unwrap_or((&url[hosts..], ""));
    let mut mode = None;
    let mut roots = None;
    let mut others = Vec::new();
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        match parameter.split_once('=') {
            Some(("sslmode", value)) => mode = Some(value),
            Some(("sslrootcert", path)) => {
                roots = Some(percent_decode_str(path).decode_utf8_lossy())
            }
            _ => others.push(parameter),
        }
    }
    let rest = format!("{}{start}?{}", &url[..hosts], others.join("&"));
    let mut config: Config = rest.parse().map_err(explain)?;
    let (mode, tls) = encryption(mode, roots.as_deref().filter(|path| !path.is_empty()))?;
    config.ssl_mode(mode);
    if config.get_application_name().is_none() {
        config.application_name(env!("CARGO_PKG_NAME"));
    }
    Ok((config, MakeTlsConnector::new(tls)))
}

/// Why a URL could not be parsed.
fn explain(error: tokio_postgres::Error) -> anyhow::Error {
    let cause = std::error::Error::source(&error).map_or(String::new(), ToString::to_string);
    let mut unsupported = UNSUPPORTED.split_whitespace();
    match unsupported.find(|name| cause == format!("unknown option `{name}`")) {
        Some(name) => {
            anyhow!("its URL has the parameter {name}, which this server does not support")
        }
        None if cause.starts_with("unknown option") => {
            anyhow!("its URL has a parameter that PostgreSQL does not know")
        }
        None if cause.starts_with("invalid value") && !cause.contains("`port`") => {
            anyhow!("its URL has an {cause}")
        }
        None => anyhow!(
            "its URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @ in the password as %40"
        ),
    }
}

/// Whether to encrypt, and which certificates to take, by a URL's `mode` and `roots`.
fn encryption(mode: Option<&str>, roots: Option<&str>) -> Result<(SslMode, TlsConnector)> {
    // Anyone can get a certificate that the system's roots vouch for, so with those only its name proves anything.
    let mode = match (mode, roots) {
        (None | Some("verify-full"), Some("system")) => "verify-full",
        (_, Some("system")) => bail!("with sslrootcert=system, its sslmode must be verify-full"),
        (Some("verify-ca"), None) => {
            bail!("sslmode=verify-ca needs a file in sslrootcert. Give one, or use verify-full")
        }
        (mode, _) => mode.unwrap_or("prefer"),
    };
    let ssl_mode = match mode {
        "disable" => SslMode::Disable,
        "prefer" => SslMode::Prefer,
        "require" | "verify-ca" | "verify-full" => SslMode::Require,
        _ => bail!("its sslmode must be disable, prefer, require, verify-ca or verify-full"),
    };
    let mut tls = TlsConnector::builder();
    tls.danger_accept_invalid_certs(!mode.starts_with("verify") && roots.is_none())
        .danger_accept_invalid_hostnames(mode != "verify-full");
    if let Some(path) = roots.filter(|&path| path != "system") {
        let pem = std::fs::read(path).context("cannot read its sslrootcert")?;
        let roots = Certificate::stack_from_pem(&pem)
            .ok()
            .filter(|roots| !roots.is_empty());
        tls.disable_built_in_roots(true);
        for root in roots.context("its sslrootcert has no certificate in PEM form")? {
            tls.add_root_certificate(root);
        }
    }
    Ok((ssl_mode, tls.build()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_may_have_any_sign_and_the_other_parameters_are_kept() {
        let url =
            "postgresql://games:a?b%40c&d@db:6000/words?sslmode=verify-full&application_name=one";
        let (config, _) = read(url).unwrap();
        assert_eq!(config.get_password(), Some(&b"a?b@c&d"[..]));
        assert_eq!(
            (config.get_ports(), config.get_dbname()),
            (&[6000][..], Some("words"))
        );
        assert_eq!(config.get_ssl_mode(), SslMode::Require);
        assert_eq!(config.get_application_name(), Some("one"));
        assert_eq!(
            read("postgres://db").unwrap().0.get_ssl_mode(),
            SslMode::Prefer
        );
    }

    #[test]
    fn the_systems_roots_always_check_the_hosts_name() {
        let (config, _) = read("postgres://db?sslrootcert=system").unwrap();
        assert_eq!(config.get_ssl_mode(), SslMode::Require);
    }

    #[test]
    fn a_refusal_names_its_cause_and_no_part_of_a_password() {
        for (query, cause) in [
            (
                "sslrootcert=system&sslmode=require",
                "with sslrootcert=system, its sslmode must be verify-full",
            ),
            (
                "sslmode=verify-ca",
                "sslmode=verify-ca needs a file in sslrootcert. Give one, or use verify-full",
            ),
            (
                "sslcert=a.crt",
                "its URL has the parameter sslcert, which this server does not support",
            ),
            (
                "sesame=1",
                "its URL has a parameter that PostgreSQL does not know",
            ),
            (
                "connect_timeout=sesame",
                "its URL has an invalid value for option `connect_timeout`",
            ),
        ] {
            let refusal = read(&format!("postgres://games:sesame@db/words?{query}"))
                .err()
                .unwrap();
            assert_eq!(format!("{refusal:#}"), cause);
        }
    }
}
