//! Advent of Code {{puzzle}}.

use std::fmt::Display;

use anyhow::Result;
use puzzle_kit::Unsolved;

puzzle_kit::solution!(parse, part1, part2);

type Input = Vec<&'static str>;

// `puzzle_kit` has `integers` and `blocks`, and `grid_geometry` has `Grid::parse`.
fn parse(text: &'static str) -> Result<Input> {
    Ok(text.lines().collect())
}

fn part1(_input: &Input) -> Result<impl Display> {
    Ok(Unsolved)
}

fn part2(_input: &Input) -> Result<impl Display> {
    Ok(Unsolved)
}
