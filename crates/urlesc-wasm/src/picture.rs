//! The picture of the bytes: `ä`, `C3 A4`, `%C3%A4`.
//!
//! It is read off the encoded side, which is the input of a decoder and the result of an encoder,
//! so it shows what really stands there under any options.

use std::borrow::Cow;

use serde::Serialize;
use urlesc::{Charset, Charsets, Convert, Decoder, Encoder, Hidden, Parts, Set};

use crate::conversion::Sample;
use crate::options::{Mode, Plan};
use crate::text::{start_of, title};

const MAX_STEPS: usize = 48;
const MAX_READ_LEN: usize = 2000;
/// The longest spelling of one character: four escapes, or a pair of `%uXXXX`.
const MAX_CHAR_LEN: usize = 12;
/// In a longer text, each run of characters that need no escape is drawn as one step.
const MAX_UNABRIDGED: usize = 24;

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
    pub fn new(plan: &Plan, sample: &Sample) -> Self {
        let encoded = if plan.mode == Mode::Decode { sample.input } else { sample.result };
        let encoded = if plan.by_line { encoded.lines().next().unwrap_or("") } else { encoded };
        let charsets = plan.charset_of(encoded).map_or(plan.charsets, |it| Charsets::new(&[it]));
        let charsets = charsets.as_slice();
        // A shift sequence governs many characters, so none has bytes of its own.
        if charsets.contains(&Charset::ISO_2022_JP) {
            return Self::default();
        }
        let in_charset = match plan.mode {
            Mode::Fix => Parts::split(encoded.as_bytes()).query.unwrap_or_default(),
            _ => 0..encoded.len(),
        };
        // Bytes can be a character by accident, where the decoder kept them or chose another charset.
        let may_mislead = plan.mode == Mode::Decode && (sample.has_faults || charsets.len() > 1);
        let is_meant = |text: &str| !may_mislead || text.is_ascii() || sample.result.contains(text);

        let (mut steps, mut at) = (Vec::new(), 0);
        while at < encoded.len().min(MAX_READ_LEN) {
            let charsets = if in_charset.contains(&at) { charsets } else { &[Charset::UTF_8] };
            let rest = start_of(&encoded[at..], MAX_CHAR_LEN);
            let read = charsets.iter().find_map(|&charset| {
                let decoder = Decoder::new().plus(plan.plus).charset(charset);
                let (written, text) = first_character(rest, decoder)?;
                is_meant(&text).then(|| (written, step(written, &text, charset)))
            });
            let (written, step) = read.unwrap_or_else(|| unreadable(rest));
            steps.push(step);
            at += written.len();
        }
        if steps.len() > MAX_UNABRIDGED {
            steps = steps.chunk_by(|a, b| a.kind == b.kind).flat_map(abridge).collect();
        }
        let is_partial = at < encoded.len() || steps.len() > MAX_STEPS;
        steps.truncate(MAX_STEPS);
        let titles: Vec<_> = charsets.iter().copied().map(title).collect();
        Self { steps, charset: titles.join(" and "), is_partial }
    }
}

/// The shortest start of `rest` that decodes, and its text.
fn first_character(rest: &str, decoder: Decoder) -> Option<(&str, Cow<'_, str>)> {
    let mut starts = (1..=rest.len()).filter_map(|len| rest.get(..len));
    starts.find_map(|start| Some((start, decoder.decode(start).ok()?)))
}

fn step(written: &str, text: &str, charset: Charset) -> Step {
    let kind = if text == written { Kind::Plain } else { Kind::Escaped };
    let bytes = match charset {
        Charset::JS => hex(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ if written.starts_with('%') => hex(unescaped(written)),
        _ => {
            let escaped = Encoder::new(Set::ALL).charset(charset).encode(text);
            hex(unescaped(&escaped.unwrap_or_default()))
        }
    };
    Step { kind, text: glyph(text), bytes, written: glyph(written) }
}

/// One escape that is no character, or else one character that is no escape.
fn unreadable(rest: &str) -> (&str, Step) {
    let escape = rest.get(..3).filter(|it| it.starts_with('%') && unescaped(it).len() == 1);
    let written = escape.unwrap_or(&rest[..rest.ceil_char_boundary(1)]);
    let bytes = hex(escape.map(unescaped).unwrap_or_default());
    (written, Step { kind: Kind::Faulty, text: "✕".into(), bytes, written: glyph(written) })
}

fn abridge(run: &[Step]) -> Vec<Step> {
    const ENDS: usize = 10;
    if run.len() <= 2 || run[0].kind != Kind::Plain {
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
