//! Refusals, in IBM's error JSON and under its MQWB message ids.

use hyper::StatusCode;
use hyper::header::{ALLOW, HeaderName, HeaderValue, WWW_AUTHENTICATE};
use mqi::{Completion, Reason};

use super::{Response, json};

/// IBM's id for a failure that has no other.
const GENERAL: &str = "MQWB0000E";

#[derive(Debug)]
pub(super) struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    status: StatusCode,
    id: &'static str,
    reason: Reason,
    cause: String,
    remedy: String,
    header: Option<(HeaderName, &'static str)>,
}

impl Error {
    pub fn new(status: StatusCode, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        let (cause, remedy) = (cause.into(), remedy.into());
        let (id, reason) = (GENERAL, Reason::NONE);
        Error(Box::new(Details { status, id, reason, cause, remedy, header: None }))
    }

    pub fn with_id(mut self, id: &'static str) -> Error {
        self.0.id = id;
        self
    }

    pub fn with_reason(mut self, reason: Reason) -> Error {
        self.0.reason = reason;
        self
    }

    /// Some clients send a password only when they are asked for it.
    pub fn with_challenge(mut self) -> Error {
        self.0.header = Some((WWW_AUTHENTICATE, "Basic realm=\"Quaymaster\", charset=\"UTF-8\""));
        self
    }

    pub fn bad_request(cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::new(StatusCode::BAD_REQUEST, cause, remedy)
    }

    pub fn bad_header(name: &str, remedy: impl Into<String>) -> Error {
        Error::bad_request(format!("The header '{name}' is not valid."), remedy).with_id("MQWB0302E")
    }

    pub fn not_implemented(what: &str, remedy: &str) -> Error {
        Error::new(StatusCode::NOT_IMPLEMENTED, format!("{what} is not implemented."), remedy)
            .with_reason(Reason::FUNCTION_NOT_SUPPORTED)
    }

    pub fn wrong_method(allowed: &'static str) -> Error {
        let cause = "The resource does not take this method.";
        let mut error = Error::new(StatusCode::METHOD_NOT_ALLOWED, cause, format!("Use {allowed}."));
        error.0.header = Some((ALLOW, allowed));
        error
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// One that has a reason code comes from the core, which has logged it.
    pub fn is_denial(&self) -> bool {
        matches!(self.0.status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) && self.0.reason == Reason::NONE
    }

    pub fn into_response(self) -> Response {
        let Details { status, id, reason, cause, remedy, header } = *self.0;
        let completion = if reason == Reason::NONE { Completion::Ok } else { Completion::Failed };
        let mut body = serde_json::json!({"error": [{
            "type": "rest",
            "msgId": id,
            "message": format!("{id}: {cause}"),
            "explanation": cause,
            "action": remedy,
            "completionCode": completion as i32,
            "reasonCode": reason.0,
        }]});
        // pymqrest ignores the HTTP status. Without these it would report success for work that IBM MQ does do.
        if reason == Reason::FUNCTION_NOT_SUPPORTED {
            body["overallCompletionCode"] = (Completion::Failed as i32).into();
            body["overallReasonCode"] = admin::json::COMMAND_FAILED.into();
        }
        let mut response = json(body.to_string());
        *response.status_mut() = status;
        response.headers_mut().extend(header.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

/// A call that the queue manager refused.
impl From<Reason> for Error {
    fn from(reason: Reason) -> Error {
        let status = match reason {
            Reason::NOT_AUTHORIZED => StatusCode::FORBIDDEN,
            Reason::UNKNOWN_OBJECT_NAME
            | Reason::UNKNOWN_ALIAS_BASE_Q
            | Reason::UNKNOWN_REMOTE_Q_MGR
            | Reason::Q_DELETED => StatusCode::NOT_FOUND,
            Reason::PUT_INHIBITED | Reason::GET_INHIBITED => StatusCode::METHOD_NOT_ALLOWED,
            Reason::TOPIC_STRING_ERROR | Reason::OBJECT_NAME_ERROR | Reason::OPTION_NOT_VALID_FOR_TYPE => {
                StatusCode::BAD_REQUEST
            }
            Reason::Q_MGR_QUIESCING | Reason::MAX_CONNS_LIMIT_REACHED => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let id = if reason == Reason::NOT_AUTHORIZED { "MQWB0103E" } else { "MQWB0004E" };
        let remedy = "The queue manager's log has a line with this reason code that gives the cause and the remedy.";
        Error::new(status, format!("The queue manager refused the request with reason {reason}."), remedy)
            .with_id(id)
            .with_reason(reason)
    }
}
