//! Helpers for the workspace's tests and benchmarks. The crate is not published, and its interface
//! may change at any time.

pub mod bench;
mod binary;
mod damage;
mod data;
mod every_day;
mod remarks;

use std::sync::{Mutex, PoisonError};

pub use binary::{Binary, Ran, Scratch};
pub use damage::{mutated, saved_forms};
pub use data::{Case, fingerprint, sample, workspace_dir};
use grid_geometry::VectorPath;

/// Runs `test` on each vector path that this CPU has, and prints the name of each path.
pub fn on_each_vector_path(mut test: impl FnMut()) {
    // The path is set for the whole process, so two such tests must not interleave.
    static LOCK: Mutex<()> = Mutex::new(());
    let _guard = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    for path in VectorPath::available() {
        path.set_as_limit();
        println!("vector path: {path}");
        test();
    }
}
