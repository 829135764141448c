//! RFC 3986, 6.2.2, without the removal of dot segments.

use super::parts::{Head, Parts};
use super::refusal::media_type;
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
    let parts = Parts::split(valid).with_drive_in_path(valid);
    let scheme = parts.scheme.unwrap_or_default();
    let host = parts.host.unwrap_or(scheme.end..scheme.end);
    write_part(&valid[scheme.clone()], true, out);
    write_part(&valid[scheme.end..host.start], false, out);
    write_part(&valid[host.clone()], true, out);
    let media_type_end = media_type(valid).map_or(0, |text| scheme.end + 1 + text.len());
    let rest = host.end.max(media_type_end);
    out.push(&valid[host.end..rest]);
    write_part(&valid[rest..], false, out);
}

fn write_part(part: &[u8], lower: bool, out: &mut Out) {
    let push = |bytes: &[u8], out: &mut Out| match lower && bytes.iter().any(u8::is_ascii_uppercase)
    {
        true => out.push(&bytes.to_ascii_lowercase()),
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
