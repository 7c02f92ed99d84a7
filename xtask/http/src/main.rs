//! Sends one request for xtask, and reads the reply's HTML. Nothing is retried and no redirect is
//! followed.
//!
//! TLS and an HTML parser are slow to build, and TLS needs a C compiler. As a program of their own,
//! they are built only when the first request is made.

mod html;
mod markdown;
mod messages;
mod tree;

use std::error::Error;
use std::io;
use std::sync::Arc;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use crate::messages::{Reply, Request};

/// Inputs and pages take some tens of kilobytes.
const REPLY_LIMIT_MIB: u64 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let request = serde_json::from_reader(io::stdin())?;
    Ok(serde_json::to_writer(io::stdout().lock(), &send(&request).map_err(explain))?)
}

fn send(request: &Request) -> Result<Reply, ureq::Error> {
    let (agent, Request { url, cookie, form, .. }) = (agent(request), request);
    let response = if form.is_empty() {
        agent.get(url).header("Cookie", cookie).call()?
    } else {
        agent.post(url).header("Cookie", cookie).send_form(form.clone())?
    };
    let (head, body) = response.into_parts();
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

fn agent(request: &Request) -> Agent {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(&request.user_agent)
        .timeout_global(Some(request.timeout))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(Proxy::try_from_env().filter(|_| request.may_use_proxy));
    config.build().new_agent()
}

fn explain(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "timed out; --timeout allows longer".to_owned(),
        ureq::Error::BodyExceedsLimit(_) => format!("it is larger than {REPLY_LIMIT_MIB} MiB"),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
