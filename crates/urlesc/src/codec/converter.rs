//! What a converter implements, and how its result becomes an allocation or a string.

use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};

use super::raw::Sink;
use super::text::{self, TextPromise};
use super::{ByteSet, Error, ErrorKind, Out, kernel};

/// Is called for each fault that a converter's policy lets pass.
pub(crate) type Faults<'a> = &'a mut dyn FnMut(Error);

/// What a converter implements. Being private to the crate, it also seals `Convert`.
pub(crate) trait Core {
    /// Appends the result. After an error, the caller removes what was written.
    fn write(&self, input: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error>;

    /// Without this promise, a result is checked for UTF-8 before it becomes a string.
    fn writes_text(&self) -> Option<TextPromise> {
        None
    }

    /// The result, or `None` if it equals the input. A converter may override it with a fast path.
    fn owned(&self, input: Input) -> Result<Option<Vec<u8>>, Error> {
        owned_by(input.bytes, |out| self.write(input.bytes, out, &mut |_| ()))
    }

    /// Converts many terminated lines in one pass, or returns `false` if it cannot.
    fn write_lines(&self, _lines: &[u8], _terminator: u8, _out: &mut Out) -> bool {
        false
    }

    /// How the length of a valid value changes, if counting some of its bytes is enough to tell.
    fn length_change(&self) -> Option<LengthChange> {
        None
    }

    /// How many bytes of a stream can be converted before the rest arrives, with the same result.
    #[cfg(feature = "std")]
    fn ready_len(&self, _pending: &[u8]) -> usize {
        0
    }

    /// The first sign that valid input is not what the caller thinks: escapes that will be encoded
    /// again, or `&amp;` in a URL.
    #[cfg_attr(not(feature = "op"), allow(dead_code))]
    fn warning(&self, _input: &[u8]) -> Option<Error> {
        None
    }
}

/// How a converter changes the length of a value that has no fault.
#[derive(Clone, Copy)]
pub(crate) struct LengthChange {
    /// Each of these bytes adds two bytes when encoding, and takes two away when decoding.
    pub(crate) marks: ByteSet,
    pub(crate) decodes: bool,
}

/// Bytes that may be known to be UTF-8, which saves checking them.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) bytes: &'a [u8],
    pub(super) known_text: bool,
}

impl Input<'_> {
    #[inline]
    pub(crate) fn is_text(self) -> bool {
        self.known_text || kernel::is_utf8(self.bytes)
    }
}

/// What `write` makes of `input`, in an allocation of its size, or `None` if it is the same.
#[inline(always)]
pub(crate) fn owned_by(
    input: &[u8],
    write: impl FnOnce(&mut Out) -> Result<(), Error>,
) -> Result<Option<Vec<u8>>, Error> {
    // A box is returned in registers. A vector would be returned through memory, and would force
    // the result of the caller's fast path into that memory too.
    Ok(boxed_by(input, write)?.map(Vec::from))
}

#[inline(never)]
fn boxed_by(
    input: &[u8],
    write: impl FnOnce(&mut Out) -> Result<(), Error>,
) -> Result<Option<Box<[u8]>>, Error> {
    let (mut room, mut spill) = (kernel::stack_room(), Vec::new());
    let mut out = Out::fixed(Sink::new(&mut room), &mut spill);
    write(&mut out)?;
    if out.bytes() == input {
        return Ok(None);
    }
    if out.len() <= kernel::stack_room().len() {
        return Ok(Some(out.bytes().into()));
    }
    Ok(Some(spill.into()))
}

/// The result as text, borrowed when nothing changes.
#[inline(always)]
pub(crate) fn owned_text<'a, C: Core + ?Sized>(
    converter: &C,
    input: &'a str,
) -> Result<Cow<'a, str>, Error> {
    match converter.owned(Input { bytes: input.as_bytes(), known_text: true })? {
        None => Ok(Cow::Borrowed(input)),
        Some(result) => checked_text(converter, Cow::Owned(result), input.len()),
    }
}

#[inline(always)]
#[expect(unsafe_code)]
pub(super) fn checked_text<'a, C: Core + ?Sized>(
    converter: &C,
    result: Cow<'a, [u8]>,
    input_len: usize,
) -> Result<Cow<'a, str>, Error> {
    if converter.writes_text().is_some() || kernel::is_utf8(&result) {
        // SAFETY: the converter that made `result` has promised it, or it has just been checked.
        Ok(unsafe { text::assume_text(result) })
    } else {
        Err(Error::new(ErrorKind::InvalidUtf8, 0..input_len))
    }
}

/// Appends the result to a string, in place if the converter promises text.
#[inline]
#[expect(unsafe_code)]
pub(super) fn append_text<C: Core + ?Sized>(
    converter: &C,
    input: &str,
    out: &mut String,
) -> Result<(), Error> {
    if converter.writes_text().is_none() {
        return owned_text(converter, input).map(|text| out.push_str(&text));
    }
    // The string is empty meanwhile, so a panic cannot leave half a character in it.
    let mut bytes = core::mem::take(out).into_bytes();
    let result = append_bytes(converter, input.as_bytes(), &mut bytes, &mut |_| ());
    // SAFETY: it was a string, and the converter has promised that what it appended is UTF-8.
    *out = unsafe { text::assume_text(Cow::Owned(bytes)) }.into_owned();
    result
}

/// Appends the result, or nothing after an error.
#[inline]
pub(super) fn append_bytes<C: Core + ?Sized>(
    converter: &C,
    input: &[u8],
    out: &mut Vec<u8>,
    faults: Faults,
) -> Result<(), Error> {
    let start = out.len();
    converter.write(input, &mut Out::appending(out), faults).inspect_err(|_| out.truncate(start))
}
