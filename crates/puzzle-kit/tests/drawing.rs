//! `draw` and `--render` from end to end. This program is the test and, when it runs itself, the day.

use std::process::{Command, ExitCode};
use std::{env, fs};

mod day {
    use anyhow::{Result, ensure};
    use grid_geometry::{Grid, Point2};

    puzzle_kit::solution!(parse, part1, part2);

    pub(crate) fn run() -> std::process::ExitCode {
        main()
    }

    fn parse(text: &str) -> Result<Grid<char>> {
        Ok(text.parse()?)
    }

    /// Draws once for each `<`, draws too much for an `L`, and then fails if the grid has a `!` or a `?`.
    fn part1(grid: &Grid<char>) -> Result<usize> {
        for arrow in grid.positions(&'<') {
            puzzle_kit::draw(grid).path([Point2::ZERO, arrow]);
        }
        if grid.position(&'L').is_some() {
            puzzle_kit::draw(&Grid::filled(8193, 8192, false));
        }
        assert!(grid.position(&'!').is_none(), "a panic");
        ensure!(grid.position(&'?').is_none(), "an error");
        Ok(grid.width())
    }

    fn part2(grid: &Grid<char>) -> Result<usize> {
        Ok(grid.height())
    }
}

/// The exit status, standard error and picture of a run on `input`.
fn render(input: &str, extension: &str) -> (i32, String, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture").with_extension(extension);
    fs::write(folder.path().join("input.txt"), input).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("BE_THE_DAY", "1").current_dir(&folder).args(["input.txt", "--time", "--render"]);
    let ran = command.arg(&picture).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8(ran.stderr).unwrap(), fs::read(picture).ok())
}

fn main() -> ExitCode {
    if env::var_os("BE_THE_DAY").is_some() {
        return day::run();
    }
    for (input, expected, said) in
        [("<&<", 0, "Time"), ("<&<?", 1, "an error"), ("<&<!", 101, "a panic")]
    {
        let (status, message, picture) = render(input, "svg");
        assert!(status == expected && message.contains(said), "{input}: {message}");
        let svg = String::from_utf8(picture.unwrap()).unwrap();
        assert!([">&lt;</text>", ">&amp;</text>", ">Picture 2<"].iter().all(|it| svg.contains(it)));
    }

    assert!(render("<", "png").2.unwrap().starts_with(b"\x89PNG"));
    let gif = render("<.<.<", "gif").2.unwrap();
    assert_eq!(gif::Decoder::new(gif.as_slice()).unwrap().into_iter().count(), 3);

    let (status, message, picture) = render("..", "png");
    assert!(status == 1 && message.contains("drew nothing") && picture.is_none(), "{message}");

    let (status, message, picture) = render("<L", "gif");
    assert!(status == 1 && message.contains("too many to draw") && picture.is_none(), "{message}");
    ExitCode::SUCCESS
}
