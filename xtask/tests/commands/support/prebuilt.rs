//! The programs that many tests need. Each is built once.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Project, Reply, Run, copy, pages};

/// The HTTP client, as a first download builds it.
pub(crate) fn http_client() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let project = Project::with_days(&[1]);
        let xtask = env!("CARGO_BIN_EXE_xtask");
        project.site.queue([Reply::ok("1 2"), pages::puzzle(0, &[])]);
        Run::of(project.logged_in(xtask).arg("download")).exits(0);
        let target = Path::new(xtask).ancestors().nth(2).unwrap();
        target.join(format!("debug/xtask-http{EXE_SUFFIX}"))
    })
}

/// The `target` folder of a workspace whose fake day 1 is built.
pub(super) fn target_of_day_1() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let project = Project::with_days(&[1]);
        Run::of(project.isolated(env!("CARGO")).arg("build")).exits(0);
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fake-day");
        let _ = fs::remove_dir_all(&kept);
        copy(&project.path("target"), &kept);
        kept
    })
}
