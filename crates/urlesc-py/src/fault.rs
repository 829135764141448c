//! Faults as `urlesc.Error`, with a way out that the called function really has.

use pyo3::{exceptions::PyUnicodeEncodeError, import_exception, prelude::*};
use urlesc::{Advice, Charset, Charsets, Convert, ErrorKind, Remedy, Spelling};

use crate::work::Work;

import_exception!(urlesc._error, Error);

const KEEP: Remedy = Remedy::Choose("errors", "keep");

#[derive(Clone, Copy)]
pub enum Fault {
    Library(urlesc::Error),
    /// Bytes where only text will do. UTF-8 ends at this offset.
    NotText(usize),
    /// An Arrow column's offsets, views or keys point outside its buffers.
    BadLayout,
}

impl From<urlesc::Error> for Fault {
    fn from(error: urlesc::Error) -> Self {
        Self::Library(error)
    }
}

/// A fault in words.
pub struct Complaint {
    kind: ErrorKind,
    position: usize,
    cause: String,
    remedy: Remedy,
}

impl Complaint {
    #[cold]
    pub fn new(fault: Fault, input: &[u8]) -> Self {
        match fault {
            Fault::Library(error) => {
                let Advice { cause, remedy, .. } = Advice::new(input, error);
                Self { kind: error.kind(), position: error.position(input), cause, remedy }
            }
            Fault::NotText(offset) => Self {
                kind: ErrorKind::InvalidUtf8,
                position: String::from_utf8_lossy(input.get(..offset).unwrap_or(input))
                    .chars()
                    .count(),
                cause: "the input itself is not UTF-8".into(),
                remedy: KEEP,
            },
            Fault::BadLayout => Self {
                kind: ErrorKind::BadOffsets,
                position: 0,
                cause: "the Arrow column points outside its buffers".into(),
                remedy: Remedy::Edit("check the code that made it"),
            },
        }
    }

    /// Explains why a `str` has no UTF-8 form. Any other error, such as lack of memory, stays.
    #[cold]
    pub fn of_surrogate(py: Python, error: PyErr) -> PyResult<Self> {
        if !error.is_instance_of::<PyUnicodeEncodeError>(py) {
            return Err(error);
        }
        Ok(Self {
            kind: ErrorKind::LoneSurrogate,
            position: error.value(py).getattr("start")?.extract()?,
            cause: "the str holds a lone surrogate, which is not text".into(),
            remedy: Remedy::Edit("pass the bytes that it was read from"),
        })
    }

    /// The library's remedies name the options of `encode` and `decode`, which others may lack, and
    /// do not know which `charsets` the call has tried.
    pub fn raise_for(
        self,
        work: &Work,
        charsets: Charsets,
        input: &[u8],
        row: Option<usize>,
    ) -> PyErr {
        let tried: Vec<_> = charsets.as_slice().iter().copied().map(Charset::name).collect();
        let fitted = match (work, self.remedy) {
            (Work::Fix(_), _) if self.kind != ErrorKind::Unmappable => self.or_else(KEEP),
            (Work::DecodeBytes(_), Remedy::Switch("js")) => self.or_else(KEEP),
            (Work::Decode(decoder), _) if decoder.by_word(true).to_bytes(input).is_ok() => {
                self.or_else(Remedy::Edit("the value mixes charsets, so use show, query or param"))
            }
            (_, Remedy::Switch(name @ "js") | Remedy::Choose("charset", name))
                if tried.contains(&name) =>
            {
                self.or_else(KEEP)
            }
            (_, Remedy::Switch("js")) if charsets != Charsets::default() => {
                return self.raise_with(&format!("try charset=\"{},js\"", tried.join(",")), row);
            }
            _ => self,
        };
        fitted.raise(row)
    }

    /// Puts `remedy` in place of one that names an option.
    pub fn or_else(self, remedy: Remedy) -> Self {
        let remedy = match self.remedy {
            Remedy::Edit(_) => self.remedy,
            _ if self.kind == ErrorKind::Unmappable => Remedy::Choose("charset", "utf-8"),
            _ => remedy,
        };
        Self { remedy, ..self }
    }

    #[cold]
    pub fn raise(self, row: Option<usize>) -> PyErr {
        self.raise_with(&self.remedy.spell(Spelling::Keyword), row)
    }

    fn raise_with(&self, way_out: &str, row: Option<usize>) -> PyErr {
        let Self { kind, position, cause, .. } = self;
        let fault = format!("position {position}: {cause}; {way_out}");
        let message = match row {
            Some(row) => format!("row {row}, {fault}; errors=\"null\" gives null for such rows"),
            None => fault,
        };
        Error::new_err((message, kind.code(), *position, row))
    }
}
