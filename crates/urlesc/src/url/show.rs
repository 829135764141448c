//! Making URLs readable as an address bar does, wherever they stand in a line.

use alloc::borrow::Cow;

use super::authorities::{Authority, foreign_authorities, has_foreign_authority};
use super::host::{Domain, is_punycode};
use super::parts::host_len;
use crate::charset::{Charsets, Hidden};
use crate::codec::escapes::escape_at;
use crate::codec::kernel::Escaping;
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
/// [`Hidden::Blank`] characters stay. Raw controls (tab aside) and raw bidi
/// controls get escaped. It never fails. [`Convert`] has its other outputs.
#[derive(Clone, Copy, Debug)]
pub struct Shower {
    decoder: Decoder,
}

const UTF_8: Decoder = Decoder::for_display();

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
        for authority in foreign_authorities(input) {
            self.decoder.write_layer(&input[written..authority.span.start], out, &mut |_| ())?;
            written = authority.span.end;
            write_authority(input, authority, out)?;
        }
        self.decoder.write_layer(&input[written..], out, &mut |_| ())
    }

    fn write_lines(&self, lines: &[u8], terminator: u8, out: &mut Out) -> bool {
        let start = out.len();
        self.decoder.write_faultless(lines, terminator, out)
            && !has_foreign_authority(&out.bytes()[start..])
    }
}

fn write_authority(
    line: &[u8],
    Authority { span, is_domain }: Authority,
    out: &mut Out,
) -> Result<(), Error> {
    let decoded = |text, out: &mut Out| UTF_8.write_layer(text, out, &mut |_| ());
    let as_written =
        |text, out: &mut Out| Hidden::Controls.push_escaped(text, ByteSet::CONTROLS, out);
    let text = &line[span.clone()];
    // In a nested URL, `@` and `:` may be escaped.
    let sign_len = |at: usize, sign: u8| match escape_at(text, at) {
        Some(byte) if !is_domain && byte == sign => Some(3),
        _ => (text[at] == sign).then_some(1),
    };
    let start = (0..text.len()).rev().find_map(|at| Some(at + sign_len(at, b'@')?)).unwrap_or(0);
    let mut end = start + host_len(&text[start..]);
    end = (start..end).find(|&at| sign_len(at, b':').is_some()).unwrap_or(end);
    // Punctuation may close a URL in prose, but is part of the host of a URL that stands alone.
    if line[..span.start].iter().rev().take(32).any(|byte| b" \t(<[".contains(byte)) {
        end -= text[start..end].iter().rev().take_while(|byte| b")]>,;'".contains(byte)).count();
    }
    let (userinfo, host, rest) = (&text[..start], &text[start..end], &text[end..]);

    // User info with a dot can pose as the host.
    if userinfo.contains(&b'.') {
        as_written(userinfo, out)
    } else {
        decoded(userinfo, out)?
    }
    match Domain::parse(host) {
        Some(domain) if !domain.is_lookalike() => {
            for (index, label) in host.split(|&byte| byte == b'.').enumerate() {
                out.push(&b"."[..index.min(1)]);
                let converts =
                    is_domain && is_punycode(label) && label.is_ascii() && !label.contains(&b'%');
                match converts.then(|| Domain::parse(label)).flatten() {
                    Some(label) => out.push(label.unicode.as_bytes()),
                    None => decoded(label, out)?,
                }
            }
        }
        Some(domain) if is_domain && !host.is_ascii() && !host.contains(&b'%') => {
            out.push(domain.ascii.as_bytes())
        }
        Some(_) => const { &Escaping::keeping(ByteSet::PRINTABLE_ASCII) }.append(host, out),
        None => as_written(host, out),
    }
    decoded(rest, out)
}
