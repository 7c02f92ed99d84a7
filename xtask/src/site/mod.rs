//! The puzzle site: fetches an input, fetches a puzzle's page, and submits an answer.
//!
//! As the site asks of tools, requests are throttled, and none is made before a puzzle opens.

mod address;
mod client;
mod clock;
mod error;
#[path = "../../http/src/messages.rs"]
mod messages;
mod reply;
mod throttle;
mod token;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};

use address::Address;
use client::Client;
use clock::Clock;
pub(crate) use clock::{format_time, time_until};
pub(crate) use error::SiteError;
use messages::Reply;
use reply::ReplyError;
pub(crate) use reply::{Page, Verdict};
use token::Token;

use crate::days::{Part, Puzzle, Workspace};

pub(crate) struct Site<'a> {
    workspace: &'a Workspace,
    address: Address,
    clock: Clock,
    token_file: Option<PathBuf>,
    timeout: Duration,
    // The token and the client are set up on first use, because some runs send no request.
    token: Option<Token>,
    client: Option<Client>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        token_file: Option<PathBuf>,
        timeout: Duration,
    ) -> Result<Self> {
        let address = Address::from_environment()?;
        Ok(Self {
            workspace,
            clock: Clock::for_site(&address)?,
            address,
            token_file,
            timeout,
            token: None,
            client: None,
        })
    }

    pub(crate) fn now(&self) -> SystemTime {
        self.clock.now()
    }

    pub(crate) fn has_token(&mut self) -> bool {
        self.token().is_ok()
    }

    pub(crate) fn token_fingerprint(&mut self) -> Result<String, SiteError> {
        Ok(self.token()?.fingerprint())
    }

    /// The variable or file that supplied the token.
    pub(crate) fn token_source(&mut self) -> Result<&str, SiteError> {
        Ok(self.token()?.source())
    }

    /// Fetches the input, byte for byte.
    pub(crate) fn input(&mut self, puzzle: Puzzle) -> Result<String, SiteError> {
        self.ask(puzzle, "/input", &[], Reply::input)
    }

    pub(crate) fn page(&mut self, puzzle: Puzzle) -> Result<Page, SiteError> {
        self.ask(puzzle, "", &[], Reply::page)
    }

    pub(crate) fn submit(
        &mut self,
        puzzle: Puzzle,
        part: Part,
        answer: &str,
    ) -> Result<Verdict, SiteError> {
        let level = part.number().to_string();
        let form = [("level", level.as_str()), ("answer", answer)];
        self.ask(puzzle, "/answer", &form, Reply::verdict)
    }

    pub(crate) fn check_open(&self, puzzle: Puzzle) -> Result<(), SiteError> {
        let now = self.now();
        let opens = puzzle.opens();
        if now < opens {
            let when = format_time(opens);
            let wait = time_until(opens, now);
            let message = format!("{puzzle} is still locked; it opens at {when}, in {wait}");
            return Err(SiteError::Locked(message));
        }
        Ok(())
    }

    fn ask<T>(
        &mut self,
        puzzle: Puzzle,
        path: &str,
        form: &[(&str, &str)],
        read: fn(&Reply) -> Result<T, ReplyError>,
    ) -> Result<T, SiteError> {
        self.check_open(puzzle)?;
        let url = format!("{}/{}/day/{}{path}", self.address, puzzle.year(), puzzle.day());
        let token = self.token()?.clone();
        let client = self.client().map_err(SiteError::NotSent)?;
        client.wait_for_turn().map_err(SiteError::NotSent)?;
        let reply = client.send(&token, &url, form)?;
        read(&reply).map_err(|error| explain(error, &reply, url, &token))
    }

    fn token(&mut self) -> Result<&Token, SiteError> {
        let token = match self.token.take() {
            Some(token) => token,
            None => Token::find(self.token_file.as_deref()).map_err(SiteError::NotSent)?,
        };
        Ok(self.token.insert(token))
    }

    fn client(&mut self) -> Result<&Client> {
        let client = match self.client.take() {
            Some(client) => client,
            None => Client::new(self.workspace, &self.address, self.timeout)?,
        };
        Ok(self.client.insert(client))
    }
}

fn explain(error: ReplyError, reply: &Reply, url: String, token: &Token) -> SiteError {
    const MAX_EXCERPT_CHARS: usize = 200;
    let source = token.source();
    let status = reply.status;

    // Redact before shortening, or half of the token could be left at the end.
    let excerpt: String = token.redact(&reply.html.words).chars().take(MAX_EXCERPT_CHARS).collect();
    let excerpt = if excerpt.is_empty() { "(empty)" } else { &excerpt };
    let unexpected = format!("unexpected reply from {url}, status {status}: {excerpt}");
    match error {
        ReplyError::Locked => SiteError::Locked(
            "the site says that the puzzle is still locked; check this computer's clock".into(),
        ),
        ReplyError::NotFound => SiteError::NotFound(url),
        ReplyError::LoggedOut => SiteError::LoggedOut(source.into()),
        ReplyError::ServerError => SiteError::Unclear(anyhow!(
            "the site answered with status 500: either the token from {source} is malformed, \
             or the site has an outage"
        )),
        ReplyError::NotPlainText(what) => SiteError::Unclear(anyhow!(
            "{unexpected}\nIt is {}, so it is not an input. This network may want you to sign in.",
            token.redact(&what)
        )),
        ReplyError::Unexpected => SiteError::Unclear(anyhow!(unexpected)),
    }
}
