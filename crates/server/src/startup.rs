//! The MQSC that runs before the port opens.

use std::collections::BTreeMap;
use std::path::Path;

use admin::mqsc::{self, Script};
use anyhow::{Context, anyhow, bail};
use model::{Command, FailureKind, Family, Refresh, RuleAction, Target};

use crate::hub::Hub;
use crate::{Passwords, supervisor};

/// The listeners and services that scripts start or stop, which waits until every script has run. Each has the
/// place of its START, or nothing if a STOP came last.
pub(crate) type Wishes = BTreeMap<(Family, String), Option<String>>;

/// A script that has been parsed whole, so that a syntax error stops the start before anything changes.
#[derive(Debug, Clone)]
pub struct MqscFile {
    pub(crate) name: String,
    /// Each with its line.
    pub(crate) commands: Vec<(usize, Command)>,
}

impl MqscFile {
    pub fn read(path: &Path) -> anyhow::Result<MqscFile> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read MQSC file {}", path.display()))?;
        MqscFile::parse(path.display().to_string(), &mqsc::decode(&bytes))
    }

    pub fn parse(name: String, text: &str) -> anyhow::Result<MqscFile> {
        let commands = Script::statements(text).map(|statement| {
            let command =
                mqsc::parse(&statement.text).map_err(|error| anyhow!("{name}, line {}, {error}", statement.line))?;
            Ok((statement.line, command))
        });
        Ok(MqscFile { commands: commands.collect::<anyhow::Result<_>>()?, name })
    }

    /// Runs every command, and returns the lines whose work an earlier start had done, each with what was found.
    async fn run(self, hub: &Hub) -> anyhow::Result<Vec<(usize, String)>> {
        // They all start before any is awaited, so that they share flushes.
        let start = |(line, command)| {
            let removes = matches!(
                command,
                Command::Delete { .. }
                    | Command::DeleteAuthority { .. }
                    | Command::SetChannelRule { action: RuleAction::Remove | RuleAction::RemoveAll, .. }
            );
            let defines = matches!(command, Command::Define { .. } | Command::Alter { .. });
            (line, removes, defines, hub.administer(command))
        };
        let started: Vec<_> = self.commands.into_iter().map(start).collect();
        let mut repeats = Vec::new();
        for (line, removes, defines, response) in started {
            let Err(failure) = response.await? else { continue };
            match failure.kind {
                FailureKind::AlreadyExists | FailureKind::AlreadyStarted | FailureKind::NotStarted => {
                    repeats.push((line, failure.why))
                }
                FailureKind::NotFound if removes => repeats.push((line, failure.why)),
                FailureKind::NotSupported | FailureKind::Channel(_) if !defines => {
                    tracing::warn!("{}, line {line}: {}", self.name, failure.why)
                }
                _ => bail!("{}, line {line}: {}", self.name, failure.why),
            }
        }
        Ok(repeats)
    }

    pub(crate) async fn apply(mut self, hub: &Hub) -> anyhow::Result<Wishes> {
        let (name, mut wishes) = (self.name.clone(), Wishes::new());
        self.commands.retain(|(line, command)| {
            match command {
                Command::Start { family: family @ (Family::Listener | Family::Service), name: object, .. } => {
                    wishes.insert((*family, object.clone()), Some(format!("{name}, line {line}")));
                }
                Command::Stop { family, target: Target::Name(object), .. } => {
                    drop(wishes.insert((*family, object.clone()), None))
                }
                // Nobody would see its answer.
                Command::Display(_) | Command::PingChannel { .. } => {}
                // The keys are read once every script has run.
                Command::Refresh(model::Refresh::Tls) => {}
                _ => return true,
            }
            false
        });
        if let repeats @ [(line, why), ..] = self.run(hub).await?.as_slice() {
            tracing::info!("{name}: {} commands changed nothing; the first is at line {line}: {why}", repeats.len());
        }
        Ok(wishes)
    }
}

/// Starts what the scripts asked for, and what starts with the queue manager. Only the former must succeed.
pub(crate) async fn start_programs(hub: &Hub, wishes: Wishes) -> anyhow::Result<()> {
    let start =
        |family, name: &String| hub.administer(Command::Start { family, name: name.clone(), ignores_state: true });
    for (family, keyword) in [(Family::Listener, "LISTENER"), (Family::Service, "SERVICE")] {
        for ((_, name), place) in wishes.iter().filter(|((wished, _), _)| *wished == family) {
            let Some(place) = place else { continue };
            start(family, name).await?.map_err(|failure| anyhow!("{place}: {}", failure.why))?;
        }
        for name in supervisor::names_where(hub, keyword, "CONTROL NE MANUAL").await {
            if !wishes.contains_key(&(family, name.clone()))
                && let Err(failure) = start(family, &name).await?
            {
                tracing::warn!("{}", failure.why);
            }
        }
    }
    Ok(())
}

/// Adds the objects that are missing, and leaves those that exist as their users have set them.
pub(crate) async fn create_developer_objects(hub: &Hub) -> anyhow::Result<()> {
    let script = |text| MqscFile::parse("the developer objects".to_owned(), text);
    let is_first_time = script(include_str!("developer.mqsc"))?.run(hub).await?.is_empty();
    if is_first_time {
        script("ALTER QMGR DEADQ(DEV.DEAD.LETTER.QUEUE)")?.run(hub).await?;
    }
    Ok(())
}

/// Gives the rules of IBM's developer image once, and leaves them to their users after that.
pub(crate) async fn protect_developer_objects(hub: &Hub, is_open: bool, app_has_password: bool) -> anyhow::Result<()> {
    const OURS: &str = "'Admits applications; follows MQ_APP_PASSWORD'";
    let run = async |text: &str| MqscFile::parse("the developer rules".to_owned(), text)?.run(hub).await;
    let has = async |display: &str| anyhow::Ok(hub.administer(mqsc::parse(display)?).await?.is_ok());
    let is_first_time = !is_open && !has("DISPLAY AUTHINFO(DEV.AUTHINFO)").await?;
    let is_ours = has(&format!("DISPLAY CHLAUTH(DEV.APP.SVRCONN) WHERE(DESCR EQ {OURS})")).await?;
    if is_first_time || is_ours {
        let (check, action) =
            (if app_has_password { "REQUIRED" } else { "ASQMGR" }, if is_ours { "REPLACE" } else { "ADD" });
        let rule = "SET CHLAUTH(DEV.APP.SVRCONN) TYPE(ADDRESSMAP) ADDRESS('*') USERSRC(CHANNEL)";
        run(&format!("{rule} CHCKCLNT({check}) DESCR({OURS}) ACTION({action})")).await?;
    }
    if is_first_time {
        run(include_str!("developer_rules.mqsc")).await?;
    }
    if is_open {
        tracing::info!("--dev without passwords: whoever is not in the users file has every authority");
    }
    Ok(())
}

/// Puts the scripts' CONNAUTH in force. If it is unusable the start goes on, so that it can be mended.
pub(crate) async fn apply_security(hub: &Hub, passwords: &Passwords) -> anyhow::Result<()> {
    if let Err(failure) = hub.administer(Command::Refresh(Refresh::Security)).await? {
        tracing::warn!("{}", failure.why);
    }
    if !passwords.is_empty() && !hub.has_connection_authentication() {
        tracing::warn!(
            "CONNAUTH is blank, so clients' passwords are not checked; to check them: \
             ALTER QMGR CONNAUTH(SYSTEM.DEFAULT.AUTHINFO.IDPWOS); REFRESH SECURITY"
        );
    }
    Ok(())
}
