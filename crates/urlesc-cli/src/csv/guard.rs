//! Keeps a spreadsheet from running a cell that we wrote.

use super::quote_from;
use crate::messages::Messages;

/// Puts a `'` before results that a spreadsheet would run, and counts them.
pub struct Guard {
    is_off: bool,
    count: u64,
}

impl Guard {
    pub fn new(is_off: bool) -> Self {
        Self { is_off, count: 0 }
    }

    /// Makes `out[start..]` a cell that came from no other: guarded, and quoted where it needs that.
    pub fn close_new_cell(&mut self, out: &mut Vec<u8>, start: usize, separator: Option<u8>) {
        self.defuse(out, start, b"");
        quote_from(out, start, separator, false);
    }

    /// Guards `out[start..]`, unless the cell that it came from started the same way.
    pub(super) fn defuse(&mut self, out: &mut Vec<u8>, start: usize, source: &[u8]) {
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
