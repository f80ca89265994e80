//! Sockets in the data folder, and who is at their other end.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::net::{UnixListener, UnixStream};

/// The pause after a failed accept, which usually means that descriptors have run out.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// A socket's file name.
#[derive(Debug, Clone, Copy)]
pub struct UnixSocket(pub(crate) &'static str);

impl UnixSocket {
    /// Calls `use_path` with the socket's path. It is short enough for an address, however deep the folder.
    pub fn with_path<T>(self, folder: &Path, use_path: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
        shared_memory::with_path(folder, self.0, use_path)
    }

    pub(crate) fn bind(self, folder: &Path) -> io::Result<UnixListener> {
        self.bind_with_mode(folder, 0o600)
    }

    pub(crate) fn bind_for_everyone(self, folder: &Path) -> io::Result<UnixListener> {
        self.bind_with_mode(folder, 0o666)
    }

    /// The caller has claimed the folder, so a socket that is already there was left by a crash.
    fn bind_with_mode(self, folder: &Path, mode: u32) -> io::Result<UnixListener> {
        self.remove(folder);
        let listener = self.with_path(folder, UnixListener::bind)?;
        // Some shared folders have no modes for sockets. The check of each peer does not depend on them.
        let _unsupported = fs::set_permissions(folder.join(self.0), Permissions::from_mode(mode));
        Ok(listener)
    }

    pub(crate) fn remove(self, folder: &Path) {
        let _absent = fs::remove_file(folder.join(self.0));
    }
}

/// The queue manager's own user, or root.
pub(crate) fn is_owner(user: u32) -> bool {
    user == 0 || user == rustix::process::geteuid().as_raw()
}

/// The next peer, and its user id.
pub(crate) async fn accept_user(listener: &UnixListener) -> io::Result<(UnixStream, u32)> {
    let (stream, _) = listener.accept().await?;
    stream.peer_cred().map(|peer| (stream, peer.uid()))
}

pub(crate) async fn accept_owner(listener: &UnixListener) -> UnixStream {
    loop {
        match accept_user(listener).await {
            Ok((stream, user)) if is_owner(user) => return stream,
            Ok((_, user)) => tracing::warn!("refusing user id {user}, who does not own the queue manager"),
            Err(error) => tracing::warn!("cannot accept a local connection: {error}"),
        }
        tokio::time::sleep(ACCEPT_RETRY).await;
    }
}
