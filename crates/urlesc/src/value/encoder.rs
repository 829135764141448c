//! Encoding one value.

use alloc::{borrow::Cow, vec::Vec};

use super::{Space, Unmappable};
use crate::charset::Charset;
#[cfg(feature = "charset")]
use crate::charset::{Hidden, legacy};
use crate::codec::LengthChange;
use crate::codec::as_text;
use crate::codec::escapes::first_intended_escape;
use crate::codec::hex::hex_digits;
use crate::codec::kernel::{self, Escaping};
use crate::codec::{
    ByteSet, Convert, Core, Error, ErrorKind, Faults, Input, Out, Set, TextPromise, owned_by,
    owned_text,
};

/// The options for encoding a value. [`Convert`] has its other outputs.
///
/// Bytes that are not UTF-8 are escaped as they are, under every option.
///
/// ```
/// use urlesc::{Encoder, Set, Space};
///
/// const QUERY: Encoder = Encoder::new(Set::UNRESERVED).space(Space::Plus).lower(true);
/// assert_eq!(QUERY.encode("crème brûlée")?, "cr%c3%a8me+br%c3%bbl%c3%a9e");
/// # Ok::<(), urlesc::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Encoder {
    /// What the set keeps, before `space` and `keep_escapes` change it.
    set: Set,
    escaping: Escaping,
    charset: Charset,
    unmappable: Unmappable,
    keep_unicode: bool,
}

impl Encoder {
    /// An encoder for UTF-8, with upper-case hex.
    #[inline]
    pub const fn new(set: Set) -> Self {
        let encoder = Self {
            set,
            escaping: Escaping::keeping(set.kept),
            charset: if set.js { Charset::JS } else { Charset::UTF_8 },
            unmappable: Unmappable::Fail,
            keep_unicode: false,
        };
        if set.space_as_plus { encoder.space(Space::Plus) } else { encoder }
    }

    /// How a space is written, whatever the set says.
    #[must_use]
    #[inline]
    pub const fn space(mut self, space: Space) -> Self {
        const SPACE: ByteSet = ByteSet::of(b" ");
        const PLUS: ByteSet = ByteSet::of(b"+");
        self.escaping.space_as_plus = matches!(space, Space::Plus);
        self.escaping.kept = match space {
            Space::Plus => self.escaping.kept.union(SPACE).minus(PLUS),
            Space::Percent if self.set.kept.contains(b'+') => {
                self.escaping.kept.minus(SPACE).union(PLUS)
            }
            Space::Percent => self.escaping.kept.minus(SPACE),
        };
        self
    }

    /// Writes hex digits in lower case.
    #[must_use]
    pub const fn lower(mut self, yes: bool) -> Self {
        self.escaping.lower = yes;
        self
    }

    /// Leaves each valid `%XX` alone, and escapes any other `%`.
    #[must_use]
    pub const fn keep_escapes(mut self, yes: bool) -> Self {
        const PERCENT: ByteSet = ByteSet::of(b"%");
        self.escaping.keep_escapes = yes;
        self.escaping.kept = match !yes && self.set.kept.contains(b'%') {
            true => self.escaping.kept.union(PERCENT),
            false => self.escaping.kept.minus(PERCENT),
        };
        self
    }

    /// Leaves printable non-ASCII text readable.
    #[cfg(feature = "charset")]
    #[must_use]
    pub const fn keep_unicode(mut self, yes: bool) -> Self {
        self.keep_unicode = yes;
        self
    }

    /// The charset whose bytes are escaped. [`Set::JS_ESCAPE`] has its own, and keeps it.
    ///
    /// ```
    /// use urlesc::{Charset, Encoder, Set};
    ///
    /// assert_eq!(Encoder::new(Set::FORM).charset(Charset::GBK).encode("北京 站")?, "%B1%B1%BE%A9+%D5%BE");
    /// # Ok::<(), urlesc::Error>(())
    /// ```
    #[cfg(feature = "charset")]
    #[must_use]
    pub const fn charset(mut self, charset: Charset) -> Self {
        self.charset = match charset {
            _ if self.set.js => Charset::JS,
            Charset::UTF_16LE | Charset::UTF_16BE => Charset::UTF_8,
            _ => charset,
        };
        self
    }

    /// What to do with a character that the charset lacks.
    #[must_use]
    pub const fn unmappable(mut self, unmappable: Unmappable) -> Self {
        self.unmappable = unmappable;
        self
    }

    /// Encodes `value`, and borrows it when nothing changes. Only a legacy charset can fail.
    #[inline(always)]
    pub fn encode<'a>(&self, value: &'a str) -> Result<Cow<'a, str>, Error> {
        owned_text(self, value)
    }

    /// Whether the kernel alone does the job, with no regard for characters.
    #[inline]
    fn is_bytewise(&self) -> bool {
        self.charset == Charset::UTF_8 && !self.keep_unicode
    }

    /// Writes `text`, which starts `offset` bytes into the input.
    fn write_text(
        &self,
        text: &str,
        offset: usize,
        out: &mut Out,
        faults: Faults,
    ) -> Result<(), Error> {
        #[cfg(feature = "charset")]
        if self.keep_unicode {
            let mut readable = self.escaping;
            readable.kept = readable.kept.union(ByteSet::ASCII.complement());
            let mut written = 0;
            for span in Hidden::Blank.spans(text, ByteSet::EMPTY) {
                readable.append(&text.as_bytes()[written..span.start], out);
                written = span.end;
                self.write_in_charset(&text[span.clone()], offset + span.start, out, faults)?;
            }
            readable.append(&text.as_bytes()[written..], out);
            return Ok(());
        }
        self.write_in_charset(text, offset, out, faults)
    }

    #[cfg_attr(not(feature = "charset"), expect(unused_variables))]
    fn write_in_charset(
        &self,
        text: &str,
        offset: usize,
        out: &mut Out,
        faults: Faults,
    ) -> Result<(), Error> {
        #[cfg(feature = "charset")]
        if self.charset.is_legacy() {
            let policy = match self.unmappable {
                Unmappable::Fail => super::Errors::Fail,
                Unmappable::Html => super::Errors::Replace,
            };
            let on_unmappable = |fault: Error| policy.handle(fault.shifted(offset), faults);
            return legacy::encode(self.charset, text, &self.escaping, out, on_unmappable);
        }
        match self.charset {
            Charset::JS => write_js(&self.escaping, text, out),
            _ => self.escaping.append(text.as_bytes(), out),
        }
        Ok(())
    }
}

fn write_js(escaping: &Escaping, mut text: &str, out: &mut Out) {
    let digits = hex_digits(escaping.lower);
    while !text.is_empty() {
        let ascii_len =
            kernel::find(&ByteSet::ASCII.complement(), text.as_bytes()).unwrap_or(text.len());
        let (ascii, rest) = text.split_at(ascii_len);
        escaping.append(ascii.as_bytes(), out);
        let other;
        (other, text) = rest.split_at(rest.bytes().take_while(|byte| !byte.is_ascii()).count());
        // Escapes are gathered on the stack, as one push for each would cost more than making it.
        let (mut units, mut buffer) = (other.encode_utf16().peekable(), [0; 256]);
        while units.peek().is_some() {
            let mut len = 0;
            for unit in units.by_ref().take(40) {
                let [a, b, c, d] =
                    [12, 8, 4, 0].map(|shift| digits[usize::from(unit >> shift & 15)]);
                let (escape, kept) = if unit < 256 {
                    ([b'%', c, d, 0, 0, 0], 3)
                } else {
                    ([b'%', b'u', a, b, c, d], 6)
                };
                buffer[len..len + 6].copy_from_slice(&escape);
                len += kept;
            }
            out.push(&buffer[..len]);
        }
    }
}

impl Default for Encoder {
    fn default() -> Self {
        Self::new(Set::UNRESERVED)
    }
}

impl Convert for Encoder {}

impl Core for Encoder {
    #[inline]
    fn write(&self, input: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        if self.is_bytewise() {
            self.escaping.append(input, out);
            return Ok(());
        }
        if let Some(text) = as_text(input) {
            return self.write_text(text, 0, out, faults);
        }
        let mut offset = 0;
        for chunk in input.utf8_chunks() {
            self.write_text(chunk.valid(), offset, out, faults)?;
            self.escaping.append(chunk.invalid(), out);
            offset += chunk.valid().len() + chunk.invalid().len();
        }
        Ok(())
    }

    #[inline]
    #[expect(unsafe_code)]
    fn writes_text(&self) -> Option<TextPromise> {
        // SAFETY: no set keeps a non-ASCII byte, and `keep_unicode` copies only whole characters.
        Some(unsafe { TextPromise::new() })
    }

    #[inline(always)]
    fn owned(&self, input: Input) -> Result<Option<Vec<u8>>, Error> {
        match self.is_bytewise() {
            true => Ok(self.escaping.owned(input.bytes)),
            false => owned_by(input.bytes, |out| self.write(input.bytes, out, &mut |_| ())),
        }
    }

    fn write_lines(&self, lines: &[u8], terminator: u8, out: &mut Out) -> bool {
        let mut encoder = *self;
        encoder.escaping.kept = self.escaping.kept.with(&[terminator]);
        encoder.unmappable = Unmappable::Fail;
        self.charset.is_ascii_compatible() && encoder.write(lines, out, &mut |_| ()).is_ok()
    }

    fn length_change(&self) -> Option<LengthChange> {
        let is_countable = self.is_bytewise() && !self.escaping.keep_escapes;
        is_countable
            .then_some(LengthChange { marks: self.escaping.kept.complement(), decodes: false })
    }

    #[cfg(feature = "std")]
    fn ready_len(&self, pending: &[u8]) -> usize {
        let whole_chars = match self.charset {
            _ if self.is_bytewise() => pending.len(),
            charset if charset.is_ascii_compatible() => super::cuts::between_raw_chars(pending),
            _ => 0,
        };
        match self.escaping.keep_escapes {
            true => crate::codec::hex::cut_between_escapes(pending, whole_chars),
            false => whole_chars,
        }
    }

    fn warning(&self, input: &[u8]) -> Option<Error> {
        if self.escaping.keep_escapes || self.set.kept.contains(b'%') {
            return None;
        }
        first_intended_escape(input).map(|at| Error::new(ErrorKind::AlreadyEncoded, at..at + 3))
    }
}
