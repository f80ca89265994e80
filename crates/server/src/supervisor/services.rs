//! The programs that service objects run. No shell is involved, so an insert stays one argument.

use std::collections::HashMap;
use std::fs::OpenOptions;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use model::{Definition, Family};
use mqi::ObjectName;
use qmgr::{Input, Place, Report, Task};
use tokio::sync::watch;

use super::Surroundings;
use crate::hub::Hub;

/// How long STOP waits for a program to end, so that a DELETE or a START that follows finds it gone.
const STOP_WAIT: Duration = Duration::from_secs(5);
/// `MQSVC_CONTROL_Q_MGR`
const CONTROL_QMGR: i32 = 0;

/// Closed once its process has ended.
type Ending = watch::Receiver<()>;

pub(super) struct Services {
    surroundings: Surroundings,
    servers: HashMap<ObjectName, (u32, Ending)>,
    /// Those that end with the queue manager, and have been started and not stopped.
    bound: HashMap<ObjectName, Box<Definition>>,
}

/// A deposed leader's core can no longer give orders, so what is left is stopped from here.
impl Drop for Services {
    fn drop(&mut self) {
        self.servers.retain(|_, (_, ending)| ending.has_changed().is_ok());
        for (name, definition) in &self.bound {
            let service = service(definition);
            if !service.is_server || self.servers.contains_key(name) {
                match self.spawn(definition, "STOPCMD", &service.stop_command, &service.stop_arguments) {
                    Ok(child) => drop(watch(child, *name, || {})),
                    Err(why) => tracing::warn!("cannot stop service {name}: {why}"),
                }
            }
        }
    }
}

/// Blanks part arguments, except within quotes of either kind.
fn split(arguments: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in arguments.chars() {
        match (quote, character) {
            (None, ' ') => words.extend(word.take()),
            (None, '"' | '\'') => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
            (Some(open), _) if open == character => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

/// Waits for the child on a thread of its own, which the end of the queue manager does not wait for.
fn watch(mut child: Child, name: ObjectName, on_end: impl FnOnce() + Send + 'static) -> Ending {
    let (running, ending) = watch::channel(());
    let wait = move || {
        if let Ok(status) = child.wait() {
            tracing::info!("process {} of service {name} ended with {status}", child.id());
        }
        on_end();
        drop(running);
    };
    if let Err(error) = std::thread::Builder::new().spawn(wait) {
        tracing::warn!("cannot watch service {name}: {error}");
    }
    ending
}

fn service(definition: &Definition) -> &model::Service {
    definition.as_service().expect("the core orders only listeners and services")
}

impl Services {
    pub fn new(surroundings: Surroundings) -> Services {
        Services { surroundings, servers: HashMap::new(), bound: HashMap::new() }
    }

    fn expand(&self, text: &str, service: ObjectName) -> Result<String, String> {
        let (data, program) = (self.surroundings.data.as_deref(), std::env::current_exe().ok());
        let spelled = |path: Option<&Path>| path.map(|path| path.display().to_string());
        let inserts = [
            ("+QMNAME+", Some(self.surroundings.name.to_text())),
            ("+MQ_SERVICE_NAME+", Some(service.to_text())),
            ("+MQ_SERVER_PID+", self.servers.get(&service).map(|(process, _)| process.to_string())),
            ("+MQ_Q_MGR_DATA_PATH+", spelled(data)),
            ("+MQ_DATA_PATH+", spelled(data.and_then(Path::parent))),
            ("+MQ_INSTALL_PATH+", spelled(program.as_deref().and_then(|path| path.ancestors().nth(2)))),
        ];
        inserts.into_iter().filter(|(insert, _)| text.contains(insert)).try_fold(
            text.to_owned(),
            |text, (insert, value)| {
                value.map(|value| text.replace(insert, &value)).ok_or_else(|| format!("{insert} has no value here"))
            },
        )
    }

    fn spawn(&self, definition: &Definition, keyword: &str, program: &str, arguments: &str) -> Result<Child, String> {
        if program.is_empty() {
            return Err(format!("it has no {keyword}; give it one with ALTER SERVICE"));
        }
        let expand = |text: &str| self.expand(text, definition.name);
        let output = |path: &str| match expand(path)? {
            path if path.is_empty() => Ok(Stdio::null()),
            path => OpenOptions::new()
                .append(true)
                .create(true)
                .open(&path)
                .map(Stdio::from)
                .map_err(|error| format!("cannot write to {path:?}: {error}")),
        };
        let (program, service) = (expand(program)?, service(definition));
        let mut command = Command::new(&program);
        command.args(split(arguments).iter().map(|word| expand(word)).collect::<Result<Vec<_>, _>>()?);
        command.stdin(Stdio::null()).stdout(output(&service.output)?).stderr(output(&service.errors)?);
        // A terminal's Ctrl-C is for the queue manager, which then stops its services in their own way.
        command.process_group(0).env_remove("MQ_APP_PASSWORD").env_remove("MQ_ADMIN_PASSWORD");
        command.env_remove("QUAYMASTER_REPLICA_KEYS_PASSWORD");
        command.spawn().map_err(|error| format!("cannot run {keyword} {program:?}: {error}"))
    }

    pub fn start(&mut self, hub: &Arc<Hub>, task: Task) {
        let (name, service) = (task.definition.name, service(&task.definition));
        self.servers.remove(&name);
        let (is_server, spawned) = (
            service.is_server,
            self.spawn(&task.definition, "STARTCMD", &service.start_command, &service.start_arguments),
        );
        let place =
            spawned.as_ref().map(|child| Place { process_id: child.id(), address: None }).map_err(String::clone);
        if spawned.is_ok() && service.control == CONTROL_QMGR {
            self.bound.insert(name, task.definition.clone());
        }
        hub.input(Input::Host(Report::Started(task, place)));
        let Ok(child) = spawned else { return };
        let (process, hub) = (child.id(), is_server.then(|| Arc::clone(hub)));
        tracing::info!("service {name} started as process {process}");
        let ending = watch(child, name, move || {
            hub.iter().for_each(|hub| hub.input(Input::Host(Report::Ended(Family::Service, name))))
        });
        self.servers.extend(is_server.then_some((name, (process, ending))));
    }

    pub fn stop(&mut self, hub: &Arc<Hub>, task: Task) {
        let (name, service) = (task.definition.name, service(&task.definition));
        self.bound.remove(&name);
        // The id of a process that has ended may be another's by now.
        self.servers.retain(|_, (_, ending)| ending.has_changed().is_ok());
        let stopper = match self.spawn(&task.definition, "STOPCMD", &service.stop_command, &service.stop_arguments) {
            Ok(child) => watch(child, name, || {}),
            Err(why) => return hub.input(Input::Host(Report::Stopped(task, Err(why)))),
        };
        let (hub, mut ending) =
            (Arc::clone(hub), self.servers.get(&name).map_or(stopper, |(_, ending)| ending.clone()));
        tokio::spawn(async move {
            let _still_stopping = tokio::time::timeout(STOP_WAIT, ending.changed()).await;
            hub.input(Input::Host(Report::Stopped(task, Ok(()))));
        });
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_keep_an_argument_whole() {
        assert_eq!(
            super::split(r#" -m  QM1 -d "a b/." 'it"s' "" # $HOME"#),
            ["-m", "QM1", "-d", "a b/.", "it\"s", "", "#", "$HOME"]
        );
    }
}
