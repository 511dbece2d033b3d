//! Who may talk to the server. It runs the user's code, so that is only whoever has the address that it printed.

use tiny_http::Request;

use crate::error::{Error, Result};

/// The largest grid takes half of this.
pub(super) const MOST_BODY_BYTES: usize = 16 << 20;

pub(super) struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| Error::new(format!("cannot make a secret: {error}")))?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_le_bytes(random)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// What follows the secret in the request's address, or why the request is refused.
    pub fn admit<'a>(&self, request: &'a Request) -> std::result::Result<&'a str, &'static str> {
        let values = |name: &'static str| {
            let headers = request.headers().iter().filter(move |header| header.field.equiv(name));
            headers.map(|header| header.value.as_str())
        };
        // Another site can point its own name at this machine, but the browser then sends that name.
        if values("Host").count() != 1 || !values("Host").all(|host| self.is_own(host)) {
            return Err("the Host header is not this server's; open the address that mazebench printed");
        }
        if !values("Origin")
            .all(|origin| origin.strip_prefix("http://").is_some_and(|host| self.is_own(host)))
        {
            return Err("the request comes from another site; open the address that mazebench printed");
        }
        match request.url().strip_prefix('/').and_then(|path| path.split_once('/')) {
            Some((secret, rest)) if self.is_secret(secret) => Ok(rest),
            _ => Err("the address lacks the secret; open the whole address that mazebench printed"),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        // Browsers leave out the port if it is 80.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// It looks at every byte, so that its time does not tell how much of a guess was right.
    fn is_secret(&self, guess: &str) -> bool {
        let difference = guess.bytes().zip(self.secret.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
        guess.len() == self.secret.len() && difference == 0
    }
}
