//! Puts faults into words, with their ways out as buttons.

use serde::Serialize;
use urlesc::inspect::Severity;
use urlesc::{Advice, Charset, ErrorKind, Reading, Remedy};

use crate::conversion::Fault;
use crate::options::{Mode, Plan};
use crate::place::Place;
use crate::text::{excerpt, title};

/// The gravest comes first.
#[derive(Clone, Copy, Serialize, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Decode in this charset the words that are not UTF-8.
    Guess { charset: &'static str },
    /// Decode the result, in which a `+` is no longer a space.
    Again,
}

impl Action {
    pub fn switch(label: &str, name: &'static str) -> Self {
        Self { label: label.into(), effect: Effect::Switch { name } }
    }

    pub fn choose(label: &str, name: &'static str, value: &'static str) -> Self {
        Self { label: label.into(), effect: Effect::Choose { name, value } }
    }

    pub fn reading(charset: Charset, excerpt: &str, effect: Effect) -> Self {
        Self { label: format!("As {} this reads {excerpt}", title(charset)), effect }
    }
}

impl Message {
    pub fn new(level: Level, text: impl Into<String>) -> Self {
        Self { level, place: None, text: text.into(), actions: Vec::new() }
    }

    /// Stands for `more` messages that are not shown, at the gravest of their `levels`.
    pub fn counting(more: usize, levels: impl Iterator<Item = Level>) -> Option<Self> {
        levels.min().map(|level| Self::new(level, format!("and {more} more")))
    }

    pub fn splitting(place: Place) -> Self {
        let text = "this line holds an escaped line break, so the lines after it move down";
        let actions = vec![Action::switch("Keep line breaks escaped", "printable")];
        Self { place: Some(place), actions, ..Self::new(Level::Warning, text) }
    }

    pub fn explaining(fault: &Fault, place: Place, plan: &Plan) -> Self {
        let Advice { cause, remedy, readings, .. } = fault.advice();
        let mut message = Self { place: Some(place), ..Self::new(level(fault), cause) };
        match (fault.kind(), remedy, plan.mode) {
            (kind, ..) if !readings.is_empty() => {
                // The buttons give the readings, which the library's cause would repeat.
                message.text = format!("these bytes are {kind}");
                message.actions = offers(readings, plan.plus && !fault.has_escaped_plus());
            }
            (_, Remedy::Edit(words), _) => message.text += &format!("; {words}"),
            (ErrorKind::Unmappable, ..) if fault.is_warning => {
                message.text += "; it is sent as `&#N;`, as a browser would";
            }
            (ErrorKind::JsUnicodeEscape, _, Mode::Fix) => {
                message.text += "; no valid URL holds one, so decode it first";
            }
            (kind, ..) => message.actions = ways_out(kind, plan.mode),
        }
        message
    }
}

pub fn level(fault: &Fault) -> Level {
    if fault.is_warning { Level::Warning } else { Level::Error }
}

/// A button for each reading that can come about. `has_spaces` says that each `+` in them is one.
fn offers(mut readings: Vec<Reading>, has_spaces: bool) -> Vec<Action> {
    // UTF-8 is tried first, so a word that is valid in it would be read in no other charset.
    if readings.iter().any(|it| it.charset == Charset::UTF_8) {
        readings.retain(|it| it.charset == Charset::UTF_8);
    }
    let offer = |Reading { charset, text }| {
        let text = if has_spaces { text.replace('+', " ") } else { text };
        let effect = match charset {
            Charset::UTF_8 => Effect::Switch { name: "utf8-first" },
            _ => Effect::Guess { charset: charset.name() },
        };
        let changed = text.find(|c: char| !c.is_ascii()).unwrap_or(0);
        Action::reading(charset, &excerpt(&text, changed), effect)
    };
    readings.into_iter().map(offer).collect()
}

fn ways_out(kind: ErrorKind, mode: Mode) -> Vec<Action> {
    const KEEP_ESCAPES: &str = "Keep existing escapes";
    match kind {
        ErrorKind::JsUnicodeEscape => {
            let effect = Effect::Guess { charset: Charset::JS.name() };
            vec![Action { label: "Read as JavaScript escape()".into(), effect }]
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
