//! The progress bar of a long run.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

/// Draws only where stderr is a terminal that shows neither the results nor typed input.
#[derive(Clone, Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new(files: &[PathBuf], output_is_terminal: bool) -> Self {
        let is_typed = files.iter().any(|file| file == "-") && io::stdin().is_terminal();
        if output_is_terminal || is_typed || !io::stderr().is_terminal() {
            return Self(None);
        }
        let size = |file: &PathBuf| {
            let path = if file == "-" { "/dev/stdin".as_ref() } else { file.as_path() };
            path.metadata()
                .ok()
                .filter(|metadata| metadata.is_file())
                .map(|metadata| metadata.len())
        };
        let total: Option<u64> = files.iter().map(size).sum();
        let template = match total {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left",
            None => "{spinner} {bytes}, {bytes_per_sec}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self(ProgressStyle::with_template(template).ok().map(|style| bar.with_style(style)))
    }

    pub fn watch(&self, source: impl Read + Send + 'static) -> Box<dyn Read + Send> {
        match &self.0 {
            Some(bar) => Box::new(Watched { source, bar: bar.clone() }),
            None => Box::new(source),
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.0.take() {
            bar.finish_and_clear();
        }
    }
}

struct Watched<R> {
    source: R,
    bar: ProgressBar,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        if self.bar.is_hidden() && self.bar.elapsed() > DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(len as u64);
        Ok(len)
    }
}
