//! The shape of an escape, which the kernels and the scalar code share.

pub(crate) const fn hex_digits(lower: bool) -> &'static [u8; 16] {
    if lower { b"0123456789abcdef" } else { b"0123456789ABCDEF" }
}

/// The value of each ASCII byte as a hex digit, or `0xFF`.
pub(super) static HEX_VALUES: [u8; 128] = {
    let mut values = [0xFF; 128];
    let mut value = 0;
    while value < 16 {
        values[hex_digits(true)[value] as usize] = value as u8;
        values[hex_digits(false)[value] as usize] = value as u8;
        value += 1;
    }
    values
};

/// The last place at or up to two bytes before `at` where a cut splits no `%XX`.
#[inline]
pub(crate) fn cut_between_escapes(input: &[u8], at: usize) -> usize {
    match input[..at] {
        [.., b'%'] => at - 1,
        [.., b'%', _] => at - 2,
        _ => at,
    }
}
