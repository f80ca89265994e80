//! Tries a queue manager's addresses until one accepts, without letting a silent one hold up the rest.

use std::time::Instant;

use mqi::Reason;
use mqi::connection_name::PATIENCE_BY_ROUND;

use crate::{ConnectOptions, Connection, Error};

/// How many failures an error lists.
const MOST_LISTED: usize = 8;

/// One address of a channel.
pub(crate) struct Candidate {
    /// Addresses with the same number are in one connection name list.
    pub list: usize,
    pub options: ConnectOptions,
}

/// There is at least one candidate.
pub(crate) fn connect(candidates: &[Candidate]) -> Result<Connection, Error> {
    if let [only] = candidates {
        return only.options.connect();
    }
    let mut failures: Vec<Option<Error>> = vec![None; candidates.len()];
    for patience in PATIENCE_BY_ROUND {
        let mut met_silence = false;
        // A port that was closed is asked again, since its replica may have been elected meanwhile.
        let open = candidates.iter().zip(&mut failures).filter(|(_, failure)| failure.as_ref().is_none_or(is_absence));
        for (candidate, failure) in open {
            let started = Instant::now();
            let error = match candidate.options.start_session(Some(patience)) {
                Ok(session) => return Ok(Connection(session)),
                Err(error) => failure.insert(error),
            };
            met_silence |= is_absence(error) && started.elapsed() >= patience;
        }
        if !met_silence {
            break;
        }
    }
    let lists = candidates.iter().map(|candidate| candidate.list);
    Err(summarise(&lists.zip(failures.into_iter().flatten()).collect::<Vec<_>>()))
}

fn is_absence(error: &Error) -> bool {
    error.code() == Reason::HOST_NOT_AVAILABLE
}

fn summarise(failures: &[(usize, Error)]) -> Error {
    // Where the queue manager itself has answered, the other addresses of its list are replicas that do not lead.
    let is_answer = |error: &Error| !is_absence(error) && error.code() != Reason::Q_MGR_NAME_ERROR;
    let was_answered = |list: usize| failures.iter().any(|(other, error)| *other == list && is_answer(error));
    let telling = || failures.iter().filter(|(list, error)| is_answer(error) || !was_answered(*list));
    // While one of them may come back, trying again is worthwhile.
    let chosen = telling().find(|(_, error)| error.is_unavailable()).or(telling().next_back());
    let reason = chosen.map_or(Reason::CD_ERROR, |(_, error)| error.code());
    let texts: Vec<_> = failures.iter().take(MOST_LISTED).map(|(_, error)| format!("({error})")).collect();
    Error::new(format_args!("connect to any of {} addresses", failures.len()), reason, texts.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_outweighs_the_closed_ports_of_its_own_list_only() {
        let reason = |failures: &[(usize, Reason)]| {
            let errors = failures.iter().map(|&(list, reason)| (list, Error::refused("connect", reason)));
            summarise(&errors.collect::<Vec<_>>()).code()
        };
        let (closed, refused) = (Reason::HOST_NOT_AVAILABLE, Reason::NOT_AUTHORIZED);
        assert_eq!(reason(&[(0, closed), (0, refused), (0, closed)]), refused);
        assert_eq!(reason(&[(0, closed), (1, refused)]), closed);
        assert_eq!(reason(&[(0, closed), (0, Reason::Q_MGR_NAME_ERROR)]), closed);
        assert_eq!(reason(&[(0, Reason::Q_MGR_QUIESCING), (0, refused)]), Reason::Q_MGR_QUIESCING);
    }
}
