//! One spelling for URLs that lead to the same page, as a key for finding duplicates.

use alloc::vec::Vec;

use super::dots::{Path, may_have_dots};
use super::host::port_number;
use super::pairs::{Form, Layout, Pairs, Syntax, compare_names};
use super::parts::{Head, Parts, Scheme};
use super::refusal::{bad_start, has_content};
use crate::charset::Charset;
use crate::codec::Out;
use crate::form::fields::Field;

/// A quick test on a valid, normalized URL. It may say no to one that is canonical.
pub(super) fn is_canonical(url: &[u8]) -> bool {
    let head = Head::split(url);
    let rest = &url[head.end()..];
    head.is_plain
        && rest.starts_with(b"/")
        && memchr::memchr2(b'?', b'#', rest).is_none()
        && !may_have_dots(rest)
}

/// `url` must be valid and normalized. Names are read in `charset`.
pub(super) fn write_canonical(url: &[u8], charset: Charset, out: &mut Out) {
    let parts = Parts::split(url).with_drive_in_path(url);
    if has_content(url) {
        return out.push(&url[..parts.query.map_or(parts.path.end, |query| query.end)]);
    }
    out.push(&url[..parts.host.as_ref().map_or(parts.path.start, |host| host.end)]);
    if let Some(port) = parts.port.clone().map(|port| &url[port]).filter(|port| !port.is_empty())
        && port_number(port) != default_port(&url[parts.scheme.clone().unwrap_or_default()])
    {
        let zeros = port.iter().take_while(|&&digit| digit == b'0').count();
        out.push(b":");
        out.push(&port[zeros.min(port.len() - 1)..]);
    }
    write_path(&url[parts.path.clone()], &parts, out);
    if parts.query.is_some() {
        let mut syntax = Syntax::FORM;
        syntax.decoder = syntax.decoder.charset(charset);
        let layout = Layout { form: Form::Url, query: parts.query, fragment: None };
        write_sorted(&syntax.pairs(url, &layout), out);
    }
}

fn default_port(scheme: &[u8]) -> Option<u16> {
    match scheme {
        b"http" | b"ws" => Some(80),
        b"https" | b"wss" => Some(443),
        b"ftp" => Some(21),
        _ => None,
    }
}

fn write_path(text: &[u8], parts: &Parts, out: &mut Out) {
    let path = Path { kind: parts.kind, start: out.len() };
    // In `http:/a/../b` and `///a/../b`, a browser may take `a` for the host.
    let may_hold_host = match (parts.kind, &parts.host) {
        (Scheme::File | Scheme::Other, _) | (Scheme::Missing, None) => false,
        (_, host) => host.as_ref().is_none_or(|host| host.is_empty()),
    };
    match text {
        [] if parts.host.is_some() && parts.kind.is_special() => out.push(b"/"),
        // The drive of `file://C:/a`.
        [first, ..] if *first != b'/' && parts.host.is_some() => _ = path.append(text, out),
        _ if may_hold_host || !may_have_dots(text) => out.push(text),
        [b'/', segments @ ..] => {
            path.append(segments, out);
            if parts.host.is_none() {
                path.guard(out);
            }
        }
        _ if parts.kind == Scheme::Missing => write_relative(text, out),
        _ => out.push(text),
    }
}

/// Keeps each `..` that leaves the folder of the page, and a `./` without which the path would be
/// read as something else.
fn write_relative(text: &[u8], out: &mut Out) {
    let mut rooted = Vec::new();
    let above_root =
        Path { kind: Scheme::Missing, start: 0 }.append(text, &mut Out::appending(&mut rooted));
    let path = &rooted[1..];
    let first = path.split(|&byte| byte == b'/').next().unwrap_or(path);
    if above_root > 0 {
        out.push(&b"../".repeat(above_root));
    } else if first.is_empty()
        || first.contains(&b':')
        || bad_start(path, &Parts::split(path)).is_some()
    {
        out.push(b"./");
    }
    out.push(path);
}

fn write_sorted(pairs: &Pairs, out: &mut Out) {
    let keyed = |field: Field| (pairs.sort_key(&field), field.name.start..field.value.end);
    let mut keyed: Vec<_> = pairs.non_empty().map(keyed).collect();
    keyed.sort_by(|(a, _), (b, _)| compare_names(a, b));
    for (index, (_, span)) in keyed.into_iter().enumerate() {
        out.push(if index == 0 { b"?" } else { b"&" });
        out.push(&pairs.text[span]);
    }
}
