//! An MQI connection from inside the server, for doors that act as applications do.

use std::sync::Arc;

use model::{Command, Response};
use mqi::call::{Answer, Call, Connect, Got, Reply, Request};
use mqi::{Completion, ConnectionId, Reason};
use qmgr::Input;

use crate::hub::{Hub, Replies};
use crate::mailbox::Mailbox;

/// Dropping it is a lost connection: its unit of work is backed out and its handles are closed.
pub(crate) struct LocalConnection {
    hub: Arc<Hub>,
    id: ConnectionId,
    mailbox: Mailbox,
    replies: Replies,
    /// A call was begun and its reply has not been taken.
    is_calling: bool,
}

impl LocalConnection {
    /// For the calls that need no connection.
    pub fn unconnected(hub: &Arc<Hub>) -> LocalConnection {
        let (door, mailbox) = hub.open_door();
        let id = ConnectionId { door, serial: 0 };
        LocalConnection { hub: Arc::clone(hub), id, mailbox, replies: Vec::new(), is_calling: false }
    }

    pub async fn connect(hub: &Arc<Hub>, connect: Connect) -> Result<LocalConnection, Reason> {
        let mut connection = LocalConnection::unconnected(hub);
        connection.answer(Call::Connect(Box::new(connect))).await?;
        Ok(connection)
    }

    /// A caller that drops the future must drop the connection too: the call's outcome is unknown, so later calls fail.
    pub async fn call(&mut self, call: Call) -> Reply {
        if std::mem::replace(&mut self.is_calling, true) {
            return Reply::failed(Reason::CONNECTION_BROKEN);
        }
        self.submit(Request::Call(call));
        let reply = match self.replies.pop() {
            None => self.mailbox.recv().await,
            reply => reply,
        };
        // A loop of calls that are all answered at once must still let other tasks run.
        tokio::task::coop::consume_budget().await;
        self.is_calling = false;
        reply.map_or(Reply::failed(Reason::CONNECTION_BROKEN), |(_, reply)| reply)
    }

    /// Like [`Self::call`], for callers to whom a warning is a success.
    pub async fn answer(&mut self, call: Call) -> Result<Answer, Reason> {
        let reply = self.call(call).await;
        if reply.completion == Completion::Failed { Err(reply.reason) } else { Ok(reply.answer) }
    }

    /// Runs a command with the user's authority. `number` is its `MQCMD_*` value.
    pub async fn administer(&self, number: i32, command: Command) -> Result<Response, Reason> {
        let input = |ticket| Input::AdminFor { ticket, connection: self.id, number, command: Box::new(command) };
        self.hub.command(input).await.map_err(|_| Reason::Q_MGR_QUIESCING)
    }

    /// Gives its commands, and its puts as an alternate user, the authority of a command's sender.
    pub fn act_for_sender(&self, command: &Got) {
        self.hub.input(Input::ActForSender(self.id, command.token, command.message.descriptor.identity.user));
    }

    fn submit(&mut self, request: Request) {
        self.hub.submit(self.id.door, [(self.id, request)].into_iter(), &mut self.replies);
    }
}

impl Drop for LocalConnection {
    fn drop(&mut self) {
        self.submit(Request::Lost);
        self.hub.close_door(self.id.door);
    }
}
