//! The one address that the token may be sent to.

use std::net::IpAddr;
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use http::Uri;

const REAL_SITE: &str = "https://adventofcode.com";

pub(super) struct Address {
    /// Without a final slash.
    url: String,
    is_loopback: bool,
}

impl Address {
    pub(super) fn from_environment() -> Result<Self> {
        // A blank value is an error: whoever set it did not mean the real site.
        match env::var_os("AOC_URL") {
            Some(url) => Self::parse(&url.to_string_lossy()).context("AOC_URL"),
            None => Self::parse(REAL_SITE),
        }
    }

    pub(super) fn parse(url: &str) -> Result<Self> {
        let expected = || format!("expected an address such as {REAL_SITE}");
        let url = url.trim().trim_end_matches('/');
        let uri: Uri = url.parse().with_context(expected)?;
        let host = uri.host().with_context(expected)?;
        ensure!(!url.contains(['@', '?', '#']), "{}, with no user name or query", expected());

        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback =
            host.eq_ignore_ascii_case("localhost") || ip.is_ok_and(|ip| ip.is_loopback());
        match uri.scheme_str() {
            Some("https") => {}
            Some("http") if is_loopback => {}
            Some("http") => bail!("plain HTTP would expose the token; use https:// for {host}"),
            _ => bail!(expected()),
        }
        Ok(Self { url: url.to_owned(), is_loopback })
    }

    /// Whether the site is on this computer, and so a mock.
    pub(super) fn is_loopback(&self) -> bool {
        self.is_loopback
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_goes_only_to_loopback() {
        for url in ["http://127.0.0.1:8080/", "http://localhost:1", "http://[::1]:80"] {
            assert!(Address::parse(url).unwrap().is_loopback(), "{url}");
        }
        assert!(!Address::parse(REAL_SITE).unwrap().is_loopback());
        for url in [
            "http://adventofcode.com",
            "http://192.0.2.1",
            "http://127.0.0.1.invalid",
            "http://localhost.invalid",
            "http://localhost@site.invalid",
            "ftp://localhost",
            "localhost:8080",
            "",
        ] {
            assert!(Address::parse(url).is_err(), "{url}");
        }
    }
}
