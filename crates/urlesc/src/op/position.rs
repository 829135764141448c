//! Lines and columns, as people count them.

use crate::codec::kernel::count_byte;

/// A line and a column, both from 1. The column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The start of a line.
    pub const fn line(line: usize) -> Self {
        Self { line, column: 1 }
    }

    /// Where `text` ends if it starts here, and `line_end` ends each of its lines.
    #[must_use]
    pub fn after(self, text: &[u8], line_end: u8) -> Self {
        match memchr::memrchr(line_end, text) {
            Some(last) => {
                Self::line(self.line + count_byte(line_end, text)).along(&text[last + 1..])
            }
            None => self.along(text),
        }
    }

    /// Where `text` ends if it starts here, and stays on this line.
    pub(super) fn along(self, text: &[u8]) -> Self {
        let chars = text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        Self { column: self.column + chars, ..self }
    }
}
