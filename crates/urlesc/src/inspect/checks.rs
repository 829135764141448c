//! The rules that make findings.

use alloc::string::{String, ToString};
use alloc::{borrow::Cow, format, vec::Vec};
use core::ops::Range;

use super::{Finding, Host, Report, Severity};
use crate::charset::units::{Unit, Units, WORD_BREAKS};
use crate::charset::{Charset, Hidden, repair_mojibake};
use crate::codec::escapes::{escape_at, first_escape, first_js_escape, percent_signs, strays};
use crate::codec::kernel::find;
use crate::codec::{ByteSet, Convert, Error, ErrorKind};
use crate::url::host::{Domain, is_punycode};
use crate::url::html::first_reference;
use crate::url::parts::{Parts, Scheme, segment_len};
use crate::url::validity::{BREAKS, FIRST_SEGMENT, TAIL, USERINFO, checked_host};
use crate::value::{Advice, Decoder, Spelling, excerpt};
use Severity::{Error as Fatal, Warning};

const MAX_PER_CODE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Query,
    Elsewhere,
}

pub(super) struct Checks<'a> {
    url: &'a str,
    /// Where `url` starts in the input.
    offset: usize,
    decoder: Decoder,
    /// How many findings of each code are listed.
    most: usize,
    findings: Vec<Finding>,
    counts: Vec<((&'static str, Severity), usize)>,
}

impl<'a> Checks<'a> {
    pub fn new(url: &'a str, offset: usize, decoder: Decoder, lists: bool) -> Self {
        let most = if lists { MAX_PER_CODE } else { 0 };
        Self { url, offset, decoder, most, findings: Vec::new(), counts: Vec::new() }
    }

    /// The findings in order, and how many were left out.
    pub fn finish(mut self) -> (Vec<Finding>, usize) {
        self.findings.sort_by_key(|finding| finding.start);
        let omitted = self.counts.iter().map(|(_, count)| count.saturating_sub(self.most)).sum();
        (self.findings, omitted)
    }

    /// `words` gives the message and the help. It is not called past the limit.
    fn add(
        &mut self,
        code: &'static str,
        severity: Severity,
        span: Range<usize>,
        words: impl FnOnce() -> (String, String),
    ) {
        let index =
            self.counts.iter().position(|(known, _)| *known == (code, severity)).unwrap_or_else(
                || {
                    self.counts.push(((code, severity), 0));
                    self.counts.len() - 1
                },
            );
        self.counts[index].1 += 1;
        if self.counts[index].1 <= self.most {
            let ((message, help), start, end) =
                (words(), self.offset + span.start, self.offset + span.end);
            self.findings.push(Finding { code, severity, start, end, message, help });
        }
    }

    fn fault(&mut self, fault: Error) {
        use ErrorKind::*;
        let (code, severity) = match fault.kind() {
            InvalidUtf8 | InvalidBytes | LoneSurrogate => (InvalidUtf8.code(), Warning),
            kind @ (HtmlEntity | MissingScheme) => (kind.code(), Warning),
            kind => (kind.code(), Fatal),
        };
        let url = self.url;
        self.add(code, severity, fault.span(), || {
            let advice = Advice::new(url.as_bytes(), fault);
            let help = match (fault.kind(), advice.readings.first()) {
                (StrayPercent, _) => "write `%25` if a percent sign is meant".into(),
                (JsUnicodeEscape, _) => {
                    "build the link with `encodeURIComponent`, not `escape`".into()
                }
                (HtmlEntity, _) => "write `&`; the link was copied from HTML source".into(),
                (_, Some(reading)) => format!(
                    "fine if the site expects {}; else encode the text as UTF-8",
                    reading.charset.name()
                ),
                _ if code == InvalidUtf8.code() => {
                    "get the whole link again from its source".into()
                }
                _ => advice.remedy.spell(Spelling::Prose),
            };
            (
                if fault.kind() == StrayPercent { StrayPercent.to_string() } else { advice.cause },
                help,
            )
        });
    }

    /// Everything but the pairs of the query and the look of the host.
    pub fn structure(&mut self, parts: &Parts) {
        let url = self.url.as_bytes();
        let opener = parts.scheme.as_ref().map_or(0, |scheme| scheme.end + 1);
        let authority =
            parts.host.as_ref().map(|host| host.start..parts.path.start).unwrap_or_default();
        // Browsers drop tabs and line breaks before they judge a host.
        let has_breaks = find(&BREAKS, &url[authority.clone()]).is_some();
        let refusal = checked_host(url, parts).err().filter(|_| !has_breaks);
        if parts.host.is_some() && refusal.is_none() {
            self.unescaped(opener..opener + 2, TAIL, true);
            self.unescaped(
                authority,
                const { ByteSet::CONTROLS.with(b"\"`{}").complement() },
                false,
            );
        }
        refusal.into_iter().for_each(|fault| self.fault(fault));
        let is_covered = |at| refusal.is_some_and(|fault| fault.span().contains(&at));
        let mut strays = strays(url).filter(|stray| !is_covered(stray.span().start)).peekable();
        while let Some(stray) = strays.next() {
            // All the `%u` of one value are one mistake.
            let mut span = stray.span();
            while let Some(next) = strays.next_if(|next| {
                [stray.kind(), next.kind()] == [ErrorKind::JsUnicodeEscape; 2]
                    && find(&WORD_BREAKS, &url[span.end..next.span().start]).is_none()
            }) {
                span.end = next.span().end;
            }
            self.fault(Error::new(stray.kind(), span));
        }

        if let Some(userinfo) = parts.userinfo.clone().filter(|span| !span.is_empty()) {
            self.unescaped(userinfo.clone(), USERINFO, false);
            self.text(userinfo.clone(), Place::Elsewhere);
            // `ssh://git@host` names an account, and is how such URLs are written.
            if parts.kind.is_special() || url[userinfo.clone()].contains(&b':') {
                self.add("credentials", Warning, userinfo, || {
                    let message = "a user name or password before `@`; the host is what follows it";
                    (
                        message.into(),
                        "remove it: it ends up in logs, and can disguise the host".into(),
                    )
                });
            }
        }
        let mut path = parts.path.clone();
        if parts.kind == Scheme::Missing && parts.host.is_none() {
            let first_end = path.start + segment_len(parts.kind, &url[path.clone()]);
            if refusal.is_none() {
                self.unescaped(path.start..first_end, FIRST_SEGMENT, false);
            }
            path.start = first_end;
        }
        self.unescaped(path, TAIL, parts.kind.is_special());
        for span in [&parts.query, &parts.fragment].into_iter().flatten() {
            self.unescaped(span.clone(), TAIL, false);
        }

        if parts.kind == Scheme::Missing && parts.host.is_none() {
            self.damaged_scheme();
        }
        let mut start = parts.path.start;
        for segment in self.url[parts.path.clone()].split('/') {
            self.text(start..start + segment.len(), Place::Elsewhere);
            start += segment.len() + 1;
        }
        parts.fragment.clone().map(|fragment| self.text(fragment, Place::Elsewhere));
        let mut at = parts.query.as_ref().map_or(url.len(), |query| query.start);
        while let Some(entity) = first_reference(&url[at..]).map(|entity| entity.shifted(at)) {
            self.fault(entity);
            at = entity.span().end;
        }
    }

    fn damaged_scheme(&mut self) {
        let url = self.url;
        let name = url.bytes().take_while(u8::is_ascii_alphabetic).count();
        if Scheme::named(&url.as_bytes()[..name]) == Scheme::Web && url[name..].starts_with("//") {
            self.add(ErrorKind::MissingScheme.code(), Warning, 0..name + 2, || {
                (
                    "without a colon this is a path, not a scheme".into(),
                    "put `:` before `//`".into(),
                )
            });
        }
        let is_encoded = [b':', b'/', b'/']
            .iter()
            .zip((name..).step_by(3))
            .all(|(&byte, at)| escape_at(url.as_bytes(), at) == Some(byte));
        if name > 0 && is_encoded {
            self.add("double-encoded", Warning, name..name + 9, || {
                ("the whole URL was encoded as if it were a value".into(), "decode it once".into())
            });
        }
    }

    /// Runs of what `fix` would change. Strays have their own finding.
    fn unescaped(&mut self, span: Range<usize>, allowed: ByteSet, backslash_is_slash: bool) {
        let (url, wrong) = (self.url, allowed.with(b"%").complement());
        let breaks = |c: char| c == ' ' || c.is_control();
        let mut at = span.start;
        while let Some(start) = find(&wrong, &url.as_bytes()[at..span.end]).map(|found| at + found)
        {
            let is_fatal = url[start..].starts_with(breaks);
            let is_past =
                |c: char| breaks(c) != is_fatal || !wrong.contains(u32::from(c).min(0x80) as u8);
            at = url[start..span.end].find(is_past).map_or(span.end, |len| start + len);
            let run = &url[start..at];
            self.add("unescaped", if is_fatal { Fatal } else { Warning }, start..at, || {
                let message = match run.as_bytes()[0] {
                    b' ' => "a space, at which most programs end a link".into(),
                    _ if is_fatal => "a raw control character".into(),
                    _ if Hidden::Invisible.is_in(run.as_bytes()) => {
                        "a raw invisible character".into()
                    }
                    _ => format!(
                        "`{}` is not allowed here unescaped; browsers cope, strict parsers do not",
                        excerpt(run.as_bytes())
                    ),
                };
                let help = match run.as_bytes()[0] {
                    b'\\' if backslash_is_slash => "write `/`, as browsers read it".into(),
                    b'\t' | b'\n' | b'\r' => "remove it, as browsers do".into(),
                    _ if Hidden::Invisible.is_in(run.as_bytes()) => {
                        "remove it, or escape it if it is meant".into()
                    }
                    _ => format!(
                        "write `{}`",
                        excerpt(crate::encode(&run[..run.floor_char_boundary(64)]).as_bytes())
                    ),
                };
                (message, help)
            });
        }
    }

    /// Checks a segment, name or value, and gives it decoded.
    pub fn text(&mut self, span: Range<usize>, place: Place) -> Cow<'a, str> {
        let raw = &self.url[span.clone()];
        if find(&const { ByteSet::ASCII.without(b"%+").complement() }, raw.as_bytes()).is_none() {
            return raw.into();
        }
        let decoder = self.decoder.plus(place == Place::Query);
        // Beside `%uXXXX`, bytes that are not UTF-8 are the Latin-1 of the same mistake.
        let is_js = first_js_escape(raw.as_bytes()).is_some();
        let (mut text, mut is_sound) = (Vec::new(), true);
        let _ = decoder.report(raw.as_bytes(), &mut text, &mut |fault| {
            is_sound = false;
            if !is_js && fault.kind() != ErrorKind::StrayPercent {
                self.fault(fault.shifted(span.start));
            }
        });
        let text = String::from_utf8(text).unwrap_or_default();
        if is_sound {
            self.double_encoding(span.clone(), &text);
        }
        let repaired = repair_mojibake(&text);
        self.invisible(span.clone(), &repaired, place);
        if repaired != text {
            self.add("mojibake", Warning, span.clone(), || {
                let (garbled, meant) = (excerpt(text.as_bytes()), excerpt(repaired.as_bytes()));
                let message =
                    format!("`{garbled}` is UTF-8 that was read as Latin-1; it means `{meant}`");
                (
                    message,
                    "decode it with the mojibake option, and make the sender read UTF-8".into(),
                )
            });
        }
        text.into()
    }

    fn double_encoding(&mut self, span: Range<usize>, text: &str) {
        // Text with a structure of its own (a URL, pairs, JSON) rightly has escapes of its own.
        if first_escape(text.as_bytes()).is_none() || text.contains(['=', '/', '?', '&', '"']) {
            return;
        }
        // In `100%de`, the `%` is only a percent sign; legacy text has several escapes.
        let twice = self.decoder.errors(crate::Errors::Fail).decode(text);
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

    fn invisible(&mut self, span: Range<usize>, text: &str, place: Place) {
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

    pub fn domain(&mut self, span: Range<usize>) -> Option<Host> {
        let host = &self.url[span.clone()];
        let is_plain = |label: &str| {
            !is_punycode(label.as_bytes())
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        if !host.is_empty() && host.split('.').all(is_plain) {
            let name = host.to_ascii_lowercase();
            return Some(Host { ascii: name.clone(), unicode: name });
        }
        let decoded = self.decoder.charset(Charset::UTF_8).decode(host).unwrap_or_default();
        self.invisible(span.clone(), &decoded, Place::Elsewhere);
        let domain = Domain::parse(host.as_bytes())?;
        if domain.is_lookalike() {
            self.add("lookalike-host", Warning, span, || {
                let message = format!(
                    "the host mixes scripts or imitates an ASCII name; it is `{}`",
                    excerpt(domain.ascii.as_bytes())
                );
                (message, "do not trust it by its looks".into())
            });
        }
        Some(domain.into())
    }

    /// Repeats those findings of a nested URL that its own encoding does not explain.
    pub fn adopt(&mut self, nested: &Report, span: Range<usize>) {
        for code in ["lookalike-host", "credentials", "double-encoded"] {
            if let Some(finding) = nested.findings.iter().find(|finding| finding.code == code) {
                self.add(code, Warning, span.clone(), || {
                    let message = finding.message.trim_start_matches("in a nested URL: ");
                    (format!("in a nested URL: {message}"), finding.help.clone())
                });
            }
        }
    }
}
