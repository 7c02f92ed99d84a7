//! The JSON messages between xtask and its HTTP client. Both programs compile this file.

use serde::{Deserialize, Serialize};

/// A request. It goes to the client's standard input, because other users could see the token if it
/// were on the command line.
#[derive(Deserialize, Serialize)]
pub(crate) struct Request {
    pub(crate) url: String,
    pub(crate) cookie: String,
    /// The fields of a POST. A GET has none.
    pub(crate) form: Vec<(String, String)>,
    pub(crate) user_agent: String,
    pub(crate) timeout: std::time::Duration,
    pub(crate) may_use_proxy: bool,
}

/// Why no whole reply came.
#[derive(Deserialize, Serialize)]
pub(crate) enum SendFailure {
    /// No connection to the site was made, so the site cannot have seen the request.
    NotSent(String),
    MayHaveArrived(String),
}

/// A complete reply. The client prints a `Result<Reply, SendFailure>`.
#[derive(Deserialize, Serialize)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) content_type: Option<String>,
    pub(crate) content_encoding: Option<String>,
    /// The body, with U+FFFD for any bytes that are not UTF-8.
    pub(crate) text: String,
    pub(crate) html: Html,
}

/// What a body says, if it is read as HTML.
#[derive(Deserialize, Serialize)]
pub(crate) struct Html {
    /// The words in `<main>`, or in the whole page if it has none, separated by single spaces.
    pub(crate) words: String,
    /// Each X of "Your puzzle answer was X".
    pub(crate) answers: Vec<String>,
    /// The articles that describe the puzzle, as Markdown. They hold nothing about the user.
    pub(crate) statement: Option<String>,
}
