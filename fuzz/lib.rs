//! What the fuzz targets share: the properties of the library's tests.

#[path = "../crates/urlesc/tests/library/properties/mod.rs"]
pub mod properties;

use properties::Dice;

/// The first four bytes choose the options and the CPU level, and the rest is the input.
pub fn check(data: &[u8], properties: &[fn(&mut Dice, &[u8])]) {
    let Some((seed, input)) = data.split_first_chunk() else { return };
    let mut dice = Dice(u32::from_le_bytes(*seed).into());
    dice.pick(&urlesc::Cpu::available().collect::<Vec<_>>()).select();
    properties.iter().for_each(|property| property(&mut dice, input));
}
