//! Takes one applicant through the checks, in IBM MQ's order. It changes nothing, so it can be run again.

use model::authority::MAP_USER;
use mqi::call::Connect;
use mqi::{ObjectName, Reason, Refusal, Text};

use super::blocks::Block;
use super::passwords::Proof;
use super::rules::{self, Party, Peer, Rule, ip_address};
use super::{ADMINISTRATORS, Identity, Question, Rejection, certificate_of};
use crate::QueueManager;

/// The address of the data folder's sockets.
const LOCAL: &str = "local";

#[derive(Debug)]
pub(super) enum Halt {
    Refused(Refusal),
    Needs(Question),
}

pub(super) fn refuse(why: impl Into<String>) -> Halt {
    Halt::Refused(Reason::NOT_AUTHORIZED.because(why))
}

pub(super) struct Applicant<'a> {
    core: &'a QueueManager,
    application: &'a Connect,
    /// Whom it would run as, so far.
    pub user: Text<64>,
    /// Only the last can be one that refuses.
    pub blocks: Vec<Block>,
}

impl<'a> Applicant<'a> {
    pub fn new(core: &'a QueueManager, application: &'a Connect) -> Applicant<'a> {
        Applicant { core, application, user: application.user, blocks: Vec::new() }
    }

    pub fn as_application(&mut self) -> Result<Identity, Halt> {
        let Connect { channel, address, is_vouched, .. } = self.application;
        match address.as_str() {
            _ if !channel.is_blank() => self.as_client(),
            LOCAL if *is_vouched => Ok(Identity::owner(self.user)),
            LOCAL => self.as_local(),
            // No socket has a blank address.
            address if *is_vouched || address.is_empty() => Ok(self.identify()?.proven(self.application.is_proven)),
            _ => self.by_password(),
        }
    }

    pub fn by_password(&mut self) -> Result<Identity, Halt> {
        let proof = self.core.demand_password(self.application)?;
        self.user = proof.user;
        Ok(self.identify()?.proven(proof.was_checked))
    }

    fn as_local(&mut self) -> Result<Identity, Halt> {
        let proof = self.core.check_given_password(self.application)?;
        let identity = match &self.application.system_groups {
            _ if self.adopt(proof) => self.identify()?,
            Some(groups) => self.identify()?.in_system_groups(groups.clone()),
            None => Identity::owner(self.user),
        };
        if !proof.is_some_and(|proof| proof.was_checked) {
            self.core.check_password_is_optional(self.application, &identity, false, None)?;
        }
        Ok(identity.proven(true))
    }

    fn as_client(&mut self) -> Result<Identity, Halt> {
        self.check_address()?;
        let proof = self.core.check_given_password(self.application)?;
        let is_adopted = self.adopt(proof);
        let rules = self.core.rules_for(self.application.channel);
        let mapping = self.map(&rules, Party::Client(self.user))?;
        let chosen = self.assigned_user(mapping).or(is_adopted.then_some(self.user)).or(self.channel_user());
        self.user = chosen.unwrap_or(self.user);
        let identity = self.identify()?;
        if let Some((rule, member)) = rules::rule_against_user(&rules, &identity) {
            self.meet(Block::of_user(rule, member, self.application.channel, self.user))?;
        }
        let was_checked = proof.is_some_and(|proof| proof.was_checked);
        if !was_checked {
            self.core.check_password_is_optional(self.application, &identity, chosen.is_none(), mapping)?;
        }
        Ok(identity.proven(was_checked || mapping.is_some_and(|rule| rule.is_by_certificate())))
    }

    /// BLOCKUSER and CONNAUTH are for clients only.
    pub fn as_partner(&mut self, queue_manager: ObjectName) -> Result<Identity, Halt> {
        self.check_address()?;
        let mapping = self.map(&self.core.rules_for(self.application.channel), Party::QueueManager(queue_manager))?;
        self.user = self.assigned_user(mapping).or(self.channel_user()).unwrap_or(Text::new(ADMINISTRATORS));
        self.identify()
    }

    pub fn check_address(&mut self) -> Result<(), Halt> {
        let found = self.core.rule_against_address(ip_address(&self.application.address));
        // A warning was given when the socket opened.
        let found = found.filter(|(rule, _)| !rule.terms.only_warns || self.application.channel.is_blank());
        found.map_or(Ok(()), |(rule, member)| self.meet(Block::of_address(rule, member)))
    }

    fn adopt(&mut self, proof: Option<Proof>) -> bool {
        proof.filter(|proof| proof.is_adopted).map(|proof| self.user = proof.user).is_some()
    }

    /// A rule that only warns leaves the choice to the most specific one that does not.
    fn map(&mut self, rules: &[Rule<'a>], party: Party) -> Result<Option<Rule<'a>>, Halt> {
        let Connect { channel, address, .. } = self.application;
        let address = ip_address(address);
        let resolves = !self.core.catalog.settings().is_reverse_lookup_off && rules.iter().any(Rule::names_a_host);
        let host_name = match (&self.core.admission.findings.host_name, address) {
            (None, Some(address)) if resolves => return Err(Halt::Needs(Question::HostName(address))),
            (Some(Err(Rejection::Wrong(why) | Rejection::Unavailable(why))), _) => {
                return Err(Halt::Refused(Reason::SECURITY_ERROR.because(format!("its name was not found: {why}"))));
            }
            (Some(Ok(name)), _) => name.clone(),
            (None, _) => None,
        };
        let peer = Peer { channel: *channel, address, host_name, party, certificate: certificate_of(self.application) };
        let mappings = rules::mappings(rules, &peer);
        let deciding = mappings.iter().find(|rule| !rule.terms.only_warns).copied();
        for rule in mappings.first().filter(|rule| rule.terms.only_warns).into_iter().chain(&deciding) {
            if rule.blocks() {
                self.meet(Block::of_mapping(*rule, &peer))?;
            }
        }
        Ok(deciding)
    }

    fn assigned_user(&self, mapping: Option<Rule>) -> Option<Text<64>> {
        let mapping = mapping.filter(|rule| rule.terms.user_source == MAP_USER);
        self.application.exit_user.or(mapping.map(|rule| Text::new(&rule.terms.user)))
    }

    fn channel_user(&self) -> Option<Text<64>> {
        self.core.channel_user(self.application.channel)
    }

    fn identify(&self) -> Result<Identity, Halt> {
        let (core, user, findings) = (self.core, self.user, &self.core.admission.findings);
        let has_logged_in = matches!(&findings.login, Some(Ok(Some(entry))) if entry.short_name == user);
        if let Some(question) = core.question_about_user(user).filter(|_| !has_logged_in) {
            return Err(Halt::Needs(question));
        }
        if let Some((_, Err(Rejection::Unavailable(why)))) = &findings.entry {
            return Err(Halt::Refused(Reason::SECURITY_ERROR.because(format!("its groups were not found: {why}"))));
        }
        let identity = core.identity_of(user);
        let in_messages = Text::from_bytes(&user.padded()[..12]);
        if !identity.is_privileged && core.config.users.identity(in_messages).is_administrator() {
            let why = format!("its messages, which hold 12 bytes of a name, would pass for those of '{in_messages}'");
            return Err(refuse(why));
        }
        Ok(identity.claiming(self.application.user))
    }

    fn meet(&mut self, block: Block) -> Result<(), Halt> {
        let outcome = if block.only_warns { Ok(()) } else { Err(refuse(block.why.clone())) };
        self.blocks.push(block);
        outcome
    }
}
