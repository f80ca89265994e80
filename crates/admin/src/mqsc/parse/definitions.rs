//! DEFINE, ALTER, DELETE and CLEAR.

use model::{Command, Family, ObjectType};
use mqi::ObjectName;

use super::{Parsed, Parser};
use crate::mqsc::SyntaxError;

impl Parser {
    fn check_definable(&self) -> Result<(), SyntaxError> {
        if self.family.is_definable() || (self.verb, self.noun) == ("ALTER", "QMGR") {
            Ok(())
        } else {
            Err(self.wrong_object())
        }
    }

    fn defined_type(&mut self) -> Result<ObjectType, SyntaxError> {
        match self.family {
            Family::Topic => self.take_word("TYPE", &["LOCAL"])?,
            Family::CommInfo => self.take_word("TYPE", &["MULTICAST"])?,
            _ => None,
        };
        self.required_type()
    }

    pub(super) fn define(mut self) -> Parsed {
        self.check_definable()?;
        let (name, object_type) = (self.name()?, self.defined_type()?);
        let like = self.take("LIKE", true).map(|like| self.parse_name(&like, like.value()?)).transpose()?;
        let (replace, force) = (self.switch("REPLACE"), self.switch("FORCE"));
        Ok(Command::Define { object_type, name, like, replace, force, patch: self.patch()? })
    }

    pub(super) fn alter(mut self) -> Parsed {
        self.check_definable()?;
        let (target, object_type, force) = (self.target()?, self.defined_type()?, self.switch("FORCE"));
        Ok(Command::Alter { object_type, target, force, patch: self.patch()? })
    }

    pub(super) fn delete(mut self) -> Parsed {
        if self.noun == "AUTHREC" {
            return self.delete_authority();
        }
        self.check_definable()?;
        let target = self.target()?;
        if self.family == Family::Queue {
            self.required_type()?;
        }
        self.take_type()?;
        if self.family == Family::Channel && self.take_word("CHLTABLE", &["QMGRTBL", "CLNTTBL"])? == Some("CLNTTBL") {
            self.object_type = Some(ObjectType::ClientConnectionChannel);
        }
        let purge =
            (self.object_type == Some(ObjectType::LocalQueue) || self.family.is_of_bus()) && self.switch("PURGE");
        let keeps_authority = self.take_word("AUTHREC", &["YES", "NO"])? == Some("NO");
        let (family, object_type, ignores_state) = (self.family, self.object_type, self.ignores_state()?);
        self.nothing_else(Command::Delete { family, object_type, target, purge, keeps_authority, ignores_state })
    }

    pub(super) fn clear(mut self) -> Parsed {
        match self.noun {
            "QLOCAL" => self.nothing_else(Command::Clear { queue: ObjectName::new(&self.name()?) }),
            "TOPICSTR" => {
                self.take_word("CLTRTYPE", &["RETAINED"])?;
                self.take_word("SCOPE", &["LOCAL"])?;
                self.nothing_else(Command::ClearRetained { topic_string: self.name()? })
            }
            _ => Err(self.object.error("only a QLOCAL or a TOPICSTR can be cleared")),
        }
    }
}
