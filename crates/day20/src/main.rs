//! The `day20` command. The kit reads the flags and the input, and calls `solve` in [`cli`].

mod cli;

fn main() -> std::process::ExitCode {
    puzzle_kit::cli::main::<cli::Day20>(puzzle_kit::package!())
}
