//! Making URLs readable as an address bar does, wherever they stand in a line.

use alloc::borrow::Cow;
use core::ops::Range;

use super::host::{Domain, is_punycode};
use super::parts::{Parts, Scheme, is_scheme_byte, segment_len};
use crate::charset::Charsets;
use crate::charset::units::WORD_BREAKS;
use crate::codec::escapes::{escape_at, push_escaped};
use crate::codec::kernel::find;
use crate::codec::{ByteSet, Convert, Core, Error, Faults, Out, owned_text};
use crate::value::Decoder;

/// Makes a URL, or a line that holds URLs, readable. See [`Shower`].
///
/// ```
/// assert_eq!(urlesc::show("https://xn--bcher-kva.example/%E6%9C%AC%2F"), "https://bücher.example/本%2F");
/// ```
pub fn show(text: &str) -> Cow<'_, str> {
    const { Shower::new() }.show(text)
}

/// The options for making URLs readable without changing what they mean.
///
/// Escapes of printable non-ASCII text are decoded, and Punycode hosts become Unicode unless they
/// mix scripts or imitate an ASCII name. Escapes of ASCII, of bytes that are not text, and of
/// [`Hidden::Blank`](crate::Hidden::Blank) characters stay. Raw controls (tab aside) and raw bidi
/// controls get escaped. It never fails. [`Convert`] has its other outputs.
#[derive(Clone, Copy, Debug)]
pub struct Shower {
    decoder: Decoder,
}

const UTF_8: Decoder = Decoder::for_display();
/// What ends a URL in a line of text.
const URL_ENDS: ByteSet = ByteSet::CONTROLS.with(b" \"");

impl Shower {
    /// Reads UTF-8.
    pub const fn new() -> Self {
        Self { decoder: UTF_8 }
    }

    /// Charsets to try on each word, so that one line may mix them.
    #[must_use]
    pub const fn charsets(self, charsets: Charsets) -> Self {
        Self { decoder: self.decoder.charsets(charsets) }
    }

    /// Makes `text` readable, and borrows it when nothing changes.
    pub fn show<'a>(&self, text: &'a str) -> Cow<'a, str> {
        owned_text(self, text).unwrap_or_default()
    }

    fn write_words(&self, text: &[u8], out: &mut Out) -> Result<(), Error> {
        if matches!(self.decoder.charset_list(), [only] if only.is_ascii_compatible()) {
            return self.decoder.write_layer(text, out, &mut |_| ());
        }
        let mut written = 0;
        while let Some(percent) = memchr::memchr(b'%', &text[written..]).map(|at| written + at) {
            let before = text[written..percent]
                .iter()
                .rev()
                .take_while(|&&byte| !WORD_BREAKS.contains(byte));
            let start = percent - before.count();
            let end = find(&WORD_BREAKS, &text[percent..]).map_or(text.len(), |at| percent + at);
            UTF_8.write_layer(&text[written..start], out, &mut |_| ())?;
            self.decoder.write_layer(&text[start..end], out, &mut |_| ())?;
            written = end;
        }
        UTF_8.write_layer(&text[written..], out, &mut |_| ())
    }
}

impl Default for Shower {
    fn default() -> Self {
        Self::new()
    }
}

impl Convert for Shower {}

impl Core for Shower {
    fn write(&self, input: &[u8], out: &mut Out, _: Faults) -> Result<(), Error> {
        let start = out.len();
        if self.write_lines(input, b'\t', out) {
            return Ok(());
        }
        out.truncate(start);
        let mut written = 0;
        for host in hosts(input).filter(|host| is_foreign(&input[host.span.clone()])) {
            self.write_words(&input[written..host.span.start], out)?;
            written = host.span.end;
            write_host(&input[host.span], host.is_domain, out)?;
        }
        self.write_words(&input[written..], out)
    }

    fn write_lines(&self, lines: &[u8], terminator: u8, out: &mut Out) -> bool {
        let start = out.len();
        self.decoder.write_faultless(lines, terminator, out)
            && !may_have_foreign_host(&out.bytes()[start..])
    }
}

/// A quick test on decoded text that misses nothing that [`hosts`] and [`is_foreign`] would find.
fn may_have_foreign_host(text: &[u8]) -> bool {
    static DASHES: std::sync::LazyLock<memchr::memmem::Finder> =
        std::sync::LazyLock::new(|| memchr::memmem::Finder::new(b"--"));
    if DASHES.find_iter(text).any(|at| is_punycode(&text[at.saturating_sub(2)..])) {
        return true;
    }
    let mut judged = 0;
    while let Some(at) = find(&ByteSet::ASCII.complement(), &text[judged..]).map(|at| judged + at) {
        let ends = const { URL_ENDS.with(b"/?#") };
        let start =
            at - text[judged..at].iter().rev().take_while(|&&byte| !ends.contains(byte)).count();
        if text[..start].ends_with(b"//") || text[start..at].windows(6).any(is_escaped_opener) {
            return true;
        }
        judged = at + text[at..].iter().take_while(|byte| !byte.is_ascii()).count();
    }
    false
}

fn is_escaped_opener(text: &[u8]) -> bool {
    escape_at(text, 0) == Some(b'/') && escape_at(text, 3) == Some(b'/')
}

fn is_foreign(host: &[u8]) -> bool {
    !host.is_ascii() || host.contains(&b'%') || host.split(|&byte| byte == b'.').any(is_punycode)
}

struct Host {
    span: Range<usize>,
    /// It is the whole host of a web URL, so its two forms mean the same. That is not so in a URL
    /// that stands inside another.
    is_domain: bool,
}

/// Each host in a line: what follows `//`, or `%2F%2F` in a nested URL.
fn hosts(line: &[u8]) -> impl Iterator<Item = Host> {
    let mut at = 0;
    core::iter::from_fn(move || {
        loop {
            let opener = at + memchr::memchr2(b'/', b'%', &line[at..])?;
            let rest = &line[opener..];
            let (start, whole_end) = if rest.starts_with(b"//") {
                let authority = &rest[..2 + segment_len(Scheme::Web, &rest[2..])];
                let authority = &authority[..find(&URL_ENDS, authority).unwrap_or(authority.len())];
                let host = Parts::split(authority).host.unwrap_or_default();
                (opener + host.start, opens_web_url(&line[..opener]).then_some(opener + host.end))
            } else if is_escaped_opener(rest) {
                (opener + 6, None)
            } else {
                at = opener + 1;
                continue;
            };
            let end = start + name_len(&line[start..]);
            // Punctuation may close a URL in prose, but is part of the host of a URL that stands alone.
            let is_in_prose =
                !line[..opener].iter().rev().all(|&byte| is_scheme_byte(byte) || byte == b':');
            let is_domain = whole_end.and_then(|whole| line.get(end..whole)).is_some_and(|rest| {
                rest.iter().all(|byte| is_in_prose && b")]>,;'".contains(byte))
            });
            at = if end > start { end } else { opener + 1 };
            if end > start {
                return Some(Host { span: start..end, is_domain });
            }
        }
    })
}

/// Whether `//` after `before` opens the authority of a web URL that stands on its own.
fn opens_web_url(before: &[u8]) -> bool {
    let ends = const { URL_ENDS.with(b"/?#") };
    let start =
        before.len() - before.iter().rev().take_while(|&&byte| !ends.contains(byte)).count();
    let stands_alone = before[..start].last().is_none_or(|&byte| URL_ENDS.contains(byte));
    stands_alone
        && match &before[start..] {
            [word @ .., b':'] => {
                let name = word.rsplit(|&byte| !is_scheme_byte(byte)).next().unwrap_or_default();
                !name.is_empty() && Scheme::named(name).is_special()
            }
            word => word.is_empty(),
        }
}

/// How much of `text` is letters, digits, `-._` and non-ASCII text, raw or escaped.
fn name_len(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        match (escape_at(text, len), text.get(len)) {
            (Some(0x80..), _) => len += 3,
            (None, Some(&byte))
                if !byte.is_ascii()
                    || const { ByteSet::ALPHANUMERIC.with(b"-._") }.contains(byte) =>
            {
                len += 1;
            }
            _ => return len,
        }
    }
}

fn write_host(host: &[u8], is_domain: bool, out: &mut Out) -> Result<(), Error> {
    match Domain::parse(host) {
        Some(domain) if !domain.is_lookalike() => {
            for (index, label) in host.split(|&byte| byte == b'.').enumerate() {
                out.push(&b"."[..index.min(1)]);
                match (is_domain && is_punycode(label)).then(|| Domain::parse(label)).flatten() {
                    Some(label) => out.push(label.unicode.as_bytes()),
                    None => UTF_8.write_layer(label, out, &mut |_| ())?,
                }
            }
        }
        Some(domain) if is_domain && !host.is_ascii() => out.push(domain.ascii.as_bytes()),
        Some(_) => host.iter().for_each(|&byte| {
            if byte.is_ascii() { out.push(&[byte]) } else { push_escaped(&[byte], out) }
        }),
        // No browser goes there, so it is only text.
        None => UTF_8.write_layer(host, out, &mut |_| ())?,
    }
    Ok(())
}
