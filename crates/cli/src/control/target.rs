//! Finds the queue manager that a control command names.

use std::path::PathBuf;

use anyhow::Context;
use mqi::ObjectName;
use server::control::{self, Request, Response, Status, Watch};

use super::failure::{Failure, NAME_ERROR};
use crate::home::Home;

#[derive(Debug)]
pub struct Target {
    pub home: Home,
    pub name: ObjectName,
    pub folder: PathBuf,
}

impl Target {
    /// It need not exist. With no name, it is the default queue manager.
    pub fn named(name: Option<&str>) -> anyhow::Result<Target> {
        let home = Home::find()?;
        let name_error = |why: &str| Failure::error(NAME_ERROR, format!("AMQ7048E: Queue manager name error: {why}."));
        let name = match name {
            Some(name) => ObjectName::parse_name(name).map_err(|error| name_error(&error.to_string()))?,
            None => home.default_name()?.ok_or_else(|| name_error("give a name, or make a default with crtmqm -q"))?,
        };
        Ok(Target { folder: home.folder(name), home, name })
    }

    /// Commands differ in their exit code for one that does not exist.
    pub fn existing(name: Option<&str>, absent_code: u8) -> anyhow::Result<Target> {
        let target = Target::named(name)?;
        if target.exists()? {
            return Ok(target);
        }
        let (name, home) = (target.name, target.home.path.display());
        let text = format!("AMQ8118E: Queue manager '{name}' does not exist in {home}. Names are case-sensitive.");
        Err(Failure::error(absent_code, text))
    }

    pub fn exists(&self) -> anyhow::Result<bool> {
        self.home.holds(self.name).with_context(|| self.unreachable())
    }

    pub fn status(&self) -> anyhow::Result<Status> {
        control::status(&self.folder).with_context(|| self.unreachable())
    }

    /// Fails unless it is in a status to serve the request.
    pub fn ask(&self, request: Request) -> anyhow::Result<(Response, Watch)> {
        match control::ask(&self.folder, request).with_context(|| self.unreachable())? {
            (Response::Status(status), _) => Err(Failure::unavailable(self.name, status)),
            (Response::Refused { reason }, _) => anyhow::bail!("refused with {}", mqi::Reason(reason)),
            answer => Ok(answer),
        }
    }

    /// Absent unless it runs as a replica, and has opened its log.
    pub fn group(&self) -> anyhow::Result<Option<replica::Group>> {
        let (response, _) = control::ask(&self.folder, Request::Group).with_context(|| self.unreachable())?;
        Ok(if let Response::Group(group) = response { group } else { None })
    }

    pub fn require_running(&self) -> anyhow::Result<()> {
        match self.status()? {
            Status::Running => Ok(()),
            status => Err(Failure::unavailable(self.name, status)),
        }
    }

    fn unreachable(&self) -> String {
        let user = rustix::process::geteuid().as_raw();
        format!("cannot reach the queue manager in {} as user id {user}", self.folder.display())
    }
}
