//! `draw` and `--render` from end to end.
//!
//! The test needs a day to run, so it starts itself again with `BE_THE_DAY` set.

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

    /// Draws once for each `<`, draws too much for an `L`, and then fails if the grid has a `!` or
    /// a `?`.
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

/// What a run of the day left behind.
struct Rendered {
    status: i32,
    stderr: String,
    picture: Option<Vec<u8>>,
}

impl Rendered {
    #[track_caller]
    fn assert_ended_with(&self, status: i32, message: &str) {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(message), "{}", self.stderr);
    }
}

/// Runs the day on `input`. It uses `--time`, to check that the repeated runs add no pictures.
fn render(input: &str, extension: &str) -> Rendered {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture").with_extension(extension);
    fs::write(folder.path().join("input.txt"), input).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .env("BE_THE_DAY", "1")
        .current_dir(&folder)
        .args(["input.txt", "--time", "--render"])
        .arg(&picture)
        .output()
        .unwrap();
    Rendered {
        status: output.status.code().unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        picture: fs::read(picture).ok(),
    }
}

fn main() -> ExitCode {
    if env::var_os("BE_THE_DAY").is_some() {
        return day::run();
    }
    the_last_picture_is_written_even_after_an_error_or_a_panic();
    the_extension_picks_the_format();
    drawing_nothing_or_too_much_is_an_error();
    ExitCode::SUCCESS
}

fn the_last_picture_is_written_even_after_an_error_or_a_panic() {
    for (input, status, message) in
        [("<&<", 0, "Time"), ("<&<?", 1, "an error"), ("<&<!", 101, "a panic")]
    {
        let rendered = render(input, "svg");
        rendered.assert_ended_with(status, message);
        let svg = String::from_utf8(rendered.picture.unwrap()).unwrap();
        for expected in [">&lt;</text>", ">&amp;</text>", ">Picture 2<"] {
            assert!(svg.contains(expected), "{input}: {expected}");
        }
    }
}

fn the_extension_picks_the_format() {
    let png = render("<", "png").picture.unwrap();
    assert!(png.starts_with(b"\x89PNG"));

    let gif = render("<.<.<", "gif").picture.unwrap();
    let frames = gif::Decoder::new(gif.as_slice()).unwrap().into_iter();
    assert_eq!(frames.count(), 3);
}

fn drawing_nothing_or_too_much_is_an_error() {
    for (input, extension, message) in
        [("..", "png", "drew nothing"), ("<L", "gif", "too many to draw")]
    {
        let rendered = render(input, extension);
        rendered.assert_ended_with(1, message);
        assert!(rendered.picture.is_none(), "{input}");
    }
}
