//! Decoding one layer: try each charset with the kernel, and go character by character only if
//! that is not enough.

use core::ops::Range;

use super::Decoder;
use crate::charset::{Charset, units::WORD_BREAKS};
#[cfg(feature = "charset")]
use crate::charset::{
    legacy,
    units::{Unit, Units},
};
use crate::codec::kernel::{self, Seen};
use crate::codec::{Error, Faults, Out, escapes};

impl Decoder {
    #[inline]
    pub(crate) fn write_layer(
        &self,
        input: &[u8],
        out: &mut Out,
        faults: Faults,
    ) -> Result<(), Error> {
        if !self.by_word || matches!(self.charset_list(), [only] if only.is_ascii_compatible()) {
            return self.write_in_one_charset(input, out, faults);
        }
        let mut write = |decoder: &Self, span: Range<usize>| {
            let shift = |fault: Error| fault.shifted(span.start);
            decoder
                .write_in_one_charset(&input[span.clone()], out, &mut |fault| faults(shift(fault)))
                .map_err(shift)
        };
        let (raw, mut written) = (self.charset(Charset::UTF_8), 0);
        while let Some(percent) =
            escapes::percent_signs(&input[written..]).next().map(|at| written + at)
        {
            let start = percent
                - input[written..percent]
                    .iter()
                    .rev()
                    .take_while(|&&byte| !WORD_BREAKS.contains(byte))
                    .count();
            let end = kernel::find(&WORD_BREAKS, &input[percent..])
                .map_or(input.len(), |at| percent + at);
            write(&raw, written..start)?;
            write(self, start..end)?;
            written = end;
        }
        write(&raw, written..input.len())
    }

    #[inline]
    fn write_in_one_charset(
        &self,
        input: &[u8],
        out: &mut Out,
        faults: Faults,
    ) -> Result<(), Error> {
        let start = out.len();
        let (charset, seen) = self.choose_charset(input, out);
        match seen {
            Some(seen) if self.is_final(charset, seen, input, b'\t', &out.bytes()[start..]) => {
                if seen.stray {
                    escapes::strays(input)
                        .try_for_each(|stray| self.errors.handle(stray, faults))?;
                }
                Ok(())
            }
            _ => {
                out.truncate(start);
                self.write_by_char(charset, input, out, faults)
            }
        }
    }

    /// Decodes text that has no fault and is wholly in the first charset, or returns `None`. Any number
    /// of values may stand in `input`, with `terminator` between them.
    pub(crate) fn write_if_valid(
        &self,
        input: &[u8],
        terminator: u8,
        out: &mut Out,
    ) -> Option<Seen> {
        let (start, charset) = (out.len(), self.charset_list()[0]);
        let seen = charset.is_ascii_compatible().then(|| self.attempt(charset, input, out))??;
        let result = &out.bytes()[start..];
        let needs_more = seen.stray
            || seen.non_ascii && self.may_be_cjk(charset, result)
            || self.repeat && escapes::percent_signs(result).next().is_some()
            || self.mojibake && seen.non_ascii && super::repeat::may_be_mojibake(result);
        (!needs_more && self.is_final(charset, seen, input, terminator, result)).then_some(seen)
    }

    /// The charset for `input`. If `input` is valid there, it has been written.
    #[inline]
    fn choose_charset(&self, input: &[u8], out: &mut Out) -> (Charset, Option<Seen>) {
        let (start, charsets) = (out.len(), self.charset_list());
        if charsets == [Charset::UTF_8] {
            return (Charset::UTF_8, self.attempt(Charset::UTF_8, input, out));
        }
        if charsets.contains(&Charset::JS) && escapes::first_js_escape(input).is_some() {
            return (Charset::JS, None);
        }
        for (index, &charset) in charsets.iter().enumerate() {
            // Text with no escape is text already, even where ASCII bytes mean something else.
            let is_raw = !charset.is_ascii_compatible() && escapes::first_escape(input).is_none();
            let charset = if is_raw { Charset::UTF_8 } else { charset };
            let seen = self.attempt(charset, input, out);
            if seen.is_some() || charset == Charset::JS {
                let may_be_cjk = self.may_be_cjk(charset, &out.bytes()[start..]);
                return match may_be_cjk
                    .then(|| self.prefer_cjk(&charsets[index..], input, start, out))
                {
                    Some(Some(choice)) => choice,
                    _ => (charset, seen),
                };
            }
            out.truncate(start);
        }
        (charsets[0], None)
    }

    /// Writes `input` as read in `charset`. `None` if it is not valid there, or only the slow path can tell.
    #[inline]
    fn attempt(&self, charset: Charset, input: &[u8], out: &mut Out) -> Option<Seen> {
        #[cfg(feature = "charset")]
        if charset.is_legacy() {
            return legacy::decode(charset, input, self.unescaping.plus, out);
        }
        let start = out.len();
        let seen = self.unescaping.append(input, out);
        let is_valid = !seen.non_ascii
            || charset == Charset::UTF_8
                && (self.bytes && !self.hides() || kernel::is_utf8(&out.bytes()[start..]));
        is_valid.then_some(seen)
    }

    /// Whether a valid attempt is the result: it has no character that must stay escaped.
    #[cfg(feature = "charset")]
    #[inline]
    fn is_final(
        &self,
        charset: Charset,
        seen: Seen,
        input: &[u8],
        terminator: u8,
        result: &[u8],
    ) -> bool {
        use crate::codec::ByteSet;
        if charset.is_legacy() {
            // Only the slow path tells an ASCII character from the second byte of another.
            let has = |kept: ByteSet| {
                let mut bytes =
                    escapes::percent_signs(input).filter_map(|at| escapes::escape_at(input, at));
                bytes.any(|byte| kept.contains(byte))
            };
            if self.unescaping.kept.is_some_and(has) || seen.stray && !charset.is_ascii_compatible()
            {
                return false;
            }
        }
        self.hiding.is_none_or(|hiding| {
            let controls = ByteSet::CONTROLS.without(&[b'\t', terminator]);
            kernel::find(&controls, input).is_none()
                && !(seen.non_ascii && hiding.escaped.is_in(result))
        })
    }

    /// Whether `reading` has a character from U+0100 to U+037F, and a CJK charset is on the list.
    #[cfg(feature = "charset")]
    fn may_be_cjk(&self, charset: Charset, reading: &[u8]) -> bool {
        charset == Charset::UTF_8
            && self.charset_list().iter().any(|charset| charset.is_cjk())
            && reading.iter().fold(false, |found, byte| found | matches!(byte, 0xC4..=0xCD))
    }

    /// The exception that [`Charsets`](crate::Charsets) describes.
    #[cfg(feature = "charset")]
    #[cold]
    fn prefer_cjk(
        &self,
        later: &[Charset],
        input: &[u8],
        start: usize,
        out: &mut Out,
    ) -> Option<(Charset, Option<Seen>)> {
        let is_accident =
            Units::new(input, 0, Charset::UTF_8, false).all(|(unit, span)| match unit {
                Unit::Raw(c) | Unit::Decoded(c, _) if c.is_ascii() => !c.is_ascii_alphabetic(),
                Unit::Raw(c) | Unit::Decoded(c, _) => matches!(c, '\u{100}'..='\u{36F}'),
                _ => !input[span].iter().any(u8::is_ascii_alphabetic),
            });
        let candidates = later.iter().copied().filter(|charset| charset.is_cjk());
        candidates.chain([Charset::UTF_8]).take_while(|_| is_accident).find_map(|charset| {
            out.truncate(start);
            Some((charset, Some(self.attempt(charset, input, out)?)))
        })
    }
}

/// With only UTF-8 and `js`, and nothing to hide, a valid attempt is always the result.
#[cfg(not(feature = "charset"))]
impl Decoder {
    fn is_final(&self, _: Charset, _: Seen, _: &[u8], _: u8, _: &[u8]) -> bool {
        true
    }

    fn may_be_cjk(&self, _: Charset, _: &[u8]) -> bool {
        false
    }

    fn prefer_cjk(
        &self,
        _: &[Charset],
        _: &[u8],
        _: usize,
        _: &mut Out,
    ) -> Option<(Charset, Option<Seen>)> {
        None
    }
}
