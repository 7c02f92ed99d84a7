//! Day 19's own flags, and its explanation as JSON.

use anyhow::{Context, Result};
use day19::{Error, Explanation, Solver, render};
use puzzle_kit::cli::{Day, Explained, Generated, Json, Report, Request, UsageError};
use serde_json::json;

#[derive(clap::Args)]
pub(crate) struct Day19 {
    /// How many beacons must coincide to place two scanners against each other, from 3
    #[arg(long, value_name = "K", default_value_t = 12)]
    min_overlap: usize,

    /// Give up on beacons that match in very many ways after this many steps [default: about 540000000]
    #[arg(long, value_name = "STEPS")]
    search_limit: Option<u64>,
}

impl Day19 {
    fn solver<'a>(&self, request: Request<'a>) -> Solver<'a> {
        let solver = Solver::new()
            .min_overlap(self.min_overlap)
            .parts(request.parts)
            .progress(request.progress);
        self.search_limit.map_or(solver, |steps| solver.search_limit(steps))
    }
}

impl Day for Day19 {
    type Options = Self;
    type Error = Error;

    const EXPLAINS: bool = true;
    const PICTURES: &'static [&'static str] = &["svg", "ply"];
    const GENERATES: Option<&'static str> =
        Some("Print a random report of this many scanners, and its answers on standard error");

    fn new(options: Self) -> Result<Self> {
        if options.min_overlap < Solver::LEAST_OVERLAP {
            return Err(UsageError::new(Error::OverlapTooSmall(options.min_overlap)).into());
        }
        Ok(options)
    }

    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Error> {
        let solution = self.solver(request).solve(input)?;
        Ok(Report::numbers(solution.part1, solution.part2).notes(solution.notes))
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        Some(Explained::streamed(self.solver(request).explain(input).ok()?, to_json))
    }

    fn render(&self, input: &str, extension: &str, request: Request<'_>) -> Result<Vec<u8>> {
        let draw = if extension == "ply" { render::ply } else { render::svg };
        Ok(draw(&self.solver(request), input)?.into_bytes())
    }

    fn generate(size: &str, seed: u64) -> Result<Generated> {
        let scanners =
            size.parse().ok().with_context(|| format!("{size:?} is not a number of scanners"))?;
        let made = day19::generate(scanners, seed)?;
        Ok(Generated::new(made.text, made.part1, made.part2))
    }
}

fn to_json(explanation: &Explanation) -> Json<'_> {
    let scanners = explanation.scanners.iter().map(|scanner| {
        json!({
            "number": scanner.number,
            "group": scanner.group,
            "position": scanner.position.0,
            "rotation": scanner.rotation.to_string(),
            "matrix": scanner.rotation.to_matrix::<i8>(),
            "relative_rotation": scanner.relative_rotation.map(|turn| turn.to_string()),
            "against": scanner.against,
            "shared": scanner.against.map(|_| scanner.shared),
        })
    });
    let overlaps = explanation
        .overlaps
        .iter()
        .map(|pair| json!({ "scanners": pair.scanners, "shared": pair.shared, "ways": pair.ways }));
    let farthest = explanation
        .farthest
        .map(|pair| json!({ "scanners": pair.scanners, "distance": pair.distance }));
    Json::object([
        ("scanners", Json::array(scanners)),
        ("overlaps", Json::array(overlaps)),
        ("farthest", json!(farthest).into()),
        ("beacons", Json::array(explanation.beacons.iter().map(|beacon| json!(beacon.0)))),
        ("error", json!(explanation.error.as_ref().map(Error::to_string)).into()),
    ])
}
