//! Runs a converter over the input, whole or line by line, and gathers its faults.

use std::ops::Range;

use urlesc::{Advice, Convert, Error, ErrorKind};

use crate::options::{Mode, Plan};
use crate::text::start_of;

/// Faults after these are only counted.
const MAX_FAULTS: usize = 200;
/// Lines go to the kernel in blocks of about this size, so one faulty line slows only its block.
const BLOCK_LEN: usize = 16 * 1024;

/// An error of the library, with the value that it was found in.
pub struct Fault<'a> {
    error: Error,
    value: &'a [u8],
    /// Where the value starts in the input.
    offset: usize,
    /// The value was converted all the same, and nothing was lost.
    pub is_warning: bool,
}

impl<'a> Fault<'a> {
    pub fn caution(input: &'a str, error: Error) -> Self {
        Self { error, value: input.as_bytes(), offset: 0, is_warning: true }
    }

    pub fn kind(&self) -> ErrorKind {
        self.error.kind()
    }

    /// In bytes of the whole input.
    pub fn span(&self) -> Range<usize> {
        self.offset + self.error.span().start..self.offset + self.error.span().end
    }

    pub fn has_escaped_plus(&self) -> bool {
        [b"%2B", b"%2b"].iter().any(|plus| memchr::memmem::find(self.value, *plus).is_some())
    }

    pub fn advice(&self) -> Advice {
        Advice::new(self.value, self.error)
    }
}

#[derive(Default)]
pub struct Faults<'a> {
    /// The first of them, in order of position.
    pub listed: Vec<Fault<'a>>,
    pub count: usize,
}

impl<'a> Faults<'a> {
    pub fn push(&mut self, fault: Fault<'a>) {
        self.count += 1;
        if self.listed.len() < MAX_FAULTS {
            let index =
                self.listed.partition_point(|known| known.span().start <= fault.span().start);
            self.listed.insert(index, fault);
        }
    }
}

/// The starts of an input and of its result, which are all that hints and the picture look at.
pub struct Sample<'a> {
    pub input: &'a str,
    pub result: &'a str,
    pub has_faults: bool,
    /// The result goes on.
    pub is_cut: bool,
}

impl<'a> Sample<'a> {
    pub fn new(input: &'a str, result: &'a [u8], faults: &Faults) -> Self {
        const LEN: usize = 16 * 1024;
        let is_cut = result.len() > LEN;
        let result = result[..result.len().min(LEN)].utf8_chunks().next();
        // A cut among the escapes of one character, of which there are up to four, looks like a fault.
        let mut starts = (0..12).map(|less| start_of(input, LEN - less));
        Self {
            input: starts.find(|it| urlesc::decode(it).is_ok()).unwrap_or(start_of(input, LEN)),
            result: result.map_or("", |chunk| chunk.valid()),
            has_faults: faults.count > 0,
            is_cut,
        }
    }
}

/// Appends the result to `out`. A value that cannot be converted at all leaves nothing.
pub fn convert<'a>(plan: &Plan, input: &'a str, out: &mut Vec<u8>) -> Faults<'a> {
    let (converter, input) = (&*plan.converter, input.as_bytes());
    let mut run = Run { converter, mode: plan.mode, input, out, faults: Faults::default() };
    if plan.by_line {
        run.lines()
    } else {
        run.value(0..input.len())
    }
    run.faults
}

/// The first line of a list that is decoded into several, after which the rows no longer match.
pub fn first_split_line(plan: &Plan, input: &str, result: &[u8]) -> Option<Range<usize>> {
    let breaks = |text: &[u8]| -> usize {
        b"\n\r".iter().map(|&byte| memchr::memchr_iter(byte, text).count()).sum()
    };
    if plan.mode != Mode::Decode || !plan.by_line || breaks(result) <= breaks(input.as_bytes()) {
        return None;
    }
    let mut start = 0;
    input.split('\n').map(str::as_bytes).find_map(|line| {
        let span = start..start + line.len();
        start = span.end + 1;
        (breaks(&plan.converter.to_bytes(line).ok()?) > breaks(line)).then_some(span)
    })
}

struct Run<'a, 'r> {
    converter: &'r dyn Convert,
    mode: Mode,
    input: &'a [u8],
    out: &'r mut Vec<u8>,
    faults: Faults<'a>,
}

impl Run<'_, '_> {
    fn lines(&mut self) {
        let input = self.input;
        let terminated = memchr::memrchr(b'\n', input).map_or(0, |last| last + 1);
        let mut start = 0;
        while start < terminated {
            let reach = (start + BLOCK_LEN).min(terminated - 1);
            let end = reach + memchr::memchr(b'\n', &input[reach..]).unwrap_or(0) + 1;
            self.block(start..end);
            start = end;
        }
        self.value(terminated..input.len());
    }

    fn block(&mut self, block: Range<usize>) {
        let lines = &self.input[block.clone()];
        if self.converter.append_lines(lines, b'\n', self.out) {
            return;
        }
        let mut start = block.start;
        for end in memchr::memchr_iter(b'\n', lines).map(|at| block.start + at) {
            self.value(start..end);
            self.out.push(b'\n');
            start = end + 1;
        }
    }

    fn value(&mut self, span: Range<usize>) {
        let (offset, value) = (span.start, &self.input[span]);
        let outcome = self.converter.report(value, self.out, &mut |error| {
            // An encoder goes on with `&#N;`, whereas a URL that cannot be fixed is left as it is.
            let is_warning = self.mode == Mode::Encode && error.kind() == ErrorKind::Unmappable;
            self.faults.push(Fault { error, value, offset, is_warning });
        });
        if let Err(error) = outcome {
            self.faults.push(Fault { error, value, offset, is_warning: false });
        }
    }
}
