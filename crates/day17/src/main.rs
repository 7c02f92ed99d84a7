//! The `day17` command.

mod cli;

fn main() -> std::process::ExitCode {
    puzzle_kit::cli::main::<cli::Day17>(puzzle_kit::package!())
}
