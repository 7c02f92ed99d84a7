//! The arguments that several commands share.

mod naming;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

pub(crate) use self::naming::WrongUsage;
pub(super) use self::naming::{Days, SharedNumber};
use crate::days::runner::{self, DayRunner, Profile};
use crate::days::{Day, Workspace};
use crate::store::Inputs;

#[derive(Args)]
pub(crate) struct Selection {
    /// The days, as 20, day20 or 2020/20 [default: all]
    #[arg(value_name = "DAY")]
    pub(crate) days: Vec<String>,

    #[command(flatten)]
    pub(crate) common: Common,
}

impl Selection {
    /// Builds the chosen days, and returns their runners and the folder of inputs. The build comes
    /// last, so that a mistake in the arguments is reported at once.
    pub(crate) fn prepare<'a>(
        &self,
        workspace: &'a Workspace,
        profile: Profile,
    ) -> Result<(Vec<DayRunner<'a>>, Inputs)> {
        let scope = &self.common.scope;
        let days = scope.days(workspace, SharedNumber::MeansCrateName)?.select(&self.days)?;
        let inputs = scope.inputs(workspace).existing()?;
        let runners = runner::build(&days, profile, self.common.timeout)?;
        Ok((runners, inputs))
    }

    pub(crate) fn input_name(&self) -> Option<&str> {
        self.common.name.as_deref()
    }
}

#[derive(Args)]
pub(crate) struct OneDay {
    /// The day, as 20, day20 or 2020/20
    day: String,

    #[command(flatten)]
    scope: Scope,
}

impl OneDay {
    pub(crate) fn find<'a>(&self, workspace: &'a Workspace) -> Result<(&'a Day, Inputs)> {
        let day = self.scope.days(workspace, SharedNumber::IsRefused)?.find(&self.day)?;
        Ok((day, self.scope.inputs(workspace)))
    }
}

#[derive(Args)]
pub(crate) struct Common {
    #[command(flatten)]
    pub(crate) scope: Scope,

    /// Use NAME.txt and NAME.toml, for example to keep a second account's input apart
    #[arg(long, value_parser = parse_name)]
    pub(crate) name: Option<String>,

    /// Give up on a run of a day, or on a request, after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    pub(crate) timeout: Duration,
}

/// Where to look for days and inputs.
#[derive(Args)]
pub(crate) struct Scope {
    /// Take only the days of this year
    #[arg(long)]
    year: Option<i16>,

    /// Use DIR in place of inputs/, with the same layout
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
}

impl Scope {
    pub(crate) fn days<'a>(
        &self,
        workspace: &'a Workspace,
        shared: SharedNumber,
    ) -> Result<Days<'a>> {
        Days::new(workspace, self.year, shared)
    }

    pub(crate) fn inputs(&self, workspace: &Workspace) -> Inputs {
        match &self.inputs {
            Some(folder) => Inputs::at(folder.clone()),
            None => Inputs::of(workspace),
        }
    }
}

#[derive(Args)]
pub(crate) struct Format {
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Login {
    /// Read the login token from this file
    #[arg(long, value_name = "PATH")]
    pub(crate) session_file: Option<PathBuf>,
}

/// A name becomes part of a path, so it must not be able to leave its folder.
pub(super) fn parse_name(name: &str) -> Result<String, &'static str> {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if name.is_empty() || name.starts_with('.') || name.contains(is_forbidden) {
        return Err("expected a plain file name, such as `work`");
    }
    Ok(name.to_owned())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 1000000"),
    }
}
