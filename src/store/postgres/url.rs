//! Reads the database's URL. No message quotes any of it, since a slip can put its password anywhere.

use anyhow::{Context, Result, bail};
use native_tls::{Certificate, TlsConnector};
use percent_encoding::percent_decode_str;
use postgres_native_tls::MakeTlsConnector;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

/// How to connect to `url`. Its `sslmode` and `sslrootcert` mean what they do to `psql`.
pub fn read(url: &str) -> Result<(Config, MakeTlsConnector)> {
    // A password may have a bare question mark.
    let hosts = url.find('@').unwrap_or(0);
    let (start, query) = url[hosts..].split_once('?').unwrap_or((&url[hosts..], ""));
    let (mut mode, mut roots, mut others) = ("prefer", None, Vec::new());
    for parameter in query.split('&').filter(|own| !own.is_empty()) {
        match parameter.split_once('=') {
            Some(("sslmode", value)) => mode = value,
            Some(("sslrootcert", path)) => {
                roots = Some(percent_decode_str(path).decode_utf8_lossy())
            }
            _ => others.push(parameter),
        }
    }
    let rest = format!("{}{start}?{}", &url[..hosts], others.join("&"));
    let mut config: Config = rest.parse().ok().context(
        "its URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @ in the password as %40",
    )?;
    config.ssl_mode(match mode {
        "disable" => SslMode::Disable,
        "prefer" => SslMode::Prefer,
        "require" | "verify-ca" | "verify-full" => SslMode::Require,
        _ => bail!("its sslmode must be disable, prefer, require, verify-ca or verify-full"),
    });
    if config.get_application_name().is_none() {
        config.application_name(env!("CARGO_PKG_NAME"));
    }

    let mut tls = TlsConnector::builder();
    tls.danger_accept_invalid_certs(!mode.starts_with("verify") && roots.is_none())
        .danger_accept_invalid_hostnames(mode != "verify-full");
    if let Some(path) = roots.filter(|path| path != "system") {
        let pem = std::fs::read(&*path).context("cannot read its sslrootcert")?;
        let roots = Certificate::stack_from_pem(&pem)
            .ok()
            .filter(|roots| !roots.is_empty());
        tls.disable_built_in_roots(true);
        for root in roots.context("its sslrootcert has no certificate in PEM form")? {
            tls.add_root_certificate(root);
        }
    }
    Ok((config, MakeTlsConnector::new(tls.build()?)))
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
}
