//! Sends one request for xtask, and reads the reply's HTML. Nothing is retried and no redirect is
//! followed.
//!
//! TLS and an HTML parser are slow to build, and TLS needs a C compiler. As a program of their own,
//! they are built only when the first request is made.

mod connector;
mod html;
mod markdown;
mod messages;
mod proxy;
mod tree;

use std::error::Error;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ureq::config::Config;
use ureq::http::Version;
use ureq::http::response::Parts;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::{Agent, Proxy};

use crate::connector::WatchedConnector;
use crate::messages::{Reply, Request, SendFailure};

/// Inputs and pages take some tens of kilobytes.
const REPLY_LIMIT_MIB: u64 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let request = serde_json::from_reader(io::stdin())?;
    let outcome = send(&request);
    serde_json::to_writer(io::stdout().lock(), &outcome)?;
    Ok(())
}

fn send(request: &Request) -> Result<Reply, SendFailure> {
    let proxy = proxy::from_environment().map_err(SendFailure::NotSent)?;
    let connected = Arc::new(AtomicBool::new(false));
    let connector = WatchedConnector::new(Arc::clone(&connected));
    let agent = Agent::with_parts(config(request, proxy), connector, DefaultResolver::default());
    match exchange(&agent, request) {
        Ok(reply) => Ok(reply),
        Err(error) if connected.load(Ordering::Relaxed) => {
            Err(SendFailure::MayHaveArrived(explain(error)))
        }
        Err(error) => Err(SendFailure::NotSent(explain(error))),
    }
}

fn exchange(agent: &Agent, request: &Request) -> Result<Reply, ureq::Error> {
    let Request { url, cookie, form, .. } = request;
    let response = if form.is_empty() {
        agent.get(url).header("Cookie", cookie).call()?
    } else {
        agent.post(url).header("Cookie", cookie).send_form(form.clone())?
    };
    let (head, body) = response.into_parts();
    if !marks_its_end(&head) {
        let status = head.status.as_u16();
        let why = format!("it has status {status} but no length or chunks, so it may be cut short");
        return Err(io::Error::other(why).into());
    }
    let content_type = body.mime_type().map(|kind| kind.trim().to_ascii_lowercase());
    let encoding = head.headers.get("Content-Encoding").and_then(|value| value.to_str().ok());
    let bytes = body.into_with_config().limit(REPLY_LIMIT_MIB << 20).read_to_vec()?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Reply {
        status: head.status.as_u16(),
        content_type,
        content_encoding: encoding.map(str::to_ascii_lowercase),
        html: html::read(&text, url)?,
        text,
    })
}

/// Whether the reply has a length or comes in chunks. Any other reply simply ends when the
/// connection does, so a broken connection would go unnoticed.
fn marks_its_end(head: &Parts) -> bool {
    let encoding = head.headers.get("Transfer-Encoding");
    let is_chunked = head.version == Version::HTTP_11
        && encoding.is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(b"chunked"));
    is_chunked || head.headers.contains_key("Content-Length")
}

fn config(request: &Request, proxy: Option<Proxy>) -> Config {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(&request.user_agent)
        .timeout_global(Some(request.timeout))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(if request.may_use_proxy { proxy } else { None })
        .build()
}

fn explain(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "timed out; --timeout allows longer".to_owned(),
        ureq::Error::BodyExceedsLimit(_) => format!("it is larger than {REPLY_LIMIT_MIB} MiB"),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
