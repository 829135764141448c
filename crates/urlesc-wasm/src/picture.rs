//! The picture of the bytes: `ä`, `C3 A4`, `%C3%A4`.
//!
//! It is read off the encoded side, which is the input of a decoder and the result of an encoder,
//! so it shows what really stands there under any options.

use std::ops::Range;

use serde::Serialize;
use urlesc::{Charset, Convert, Decoder, Encoder, Hidden, Parts, Set};

use crate::options::{Mode, Plan};
use crate::text::{start_of, title};

const MAX_STEPS: usize = 48;
const MAX_READ_LEN: usize = 2000;
/// The longest spelling of one character: four escapes, or a pair of `%uXXXX`.
const MAX_CHAR_LEN: usize = 12;
/// A longer run of characters that need no escape is drawn as one step.
const MAX_PLAIN_RUN: usize = 6;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    steps: Vec<Step>,
    charset: String,
    is_partial: bool,
}

#[derive(Clone, Serialize)]
struct Step {
    kind: Kind,
    text: String,
    /// In hex.
    bytes: String,
    written: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Plain,
    Escaped,
    Faulty,
}

impl Picture {
    /// `faults` are the spans of `encoded` that are known not to be text.
    pub fn new(encoded: &str, plan: &Plan, faults: &[Range<usize>]) -> Self {
        // A shift sequence governs many characters, so none has bytes of its own.
        if plan.charset == Charset::ISO_2022_JP {
            return Self::default();
        }
        let encoded = if plan.by_line { encoded.lines().next().unwrap_or("") } else { encoded };
        let in_charset = match plan.mode {
            Mode::Fix => Parts::split(encoded.as_bytes()).query.unwrap_or_default(),
            _ => 0..encoded.len(),
        };
        let (mut steps, mut at) = (Vec::new(), 0);
        while at < encoded.len().min(MAX_READ_LEN) {
            let charset = if in_charset.contains(&at) { plan.charset } else { Charset::UTF_8 };
            let rest = start_of(&encoded[at..], MAX_CHAR_LEN);
            let is_faulty = faults.iter().any(|fault| fault.contains(&at));
            let read = if is_faulty { None } else { character(rest, charset, plan.plus) };
            let (len, step) = read.unwrap_or_else(|| unreadable(rest));
            steps.push(step);
            at += len;
        }
        let mut steps: Vec<_> = steps.chunk_by(|a, b| a.kind == b.kind).flat_map(abridge).collect();
        let is_partial = at < encoded.len() || steps.len() > MAX_STEPS;
        steps.truncate(MAX_STEPS);
        Self { steps, charset: title(plan.charset), is_partial }
    }
}

/// The shortest start of `rest` that decodes, with its length.
fn character(rest: &str, charset: Charset, plus: bool) -> Option<(usize, Step)> {
    let decoder = Decoder::new().charset(charset).plus(plus);
    let mut starts = (1..=rest.len()).filter_map(|len| rest.get(..len));
    let (written, text) = starts.find_map(|start| Some((start, decoder.decode(start).ok()?)))?;
    let kind = if text == written { Kind::Plain } else { Kind::Escaped };
    let bytes = match charset {
        Charset::JS => hex(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ if written.starts_with('%') => hex(unescaped(written)),
        _ => {
            let escaped = Encoder::new(Set::ALL).charset(charset).encode(&text);
            hex(unescaped(&escaped.unwrap_or_default()))
        }
    };
    let step = Step { kind, text: glyph(&text), bytes, written: glyph(written) };
    Some((written.len(), step))
}

/// One escape that is no character, or else one character that is no escape.
fn unreadable(rest: &str) -> (usize, Step) {
    let escape = rest.get(..3).filter(|it| it.starts_with('%') && unescaped(it).len() == 1);
    let written = escape.unwrap_or(&rest[..rest.ceil_char_boundary(1)]);
    let bytes = hex(escape.map(unescaped).unwrap_or_default());
    (written.len(), Step { kind: Kind::Faulty, text: "?".into(), bytes, written: glyph(written) })
}

fn abridge(run: &[Step]) -> Vec<Step> {
    const ENDS: usize = 10;
    if run.len() <= MAX_PLAIN_RUN || run[0].kind != Kind::Plain {
        return run.to_vec();
    }
    let join = |steps: &[Step]| steps.iter().map(|step| step.text.as_str()).collect::<String>();
    let text = match run.len() {
        len if len > 2 * ENDS + 1 => format!("{}…{}", join(&run[..ENDS]), join(&run[len - ENDS..])),
        _ => join(run),
    };
    vec![Step { kind: Kind::Plain, written: text.clone(), bytes: "unchanged".into(), text }]
}

fn unescaped(escapes: &str) -> Vec<u8> {
    Decoder::new().bytes(true).to_bytes(escapes.as_bytes()).unwrap_or_default().into_owned()
}

fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

/// Something to see, even for a character that draws nothing.
fn glyph(text: &str) -> String {
    match text.chars().next() {
        Some(' ') => "␣".into(),
        Some(c) if Hidden::Blank.escape(text.as_bytes()) != text => {
            format!("U+{:04X}", u32::from(c))
        }
        _ => text.into(),
    }
}
