//! xtask distinguishes a request that was never sent from one that may have arrived.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Mock, Project, Reply, Run, pages, prebuilt};

/// Runs a command against a port of ours on which nothing listens.
fn refused(project: &Project, arguments: &str) -> Run {
    // Nothing listens on the port at the client's end of a connection, and no other test's mock can
    // take that port while the connection is open.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let url = format!("http://{}", connection.local_addr().unwrap());
    Run::of(project.command(arguments).env("AOC_URL", url))
}

#[test]
fn an_answer_whose_connection_is_refused_can_simply_be_sent_later() {
    let project = Project::with_own_input("10 20");
    refused(&project, "submit 1 1").exits(1).warns("nothing was sent").lacks("may have arrived");
    assert!(!project.answers().contains("unjudged"));
    project.exchange("submit 1 1", [pages::right()]).exits(0);
}

#[test]
fn a_bad_proxy_setting_or_a_missing_client_sends_nothing_either() {
    let project = Project::with_own_input("10 20");
    for (variable, value) in [("ALL_PROXY", "htp://127.0.0.1:1"), ("XTASK_HTTP", "./missing")] {
        let run = Run::of(project.command("submit 1 1").env(variable, value));
        run.exits(1).warns("nothing was sent").lacks("may have arrived");
        assert!(!project.answers().contains("unjudged"));
    }
}

#[test]
fn an_earlier_try_that_may_have_arrived_stays_unjudged() {
    let project = Project::with_own_input("10 20");
    project.exchange("submit 1 1", [Reply::Drop]).exits(1).warns("may have arrived");
    refused(&project, "submit 1 1 --again").exits(1).warns("nothing was sent");
    assert_eq!(project.answers(), "unjudged_part1 = [\"10\"]\n");
}

/// xtask uses no proxy for a mock, so this runs its HTTP client directly.
#[test]
fn reaching_a_proxy_is_not_reaching_the_site() {
    let project = Project::empty();
    let proxy = Mock::start();
    proxy.queue([Reply::Status(403, String::new())]);
    let request = json!({
        "url": project.site.url(),
        "cookie": "",
        "form": [["answer", "10"]],
        "user_agent": "test",
        "timeout": { "secs": 30, "nanos": 0 },
        "may_use_proxy": true,
    });
    let mut client = project.isolated(prebuilt::http_client());
    client.env("ALL_PROXY", proxy.url()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut client = client.spawn().unwrap();
    write!(client.stdin.take().unwrap(), "{request}").unwrap();

    let outcome: Value = Run::wait_for(client).exits(0).json();
    assert!(outcome["Err"]["NotSent"].is_string(), "{outcome}");
    assert_eq!(proxy.count("CONNECT"), 1);
    assert!(project.site.requests().is_empty());
}
