//! Taking an operation through a list: many lines at a time where none needs a message, and else one
//! by one.

use alloc::vec::Vec;

use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::columns::{Column, Columns};
use super::lookup::{Lookup, Searched, first_invalid, write_pairs};
use super::notes::{Entry, NameSearch, Notifier, Seen, Sink, Stopped};
use super::operation::{Kind, Operation, Policy};
use super::options::{Source, Verb};
use super::position::Position;
use crate::charset::Hidden;
use crate::codec::{
    ByteSet, Error, ErrorKind, Faults, Pieces, append_with_lf,
    kernel::{count_byte, find},
};
use crate::record::{Filter, Finder};
use crate::url::parts::trimmed;

/// A line that needs a closer look slows down only this much of the list.
const BATCH_LEN: usize = 16 << 10;

/// An operation on its way through a list.
#[derive(Debug)]
pub struct Run<'a> {
    operation: &'a Operation,
    /// What it has learnt so far.
    pub seen: Seen,
    /// Where the next record starts.
    pub position: Position,
    /// The input was converted to UTF-8, so each U+FFFD may stand for bytes that are lost.
    pub is_transcoded: bool,
    /// The text that the next records come from needs no message.
    is_checked: bool,
    columns: Columns,
    pieces: Pieces,
}

impl<'a> Run<'a> {
    /// Starts on line 1.
    pub fn new(operation: &'a Operation) -> Self {
        let columns = Columns {
            columns: alloc::vec![Column::default(); operation.width()],
            ..Columns::default()
        };
        let seen = Seen {
            names: alloc::vec![NameSearch::default(); operation.headings().len()],
            ..Seen::default()
        };
        Self {
            operation,
            seen,
            position: Position::line(1),
            is_transcoded: false,
            is_checked: false,
            columns,
            pieces: Pieces::default(),
        }
    }

    /// Looks at `text`, which the next calls of [`Run::record`] take their records from. If it is
    /// all text and gives no warning, they need not be looked at one by one. Gives whether that is so.
    pub fn check_ahead(&mut self, text: &[u8]) -> bool {
        self.is_checked = self.is_plain_text(text);
        self.is_checked
    }

    /// Appends the result for one record, and then `terminator` if the result is text. The record
    /// counts as one line, whatever it holds.
    pub fn record(
        &mut self,
        text: &[u8],
        terminator: Option<u8>,
        out: &mut Vec<u8>,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        self.entry(
            Entry { text, offset: 0, terminator, is_checked: self.is_checked, is_piece: false },
            out,
            sink,
        )
    }

    /// Takes the next chunk of one value of raw bytes, and appends what can be converted by now. An
    /// empty chunk ends the value. The outer error says that the options need the whole value at once,
    /// and that it is too long for that.
    pub fn chunk(
        &mut self,
        chunk: &[u8],
        out: &mut Vec<u8>,
        sink: &mut dyn Sink,
    ) -> Result<Result<(), Stopped>, Error> {
        let (mut pieces, converter) =
            (core::mem::take(&mut self.pieces), self.operation.converter());
        let outcome = pieces
            .next(|pending| converter.map_or(0, |converter| converter.ready_len(pending)), chunk)
            .map(|text| {
                if text.is_empty() && !chunk.is_empty() {
                    return Ok(());
                }
                let end = self.position.after(text, b'\n');
                self.entry(
                    Entry { text, offset: 0, terminator: None, is_checked: false, is_piece: true },
                    out,
                    sink,
                )?;
                self.position = end;
                Ok(())
            });
        self.pieces = pieces;
        outcome
    }

    /// Appends the results for lines that each end in `terminator`, which is LF or NUL. CRLF counts as
    /// LF. If the last line has no end, neither has its result.
    pub fn lines(
        &mut self,
        lines: &[u8],
        terminator: u8,
        out: &mut Vec<u8>,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let complete = memrchr(terminator, lines).map_or(0, |last| last + 1);
        let (mut start, mut without_cr) = (0, Vec::new());
        while start < complete {
            let least = (start + BATCH_LEN).min(complete - 1);
            let end = least + memchr(terminator, &lines[least..]).unwrap_or(0) + 1;
            let mut batch = &lines[start..end];
            let mut has_control_bytes =
                terminator == b'\n' && find(&self.control_bytes().with(b"\r"), batch).is_some();
            if has_control_bytes && memchr(b'\r', batch).is_some() {
                without_cr.clear();
                append_with_lf(batch, &mut without_cr);
                batch = &without_cr;
                has_control_bytes = find(&self.control_bytes(), batch).is_some();
            }
            let is_checked = !has_control_bytes && self.is_plain_text(batch);
            let whole = Entry {
                text: batch,
                offset: start,
                terminator: Some(terminator),
                is_checked,
                is_piece: false,
            };
            self.batch(whole, terminator, out, sink)?;
            start = end;
        }
        let last = Entry {
            text: &lines[complete..],
            offset: complete,
            terminator: None,
            is_checked: false,
            is_piece: false,
        };
        if last.text.is_empty() { Ok(()) } else { self.entry(last, out, sink) }
    }

    /// Converts terminated lines.
    fn batch(
        &mut self,
        batch: Entry,
        terminator: u8,
        out: &mut Vec<u8>,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let (operation, lines) = (self.operation, batch.text);
        if batch.is_checked && self.in_one_pass(lines, terminator, out) {
            return Ok(());
        }
        let filter =
            operation.filter.as_ref().filter(|_| batch.is_checked && operation.gives_one_value());
        let mut start = 0;
        while start < lines.len() {
            if let Some(filter) = filter {
                start = self.skip(filter, lines, start, terminator, out);
            }
            let Some(end) = memchr(terminator, &lines[start..]).map(|len| start + len) else {
                break;
            };
            self.entry(
                Entry { text: &lines[start..end], offset: batch.offset + start, ..batch },
                out,
                sink,
            )?;
            start = end + 1;
        }
        Ok(())
    }

    fn in_one_pass(&mut self, lines: &[u8], terminator: u8, out: &mut Vec<u8>) -> bool {
        let (start, count) = (out.len(), |text: &[u8]| count_byte(terminator, text));
        if !self
            .operation
            .converter()
            .is_some_and(|converter| converter.append_lines(lines, terminator, out))
        {
            return false;
        }
        let len = count(lines);
        if self.may_split_rows() && count(&out[start..]) != len {
            out.truncate(start);
            return false;
        }
        self.position.line += len;
        true
    }

    /// Writes the results of the lines from `start` on that `filter` passes, and gives where they end.
    #[inline]
    fn skip(
        &mut self,
        filter: &Filter,
        lines: &[u8],
        start: usize,
        terminator: u8,
        out: &mut Vec<u8>,
    ) -> usize {
        if filter.may_start(&lines[start..]) {
            return start;
        }
        let found = filter.find(lines, start).unwrap_or(lines.len());
        let passed = &lines[start..found];
        let passed = &passed[..memrchr(terminator, passed).map_or(0, |last| last + 1)];
        let count = memchr_iter(terminator, passed).count();
        match self.operation.kind {
            Kind::Edit(_) => out.extend_from_slice(passed),
            _ => out.resize(out.len() + count, terminator),
        }
        self.position.line += count;
        start + passed.len()
    }

    /// The controls for which a line still needs a message.
    fn control_bytes(&self) -> ByteSet {
        if self.guards_separators() {
            return const { ByteSet::of(b"\t\r\0") };
        }
        let unless_warned = |kind, byte: u8| {
            if self.seen.has_warned(kind) { ByteSet::EMPTY } else { ByteSet::of(&[byte]) }
        };
        unless_warned(ErrorKind::CarriageReturn, b'\r')
            .union(unless_warned(ErrorKind::NulInLine, 0))
    }

    /// A browser drops a tab or a CR from a URL, and in a line that would join two fields.
    fn guards_separators(&self) -> bool {
        self.operation.verb == Verb::Fix && self.operation.refuses_tables()
    }

    /// Whether a result can hold a decoded terminator, and there has been no warning of that.
    fn may_split_rows(&self) -> bool {
        matches!(self.operation.kind, Kind::Decode(_) | Kind::Lookup(_))
            && !self.seen.has_warned(ErrorKind::ShiftedRows)
    }

    /// Where `text` is not what the input's charset promises.
    pub fn fault_in_text(&self, text: &[u8]) -> Option<Error> {
        if self.is_transcoded {
            let at = memchr::memmem::find(text, "\u{FFFD}".as_bytes())?;
            return Some(Error::new(ErrorKind::Undecodable, at..at + 3));
        }
        let span = (!self.operation.gives_bytes).then(|| first_invalid(text))??;
        Some(Error::new(ErrorKind::InvalidUtf8, span))
    }

    fn is_plain_text(&self, text: &[u8]) -> bool {
        self.fault_in_text(text).is_none() && self.new_warning(text).is_none()
    }

    fn new_warning(&self, text: &[u8]) -> Option<Error> {
        (!self.seen.has_warned(self.operation.warning_kind()))
            .then(|| self.operation.warning(text))?
    }

    #[inline]
    fn entry(
        &mut self,
        entry: Entry,
        out: &mut Vec<u8>,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let (start, operation) = (out.len(), self.operation);
        let mut notifier = Notifier::new(sink, entry, self.position);
        let outcome = match if entry.is_checked { Ok(()) } else { self.check(entry, &mut notifier) }
        {
            Ok(()) => self.write(entry, out, &mut notifier),
            refused => refused,
        };
        if let Err(error) = outcome {
            out.truncate(start);
            notifier.fault(error);
            match operation.kind {
                _ if operation.policy == Policy::Fail => return Err(Stopped),
                Kind::Inspect(_) => notifier.sink.report(Err(error), out),
                _ => out.extend_from_slice(Hidden::Nothing.escape(entry.text).as_bytes()),
            }
        }
        self.seen.has_altered_fault |=
            notifier.is_faulty && (self.is_transcoded || out[start..] != *entry.text);
        if let Some(terminator) = entry.terminator.filter(|_| operation.gives_one_value()) {
            if self.may_split_rows() && memchr(terminator, &out[start..]).is_some() {
                let escape: &[u8] = if terminator == 0 { b"%00" } else { b"%0A" };
                let at = entry.text.windows(3).position(|three| three.eq_ignore_ascii_case(escape));
                let span = at.map_or(0..entry.text.len(), |at| at..at + 3);
                notifier.warn(&mut self.seen, Error::new(ErrorKind::ShiftedRows, span));
            }
            out.push(terminator);
        }
        self.position.line += 1;
        Ok(())
    }

    /// Reports what is wrong with the record itself. Fails if it must stay as it is.
    #[inline(never)]
    fn check(
        &mut self,
        Entry { text, is_piece, .. }: Entry,
        notifier: &mut Notifier,
    ) -> Result<(), Error> {
        // Converters take a value of raw bytes as it is, but nothing may be lost before them.
        let is_raw = is_piece && self.operation.converter().is_some() && !self.is_transcoded;
        if let Some(fault) = (!is_raw).then(|| self.fault_in_text(text)).flatten() {
            notifier.fault(fault);
            notifier.has_reported_raw_bytes = true;
        }
        if let Some(warning) = self.new_warning(text) {
            notifier.warn(&mut self.seen, warning);
        }
        if self.operation.source != Source::Line || is_piece {
            return Ok(());
        }
        if self.guards_separators() {
            let inner = trimmed(text);
            let at = find(&self.control_bytes(), &text[inner.clone()]).map(|at| inner.start + at);
            return at.map_or(Ok(()), |at| Err(Error::new(ErrorKind::InnerSeparator, at..at + 1)));
        }
        if memchr2(0, b'\r', text).is_none() {
            return Ok(());
        }
        for (kind, byte) in [(ErrorKind::NulInLine, 0), (ErrorKind::CarriageReturn, b'\r')] {
            if let Some(at) = memchr(byte, text) {
                notifier.warn(&mut self.seen, Error::new(kind, at..at + 1));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn write(
        &mut self,
        Entry { text: record, is_checked, .. }: Entry,
        out: &mut Vec<u8>,
        notifier: &mut Notifier,
    ) -> Result<(), Error> {
        let operation = self.operation;
        let faults: Faults = &mut |fault| match fault.kind() {
            // The encoder has written what a browser would.
            ErrorKind::Unmappable if operation.verb == Verb::Encode => {}
            // Under any policy, this value is left undecoded.
            kind if kind == ErrorKind::TooManyLayers || operation.policy == Policy::Report => {
                notifier.fault(fault)
            }
            _ => {}
        };
        // An empty link is the page itself, but a blank line or cell is no link.
        let is_listed = matches!(operation.source, Source::Line | Source::Cell);
        if matches!(operation.kind, Kind::Resolve(_)) && is_listed && trimmed(record).is_empty() {
            return Ok(());
        }
        if let Some(converter) = operation.converter() {
            return converter.report(record, out, faults);
        }
        if let Kind::Inspect(inspector) = &operation.kind {
            // Bytes that are not UTF-8 become escapes, in which inspection can look for their charset.
            notifier.sink.report(Ok(&inspector.inspect(&Hidden::Nothing.escape(record))?), out);
            return Ok(());
        }
        self.columns.clear();
        let ambiguity =
            operation.read(|finder| *finder, (record, is_checked), &mut self.columns, faults);
        if let Some(&(_, error)) = self.columns.failures.first() {
            return Err(error);
        }
        if let Some(ambiguity) =
            ambiguity.filter(|_| !self.seen.has_warned(ErrorKind::AmbiguousRecord))
        {
            let mut as_line = self.columns.clone();
            as_line.clear();
            operation.read(
                Finder::preferring_lines,
                (record, is_checked),
                &mut as_line,
                &mut |_| (),
            );
            if as_line != self.columns {
                notifier.warn(&mut self.seen, ambiguity);
            }
        }
        if let Kind::Lookup(lookup) = &operation.kind {
            self.search_near_misses(lookup, record);
        }
        match &self.columns.columns[..] {
            [only] => out.extend_from_slice(&only.values),
            _ => notifier.sink.columns(self.position.line, &self.columns, out),
        }
        Ok(())
    }

    #[inline(always)]
    fn search_near_misses(&mut self, lookup: &Lookup, record: &[u8]) {
        let searches = self.seen.names.iter_mut().zip(&self.columns.columns).zip(&lookup.wanted);
        for ((search, column), wanted) in searches.filter(|((search, _), _)| !search.is_found) {
            search.is_found = column.present[0] || wanted.part.is_some();
            let may_have_one =
                |filter: &Filter| filter.may_start(record) || filter.find(record, 0).is_some();
            if !search.is_found
                && search.near_miss.is_none()
                && self.operation.filter.as_ref().is_none_or(may_have_one)
            {
                search.near_miss = lookup.near_miss(record, &wanted.heading);
            }
        }
    }
}

impl Operation {
    /// Adds a record's values or pairs to `out`, with its own finder as `adjust` changes it.
    #[inline(always)]
    fn read(
        &self,
        adjust: impl Fn(&Finder) -> Finder,
        (record, is_text): (&[u8], bool),
        out: &mut Columns,
        faults: Faults,
    ) -> Option<Error> {
        match &self.kind {
            Kind::Lookup(lookup) => {
                lookup.write(&adjust(&lookup.query.finder), record, out, faults)
            }
            Kind::Pairs(query) => {
                let searched = Searched { record, from: 0, padded: record, is_text };
                write_pairs(&query.syntax, &adjust(&query.finder), searched, out, faults)
            }
            _ => None,
        }
    }
}
