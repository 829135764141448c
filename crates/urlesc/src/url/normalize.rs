//! RFC 3986, 6.2.2, without the removal of dot segments.

use super::parts::{Head, Parts};
use crate::codec::escapes::{escape_at, percent_signs, push_escaped};
use crate::codec::{ByteSet, Out, Set, kernel::find};

/// A quick test that a valid URL is in normal form. It may say no to one that is.
pub(super) fn is_normal(valid: &[u8]) -> bool {
    let head = Head::split(valid).end();
    let is_normal_escape = |at: usize| {
        !valid[at + 1].is_ascii_lowercase()
            && !valid[at + 2].is_ascii_lowercase()
            && escape_at(valid, at).is_some_and(|byte| !Set::UNRESERVED.kept.contains(byte))
    };
    find(&const { ByteSet::range(b'A', b'Z') }, &valid[..head]).is_none()
        && (0..valid.len())
            .skip(find(&const { ByteSet::of(b"%") }, valid).unwrap_or(valid.len()))
            .all(|at| valid[at] != b'%' || is_normal_escape(at))
}

pub(super) fn write_normalized(valid: &[u8], out: &mut Out) {
    let parts = Parts::split(valid);
    let scheme = parts.scheme.unwrap_or_default();
    let host = parts.host.unwrap_or(scheme.end..scheme.end);
    let (between, tail) = (scheme.end..host.start, host.end..valid.len());
    for (span, lower) in [(scheme, true), (between, false), (host, true), (tail, false)] {
        let part = &valid[span];
        let push = |bytes: &[u8], out: &mut Out| match lower {
            true => bytes.iter().for_each(|byte| out.push(&[byte.to_ascii_lowercase()])),
            false => out.push(bytes),
        };
        let mut copied = 0;
        for (at, byte) in percent_signs(part).filter_map(|at| Some((at, escape_at(part, at)?))) {
            push(&part[copied..at], out);
            if Set::UNRESERVED.kept.contains(byte) {
                push(&[byte], out)
            } else {
                push_escaped(&[byte], out)
            }
            copied = at + 3;
        }
        push(&part[copied..], out);
    }
}
