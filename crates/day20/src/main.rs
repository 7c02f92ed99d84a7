//! The `day20` command.

mod cli;
mod json;

fn main() -> std::process::ExitCode {
    puzzle_kit::cli::main::<cli::Day20>(puzzle_kit::package!())
}
