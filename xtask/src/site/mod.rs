//! The puzzle site: three requests, and the manners that it asks for.

mod address;
mod client;
mod clock;
mod html;
mod reply;
mod throttle;
mod token;

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};

use address::Address;
use client::Client;
use clock::Clock;
pub(crate) use clock::{moment, time_until};
pub(crate) use html::is_web_page;
pub(crate) use reply::{Page, Verdict};
use reply::{Refusal, Reply};
use token::Token;

use crate::puzzle::{Part, Puzzle};
use crate::workspace::Workspace;

pub(crate) struct Site<'a> {
    workspace: &'a Workspace,
    address: Address,
    clock: Clock,
    token_file: Option<PathBuf>,
    timeout: Duration,
    /// Made for the first request, so that a run which sends none needs no token.
    client: Option<Client>,
}

/// A failure that would befall the next request too, so none should follow.
#[derive(Debug)]
pub(crate) struct Fatal(anyhow::Error);

impl fmt::Display for Fatal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Fatal {}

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
            client: None,
        })
    }

    pub(crate) fn now(&self) -> SystemTime {
        self.clock.now()
    }

    pub(crate) fn token_fingerprint(&mut self) -> Result<String> {
        Ok(self.client()?.token().fingerprint())
    }

    /// The variable or file that supplied the token.
    pub(crate) fn token_source(&mut self) -> Result<&str> {
        Ok(self.client()?.token().source())
    }

    /// The input, byte for byte.
    pub(crate) fn input(&mut self, puzzle: Puzzle) -> Result<String> {
        self.ask(puzzle, "/input", None, Reply::input)
    }

    pub(crate) fn page(&mut self, puzzle: Puzzle) -> Result<Page> {
        self.ask(puzzle, "", None, Reply::page)
    }

    pub(crate) fn submit(&mut self, puzzle: Puzzle, part: Part, answer: &str) -> Result<Verdict> {
        let level = part.number().to_string();
        let form = [("level", level.as_str()), ("answer", answer)];
        self.ask(puzzle, "/answer", Some(form), Reply::verdict)
    }

    fn ask<T>(
        &mut self,
        puzzle: Puzzle,
        path: &str,
        form: Option<[(&str, &str); 2]>,
        read: fn(&Reply) -> Result<T, Refusal>,
    ) -> Result<T> {
        let (now, opens) = (self.now(), puzzle.opens());
        if now < opens {
            let (when, wait) = (moment(opens), time_until(opens, now));
            return Err(anyhow!("{puzzle} is still locked; it opens at {when}, in {wait}"));
        }
        let url = format!("{}/{}/day/{}{path}", self.address, puzzle.year(), puzzle.day());
        let client = self.client().map_err(Fatal)?;
        let reply = client.send(&url, form).map_err(Fatal)?;
        read(&reply).map_err(|refusal| explain(refusal, &reply, &url, client.token()))
    }

    fn client(&mut self) -> Result<&Client> {
        let client = match self.client.take() {
            Some(client) => client,
            None => {
                let token = Token::find(self.token_file.as_deref())?;
                Client::new(self.workspace, &self.address, token, self.timeout)?
            }
        };
        Ok(self.client.insert(client))
    }
}

fn explain(refusal: Refusal, reply: &Reply, url: &str, token: &Token) -> anyhow::Error {
    let (source, status) = (token.source(), reply.status);
    let unexpected = || {
        // The token goes before the cut, which could otherwise leave half of it.
        let text = token.redact(&html::gist(&reply.text()));
        let excerpt: String = text.chars().take(200).collect();
        let excerpt = if excerpt.is_empty() { "(empty)" } else { &excerpt };
        format!("unexpected reply from {url}, status {status}: {excerpt}")
    };
    let fatal = match refusal {
        Refusal::Locked => {
            return anyhow!(
                "the site says that the puzzle is still locked; check this computer's clock"
            );
        }
        Refusal::NotFound => return anyhow!("{url} was not found (404); check the year and day"),
        Refusal::LoggedOut => anyhow!(
            "the site did not accept the token from {source}; it may have expired.\n\
             Log in again and put the new value of the `session` cookie there."
        ),
        Refusal::ServerError => anyhow!(
            "the site answered with status 500: either the token from {source} is malformed, \
             or the site has an outage"
        ),
        Refusal::NoInput(what) => anyhow!(
            "{}\nIt is {}, so it was not saved as the input. This network may want you to sign in.",
            unexpected(),
            token.redact(&what)
        ),
        Refusal::Unexpected => anyhow!(unexpected()),
    };
    Fatal(fatal).into()
}
