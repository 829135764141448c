//! Writing each part of a URL with the escapes that it needs.

use super::parts::{Parts, Scheme, segment_len};
use super::validity::{FIRST_SEGMENT, TAIL, USERINFO, checked_host, drive_letter};
use crate::charset::Charset;
use crate::codec::escapes::first_js_escape;
use crate::codec::kernel::{Escaping, find};
use crate::codec::{ByteSet, Core, Error, Out, Set};
use crate::value::{Encoder, Unmappable};

/// How the non-ASCII text of a web URL's query becomes bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct QueryCharset {
    pub charset: Charset,
    pub unmappable: Unmappable,
}

pub(super) fn write_parts(
    url: &[u8],
    parts: &Parts,
    charset: QueryCharset,
    out: &mut Out,
) -> Result<(), Error> {
    out.push(&url[..parts.scheme.as_ref().map_or(0, |scheme| scheme.end + 1)]);
    write_authority(url, parts, out)?;
    write_path(&url[parts.path.clone()], parts, out);
    write_tail(url, parts, charset, out)
}

/// Writes `//` and the authority, if there is one.
pub(super) fn write_authority(url: &[u8], parts: &Parts, out: &mut Out) -> Result<(), Error> {
    let Some(host) = checked_host(url, parts)? else { return Ok(()) };
    out.push(b"//");
    if let Some(userinfo) = parts.userinfo.clone() {
        const { &Escaping::repairing(USERINFO) }.append(&url[userinfo], out);
        out.push(b"@");
    }
    out.push(&host);
    if let Some(port) = &parts.port {
        out.push(&url[port.start - 1..port.end]);
    }
    Ok(())
}

fn write_path(mut path: &[u8], parts: &Parts, out: &mut Out) {
    if parts.kind == Scheme::Missing && parts.host.is_none() {
        let first;
        (first, path) = path.split_at(segment_len(Scheme::Missing, path));
        const { &Escaping::repairing(FIRST_SEGMENT) }.append(first, out);
    }
    if parts.kind == Scheme::File {
        let slash = usize::from(path.first().is_some_and(|&byte| Scheme::File.is_slash(byte)));
        if let Some(letter) = drive_letter(&path[slash..]) {
            out.push(&[b'/', letter, b':'][1 - slash..]);
            path = &path[slash + 2..];
        }
    }
    write_slashed(path, parts.kind, out);
}

/// Writes a path, with `/` for `\` where a browser reads it so.
pub(super) fn write_slashed(mut path: &[u8], kind: Scheme, out: &mut Out) {
    while kind.is_special()
        && let Some(at) = find(&const { ByteSet::of(b"\\") }, path)
    {
        write_escaped(&path[..at], out);
        out.push(b"/");
        path = &path[at + 1..];
    }
    write_escaped(path, out);
}

/// Writes text of a path, a query or a fragment.
pub(super) fn write_escaped(text: &[u8], out: &mut Out) {
    const { &Escaping::repairing(TAIL) }.append(text, out);
}

/// Writes the query and the fragment. Fails at a `%uXXXX` in any part, which `%25` would destroy.
pub(super) fn write_tail(
    url: &[u8],
    parts: &Parts,
    QueryCharset { charset, unmappable }: QueryCharset,
    out: &mut Out,
) -> Result<(), Error> {
    first_js_escape(url).map_or(Ok(()), Err)?;
    if let Some(query) = &parts.query {
        let (start, text) = (query.start - 1, &url[query.start - 1..query.end]);
        if charset == Charset::UTF_8 || matches!(parts.kind, Scheme::Socket | Scheme::Other) {
            write_escaped(text, out);
        } else {
            let encoder = const { Encoder::new(Set::keeping(TAIL)).keep_escapes(true) };
            let encoder = encoder.charset(charset).unmappable(unmappable);
            encoder.write(text, out, &mut |_| ()).map_err(|error| error.shifted(start))?;
        }
    }
    if let Some(fragment) = parts.fragment.clone() {
        out.push(b"#");
        write_escaped(&url[fragment], out);
    }
    Ok(())
}
