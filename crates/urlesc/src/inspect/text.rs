//! The rules for the text that a segment, a name or a value stands for.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::Range;

use super::checks::{Checks, Place};
use super::report::Severity::Warning;
use crate::charset::units::{Unit, Units};
use crate::charset::{Charset, Hidden, repair_mojibake};
use crate::codec::escapes::{escape_at, first_escape, first_js_escape, percent_signs, strays};
use crate::codec::kernel::find;
use crate::codec::{ByteSet, Convert, ErrorKind};
use crate::value::excerpt;

/// Text without these stands for itself, and has nothing to check.
pub(super) const ENCODED: ByteSet = ByteSet::ASCII.without(b"%+").complement();

impl<'a> Checks<'a, '_> {
    pub fn segments(&mut self, path: Range<usize>) {
        let (url, mut at) = (self.url.as_bytes(), path.start);
        while let Some(found) = find(&ENCODED, &url[at..path.end]).map(|found| at + found) {
            let start = url[at..found]
                .iter()
                .rposition(|&byte| byte == b'/')
                .map_or(at, |slash| at + slash + 1);
            at = memchr::memchr(b'/', &url[found..path.end]).map_or(path.end, |len| found + len);
            self.text(start..at, Place::Elsewhere);
        }
    }

    /// Checks a segment, name or value, and gives it decoded.
    pub fn text(&mut self, span: Range<usize>, place: Place) -> Cow<'a, str> {
        const SUSPICIOUS: ByteSet = ByteSet::PRINTABLE_ASCII.without(b"%").complement();
        let raw = &self.url[span.clone()];
        if find(&ENCODED, raw.as_bytes()).is_none() {
            return raw.into();
        }
        let text = match self.decoders.strict(place).decode(raw) {
            Ok(text) if find(&SUSPICIOUS, text.as_bytes()).is_none() => return text,
            Ok(text) => {
                self.double_encoding(span.clone(), &text, place);
                text
            }
            Err(_) => self.faulty_text(span.clone(), place).into(),
        };
        let repaired = repair_mojibake(&text);
        self.invisible(span.clone(), &repaired, place);
        if let Cow::Owned(repaired) = repaired {
            self.add("mojibake", Warning, span, || {
                let (garbled, meant) = (excerpt(text.as_bytes()), excerpt(repaired.as_bytes()));
                let message =
                    format!("`{garbled}` is UTF-8 that was read as Latin-1; it means `{meant}`");
                (message, "encode the text that was meant, and make the sender read UTF-8".into())
            });
        }
        text
    }

    fn faulty_text(&mut self, span: Range<usize>, place: Place) -> String {
        let raw = self.url[span.clone()].as_bytes();
        // Beside `%uXXXX`, bytes that are not UTF-8 are the Latin-1 of the same mistake.
        let is_js = first_js_escape(raw).is_some();
        let mut text = Vec::new();
        _ = self.decoders.lenient(place).report(raw, &mut text, &mut |fault| {
            if !is_js && fault.kind() != ErrorKind::StrayPercent {
                self.fault(fault.shifted(span.start));
            }
        });
        String::from_utf8(text).unwrap_or_default()
    }

    fn double_encoding(&mut self, span: Range<usize>, text: &str, place: Place) {
        // Text with a structure of its own (a URL, pairs, JSON) rightly has escapes of its own.
        if first_escape(text.as_bytes()).is_none() || text.contains(['=', '/', '?', '&', '"']) {
            return;
        }
        // In `100%de`, the `%` is only a percent sign; legacy text has several escapes.
        let twice = self.decoders.strict(place).plus(false).decode(text);
        if twice.is_err()
            && (strays(text.as_bytes()).next().is_some()
                || percent_signs(text.as_bytes()).count() < 2)
        {
            return;
        }
        let raw = self.url[span.clone()].as_bytes();
        let mut layered = percent_signs(raw).filter(|&at| escape_at(raw, at) == Some(b'%'));
        let first = layered.next().unwrap_or(0);
        let end = (layered.last().unwrap_or(first) + 5).min(raw.len());
        let span = span.start + first..self.url.ceil_char_boundary(span.start + end);
        self.add("double-encoded", Warning, span, || {
            let mut message =
                format!("encoded twice: decoding once leaves `{}`", excerpt(text.as_bytes()));
            if let Ok(twice) = twice {
                message += &format!(", and twice gives `{}`", excerpt(twice.as_bytes()));
            }
            (message, "encode a value once, where the URL is put together".into())
        });
    }

    pub fn invisible(&mut self, span: Range<usize>, text: &str, place: Place) {
        // Forms send the line breaks and tabs of a text box.
        let controls = if place == Place::Query {
            const { ByteSet::CONTROLS.without(b"\t\n\r") }
        } else {
            ByteSet::CONTROLS
        };
        let Some(c) =
            Hidden::Invisible.spans(text, controls).find_map(|found| text[found].chars().next())
        else {
            return;
        };
        let mut units =
            Units::new(&self.url.as_bytes()[..span.end], span.start, Charset::UTF_8, false);
        let span = match units.find(|(unit, _)| unit.char() == Some(c)) {
            Some((Unit::Raw(_), _)) if c.is_control() => return,
            Some((_, found)) => found,
            None => span,
        };
        self.add("invisible", Warning, span, || {
            let message = format!("an invisible character, U+{:04X}", u32::from(c));
            (
                message,
                "remove it, unless it is meant; such characters come along with copied text".into(),
            )
        });
    }
}
