//! The ways in which a request can fail.

#[derive(Debug, thiserror::Error)]
pub(crate) enum SiteError {
    #[error("{0}")]
    Locked(String),
    #[error("{0} was not found (404); check the year and day")]
    NotFound(String),
    #[error(
        "the site did not accept the token from {0}; it may have expired.\n\
         Log in again and put the new value of the `session` cookie there."
    )]
    LoggedOut(String),
    /// The site cannot have seen the request: there is no token, no HTTP client or no connection.
    #[error("{0:#}")]
    NotSent(anyhow::Error),
    /// No reply came, or the reply does not show what the site has done.
    #[error("{0:#}")]
    Unclear(anyhow::Error),
}

impl SiteError {
    /// Whether a request for another day would fail too, so that the command should stop.
    pub(crate) fn is_fatal(&self) -> bool {
        !matches!(self, Self::Locked(_) | Self::NotFound(_))
    }
}
