//! The folder that holds this user's queue managers, each in a folder named after it.

use std::fs;
use std::io;
use std::path::PathBuf;

use anyhow::Context;
use client::home::{self, DEFAULT_FILE};
use client::{ConnectOptions, Connection};
use mqi::ObjectName;

#[derive(Debug)]
pub struct Home {
    pub path: PathBuf,
}

impl Home {
    pub fn find() -> anyhow::Result<Home> {
        let path = home::own();
        Ok(Home { path: std::path::absolute(path.context("there is no home folder; set QUAYMASTER_HOME")?)? })
    }

    pub fn folder(&self, name: ObjectName) -> PathBuf {
        home::folder(&self.path, name)
    }

    /// One that runs in memory has no log, and lasts as long as its socket.
    pub fn holds(&self, name: ObjectName) -> io::Result<bool> {
        let folder = self.folder(name);
        Ok(folder.join("log").try_exists()? || (folder.is_dir() && !server::control::status(&folder)?.has_ended()))
    }

    /// In order of name.
    pub fn queue_managers(&self) -> io::Result<Vec<ObjectName>> {
        let mut names = Vec::new();
        if !self.path.try_exists()? {
            return Ok(names);
        }
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let leaf = path.file_name().unwrap_or_default().to_string_lossy();
            if let Ok(name) = leaf.replace('&', "/").replace('!', ".").parse()
                && self.folder(name) == path
                && path.is_dir()
                && self.holds(name)?
            {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }

    pub fn default_name(&self) -> io::Result<Option<ObjectName>> {
        home::default_name(&self.path)
    }

    pub fn set_default(&self, name: Option<ObjectName>) -> anyhow::Result<()> {
        let text = name.map(|name| format!("{name}\n")).unwrap_or_default();
        let written = fs::create_dir_all(&self.path).and_then(|()| fs::write(self.path.join(DEFAULT_FILE), text));
        let user = rustix::process::geteuid().as_raw();
        written.with_context(|| format!("cannot write to {} as user id {user}", self.path.display()))
    }

    /// Connects as its owner, through no listener or channel.
    pub fn connect(&self, name: ObjectName) -> anyhow::Result<Connection> {
        let connect = |socket| Ok(ConnectOptions::local(socket).queue_manager(name.to_text()).connect());
        Ok(server::APPLICATION_SOCKET.with_path(&self.folder(name), connect)??)
    }
}
