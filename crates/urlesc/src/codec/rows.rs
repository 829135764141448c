//! Columns: many rows go through the kernel as one value, and their ends are found by counting.

use alloc::vec::Vec;

use super::escapes::cut_between_escapes;
use super::{ByteSet, Convert, Error, ErrorKind, Out, kernel};

/// Converted rows, back to back. [`Convert::append_rows`] adds to each field.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The bytes of all rows.
    pub values: Vec<u8>,
    /// Where each row ends in `values`.
    pub ends: Vec<usize>,
    /// The rows that failed, by their index in `ends`. Each is empty in `values`.
    pub failures: Vec<(usize, Error)>,
}

/// How a converter changes the length of a value that has no fault.
#[derive(Clone, Copy)]
pub(crate) struct LengthChange {
    /// Each of these bytes adds two bytes when encoding, and takes two away when decoding.
    pub(crate) marks: ByteSet,
    pub(crate) decodes: bool,
}

/// The most bytes in one pass: a fault sends only this much down the slower way.
const BATCH_LEN: usize = 4096;

pub(super) fn append<C: Convert + ?Sized>(
    converter: &C,
    values: &[u8],
    mut offsets: &[usize],
    out: &mut Rows,
) {
    let resize = converter.length_change();
    out.ends.reserve(offsets.len().saturating_sub(1));
    while let [first, rest @ ..] = offsets
        && !rest.is_empty()
    {
        let fitting = rest.iter().take_while(|end| end.wrapping_sub(*first) < BATCH_LEN).count();
        let batch = &offsets[..=fitting.max(1)];
        let before = (out.values.len(), out.ends.len());
        let joined = resize.filter(|_| fitting > 1);
        if joined.and_then(|resize| in_one_pass(converter, resize, values, batch, out)).is_none() {
            out.values.truncate(before.0);
            out.ends.truncate(before.1);
            one_by_one(converter, values, batch, out);
        }
        offsets = &offsets[batch.len() - 1..];
    }
}

fn in_one_pass<C: Convert + ?Sized>(
    converter: &C,
    resize: LengthChange,
    values: &[u8],
    offsets: &[usize],
    out: &mut Rows,
) -> Option<()> {
    let joined = values.get(offsets[0]..offsets[offsets.len() - 1])?;
    let base = out.values.len();
    let mut sound = offsets.is_sorted();
    converter.write(joined, &mut Out::appending(&mut out.values), &mut |_| sound = false).ok()?;
    sound.then_some(())?;

    // For each 64 bytes: the marks before them, and a bit for each mark among them.
    let mut windows = [(0, [0]); BATCH_LEN / 64];
    let mut total = 0;
    for (index, window) in windows[..=joined.len() / 64].iter_mut().enumerate() {
        kernel::window(&[resize.marks], &joined[64 * index..], &mut window.1);
        window.0 = total;
        total += window.1[0].count_ones() as usize;
    }
    let checks_text = resize.decodes && converter.writes_text().is_some();
    let result = &out.values;
    out.ends.extend(offsets[1..].iter().map(|end| {
        let end = end - offsets[0];
        let (before, [marks]) = windows[end / 64];
        let change = 2 * (before + (marks & !(u64::MAX << (end % 64))).count_ones() as usize);
        if !resize.decodes {
            return base + end + change;
        }
        let new_end = (base + end).wrapping_sub(change);
        let splits_char =
            checks_text && result.get(new_end).is_some_and(|byte| byte & 0xC0 == 0x80);
        sound &= cut_between_escapes(joined, end) == end && !splits_char;
        new_end
    }));
    sound.then_some(())
}

fn one_by_one<C: Convert + ?Sized>(
    converter: &C,
    values: &[u8],
    offsets: &[usize],
    out: &mut Rows,
) {
    for row in offsets.windows(2) {
        let result = match values.get(row[0]..row[1]) {
            Some(value) => converter.append_bytes(value, &mut out.values),
            None => Err(Error::new(ErrorKind::BadOffsets, 0..0)),
        };
        if let Err(error) = result {
            out.failures.push((out.ends.len(), error));
        }
        out.ends.push(out.values.len());
    }
}
