//! Making the authority of one URL readable, without letting its host deceive.

use super::host::{Domain, is_punycode};
use super::parts::host_len;
use crate::charset::Hidden;
use crate::codec::escapes::escape_at;
use crate::codec::kernel::Escaping;
use crate::codec::{ByteSet, Error, Out};
use crate::value::Decoder;

const UTF_8: Decoder = Decoder::for_display();

/// `is_domain` says that this is a web URL that stands on its own, where Punycode and Unicode mean
/// the same.
pub(crate) fn write_authority(text: &[u8], is_domain: bool, out: &mut Out) -> Result<(), Error> {
    let decoded = |text, out: &mut Out| UTF_8.write_layer(text, out, &mut |_| ());
    let as_written =
        |text, out: &mut Out| Hidden::Controls.push_escaped(text, ByteSet::CONTROLS, out);
    // In a nested URL, `@` and `:` may be escaped.
    let sign_len = |at: usize, sign: u8| match escape_at(text, at) {
        Some(byte) if !is_domain && byte == sign => Some(3),
        _ => (text[at] == sign).then_some(1),
    };
    let start = (0..text.len()).rev().find_map(|at| Some(at + sign_len(at, b'@')?)).unwrap_or(0);
    let mut end = start + host_len(&text[start..]);
    end = (start..end).find(|&at| sign_len(at, b':').is_some()).unwrap_or(end);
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
