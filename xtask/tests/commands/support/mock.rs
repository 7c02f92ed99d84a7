//! A loopback server that gives scripted replies, good or broken, and keeps the requests.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

pub(crate) struct Mock {
    address: SocketAddr,
    state: Arc<Mutex<MockState>>,
}

#[derive(Default)]
struct MockState {
    replies: VecDeque<Reply>,
    requests: Vec<String>,
    unscripted: Option<fn(&str) -> Reply>,
}

pub(crate) enum Reply {
    Status(u16, String),
    /// A 200 with this header line and this body.
    With(&'static str, Vec<u8>),
    /// Sends exactly this, status line and headers included, and closes.
    Raw(&'static str),
    /// Waits at the barrier twice before it gives the inner reply: once to tell the test that the
    /// request has arrived, and once for the test's permission to go on.
    Held(Arc<Barrier>, Box<Reply>),
    /// A 302 to another path of the mock.
    Redirect,
    /// Closes the connection without a word.
    Drop,
    /// Promises more than it sends, and closes.
    ShortBody,
    /// Promises more than it sends, and waits for the client to give up.
    StallInBody,
    /// Sends nothing, and waits for the client to give up.
    Stall,
}

impl Reply {
    pub(crate) fn ok(body: impl Into<String>) -> Self {
        Self::Status(200, body.into())
    }

    fn bytes(&self) -> Vec<u8> {
        let whole = |status: u16, header: &str, body: &[u8]| {
            let length = body.len();
            let head =
                format!("HTTP/1.1 {status} Mock\r\n{header}Content-Length: {length}\r\n\r\n");
            [head.as_bytes(), body].concat()
        };
        match self {
            Self::Status(status, body) => whole(*status, "", body.as_bytes()),
            Self::With(header, body) => whole(200, &format!("{header}\r\n"), body),
            Self::Raw(reply) => reply.as_bytes().to_vec(),
            Self::Held(_, reply) => reply.bytes(),
            Self::Redirect => whole(302, "Location: /2020/day/1\r\n", b""),
            Self::ShortBody | Self::StallInBody => {
                "HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\nThat's the right answer!".into()
            }
            Self::Drop | Self::Stall => Vec::new(),
        }
    }
}

impl Mock {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let state = Arc::default();
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for stream in listener.incoming() {
                // A client that hangs up early is one of the things under test.
                let _ = stream.and_then(|stream| serve(&stream, &shared));
            }
        });
        Self { address, state }
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Adds replies to the script, and returns how many are now waiting.
    pub(crate) fn queue(&self, replies: impl IntoIterator<Item = Reply>) -> usize {
        let mut state = self.state.lock().unwrap();
        state.replies.extend(replies);
        state.replies.len()
    }

    /// Sets the function that answers a request when no reply is queued.
    pub(crate) fn otherwise(&self, reply: fn(&str) -> Reply) {
        self.state.lock().unwrap().unscripted = Some(reply);
    }

    /// How many of the requests so far have this in their first line.
    pub(crate) fn count(&self, words: &str) -> usize {
        let has_words = |request: &&String| request.lines().next().unwrap().contains(words);
        self.requests().iter().filter(has_words).count()
    }

    /// Every request so far, whole.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<MockState>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let mut request = String::new();
    // The headers end with an empty line.
    while reader.read_line(&mut request)? > "\r\n".len() {}
    let length =
        request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request)?;

    let reply = {
        let mut state = state.lock().unwrap();
        let unscripted = state.unscripted.map_or(Reply::Drop, |reply| reply(&request));
        state.requests.push(request);
        state.replies.pop_front().unwrap_or(unscripted)
    };
    if let Reply::Held(barrier, _) = &reply {
        barrier.wait();
        barrier.wait();
    }
    stream.write_all(&reply.bytes())?;
    if matches!(reply, Reply::Stall | Reply::StallInBody) {
        io::copy(&mut reader, &mut io::sink())?;
    }
    Ok(())
}
