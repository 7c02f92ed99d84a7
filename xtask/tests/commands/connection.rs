//! Replies that may be cut, and proxy settings.
//!
//! Every site and proxy here is on loopback.

use crate::support::{INPUT, Project, Reply, Run, pages};

#[test]
fn a_reply_that_may_be_cut_is_refused() {
    for reply in [
        "HTTP/1.1 200 OK\r\n\r\n1 2\n",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\n\r\n1 2\n",
        // HTTP/1.0 has no chunks, whatever the header says.
        "HTTP/1.0 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1 2\n",
        // The last, empty chunk is missing.
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\n1 2\n\r\n",
    ] {
        let project = Project::with_days(&[1]);
        project.exchange("download", [Reply::Raw(reply)]).exits(1).warns("no complete reply");
        assert!(!project.path(INPUT).exists());
    }
}

#[test]
fn a_verdict_that_may_be_cut_leaves_the_answer_unjudged() {
    let project = Project::with_own_input("10 20");
    let reply = Reply::Raw("HTTP/1.1 200 OK\r\n\r\n<main>That's not the right answer");
    project.exchange("submit 1 1", [reply]).exits(1).warns("may be cut").warns("may have arrived");
    assert_eq!(project.answers(), "unjudged_part1 = [\"10\"]\n");
}

#[test]
fn a_whole_reply_needs_no_final_newline() {
    for reply in [
        "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n1 2",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: Chunked\r\n\r\n2\r\n1 \r\n1\r\n2\r\n0\r\n\r\n",
    ] {
        let project = Project::with_days(&[1]);
        project.exchange("download", [Reply::Raw(reply), pages::puzzle(0, &[])]).exits(0);
        assert_eq!(project.read(INPUT), "1 2");
    }
}

#[test]
fn a_proxy_setting_that_does_not_parse_is_named_but_not_shown() {
    let project = Project::with_days(&[1]);
    for (variable, setting) in [
        ("ALL_PROXY", "http://me:secret word@127.0.0.1:1"),
        ("HTTPS_PROXY", "htp://me:secret@127.0.0.1:1"),
        ("HTTP_PROXY", "http://me:secret@127.0.0.1:99999"),
        ("all_proxy", "http://me:secret@:1"),
        // A `/` or a `#` in the password would make the user's name the host.
        ("https_proxy", "http://localhost:1/secret@127.0.0.1:1"),
        ("http_proxy", "http://localhost:1#secret@127.0.0.1:1"),
    ] {
        let run = Run::of(project.command("download").env(variable, setting));
        assert!(project.site.requests().is_empty(), "{setting}");
        let run = run.exits(1).warns("nothing was sent").lacks("secret");
        // Windows does not tell the two spellings of a variable apart.
        assert!(run.stderr.to_uppercase().contains(&variable.to_uppercase()), "{run:#?}");
    }
}

#[test]
fn a_blank_proxy_setting_is_skipped_and_the_usual_forms_are_accepted() {
    let project = Project::with_days(&[1]);
    for setting in
        ["", "localhost", "127.0.0.1:1", "http://me:a%2Fb@[::1]:1/", "socks5h://localhost"]
    {
        project.site.queue([Reply::ok("1 2"), pages::puzzle(0, &[])]);
        let mut download = project.command("download --force");
        Run::of(download.env("ALL_PROXY", " ").env("HTTPS_PROXY", setting)).exits(0);
    }
}
