//! Writing a cell: quotes where they are needed, and no formula.

use crate::messages::Messages;

/// Quotes `out[start..]` if it needs that, or `always`. With no separator known, any might be used.
pub fn quote_from(out: &mut Vec<u8>, start: usize, separator: Option<u8>, always: bool) {
    let [a, b, c] = separator.map_or(*b",;\t", |separator| [separator; 3]);
    let is_special = |byte: u8| {
        [a, b, c, b'"', b'\n', b'\r'].iter().fold(false, |is, &other| is | (byte == other))
    };
    if !always && !out[start..].iter().fold(false, |found, &byte| found | is_special(byte)) {
        return;
    }
    let value = out.split_off(start);
    out.push(b'"');
    for piece in value.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        if piece.ends_with(b"\"") {
            out.push(b'"');
        }
    }
    out.push(b'"');
}

/// Puts a `'` before results that a spreadsheet would run, and counts them.
pub struct Guard {
    is_off: bool,
    count: u64,
}

impl Guard {
    pub fn new(is_off: bool) -> Self {
        Self { is_off, count: 0 }
    }

    /// Guards `out[start..]`, unless the cell that it came from started the same way.
    pub fn defuse(&mut self, out: &mut Vec<u8>, start: usize, source: &[u8]) {
        let cell = &out[start..];
        let Some(sign) = formula_sign(cell) else { return };
        let is_number = str::from_utf8(cell).is_ok_and(|cell| {
            cell.ends_with(|c: char| c.is_ascii_digit())
                && cell.replacen(',', ".", 1).parse::<f64>().is_ok()
        });
        if !self.is_off && !is_number && formula_sign(source) != Some(sign) {
            out.insert(start, b'\'');
            self.count += 1;
        }
    }

    pub fn finish(&self, messages: &Messages) {
        if self.count > 0 {
            let cells =
                if self.count == 1 { "1 cell".into() } else { format!("{} cells", self.count) };
            messages.note(&format!(
                "a spreadsheet would run {cells} as a formula, so a ' was put in front; `--raw-cells` turns that off"
            ));
        }
    }
}

/// Some spreadsheets skip blanks before the sign.
fn formula_sign(cell: &[u8]) -> Option<u8> {
    let first = cell.first().filter(|byte| b"\t\r".contains(byte));
    cell.trim_ascii_start().first().filter(|byte| b"=+-@".contains(byte)).or(first).copied()
}
