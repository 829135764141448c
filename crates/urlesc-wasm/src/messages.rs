//! Puts faults into words, with their ways out as buttons.

use serde::Serialize;
use urlesc::inspect::Severity;
use urlesc::{Advice, Charset, ErrorKind, Remedy};

use crate::conversion::Fault;
use crate::options::Mode;
use crate::place::Place;
use crate::text::{excerpt, title};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Hint,
}

impl From<Severity> for Level {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
        }
    }
}

#[derive(Serialize)]
pub struct Message {
    pub level: Level,
    pub place: Option<Place>,
    /// Backticks enclose code.
    pub text: String,
    pub actions: Vec<Action>,
}

/// A button.
#[derive(Serialize)]
pub struct Action {
    pub label: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Effect {
    /// Tick the checkbox of this name.
    Switch { name: &'static str },
    /// Give the control of this name this value.
    Choose { name: &'static str, value: &'static str },
    /// Put the control of this name back to its default.
    Reset { name: &'static str },
    /// Make the result the input.
    Reuse,
}

impl Action {
    pub fn switch(label: &str, name: &'static str) -> Self {
        Self { label: label.into(), effect: Effect::Switch { name } }
    }

    pub fn choose(label: &str, name: &'static str, value: &'static str) -> Self {
        Self { label: label.into(), effect: Effect::Choose { name, value } }
    }

    pub fn reading(charset: Charset, text: &str) -> Self {
        let label = format!("As {} this reads {}", title(charset), excerpt(text));
        Self::choose(&label, "charset", charset.name())
    }
}

impl Message {
    pub fn new(level: Level, text: impl Into<String>) -> Self {
        Self { level, place: None, text: text.into(), actions: Vec::new() }
    }

    /// Stands for `more` messages that are not shown.
    pub fn counting(more: usize) -> Option<Self> {
        (more > 0).then(|| Self::new(Level::Hint, format!("and {more} more")))
    }

    pub fn explaining(fault: &Fault, place: Place, mode: Mode) -> Self {
        let Advice { cause, remedy, readings, .. } = fault.advice();
        let mut message = Self { place: Some(place), ..Self::new(level(fault), cause) };
        match (fault.kind(), remedy, mode) {
            (kind, ..) if !readings.is_empty() => {
                // The buttons give the readings, which the library's cause would repeat.
                message.text = format!("these bytes are {kind}");
                let readings = readings.iter().map(|it| Action::reading(it.charset, &it.text));
                message.actions.extend(readings);
            }
            (_, Remedy::Edit(words), _) => message.text += &format!("; {words}"),
            (ErrorKind::Unmappable, ..) if fault.is_warning => {
                message.text += "; it is sent as `&#N;`, as a browser would";
            }
            (ErrorKind::JsUnicodeEscape, _, Mode::Fix) => {
                message.text += "; no valid URL holds one, so decode it first";
            }
            (kind, ..) => message.actions = ways_out(kind, mode),
        }
        message
    }
}

pub fn level(fault: &Fault) -> Level {
    if fault.is_warning { Level::Warning } else { Level::Error }
}

fn ways_out(kind: ErrorKind, mode: Mode) -> Vec<Action> {
    const KEEP_ESCAPES: &str = "Keep existing escapes";
    match kind {
        ErrorKind::JsUnicodeEscape => {
            vec![Action::choose("Read as JavaScript escape()", "charset", Charset::JS.name())]
        }
        // In a whole URL only `encodeURI` encodes escapes again.
        ErrorKind::AlreadyEncoded if mode == Mode::Fix => {
            vec![Action {
                label: KEEP_ESCAPES.into(),
                effect: Effect::Reset { name: "encode-uri" },
            }]
        }
        ErrorKind::AlreadyEncoded => vec![
            Action::switch(KEEP_ESCAPES, "keep-escapes"),
            Action::choose("Decode it instead", "mode", "decode"),
        ],
        ErrorKind::HtmlEntity => vec![Action::switch("Read &amp; as &", "html")],
        ErrorKind::Unmappable => vec![
            Action::choose("Use UTF-8", "charset", Charset::UTF_8.name()),
            Action::switch("Send it as a browser would", "unmappable-as-html"),
        ],
        _ => Vec::new(),
    }
}
