//! How an input became its result, character by character: `ä`, `C3 A4`, `%C3%A4`.
//!
//! The steps are found by matching the characters of the encoded side against the plain side, so they
//! show what happened under any options. Where the two sides stop matching, the rest is one step.

use alloc::vec::Vec;

use super::operation::{Kind, Operation};
use crate::charset::Charset;
use crate::charset::units::{Unit, Units};
use crate::url::Parts;

/// More than the longest spelling of one character, which is four escapes or two `%uXXXX`.
const MAX_CHAR_LEN: usize = 16;

/// One character, or one stretch that changed as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What happened to it.
    pub change: Change,
    /// It on the plain side, which is the input of an encoder and the result of a decoder.
    pub plain: &'a str,
    /// It on the encoded side.
    pub encoded: &'a str,
}

/// What happened in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A character that stands for itself on both sides.
    None,
    /// A character on one side, and its bytes in this charset on the other.
    Escaped(Charset),
    /// Escapes on both sides.
    Kept,
    /// A stray `%`, or escapes that are no character, on both sides.
    Faulty,
    /// Something other than escaping, such as Punycode or a second layer.
    Rewritten,
}

impl Operation {
    /// The steps from one record to its result. There are none under ISO-2022-JP, where a character
    /// has no bytes of its own.
    pub fn steps<'a>(
        &self,
        input: &'a str,
        result: &'a str,
    ) -> impl Iterator<Item = Step<'a>> + use<'a> {
        let is_fix = matches!(self.kind, Kind::Fix(_) | Kind::Resolve(_));
        let (sides, keeps_escapes) = match &self.kind {
            _ if self.charsets.as_slice().contains(&Charset::ISO_2022_JP) => (Vec::new(), false),
            Kind::Decode(_) => (alloc::vec![(result, input)], false),
            // A change in one part, such as the host, says nothing of the next.
            _ if is_fix => (sections(input).into_iter().zip(sections(result)).collect(), true),
            // `%25` is either a new escape of `%` or an old one, and only the options can tell.
            _ => (
                alloc::vec![(input, result)],
                self.text("%25").is_ok_and(|text| text.as_deref() == Some("%25")),
            ),
        };
        let mut charsets = self.charsets.as_slice().to_vec();
        // A path is UTF-8 in any URL, and the set of `escape()` has a charset of its own.
        charsets.extend(is_fix.then_some(Charset::UTF_8));
        charsets.extend(matches!(self.kind, Kind::Encode(_)).then_some(Charset::JS));
        sides.into_iter().enumerate().flat_map(move |(index, (plain, encoded))| {
            let is_whole = index == HOST && plain != encoded;
            Steps { plain, encoded, charsets: charsets.clone(), keeps_escapes, is_whole }
        })
    }
}

/// Where the host is among the [`sections`].
const HOST: usize = 1;

/// A URL cut before and after its host, and before its `?` and `#`.
fn sections(url: &str) -> [&str; 5] {
    let Parts { host, path, query, .. } = Parts::split(url.as_bytes());
    let host = host.unwrap_or(path.start..path.start);
    let cuts =
        [0, host.start, host.end, path.end, query.map_or(path.end, |query| query.end), url.len()];
    core::array::from_fn(|index| url.get(cuts[index]..cuts[index + 1]).unwrap_or_default())
}

/// What is left of both sides.
struct Steps<'a> {
    plain: &'a str,
    encoded: &'a str,
    charsets: Vec<Charset>,
    keeps_escapes: bool,
    /// It is a host that has changed, which Punycode does by labels and not by characters.
    is_whole: bool,
}

impl<'a> Steps<'a> {
    /// The next unit of the encoded side, and how it is written.
    fn unit(&self, charset: Charset) -> Option<(Unit, &'a str)> {
        let start = &self.encoded[..self.encoded.floor_char_boundary(MAX_CHAR_LEN)];
        let (unit, span) =
            Units::new(start.as_bytes(), 0, charset, self.plain.starts_with(' ')).next()?;
        let len = if matches!(unit, Unit::Plain { .. }) { 1 } else { span.end };
        Some((if unit == Unit::Plus { Unit::Decoded(' ', None) } else { unit }, start.get(..len)?))
    }

    fn escaped(&self, charset: Charset) -> Option<Step<'a>> {
        let (Unit::Decoded(c, mark), encoded) = self.unit(charset)? else { return None };
        let rest = self.plain.strip_prefix(c)?;
        let rest = mark.map_or(Some(rest), |mark| rest.strip_prefix(mark))?;
        Some(Step {
            change: Change::Escaped(charset),
            plain: &self.plain[..self.plain.len() - rest.len()],
            encoded,
        })
    }

    fn same(&self) -> Option<Step<'a>> {
        let units = || self.charsets.iter().filter_map(|&charset| self.unit(charset));
        let is_valid = |(unit, _): &(Unit, _)| !matches!(unit, Unit::Stray(_) | Unit::Invalid(_));
        let (unit, encoded) = units().find(is_valid).or_else(|| units().next())?;
        let change = match unit {
            Unit::Plain { .. } | Unit::Raw(_) => Change::None,
            Unit::Stray(_) | Unit::Invalid(_) => Change::Faulty,
            _ => Change::Kept,
        };
        self.plain.starts_with(encoded).then_some(Step { change, plain: encoded, encoded })
    }
}

impl<'a> Iterator for Steps<'a> {
    type Item = Step<'a>;

    fn next(&mut self) -> Option<Step<'a>> {
        let Self { plain, encoded, .. } = *self;
        if plain.is_empty() && encoded.is_empty() {
            return None;
        }
        let escaped = || self.charsets.iter().find_map(|&charset| self.escaped(charset));
        let matched = match self.keeps_escapes {
            true => self.same().or_else(escaped),
            false => escaped().or_else(|| self.same()),
        };
        let step = matched.filter(|_| !self.is_whole).unwrap_or(Step {
            change: Change::Rewritten,
            plain,
            encoded,
        });
        self.plain = &self.plain[step.plain.len()..];
        self.encoded = &self.encoded[step.encoded.len()..];
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::String};

    use super::*;
    use crate::Name;
    use crate::op::{Options, Source, Verb};

    /// The steps in which something happened. All steps together must make up both sides.
    fn changes(verb: Verb, given: &[(Name, &str)], input: &str) -> Vec<String> {
        let mut options = Options::new(verb, Source::Argument);
        for &(name, value) in given {
            options.give(name, value);
        }
        let operation = options.operation().unwrap();
        let result = operation.text(input).unwrap().unwrap();
        let steps: Vec<_> = operation.steps(input, &result).collect();
        let sides: (String, String) = steps.iter().map(|step| (step.plain, step.encoded)).unzip();
        let (plain, encoded) =
            if verb == Verb::Decode { (&*result, input) } else { (input, &*result) };
        assert_eq!((&*sides.0, &*sides.1), (plain, encoded));
        let describe = |Step { change, plain, encoded }| match change {
            Change::None => None,
            Change::Escaped(charset) => Some(format!("{plain} {} {encoded}", charset.name())),
            other => Some(format!("{plain} {other:?} {encoded}")),
        };
        steps.into_iter().filter_map(describe).collect()
    }

    #[test]
    fn a_fixed_url_has_a_rewritten_host_and_keeps_its_escapes() {
        assert_eq!(
            changes(Verb::Fix, &[(Name::Charset, "gbk")], "http://xü.de/北%25?q=北%26%"),
            [
                "xü.de Rewritten xn--x-eha.de",
                "北 utf-8 %E5%8C%97",
                "%25 Kept %25",
                "北 gbk %B1%B1",
                "%26 Kept %26",
                "% gbk %25"
            ]
        );
    }

    #[test]
    fn an_escape_in_a_value_is_encoded_again_unless_it_is_kept() {
        assert_eq!(changes(Verb::Encode, &[], "%25"), ["% utf-8 %25"]);
        assert_eq!(changes(Verb::Encode, &[(Name::KeepEscapes, "")], "%25"), ["%25 Kept %25"]);
        assert_eq!(
            changes(Verb::Encode, &[(Name::Set, "form")], " +"),
            ["  utf-8 +", "+ utf-8 %2B"]
        );
    }

    #[test]
    fn decoding_shows_only_what_was_read() {
        assert_eq!(
            changes(Verb::Decode, &[], "%B4%D1%A7 %41%"),
            ["%B4 Faulty %B4", "%D1%A7 Kept %D1%A7", "A utf-8 %41", "% Faulty %"]
        );
        assert_eq!(changes(Verb::Decode, &[(Name::Repeat, "")], "a%2541"), ["A Rewritten %2541"]);
    }
}
