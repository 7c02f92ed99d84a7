//! Where the login token is found, in what forms, and where it goes.

use std::process::Command;

use crate::support::{Mock, Project, Reply, Run, TOKEN, pages};

fn project() -> Project {
    Project::with_input("1 2")
}

fn download_without_variable(project: &Project) -> Command {
    let mut command = project.command("download --force");
    command.env_remove("AOC_SESSION");
    command
}

#[track_caller]
fn assert_sends(project: &Project, command: &mut Command, token: &str) -> Run {
    project.site.queue([Reply::ok("1 2"), pages::puzzle(0, &[])]);
    let run = Run::of(command).exits(0);
    let request = project.site.requests().pop().unwrap();
    assert!(request.contains(&format!("\r\ncookie: session={token}\r\n")), "{request}");
    run
}

#[test]
fn each_untidy_form_is_cleaned_up() {
    let project = project();
    let in_file = |saved: Vec<u8>| {
        project.write("home/.adventofcode.session", saved);
        assert_sends(&project, &mut download_without_variable(&project), TOKEN);
    };
    for form in [
        "TOKEN\n",
        " \tTOKEN \r\n",
        "TOKEN # my account",
        "# my account\n\nTOKEN",
        "\"TOKEN\"",
        "'TOKEN'",
        "“TOKEN”",
        "session=TOKEN",
        "\"session=TOKEN\"",
        "session = \"TOKEN\"",
        "Cookie: session=TOKEN; other=1",
        "\u{feff}TOKEN",
    ] {
        let pasted = form.replace("TOKEN", TOKEN);
        assert_sends(
            &project,
            project.command("download --force").env("AOC_SESSION", &pasted),
            TOKEN,
        );
        in_file(pasted.into_bytes());
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        in_file(format!("\u{feff}{TOKEN}\r\n").encode_utf16().flat_map(order).collect());
    }
}

#[test]
fn each_source_outranks_the_one_before() {
    let project = project();
    let mut command = download_without_variable(&project);
    let config = match std::env::consts::OS {
        "windows" => "home",
        "macos" => "home/Library/Application Support",
        _ => "home/.config",
    };
    for (file, token) in [
        (format!("{config}/adventofcode.session").as_str(), "a1"),
        ("home/.adventofcode.session", "a2"),
        ("home/.config/aocd/token", "a3"),
    ] {
        project.write(file, token);
        assert_sends(&project, &mut command, token);
    }
    for (variable, token) in [("AOCD_DIR", "b1"), ("AOCD_CONFIG_DIR", "b2")] {
        project.write(&format!("{variable}/token"), token);
        assert_sends(&project, command.env(variable, project.path(variable)), token);
    }
    assert_sends(&project, command.env("ADVENT_OF_CODE_SESSION", " "), "b2");
    assert_sends(&project, command.env("ADVENT_OF_CODE_SESSION", "c1"), "c1");
    assert_sends(&project, command.env("AOC_SESSION", "c2"), "c2");
    project.write("named", "d1");
    assert_sends(&project, command.args(["--session-file", "named"]), "d1");
}

#[test]
fn a_tilde_in_aocds_variables_is_the_home_folder() {
    let project = project();
    for variable in ["AOCD_DIR", "AOCD_CONFIG_DIR"] {
        for (value, folder, token) in
            [("~", "home", "a1"), ("~/a/", "home/a", "a2"), ("~a", "~a", "a3")]
        {
            project.write(&format!("{folder}/token"), token);
            assert_sends(&project, download_without_variable(&project).env(variable, value), token);
        }
    }
}

#[test]
fn with_no_token_the_message_says_what_to_do() {
    let project = project();
    Run::of(&mut download_without_variable(&project))
        .exits(1)
        .warns("cookie named `session`")
        .warns(project.path("home").to_str().unwrap())
        .warns("Saving the input by hand");
}

#[test]
fn a_bad_token_is_neither_sent_nor_shown() {
    let project = project();
    for saved in [format!("{TOKEN}xyz"), format!("{TOKEN}\0"), "\n".into()] {
        project.write("saved", saved);
        project
            .exchange("download --session-file saved", [])
            .exits(1)
            .warns("saved does not hold a token");
    }
    project
        .exchange(&format!("download --session-file {TOKEN}"), [])
        .exits(1)
        .warns("does not exist");
}

#[test]
fn a_proxy_never_sees_plain_http() {
    let project = project();
    let proxy = Mock::start();
    assert_sends(
        &project,
        project.command("download --force").env("ALL_PROXY", proxy.url()),
        TOKEN,
    );
    assert!(proxy.requests().is_empty());
}

#[cfg(unix)]
#[test]
fn a_file_that_others_can_read_is_pointed_out() {
    use std::os::unix::fs::PermissionsExt;

    let project = project();
    project.write("saved", TOKEN);
    for (mode, noted) in [(0o644, true), (0o600, false)] {
        std::fs::set_permissions(project.path("saved"), PermissionsExt::from_mode(mode)).unwrap();
        let run = assert_sends(
            &project,
            &mut project.command("download --force --session-file saved"),
            TOKEN,
        );
        assert_eq!(run.stderr.contains("chmod 600"), noted);
    }
}
