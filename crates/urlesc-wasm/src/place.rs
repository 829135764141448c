//! Turns spans in bytes into the units that people and JavaScript count.

use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Place {
    /// In characters, from 1.
    position: usize,
    line: usize,
    column: usize,
    /// In UTF-16 code units, from 0.
    start: usize,
    end: usize,
}

/// Counts on from the last span, so that spans in order cost one pass over the input together.
pub struct Locator<'a> {
    input: &'a [u8],
    at: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(input: &'a str) -> Self {
        let place = Place { position: 1, line: 1, column: 1, start: 0, end: 0 };
        Self { input: input.as_bytes(), at: 0, place }
    }

    /// `span` must not start before the previous one.
    pub fn locate(&mut self, span: Range<usize>) -> Place {
        let passed = self.input.get(self.at..span.start).unwrap_or_default();
        self.at += passed.len();
        let place = &mut self.place;
        place.position += chars(passed);
        place.line += memchr::memchr_iter(b'\n', passed).count();
        place.column = match memchr::memrchr(b'\n', passed) {
            Some(last) => 1 + chars(&passed[last + 1..]),
            None => place.column + chars(passed),
        };
        place.start += code_units(passed);
        place.end = place.start + code_units(self.input.get(span).unwrap_or_default());
        *place
    }
}

fn chars(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

fn code_units(utf8: &[u8]) -> usize {
    chars(utf8) + utf8.iter().filter(|&&byte| byte >= 0xF0).count()
}
