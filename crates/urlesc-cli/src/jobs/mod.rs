//! What each command does with one record.

mod conversion;
mod getter;
mod inspection;
mod listing;

pub use conversion::Conversion;
pub use getter::Getter;
pub use inspection::Inspection;
pub use listing::Listing;
use urlesc::{Convert, Error, ErrorKind, Remedy};

use crate::messages::{Messages, Record, Shape, Stopped};

pub trait Job {
    /// Appends the result for one record, or nothing if the run must stop.
    fn record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped>;

    /// The library call, if that is all there is to the job.
    fn converter(&self) -> Option<&dyn Convert> {
        None
    }

    /// A sign that the input is not what the user thinks.
    fn caution(&self, _input: &[u8]) -> Option<Error> {
        None
    }

    /// The job, if under `--column` it appends columns.
    fn as_getter(&self) -> Option<&Getter> {
        None
    }

    /// Whether a result takes a terminator. Other results end their own lines.
    fn is_one_line(&self) -> bool {
        true
    }

    /// If a result can hold a decoded terminator: how to avoid that.
    fn one_line_remedy(&self) -> Option<Remedy> {
        None
    }

    /// Whether input that is not UTF-8 is a fault.
    fn reads_text(&self) -> bool {
        true
    }

    /// Whether results have colours, and so have been made safe for a terminal already.
    fn is_styled(&self) -> bool {
        false
    }

    fn finish(&self, _messages: &Messages) {}
}

/// Runs one library call on a record, and turns its faults into messages. Those that the policy
/// lets pass are told only if `reports`.
#[inline]
fn reporting(
    record: &Record,
    reports: bool,
    messages: &mut Messages,
    call: impl FnOnce(&mut dyn FnMut(Error)) -> Result<(), Error>,
) -> Result<(), Stopped> {
    // The check of the input has told of raw bytes, unless the input is one raw value.
    let is_told = |error: Error| {
        let is_raw = record.text.get(error.span().start).is_some_and(|byte| !byte.is_ascii());
        error.kind() == ErrorKind::InvalidUtf8 && is_raw && record.shape != Shape::Whole
    };
    let outcome = call(&mut |fault| match fault.kind() {
        ErrorKind::TooManyLayers => messages.error(record, fault),
        _ if !reports || is_told(fault) => {}
        _ => messages.error(record, fault),
    });
    outcome.map_err(|error| {
        if !is_told(error) {
            messages.error(record, error);
        }
        Stopped
    })
}
