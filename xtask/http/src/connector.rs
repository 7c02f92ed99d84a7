//! Finds out whether a request may have been sent. ureq's errors do not show that: a time-out or a
//! reset looks the same before the request as after it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ureq::unversioned::transport::{ConnectionDetails, Connector, DefaultConnector, Transport};

/// Connects as ureq does, and notes whether it reached the site, through any proxy and TLS.
#[derive(Debug)]
pub(crate) struct WatchedConnector {
    inner: DefaultConnector,
    connected: Arc<AtomicBool>,
}

impl WatchedConnector {
    pub(crate) fn new(connected: Arc<AtomicBool>) -> Self {
        Self { inner: DefaultConnector::new(), connected }
    }
}

impl Connector for WatchedConnector {
    type Out = Box<dyn Transport>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        chained: Option<()>,
    ) -> Result<Option<Self::Out>, ureq::Error> {
        let connection = self.inner.connect(details, chained);
        // With a proxy, the call above calls this method again, to connect to the proxy. The outer
        // call, which connects to the site, returns last, so its result is the one that is kept.
        self.connected.store(connection.is_ok(), Ordering::Relaxed);
        connection
    }
}
