//! The `day19` command.

mod cli;

fn main() -> std::process::ExitCode {
    puzzle_kit::cli::main::<cli::Day19>(puzzle_kit::package!())
}
