//! Where records come from: a file or standard input, as UTF-8, a buffer at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::progress::Progress;

/// With its result, a chunk stays in the second-level cache.
const CHUNK_LEN: usize = 128 << 10;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub struct Input {
    pub name: String,
    pub had_bom: bool,
    /// Bytes that are not valid in the input's charset have become U+FFFD.
    pub is_transcoded: bool,
    reader: Box<dyn Read>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl Input {
    /// With `raw`, neither gzip nor a byte-order mark is recognised.
    pub fn open(
        path: &Path,
        encoding: Option<&'static Encoding>,
        raw: bool,
        progress: &Progress,
    ) -> Result<Self> {
        let (name, source): (String, Box<dyn Read>) = if path == "-" {
            ("<stdin>".into(), progress.watch(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file =
                progress.watch(File::open(path).with_context(|| format!("cannot open {name}"))?);
            (
                name,
                if has_extension(path, "gz") && !raw {
                    Box::new(MultiGzDecoder::new(file))
                } else {
                    file
                },
            )
        };
        let mut source = BufReader::new(source);
        let first = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
        if !raw && first.starts_with(b"\x1F\x8B\x08") {
            bail!(
                "{name} is gzip; give it to `-f` under a name that ends in .gz, or pipe it through `gzip -dc`"
            );
        } else if !raw && first.starts_with(b"PK\x03\x04") {
            bail!("{name} is a zip archive, such as an .xlsx file; save it as CSV");
        }
        // The decoder waits for three bytes, which would hold back a short first line on a pipe.
        let sniffs = !raw && first.first().is_some_and(|byte| !byte.is_ascii());
        let bom = Encoding::for_bom(first).filter(|_| sniffs).map(|(encoding, _)| encoding);
        let encoding = encoding.filter(|&encoding| encoding != UTF_8 && bom.is_none());
        let reader: Box<dyn Read> = if first.is_empty() {
            // A terminal would wait for a second Ctrl-D.
            Box::new(io::empty())
        } else if sniffs || encoding.is_some() {
            let mut decoder = DecodeReaderBytesBuilder::new();
            Box::new(decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(source))
        } else {
            Box::new(source)
        };
        Ok(Self {
            name,
            had_bom: bom.is_some(),
            is_transcoded: bom.or(encoding).is_some_and(|encoding| encoding != UTF_8),
            reader,
            buffer: vec![0; CHUNK_LEN],
            start: 0,
            end: 0,
        })
    }

    /// What has been read and not yet consumed.
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, len: usize) {
        self.start += len;
    }

    /// Reads once, and gives how many bytes that added: none at the end of the input.
    pub fn read_more(&mut self) -> Result<usize> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() - self.end < CHUNK_LEN / 2 {
            self.buffer.resize(self.end + CHUNK_LEN, 0);
        }
        let room = self.end..self.buffer.len().min(self.end + CHUNK_LEN);
        let len = self
            .reader
            .read(&mut self.buffer[room])
            .with_context(|| format!("cannot read {}", self.name))?;
        self.end += len;
        Ok(len)
    }
}
