//! The proxy that the environment asks for.

use std::env;

use ureq::Proxy;

/// In the order in which ureq tries them.
const VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// Returns the proxy, if one is set. A setting that does not parse is an error here, because ureq
/// would skip it and connect without the proxy.
pub(crate) fn from_environment() -> Result<Option<Proxy>, String> {
    for name in VARIABLES {
        let setting = env::var_os(name).unwrap_or_default();
        if setting.to_string_lossy().trim().is_empty() {
            continue;
        }
        if !setting.to_str().is_some_and(is_address) {
            // The setting is not shown, since it may hold a password.
            return Err(format!(
                "{name} is not a valid proxy address. Write it as http://HOST:PORT or \
                 socks5://USER:PASSWORD@HOST:PORT, and percent-encode any special characters \
                 in the password."
            ));
        }
        // Unlike `Proxy::new`, this applies NO_PROXY too.
        return Ok(Proxy::try_from_env());
    }
    Ok(None)
}

/// Whether `setting` is a valid proxy address.
///
/// ureq ignores a bad port and whatever follows the port. It would read `http://me:12/34@proxy` as
/// port 12 of the host `me`. So the setting must end with the host and port that ureq has found.
fn is_address(setting: &str) -> bool {
    let Ok(proxy) = Proxy::new(setting) else { return false };
    let host = proxy.host();
    let ending = match proxy.uri().port() {
        Some(port) => format!("{host}:{}", port.as_str()),
        None => host.to_owned(),
    };
    !host.is_empty() && setting.trim_end_matches('/').ends_with(&ending)
}
