//! Puts a fault into words: the cause, and the way out.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::{Decoder, Errors, Reading, readings};
use crate::charset::units::WORD_BREAKS;
use crate::charset::{Charset, Hidden};
use crate::codec::{Convert, Error, ErrorKind, escapes::first_js_escape, hex::cut_between_escapes};

/// What to tell a person about an [`Error`]. It is short, and safe to print, whatever the input.
///
/// ```
/// use urlesc::{Advice, Spelling};
///
/// let input = "%B1%B1%BE%A9%B4%F3%D1%A7";
/// let advice = Advice::new(input.as_bytes(), urlesc::decode(input).unwrap_err());
/// assert!(advice.cause.starts_with("not UTF-8; as gbk it reads 北京大学"));
/// assert_eq!(advice.remedy.spell(Spelling::Flag), "try `--charset gbk`");
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: Remedy,
    /// For bytes that are not text: what they may say, the likeliest first.
    pub readings: Vec<Reading>,
}

/// A way out of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Turn on the option of this name.
    Switch(&'static str),
    /// Give the option of this name this value.
    Choose(&'static str, &'static str),
    /// Change the input, as these words say.
    Edit(&'static str),
}

/// How an interface writes its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `--charset gbk`
    Flag,
    /// `charset="gbk"`
    Keyword,
    /// "the charset option set to gbk"
    Prose,
}

impl Remedy {
    /// The way out as a phrase.
    pub fn spell(self, spelling: Spelling) -> String {
        match (self, spelling) {
            (Self::Edit(words), _) => words.into(),
            (Self::Switch(name), Spelling::Flag) => format!("try `--{name}`"),
            (Self::Switch(name), Spelling::Keyword) => {
                format!("try {}=True", name.replace('-', "_"))
            }
            (Self::Switch(name), Spelling::Prose) => format!("try the {name} option"),
            (Self::Choose(name, value), Spelling::Flag) => format!("try `--{name} {value}`"),
            (Self::Choose(name, value), Spelling::Keyword) => format!("try {name}=\"{value}\""),
            (Self::Choose(name, value), Spelling::Prose) => {
                format!("try the {name} option set to {value}")
            }
        }
    }
}

const KEEP: Remedy = Remedy::Choose("errors", "keep");

impl Advice {
    /// Explains `error`, which a converter gave for `input`.
    pub fn new(input: &[u8], error: Error) -> Self {
        use ErrorKind::*;
        let faulty = input.get(error.span()).unwrap_or_default();
        let kind = error.kind();
        let quoting = || format!("{kind}: `{}`", excerpt(faulty));
        let (cause, remedy) = match kind {
            InvalidUtf8 | InvalidBytes if !faulty.is_empty() => {
                return Self::for_bytes(input, error);
            }
            InvalidUtf8 | InvalidBytes => (kind.to_string(), KEEP),
            StrayPercent => match input.get(error.span().start..).unwrap_or_default() {
                tail @ [b'%', b'0'..=b'9' | b'A'..=b'F'] => {
                    (format!("{kind}: cut off after `{}`", excerpt(tail)), KEEP)
                }
                _ => (format!("{kind} (a percent sign is written `%25`)"), KEEP),
            },
            JsUnicodeEscape => (quoting(), Remedy::Switch("js")),
            LoneSurrogate => (quoting(), Remedy::Choose("errors", "replace")),
            Unmappable => (quoting(), Remedy::Choose("unmappable", "html")),
            AlreadyEncoded => (
                format!("{kind}: `{}` is encoded again", excerpt(faulty)),
                Remedy::Switch("keep-escapes"),
            ),
            HtmlEntity if faulty == b"&amp;" => {
                ("`&amp;` is how HTML writes `&`".into(), Remedy::Switch("html"))
            }
            HtmlEntity => (quoting(), Remedy::Switch("html")),
            BadHost if faulty.is_empty() => {
                ("the host is missing".into(), Remedy::Edit("put a host after `//`"))
            }
            BadHost => (quoting(), Remedy::Edit("correct the host; no escape can make it valid")),
            BadPort
                if input
                    .trim_ascii()
                    .get(..5)
                    .is_some_and(|s| s.eq_ignore_ascii_case(b"file:")) =>
            {
                ("a `file:` URL cannot have a port".into(), Remedy::Edit("remove the port"))
            }
            BadPort => (quoting(), Remedy::Edit("correct the port, or remove it")),
            MissingScheme => (quoting(), Remedy::Edit("put a scheme such as `https://` in front")),
            TextBeforeScheme => (quoting(), Remedy::Edit("remove it")),
            BadScheme if faulty.starts_with(b":") => {
                ("the scheme is missing".into(), Remedy::Edit("put one such as `https` in front"))
            }
            BadScheme => (
                quoting(),
                Remedy::Edit("write it like `https://`: a letter, then letters, digits or `+-.`"),
            ),
            WindowsPath => (
                kind.to_string(),
                Remedy::Edit("write it like `file:///C:/folder` or `file://server/share`"),
            ),
            ScpAddress => (kind.to_string(), Remedy::Edit("write it like `ssh://user@host/path`")),
            NestedAddress => {
                (quoting(), Remedy::Edit("use it as it is, or give the host by its name"))
            }
            BadMediaType => {
                (quoting(), Remedy::Edit("write the media type without spaces or quotes"))
            }
            UnescapedPassword => (
                format!(
                    "a raw `{}` cuts the password short; there it is written `{}`",
                    excerpt(faulty),
                    super::encode(&excerpt(faulty))
                ),
                Remedy::Edit("percent-encode the password on its own"),
            ),
            OpaqueBase => {
                (kind.to_string(), Remedy::Edit("give a base like `https://example.com/folder/`"))
            }
            BadSegment => (quoting(), Remedy::Edit("leave it out, or pass it in the query")),
            TooManyLayers => (kind.to_string(), Remedy::Edit("decode it one layer at a time")),
            TooDeeplyNested | TooManyPairs | TooLong => {
                (kind.to_string(), Remedy::Edit("split it into smaller values"))
            }
            OutputFull | BadOffsets => {
                (kind.to_string(), Remedy::Edit("check the sizes that were passed"))
            }
        };
        Self { cause, remedy, readings: Vec::new() }
    }

    fn for_bytes(input: &[u8], error: Error) -> Self {
        const REACH: usize = 240;
        let (kind, span) = (error.kind(), error.span());
        if !input[span.start].is_ascii() {
            let cause = format!(
                "the input itself is not UTF-8: it has the byte 0x{:02X}",
                input[span.start]
            );
            return Self {
                cause,
                remedy: Remedy::Edit("convert the input to UTF-8 first"),
                readings: Vec::new(),
            };
        }
        let in_word = |byte: &&u8| !WORD_BREAKS.contains(**byte);
        let before = input[..span.start].iter().rev().take(REACH).take_while(in_word).count();
        let start = if before < REACH { span.start - before } else { span.start };
        let end =
            span.start + input[span.start..].iter().take(4 * REACH).take_while(in_word).count();
        if first_js_escape(&input[start..end]).is_some() {
            let cause = format!("{kind}, but Latin-1 beside a JavaScript `%u` escape");
            return Self { cause, remedy: Remedy::Switch("js"), readings: Vec::new() };
        }
        let (opening, faulty) = (&input[start..span.start], &input[span.clone()]);

        // `caf%E9` ends in a lead byte too, but nothing suggests that it was ever UTF-8.
        let was_text = super::decode(&String::from_utf8_lossy(opening))
            .is_ok_and(|text| text.len() - text.chars().count() > 1);
        let whole_escapes = &faulty[..cut_between_escapes(faulty, faulty.len())];
        if kind == ErrorKind::InvalidUtf8
            && span.end == end
            && is_unfinished(whole_escapes)
            && (was_text || faulty.len() > 3)
        {
            let cause = format!("{kind}: cut off after `{}`", excerpt(faulty));
            return Self { cause, remedy: KEEP, readings: Vec::new() };
        }
        let readings = readings(&input[start..end]);
        let mut cause = kind.to_string();
        for (index, Reading { charset, text }) in readings.iter().enumerate() {
            // Start near what the charset changes.
            let skipped = text.bytes().take_while(u8::is_ascii).count().saturating_sub(16);
            let name = charset.name();
            let text = String::from(if skipped > 0 { "…" } else { "" })
                + &excerpt(&text.as_bytes()[skipped..]);
            cause += &if index == 0 {
                format!("; as {name} it reads {text}")
            } else {
                format!(", as {name} {text}")
            };
        }
        let likeliest = readings.first().map(|reading| Charset::name(reading.charset));
        Self {
            cause,
            remedy: likeliest.map_or(KEEP, |name| Remedy::Choose("charset", name)),
            readings,
        }
    }
}

/// Whether escapes stand for the start of one UTF-8 character.
fn is_unfinished(escapes: &[u8]) -> bool {
    let bytes =
        Decoder::new().bytes(true).errors(Errors::Keep).to_bytes(escapes).unwrap_or_default();
    str::from_utf8(&bytes)
        .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
}

/// The start of some user's text, safe to print.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const CHARS: usize = 40;
    let safe = Hidden::Invisible.escape(&text[..text.len().min(8 * CHARS)]);
    match safe.char_indices().nth(CHARS) {
        Some((end, _)) => format!("{}…", &safe[..end]),
        None => safe.into_owned(),
    }
}
