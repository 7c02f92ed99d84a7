//! A site with two accounts, each with its own input and one star. The fake day answers with an
//! input's first two words.

use super::{Project, Reply, Run, pages};

pub(crate) const FIRST_INPUT: &str = "10 20\n30 40\n";
pub(crate) const SECOND_INPUT: &str = "50 60\n70 80\n";
/// Any other token is the first account's.
pub(crate) const SECOND_TOKEN: &str = "0123abcd4567abcd89abcdef0123abcd";

pub(crate) fn project() -> Project {
    let project = Project::with_day_1();
    project.site.otherwise(reply);
    project
}

pub(crate) fn as_second(project: &Project, arguments: &str) -> Run {
    Run::of(project.command(arguments).env("AOC_SESSION", SECOND_TOKEN))
}

fn reply(request: &str) -> Reply {
    let input = if request.contains(SECOND_TOKEN) { SECOND_INPUT } else { FIRST_INPUT };
    let answers = Vec::from_iter(input.split_whitespace());
    let (part1, part2) = (answers[0], answers[1]);
    match request.split_once("answer=") {
        Some((_, answer)) if answer == part2 => pages::right(),
        Some(_) => pages::wrong("."),
        None if request.contains("/input ") => Reply::ok(input),
        None => pages::puzzle(1, &[part1]),
    }
}
