//! What git leaves out, so that nobody publishes a puzzle input by mistake.

use crate::support::{Project, Run};

#[test]
fn pictures_are_ignored_in_every_folder_but_that_of_the_docs() {
    let project = Project::empty();
    project.write(".gitignore", include_str!("../../../.gitignore"));
    for picture in ["a.png", "crates/day19/a.ply", "docs/a.gif", "out/a.svg", "out/b.PNG"] {
        project.write(picture, "");
    }
    project.write("docs/images/day20.png", "");

    let git = |arguments: &[&str]| {
        let mut git = project.isolated("git");
        // In a git hook, these name the real repository.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(name);
        }
        Run::of(git.args(arguments)).exits(0)
    };
    git(&["init"]);
    let offered = git(&["ls-files", "--others", "--exclude-standard"]);
    assert_eq!(offered.stdout, ".gitignore\ndocs/images/day20.png\n");
}
