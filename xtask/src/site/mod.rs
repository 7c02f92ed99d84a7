//! The puzzle site: three requests, and the manners that it asks for.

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
pub(crate) use clock::{moment, time_until};
pub(crate) use error::SiteError;
use messages::Reply;
use reply::Refusal;
pub(crate) use reply::{Page, Verdict};
use token::Token;

use crate::days::{Part, Puzzle, Workspace};

pub(crate) struct Site<'a> {
    workspace: &'a Workspace,
    address: Address,
    clock: Clock,
    token_file: Option<PathBuf>,
    timeout: Duration,
    /// These two wait until they are needed: some runs send no request.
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

    /// The input, byte for byte.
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
        let (now, opens) = (self.now(), puzzle.opens());
        if now < opens {
            let (when, wait) = (moment(opens), time_until(opens, now));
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
        read: fn(&Reply) -> Result<T, Refusal>,
    ) -> Result<T, SiteError> {
        self.check_open(puzzle)?;
        let url = format!("{}/{}/day/{}{path}", self.address, puzzle.year(), puzzle.day());
        let token = self.token()?.clone();
        let client = self.client().map_err(SiteError::NotSent)?;
        client.wait_for_turn().map_err(SiteError::NotSent)?;
        let reply = client.send(&token, &url, form)?;
        read(&reply).map_err(|refusal| explain(refusal, &reply, url, &token))
    }

    fn token(&mut self) -> Result<&Token, SiteError> {
        let token = self.token.take().map_or_else(|| Token::find(self.token_file.as_deref()), Ok);
        Ok(self.token.insert(token.map_err(SiteError::NotSent)?))
    }

    fn client(&mut self) -> Result<&Client> {
        let new = || Client::new(self.workspace, &self.address, self.timeout);
        let client = self.client.take().map_or_else(new, Ok)?;
        Ok(self.client.insert(client))
    }
}

fn explain(refusal: Refusal, reply: &Reply, url: String, token: &Token) -> SiteError {
    let (source, status) = (token.source(), reply.status);
    // The token goes before the cut, which could otherwise leave half of it.
    let excerpt: String = token.redact(&reply.html.words).chars().take(200).collect();
    let excerpt = if excerpt.is_empty() { "(empty)" } else { &excerpt };
    let unexpected = format!("unexpected reply from {url}, status {status}: {excerpt}");
    match refusal {
        Refusal::Locked => SiteError::Locked(
            "the site says that the puzzle is still locked; check this computer's clock".into(),
        ),
        Refusal::NotFound => SiteError::NotFound(url),
        Refusal::LoggedOut => SiteError::LoggedOut(source.into()),
        Refusal::ServerError => SiteError::Unclear(anyhow!(
            "the site answered with status 500: either the token from {source} is malformed, \
             or the site has an outage"
        )),
        Refusal::NoInput(what) => SiteError::Unclear(anyhow!(
            "{unexpected}\nIt is {}, so it is no input. This network may want you to sign in.",
            token.redact(&what)
        )),
        Refusal::Unexpected => SiteError::Unclear(anyhow!(unexpected)),
    }
}
