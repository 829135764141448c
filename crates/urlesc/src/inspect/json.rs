//! A report as JSON. Through `serde_json`, which tests each byte of each string on its own, writing
//! a report takes as long as making it.

use alloc::{boxed::Box, vec::Vec};
use std::io::Write;

use super::report::{Finding, Host, Nested, Pair, Part, Report, Severity};
use crate::codec::{ByteSet, kernel::find};

impl Report<'_> {
    /// Appends the report as one line of JSON, the same as `serde_json` gives.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        self.write(out);
    }
}

trait Json {
    fn write(&self, out: &mut Vec<u8>);
}

/// The pattern lists every field, so that one cannot be forgotten here.
macro_rules! objects {
    ($($type:ty { $first:ident $(, $field:ident)* })*) => {$(
        impl Json for $type {
            fn write(&self, out: &mut Vec<u8>) {
                let Self { $first $(, $field)* } = self;
                out.extend_from_slice(concat!("{\"", stringify!($first), "\":").as_bytes());
                $first.write(out);
                $(
                    out.extend_from_slice(concat!(",\"", stringify!($field), "\":").as_bytes());
                    $field.write(out);
                )*
                out.push(b'}');
            }
        }
    )*};
}

objects! {
    Report<'_> { url, parts, host, query, fragment, nested, findings, omitted }
    Part<'_> { name, start, end, raw, decoded }
    Host { ascii, unicode }
    Pair<'_> { name, value, nested }
    Nested { part, start, end, report }
    Finding { code, severity, start, end, message, help }
}

impl Json for str {
    fn write(&self, out: &mut Vec<u8>) {
        const ESCAPED: ByteSet = ByteSet::range(0, 0x1F).with(b"\"\\");
        let mut rest = self.as_bytes();
        out.push(b'"');
        while let Some(at) = find(&ESCAPED, rest) {
            out.extend_from_slice(&rest[..at]);
            match b"\"\\\x08\x0C\n\r\t".iter().position(|&byte| byte == rest[at]) {
                Some(index) => out.extend_from_slice(&[b'\\', b"\"\\bfnrt"[index]]),
                None => _ = write!(out, "\\u{:04x}", rest[at]),
            }
            rest = &rest[at + 1..];
        }
        out.extend_from_slice(rest);
        out.push(b'"');
    }
}

impl Json for usize {
    fn write(&self, out: &mut Vec<u8>) {
        if *self >= 10 {
            (self / 10).write(out);
        }
        out.push(b'0' + (self % 10) as u8);
    }
}

impl Json for Severity {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Error => "error".write(out),
            Self::Warning => "warning".write(out),
        }
    }
}

impl<T: Json> Json for [T] {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(b'[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            item.write(out);
        }
        out.push(b']');
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

impl<T: Json> Json for Box<T> {
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }
}
