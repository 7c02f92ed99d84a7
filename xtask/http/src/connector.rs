//! Finds out whether a request can have left. ureq's errors do not tell: a time-out or a reset
//! looks the same before the request as after it.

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
        // The call for the site makes another for the proxy. It returns last, so its result stays.
        self.connected.store(connection.is_ok(), Ordering::Relaxed);
        connection
    }
}
