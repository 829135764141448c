//! A list of lines, converted a chunk at a time.
//!
//! On a long file, several threads each read a chunk, convert it, and wait
//! for their turn to write it. So the output and the messages are in order, and there are never more
//! chunks in memory than threads. A pipe gets one thread: another could be waiting for input when the
//! run should end.

use std::cell::Cell;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use memchr::{memchr, memchr_iter, memrchr};
use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use urlesc::MAX_VALUE_LEN;
use urlesc::op::{Gives, Likeness, Position, Verb, has_several_columns, likeness};

use crate::args::PairFormat;
use crate::input::{Buffer, Input};
use crate::job::Style;
use crate::print::Delivery;

/// How much of an input is looked at to tell what it is.
const MAX_START_LEN: usize = 1 << 20;
/// Starting threads costs about as much as converting this much.
const PARALLEL_FROM: usize = 1 << 20;
/// How much of a file that is named as a table is looked at.
const SAMPLE_LEN: usize = 16 << 10;
/// More would only wait for the one that reads or writes.
const MAX_THREADS: usize = 8;

static THREADS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = std::thread::available_parallelism().ok()?.get().min(MAX_THREADS);
    (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok())?
});

thread_local! {
    /// A thread keeps its buffers, which are then in its own core's cache.
    static INPUT: Cell<Buffer> = Cell::default();
    static RESULTS: Cell<Vec<u8>> = Cell::default();
}

pub fn convert(input: &mut Input, terminator: u8, delivery: &mut Delivery) -> Result<()> {
    let job = delivery.job;
    let ends_in_cr = terminator == b'\n' && ends_lines_in_cr(input)?;
    if job.operation.refuses_tables() {
        refuse_table(input)?;
    }
    let reads_pairs = job.verb == Verb::Query && job.operation.gives() != Gives::Text;
    if input.is_named_as_table
        || reads_pairs && likeness(input.pending(), input.has_ended) == Likeness::Table
    {
        let message =
            "each line of this table is taken as one value; to work on one column, use `--column`";
        delivery.messages.warn("table-as-lines", message);
    }
    let (name, is_transcoded) = (input.name.clone(), input.is_transcoded);
    let turns = Turns { state: Mutex::new((Some(0), delivery)), has_moved: Condvar::new() };
    let work = |chunk: Chunk| {
        let (mut run, mut printer) = turns.lock().1.start(&name, is_transcoded);
        let (mut results, mut outcome) = (RESULTS.take(), chunk.outcome);
        run.position = Position::line(chunk.line);
        if outcome.is_ok() {
            outcome = run
                .lines(chunk.lines.pending(), terminator, &mut results, &mut printer)
                .map_err(Into::into);
        }
        // What came before a failure is still written.
        let outcome = turns.take(chunk.number, |delivery| {
            delivery.flush(&run, &mut printer, &mut results).and(outcome)
        });
        INPUT.set(chunk.lines);
        RESULTS.set(results);
        outcome
    };
    // Each row of a table of pairs depends on the widths of those before it.
    let may_share = input.is_file && job.style != Style::Pairs(PairFormat::Table);
    let mut chunks = Chunks {
        input,
        terminator,
        ends_in_cr,
        number: 0,
        line: 1,
        total_len: 0,
        is_usual: false,
        has_ended: false,
    };
    while let Some(chunk) = chunks.next() {
        work(chunk)?;
        if may_share
            && chunks.is_usual
            && chunks.total_len >= PARALLEL_FROM
            && let Some(threads) = &*THREADS
        {
            let usual = std::iter::from_fn(|| chunks.is_usual.then(|| chunks.next())?);
            threads.install(|| usual.par_bridge().try_for_each(work))?;
        }
    }
    turns.lock().1.records += chunks.line - 1;
    Ok(())
}

/// Whether the input has a CR and no LF, as far as its start shows.
fn ends_lines_in_cr(input: &mut Input) -> Result<bool> {
    loop {
        let added = input.read_more()?;
        let start = input.pending();
        if memchr(b'\n', &start[start.len() - added..]).is_some() {
            return Ok(false);
        } else if added == 0 || start.len() > MAX_START_LEN {
            return Ok(memchr(b'\r', start).is_some() && memchr(b'\n', start).is_none());
        }
    }
}

/// Fails if the input is a table, whose other cells would be taken for part of a URL.
pub fn refuse_table(input: &mut Input) -> Result<()> {
    while (input.is_named_as_table || input.pending().is_empty())
        && input.pending().len() < SAMPLE_LEN
        && input.read_more()? > 0
    {}
    let is_table = loop {
        let (start, at_end) = (input.pending(), input.has_ended);
        match likeness(start, at_end) {
            Likeness::Undecided if start.len() < MAX_START_LEN => _ = input.read_more()?,
            found => {
                break found == Likeness::Table
                    || input.is_named_as_table && has_several_columns(start, at_end);
            }
        }
    };
    if is_table {
        bail!(
            "{} is a table, and its other cells would be damaged; name the column with `--column NAME` or \
             `--field N`, or use `--record url` if each line is one URL",
            input.name
        );
    }
    Ok(())
}

/// Whole lines, each with its terminator.
struct Chunk {
    number: usize,
    /// The number of its first line.
    line: usize,
    lines: Buffer,
    /// An error here ends the run, once the chunks before this one are written.
    outcome: Result<()>,
}

struct Chunks<'a> {
    input: &'a mut Input,
    terminator: u8,
    ends_in_cr: bool,
    number: usize,
    line: usize,
    total_len: usize,
    /// The last chunk was of the usual size. One with a huge line is converted alone, to save memory.
    is_usual: bool,
    has_ended: bool,
}

impl Chunks<'_> {
    /// Reads until there is a whole line, and gives where the last one ends.
    fn read(&mut self) -> Result<usize> {
        let (input, mut searched) = (&mut *self.input, 0);
        loop {
            let fresh = &mut input.pending_mut()[searched..];
            if self.ends_in_cr {
                fresh
                    .iter_mut()
                    .for_each(|byte| *byte = if *byte == b'\r' { b'\n' } else { *byte });
            }
            let (first, last) = (memchr(self.terminator, fresh), memrchr(self.terminator, fresh));
            // The limit leaves room for a CR.
            if searched + first.unwrap_or(fresh.len()) > MAX_VALUE_LEN + 1 {
                bail!(
                    "{}:{}: the line is longer than the limit of 64 MiB; `--whole` streams one value of any size",
                    input.name,
                    self.line
                );
            }
            if let Some(last) = last {
                self.is_usual = searched < PARALLEL_FROM;
                return Ok(searched + last + 1);
            }
            searched += fresh.len();
            if input.read_more()? == 0 {
                (self.has_ended, self.is_usual) = (true, false);
                if searched > 0 {
                    input.push(self.terminator);
                }
                return Ok(input.pending().len());
            }
        }
    }
}

impl Iterator for Chunks<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if self.has_ended {
            return None;
        }
        // The read goes into this thread's buffer, and what follows the last line stays with the input.
        let spare = self.input.swap_buffer(INPUT.take());
        let outcome = self.read();
        self.has_ended |= outcome.is_err();
        let len = *outcome.as_ref().unwrap_or(&0);
        let lines = self.input.split_off(len, spare);
        let (number, line) = (self.number, self.line);
        self.number += 1;
        self.line += memchr_iter(self.terminator, lines.pending()).count();
        self.total_len = self.total_len.saturating_add(len);
        Some(Chunk { number, line, lines, outcome: outcome.map(drop) })
    }
}

/// Lets chunks use `T` in the order of their numbers.
struct Turns<T> {
    /// Whose turn it is. After a failure, nobody's.
    state: Mutex<(Option<usize>, T)>,
    has_moved: Condvar,
}

impl<T> Turns<T> {
    fn lock(&self) -> MutexGuard<'_, (Option<usize>, T)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the turn of chunk `number`. If an earlier one fails, that turn never comes.
    fn take(&self, number: usize, act: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
        let waited = self
            .has_moved
            .wait_while(self.lock(), |(turn, _)| turn.is_some_and(|turn| turn != number));
        let (turn, shared) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        let outcome = if turn.is_some() { act(shared) } else { Ok(()) };
        *turn = turn.filter(|_| outcome.is_ok()).map(|turn| turn + 1);
        self.has_moved.notify_all();
        outcome
    }
}
