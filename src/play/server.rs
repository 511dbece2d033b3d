//! HTTP on the loopback address.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
#[cfg(unix)]
use std::os::fd::OwnedFd as Socket;
#[cfg(windows)]
use std::os::windows::io::OwnedSocket as Socket;
use std::sync::mpsc;
use std::thread;

use tiny_http::{Header, Method, Request, Response};

use super::api::Playground;
use super::guard::{Guard, MOST_BODY_BYTES};
use super::page::page;
use crate::error::{Error, Result};

/// The page loads nothing, talks only to this server, and cannot be framed.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                              img-src data:; connect-src 'self'; frame-ancestors 'none'";

pub(crate) struct Server {
    http: tiny_http::Server,
    guard: Guard,
}

struct Reply {
    status: u16,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Reply {
    fn refusal(status: u16, why: impl ToString) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: why.to_string().into() }
    }
}

impl Server {
    /// Port 0 stands for any free port.
    pub fn listen(port: u16) -> Result<Self> {
        let listener = bind(port).map_err(|error| {
            Error::new(format!(
                "cannot listen on port {port}: {error}; choose another --port, or leave it out"
            ))
        })?;
        let guard = Guard::new(listener.local_addr().map_err(Error::new)?.port())?;
        Ok(Self { http: tiny_http::Server::from_listener(listener, None).map_err(Error::new)?, guard })
    }

    /// With the secret.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Each request that the guard admits has its own thread, so that a solver that hangs holds up nothing else. It
    /// returns only an error.
    pub fn serve(&self, playground: &Playground) -> Error {
        thread::scope(|scope| {
            // Even a refusal waits for the request's body, so one thread sends them all, and not this one.
            let (refuse, refused) = mpsc::channel();
            scope.spawn(move || {
                for (request, why) in refused {
                    respond(request, Reply::refusal(403, why));
                }
            });
            loop {
                let request = match self.http.recv() {
                    Ok(request) => request,
                    Err(error) => {
                        return Error::new(format!("the server has stopped: {error}; start it again"));
                    }
                };
                match self.guard.admit(&request).map(String::from) {
                    Ok(path) => {
                        // If no thread can be started, the request is dropped, which answers it with status 500.
                        let _ = thread::Builder::new()
                            .spawn_scoped(scope, move || answer(request, &path, playground));
                    }
                    Err(why) => refuse.send((request, why)).expect("its thread runs until this loop ends"),
                }
            }
        })
    }
}

/// `path` is what follows the secret.
fn answer(mut request: Request, path: &str, playground: &Playground) {
    let reply = match (path, request.method()) {
        ("", Method::Get) => Reply {
            status: 200,
            content_type: "text/html; charset=utf-8",
            body: page(&playground.setup()).into(),
        },
        ("api", Method::Post) => call_api(&mut request, playground),
        _ => Reply::refusal(404, "there is no such page; open the address that mazebench printed"),
    };
    respond(request, reply);
}

fn respond(request: Request, Reply { status, content_type, body }: Reply) {
    let mut response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    for (name, value) in [
        ("Content-Type", content_type),
        ("Content-Security-Policy", CONTENT_POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Referrer-Policy", "same-origin"),
        ("Cache-Control", "no-store"),
    ] {
        response.add_header(Header::from_bytes(name, value).expect("it is ASCII"));
    }
    // This fails only if the browser has gone.
    let _ = request.respond(response);
}

fn call_api(request: &mut Request, playground: &Playground) -> Reply {
    let Some(length) = request.body_length().filter(|&length| length <= MOST_BODY_BYTES) else {
        return Reply::refusal(
            413,
            format!("a request must give its length, of at most {MOST_BODY_BYTES} bytes"),
        );
    };
    let mut body = Vec::new();
    if let Err(error) = request.as_reader().take(length as u64).read_to_end(&mut body) {
        return Reply::refusal(400, error);
    }
    match playground.answer(&body).and_then(|json| serde_json::to_vec(&json).map_err(Error::new)) {
        Ok(body) => Reply { status: 200, content_type: "application/json", body },
        Err(error) => Reply::refusal(400, error),
    }
}

fn bind(port: u16) -> io::Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    // Connections inherit this option. Without it, the body of a reply waits 40 ms behind its headers.
    TcpStream::from(Socket::from(listener.try_clone()?)).set_nodelay(true)?;
    Ok(listener)
}
