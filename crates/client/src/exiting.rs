//! Puts a connection's exits between its protocol machine and its socket.

use std::io;
use std::sync::Mutex;

use bytes::{Buf, BytesMut};
use exits::{ExitError, Exits, Folders, Link, Peer, Role};
use mqi::Reason;
use wire::Output;
use wire::client::Login;

use crate::address::Address;
use crate::stream::Stream;

/// The lock is never taken. It only lets a connection be shared by reference, as it can be without exits.
pub(crate) struct Exiting(Mutex<Link>);

pub(crate) fn reason(error: &ExitError) -> Reason {
    match error {
        ExitError::Load { .. } => Reason::CLIENT_EXIT_LOAD_ERROR,
        ExitError::Protocol(_) => Reason::CONNECTION_BROKEN,
        _ => Reason::CLIENT_EXIT_ERROR,
    }
}

impl Exiting {
    /// A security exit takes the credentials over from `login`.
    pub fn start(exits: &Exits, address: &Address, login: &mut Login) -> Result<Exiting, ExitError> {
        let definition = exits.client_definition(login.channel, login.queue_manager);
        let address = match address.to_string().rsplit_once(':') {
            Some((host, port)) => format!("{host}({port})"),
            None => address.to_string(),
        };
        let peer = Peer { address, ..Peer::default() };
        let mut link =
            Link::new(Role::Client, exits.clone(), Folders::anywhere(), definition, peer, Default::default());
        if let Some(credentials) = login.credentials.take_if(|_| exits.security.is_some()) {
            let (user, password) = credentials.parts();
            link.set_credentials(user, password);
        }
        link.start()?;
        Ok(Exiting(Mutex::new(link)))
    }

    fn link(&mut self) -> &mut Link {
        self.0.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn has_output(&mut self) -> bool {
        self.link().traffic.to_peer.has_remaining()
    }

    /// Writes if there is something to write, and otherwise reads.
    pub fn move_bytes(
        &mut self,
        stream: &mut dyn Stream,
        output: &mut Output,
        read_buffer: &mut [u8],
        input: &mut BytesMut,
    ) -> Result<io::Result<usize>, ExitError> {
        let link = self.link();
        let outcome = move_bytes(link, stream, output, read_buffer);
        input.unsplit(link.traffic.to_channel.split());
        output.reserve(link.traffic.reserved_bytes);
        if outcome.is_err() {
            let _unheard = stream.write_all(&link.traffic.to_peer);
        }
        outcome
    }
}

fn move_bytes(
    link: &mut Link,
    stream: &mut dyn Stream,
    output: &mut Output,
    read_buffer: &mut [u8],
) -> Result<io::Result<usize>, ExitError> {
    while output.has_remaining() && !link.traffic.to_peer.has_remaining() {
        let length = output.chunk().len();
        link.send(output.chunk())?;
        output.advance(length);
    }
    let to_peer = &mut link.traffic.to_peer;
    if to_peer.has_remaining() {
        return Ok(stream.write(to_peer).inspect(|count| to_peer.advance(*count)));
    }
    let outcome = stream.read(read_buffer);
    if let Ok(count) = outcome {
        link.receive(&read_buffer[..count])?;
    }
    Ok(outcome)
}
