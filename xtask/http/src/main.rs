//! Sends one request for xtask. Nothing is retried and no redirect is followed.
//!
//! TLS takes longer to build than the rest of xtask, and needs a C compiler. As a program of its
//! own, it is built only when the first request is made.
//!
//! The request is a JSON object on standard input, where no other user can see the token. Standard
//! output is a line of JSON, with `status`, `content_type` and `content_encoding` or else `error`,
//! and then the body.

use std::error::Error;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

/// Inputs and pages take some tens of kilobytes.
const REPLY_LIMIT_MIB: u64 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let request = serde_json::from_reader(io::stdin())?;
    let (head, body) =
        send(&request).unwrap_or_else(|error| (json!({ "error": explain(error) }), Vec::new()));
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{head}")?;
    stdout.write_all(&body)?;
    Ok(stdout.flush()?)
}

/// A POST if the request has a form, or else a GET.
fn send(request: &Value) -> Result<(Value, Vec<u8>), ureq::Error> {
    let (agent, url, cookie) = (agent(request), text(&request["url"]), text(&request["cookie"]));
    let response = match request["form"].as_array() {
        Some(form) => {
            let fields = form.iter().map(|field| (text(&field[0]), text(&field[1])));
            agent.post(url).header("Cookie", cookie).send_form(fields)?
        }
        None => agent.get(url).header("Cookie", cookie).call()?,
    };
    let encoding = response.headers().get("Content-Encoding");
    let head = json!({
        "status": response.status().as_u16(),
        "content_type": response.body().mime_type(),
        "content_encoding": encoding.map(|value| String::from_utf8_lossy(value.as_bytes())),
    });
    let body = response.into_body().into_with_config();
    Ok((head, body.limit(REPLY_LIMIT_MIB << 20).read_to_vec()?))
}

fn agent(request: &Value) -> Agent {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(text(&request["user_agent"]))
        .timeout_global(request["timeout_seconds"].as_f64().map(Duration::from_secs_f64))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(Proxy::try_from_env().filter(|_| request["may_use_proxy"] == true));
    config.build().new_agent()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn explain(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "timed out; --timeout allows longer".to_owned(),
        ureq::Error::BodyExceedsLimit(_) => format!("it is larger than {REPLY_LIMIT_MIB} MiB"),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
