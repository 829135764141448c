//! Guesses at what the user wanted, when a result is valid but probably not that. A front end offers
//! them, and applies none unasked.

use alloc::string::String;
use alloc::vec::Vec;

use super::operation::{Kind, Operation};
use super::options::Source;
use crate::charset::{Charset, Hidden, repair_mojibake};
use crate::codec::escapes::{escape_at, js_escape_at, percent_signs};
use crate::url::Parts;
use crate::value::{Decoder, Errors};

/// Only this much of an input and of its result is looked at.
const SAMPLE_LEN: usize = 16 << 10;
/// The longest spelling of one character: four escapes.
const MAX_CHAR_LEN: usize = 12;

/// Something that the user may have overlooked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// A whole link was encoded as a value.
    Link,
    /// Several lines were encoded as one value.
    List,
    /// The result holds escapes that were themselves escaped.
    AnotherLayer,
    /// Escapes that were read in another charset are also valid UTF-8.
    AlsoUtf8(Rereading),
    /// The result is UTF-8 that was read as Latin-1.
    Mojibake(Rereading),
    /// The result holds characters that cannot be seen.
    Invisible,
}

/// What the start of a result would be if a [`Hint`] were followed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rereading {
    /// The text.
    pub text: String,
    /// Where it first differs from the result.
    pub differs_at: usize,
}

impl Rereading {
    fn unless_same(text: &str, result: &str) -> Option<Self> {
        let same = text.bytes().zip(result.bytes()).take_while(|(a, b)| a == b).count();
        (text != result)
            .then(|| Self { text: text.into(), differs_at: text.floor_char_boundary(same) })
    }
}

impl Operation {
    /// The hints for `input`, for which this operation gave `result`.
    pub fn hints(&self, input: &str, result: &str) -> Vec<Hint> {
        let is_cut = result.len() > SAMPLE_LEN;
        let (input, result) = (sample(input), &result[..result.floor_char_boundary(SAMPLE_LEN)]);
        let found = match &self.kind {
            Kind::Encode(_) => {
                let is_list = self.source != Source::Line && input.contains('\n');
                alloc::vec![
                    is_escaped_link(input, result).then_some(Hint::Link),
                    is_list.then_some(Hint::List)
                ]
            }
            Kind::Decode(decoder) => alloc::vec![
                has_another_layer(decoder, input).then_some(Hint::AnotherLayer),
                as_utf8(decoder, input).map(Hint::AlsoUtf8),
                repaired(result, is_cut).map(Hint::Mojibake),
                hides_something(result).then_some(Hint::Invisible),
            ],
            _ => Vec::new(),
        };
        found.into_iter().flatten().collect()
    }
}

/// The start of encoded text. A cut among the escapes of one character would look like a fault.
fn sample(input: &str) -> &str {
    let start = |len| &input[..input.floor_char_boundary(len)];
    if input.len() <= SAMPLE_LEN {
        return input;
    }
    let mut starts = (0..MAX_CHAR_LEN).map(|less| start(SAMPLE_LEN - less));
    starts.find(|start| crate::decode(start).is_ok()).unwrap_or(start(SAMPLE_LEN))
}

fn is_escaped_link(input: &str, result: &str) -> bool {
    let Parts { scheme, host, .. } = Parts::split(input.trim_ascii().as_bytes());
    // A set that keeps the structure does no harm.
    scheme.is_some() && host.is_some() && !result.contains("://")
}

/// Escapes that a fault or an option left in the result are no layer, so this looks at the input.
fn has_another_layer(decoder: &Decoder, input: &str) -> bool {
    let is_layered = |line: &str| {
        let bytes = line.as_bytes();
        let mut layered = percent_signs(bytes)
            .filter(|&at| escape_at(bytes, at) == Some(b'%'))
            .filter_map(|at| {
                let inner = [b"%", &bytes[at + 3..bytes.len().min(at + 8)]].concat();
                escape_at(&inner, 0).or(js_escape_at(&inner, 0).map(|_| b'u'))
            });
        // In `100%25de` the `%` is a percent sign. Text beyond ASCII takes several escapes.
        layered.next().is_some_and(|first| first.is_ascii() || layered.next().is_some())
    };
    let takes_one_layer = decoder.decode("%2541").is_ok_and(|text| text == "%41");
    takes_one_layer
        && input.contains("%25")
        && input.lines().any(|line| is_layered(line) && !is_only_nested(line))
}

/// Whether the second layer belongs to a URL inside a URL, which rightly has one.
fn is_only_nested(line: &str) -> bool {
    crate::inspect(line).is_ok_and(|report| {
        let mut pairs = report.query.iter().chain(&report.fragment);
        (!report.nested.is_empty() || pairs.any(|pair| pair.nested.is_some()))
            && report.findings.iter().all(|finding| finding.code != "double-encoded")
    })
}

/// A charset that was chosen for an earlier input turns UTF-8 into nonsense, often with no fault.
fn as_utf8(decoder: &Decoder, input: &str) -> Option<Rereading> {
    let strict = decoder.errors(Errors::Fail);
    Rereading::unless_same(
        &strict.charset(Charset::UTF_8).decode(input).ok()?,
        &strict.decode(input).ok()?,
    )
}

fn repaired(result: &str, is_cut: bool) -> Option<Rereading> {
    // One garbled character is up to four, and a text that ends among them cannot be repaired.
    let ends = result.char_indices().rev().take(if is_cut { 3 } else { 0 });
    let mut starts = [result].into_iter().chain(ends.map(|(end, _)| &result[..end]));
    starts.find_map(|garbled| Rereading::unless_same(&repair_mojibake(garbled), garbled))
}

fn hides_something(text: &str) -> bool {
    text.lines()
        .flat_map(|line| line.split('\t'))
        .any(|piece| Hidden::Invisible.is_in(piece.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Name;
    use crate::op::{Options, Verb};

    fn hints(options: &mut Options, input: &str) -> Vec<Hint> {
        let operation = options.operation().unwrap();
        operation.hints(input, &operation.text(input).unwrap().unwrap())
    }

    fn decoding() -> Options {
        Options::new(Verb::Decode, Source::Line)
    }

    #[test]
    fn another_layer_is_an_escape_that_was_escaped() {
        for input in
            ["a%2520b", "%25B1%25B1", "%25u4E2D", "%FF a%2520b", "https%3A%2F%2Fa.b%2F%2520"]
        {
            assert_eq!(hints(&mut decoding(), input), [Hint::AnotherLayer], "{input}");
        }
        for input in ["%FF%20x", "a%2%30", "100%25de", "5%25%20off", "/?u=http%3A%2F%2Fa.b%2F%2520"]
        {
            assert_eq!(hints(&mut decoding(), input), [], "{input}");
        }
        assert_eq!(hints(decoding().switch(Name::Repeat), "a%2520b"), []);
    }

    #[test]
    fn utf8_under_another_charset_is_noticed_wherever_the_sample_ends() {
        for lead in 0..6 {
            let input = "a".repeat(lead) + &"%D0%B4".repeat(3000);
            let found = hints(decoding().give(Name::Charset, "koi8-r"), &input);
            let [Hint::AlsoUtf8(Rereading { text, differs_at })] = &found[..] else {
                panic!("{found:?}")
            };
            assert!(*differs_at == lead && text[lead..].starts_with('д'));
        }
    }

    #[test]
    fn a_link_or_a_list_is_noticed_only_where_encoding_harms_it() {
        let value = || Options::new(Verb::Encode, Source::Value);
        assert_eq!(hints(&mut value(), "https://a.b/\nc"), [Hint::Link, Hint::List]);
        assert_eq!(hints(value().give(Name::Set, "uri"), "https://a.b/"), []);
    }
}
