//! The outputs of a converter. Each is built on one method, [`Core::write`].

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;

use super::converter::{self, Core, Input, checked_text, owned_text};
use super::raw::Sink;
use super::rows::{self, Rows};
use super::{Error, ErrorKind, Out};

/// The outputs that every converter offers. After an error, what was appended is taken back.
///
/// ```
/// use urlesc::{Convert, Encoder, Set};
///
/// const FORM: Encoder = Encoder::new(Set::FORM);
///
/// let mut url = String::from("/search?q=");
/// FORM.append("red fox", &mut url)?;
/// assert_eq!(url, "/search?q=red+fox");
///
/// let mut buffer = [0; 16];
/// let len = FORM.write_slice(b"1+1", &mut buffer)?;
/// assert_eq!(&buffer[..len], b"1%2B1");
///
/// assert_eq!(format!("q={}", FORM.display("a&b")?), "q=a%26b");
/// # Ok::<(), urlesc::Error>(())
/// ```
#[expect(private_bounds, reason = "the methods of `Core` are for this crate only")]
pub trait Convert: Core {
    /// The result as text, borrowed when nothing changes.
    #[inline]
    fn to_text<'a>(&self, input: &'a [u8]) -> Result<Cow<'a, str>, Error> {
        checked_text(self, self.to_bytes(input)?, input.len())
    }

    /// The result as bytes, borrowed when nothing changes.
    #[inline]
    fn to_bytes<'a>(&self, input: &'a [u8]) -> Result<Cow<'a, [u8]>, Error> {
        let result = self.owned(Input { bytes: input, known_text: false })?;
        Ok(result.map_or(Cow::Borrowed(input), Cow::Owned))
    }

    /// Appends the result to a string.
    #[inline]
    fn append(&self, input: &str, out: &mut String) -> Result<(), Error> {
        converter::append_text(self, input, out)
    }

    /// Appends the result to a vector.
    #[inline]
    fn append_bytes(&self, input: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
        self.report(input, out, &mut |_| ())
    }

    /// Appends the result, and calls `on_fault` for each fault that the policy lets pass.
    /// With [`Errors::Keep`](crate::Errors::Keep), this is the `report` policy.
    ///
    /// ```
    /// use urlesc::{Convert, Decoder, Errors};
    ///
    /// let (mut text, mut faults) = (Vec::new(), Vec::new());
    /// let decoder = Decoder::new().errors(Errors::Keep);
    /// decoder.report(b"5%%20off", &mut text, &mut |fault| faults.push(fault.span()))?;
    /// assert_eq!(text, b"5% off");
    /// assert_eq!(faults, [1..2]);
    /// # Ok::<(), urlesc::Error>(())
    /// ```
    #[inline]
    fn report(
        &self,
        input: &[u8],
        out: &mut Vec<u8>,
        on_fault: &mut dyn FnMut(Error),
    ) -> Result<(), Error> {
        converter::append_bytes(self, input, out, on_fault)
    }

    /// Writes the result at the start of `out` and returns its length. The rest of `out` may be
    /// overwritten. A result that fits allocates nothing, except for `repeat`, `mojibake` and URLs
    /// whose host or spacing needs repair.
    #[inline]
    fn write_slice(&self, input: &[u8], out: &mut [u8]) -> Result<usize, Error> {
        let mut spill = Vec::new();
        let mut fixed = Out::fixed(Sink::over(out), &mut spill);
        self.write(input, &mut fixed, &mut |_| ())?;
        let len = fixed.len();
        if spill.capacity() > 0 {
            let full = || Error::new(ErrorKind::OutputFull, 0..input.len());
            out.get_mut(..len).ok_or_else(full)?.copy_from_slice(&spill);
        }
        Ok(len)
    }

    /// The result for `format!` and `write!`. Faults show here, since formatting must not fail.
    fn display<'a>(&self, input: &'a str) -> Result<Displayed<'a>, Error> {
        owned_text(self, input).map(Displayed)
    }

    /// Converts lines that each end in `terminator` (a control, such as LF) in one pass of the
    /// kernel, and keeps the terminators. Returns `false` and appends nothing if a line has a fault
    /// or needs the slow path; convert them one by one then.
    ///
    /// ```
    /// use urlesc::{Convert, Encoder};
    ///
    /// let mut out = Vec::new();
    /// assert!(Encoder::default().append_lines(b"a b\nc/d\n", b'\n', &mut out));
    /// assert_eq!(out, b"a%20b\nc%2Fd\n");
    /// ```
    fn append_lines(&self, lines: &[u8], terminator: u8, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        let done =
            terminator < b' ' && self.write_lines(lines, terminator, &mut Out::appending(out));
        if !done {
            out.truncate(start);
        }
        done
    }

    /// Converts a column, in which row `i` is `values[offsets[i]..offsets[i + 1]]`, and adds its
    /// rows to `out`. No escape or character joins across rows.
    ///
    /// ```
    /// use urlesc::{Convert, Decoder, Rows};
    ///
    /// let mut rows = Rows::default();
    /// Decoder::new().append_rows(b"a%20b%4z%21", &[0, 5, 8, 11], &mut rows);
    /// assert_eq!(rows.values, b"a b!");
    /// assert_eq!(rows.ends, [3, 3, 4]);
    /// assert_eq!(rows.failures[0].0, 1);
    /// ```
    fn append_rows(&self, values: &[u8], offsets: &[usize], out: &mut Rows) {
        rows::append(self, values, offsets, out);
    }

    /// Converts what is read from `source` as one value.
    #[cfg(feature = "std")]
    fn reader<R: std::io::Read>(self, source: R) -> super::Reader<Self, R>
    where
        Self: Sized,
    {
        super::Reader::new(self, source)
    }

    /// Converts what is written to it as one value. End with [`Writer::finish`](super::Writer::finish).
    #[cfg(feature = "std")]
    fn writer<W: std::io::Write>(self, sink: W) -> super::Writer<Self, W>
    where
        Self: Sized,
    {
        super::Writer::new(self, sink)
    }
}

/// The result of [`Convert::display`].
#[derive(Clone, Debug)]
pub struct Displayed<'a>(Cow<'a, str>);

impl fmt::Display for Displayed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
