//! The calls that run alone, in order, once the get has ended and every step has been answered.

use std::collections::VecDeque;

use mqi::call::{Call, Reply, Request};
use mqi::{CloseOptions, Handle, Reason};

use super::Connection;
use super::links::{Attaching, LinkKey};
use super::sources::Wish;
use crate::Error;
use crate::types::code;

/// What follows a call's reply.
#[derive(Debug)]
pub(super) enum Then {
    Nothing,
    Admit,
    AttachTarget(Box<Attaching>),
    AttachSource(Box<Wish>),
    Subscribed(Box<Wish>),
    /// The subscription that had the name, and another topic or selector, has been asked to go.
    Resubscribe(Box<Wish>, Handle),
    /// A durable subscription has been asked to go.
    Unsubscribed(LinkKey, Handle),
    AnswerDetach {
        key: LinkKey,
        is_closing: bool,
        error: Option<Error>,
    },
    AnswerEnd(u16),
    Close,
}

#[derive(Debug, Default)]
pub(super) struct Calls {
    waiting: VecDeque<(Option<Call>, Then)>,
    running: Option<Then>,
}

impl Calls {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.running.is_none()
    }

    pub fn push(&mut self, call: Call, then: Then) {
        self.waiting.push_back((Some(call), then));
    }

    /// Follows the calls before it, with none of its own.
    pub fn afterwards(&mut self, then: Then) {
        self.waiting.push_back((None, then));
    }

    pub fn close(&mut self, handle: Handle) {
        if handle != Handle::UNUSABLE {
            self.push(Call::Close { handle, options: CloseOptions::empty() }, Then::Nothing);
        }
    }

    pub fn remove_subscription(&mut self, handle: Handle, then: Then) {
        self.push(Call::Close { handle, options: CloseOptions::REMOVE_SUB }, then);
    }
}

impl Connection {
    pub(super) fn advance_calls(&mut self) {
        while self.calls.running.is_none() && !self.getter.is_getting() && self.puts.is_idle() && !self.has_ended() {
            match self.calls.waiting.pop_front() {
                None => return,
                Some((None, then)) => self.follow(then, Reply::DONE),
                Some((Some(call), then)) => {
                    self.requests.push(Request::Call(call));
                    self.calls.running = Some(then);
                }
            }
        }
    }

    pub(super) fn called(&mut self, reply: Reply) {
        if let Some(then) = self.calls.running.take() {
            self.follow(then, reply);
        }
    }

    fn follow(&mut self, then: Then, reply: Reply) {
        match then {
            Then::Nothing => {}
            Then::Admit => self.admitted(reply),
            Then::AttachTarget(attaching) => self.target_opened(*attaching, reply),
            Then::AttachSource(wish) => self.source_opened(*wish, reply),
            Then::Subscribed(wish) => self.subscribed(wish, reply),
            Then::Resubscribe(wish, _) if reply.reason == Reason::NONE => self.subscribe(wish),
            Then::Resubscribe(wish, handle) => {
                self.calls.close(handle);
                self.refuse_link(&wish.attaching, &Error::refused("changing the subscription", reply.reason));
            }
            Then::Unsubscribed(key, handle) => {
                let error = (reply.reason != Reason::NONE).then(|| Error::refused("unsubscribing", reply.reason));
                error.iter().for_each(|_| self.calls.close(handle));
                self.calls.afterwards(Then::AnswerDetach { key, is_closing: true, error });
            }
            Then::AnswerDetach { key, is_closing, error } => self.write_detach(key, is_closing, error.as_ref()),
            Then::AnswerEnd(channel) => {
                self.announce_accepted();
                self.sessions.remove(&channel);
                self.output.frame(channel, code::END, |out| out);
            }
            Then::Close => self.finish(None),
        }
    }
}
