//! Where results go. A regular file is replaced only once everything has been written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail};
use flate2::{Compression, write::GzEncoder};
use same_file::Handle;
use tempfile::TempPath;

use crate::blocks::Blocks;
use crate::input::has_extension;

/// Set by the signal handler, before the thread that cleans up and ends the program wakes.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

enum Sink {
    Stdout(io::Stdout),
    /// A device, a pipe, or a file that the shell has opened.
    File(File),
    Blocks(Blocks),
    Gzip(Box<GzEncoder<File>>),
}

pub struct Output {
    pub is_terminal: bool,
    pub name: String,
    sink: Sink,
    /// The temporary file, which is removed if this is dropped, and the file that it will replace.
    replacement: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn open(path: Option<&Path>, may_gzip: bool) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let (stdout, name) = (io::stdout(), "standard output".into());
            return Ok(Self {
                is_terminal: stdout.is_terminal(),
                name,
                sink: Sink::Stdout(stdout),
                replacement: None,
            });
        };
        let name = path.display().to_string();
        let (file, replacement) =
            open_file(path).with_context(|| format!("cannot write {name}"))?;
        let is_terminal = file.is_terminal();
        let sink = match may_gzip && has_extension(path, "gz") {
            true => Sink::Gzip(Box::new(GzEncoder::new(file, Compression::default()))),
            false if replacement.is_some() => Sink::Blocks(Blocks::new(file)),
            false => Sink::File(file),
        };
        Ok(Self { is_terminal, name, sink, replacement })
    }

    /// Nothing is held back, except by gzip and from a temporary file.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.write_all(bytes).and_then(|()| stdout.flush()),
            Sink::File(file) => file.write_all(bytes),
            Sink::Blocks(blocks) => blocks.push(bytes),
            Sink::Gzip(gzip) => gzip.write_all(bytes),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn is_regular_file(&self) -> bool {
        match &self.sink {
            Sink::Stdout(_) => Handle::stdout()
                .and_then(|stdout| stdout.as_file().metadata())
                .is_ok_and(|metadata| metadata.is_file()),
            Sink::Blocks(_) => true,
            Sink::File(_) | Sink::Gzip(_) => false,
        }
    }

    /// Whether this will replace one of `inputs`. Fails if it appends to one, which would never end.
    pub fn replaces_any(&self, inputs: &[PathBuf]) -> Result<bool> {
        // Opening a pipe, only to compare it, would wait for its other end.
        let of_path = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let output = match (&self.replacement, &self.sink) {
            (Some((_, target)), _) => of_path(target),
            (_, Sink::Stdout(_)) => Handle::stdout().ok(),
            _ => of_path(self.name.as_ref()),
        };
        let has_data =
            |file: &Handle| file.as_file().metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let Some(output) = output.filter(has_data) else { return Ok(false) };
        let mut handles = inputs
            .iter()
            .map(|path| if path == "-" { Handle::stdin().ok() } else { of_path(path) });
        let is_input = handles.any(|input| input.as_ref() == Some(&output));
        if is_input && self.replacement.is_none() {
            bail!(
                "the output is appended to a file that is also the input; to replace it, use `-o`"
            );
        }
        Ok(is_input)
    }

    /// With `is_only_copy`, the new file is on the disk before the old one goes.
    pub fn commit(self, is_only_copy: bool) -> Result<()> {
        let commit = || -> io::Result<()> {
            let file = match self.sink {
                Sink::Stdout(_) => None,
                Sink::File(file) => Some(file),
                Sink::Blocks(blocks) => Some(blocks.finish()?),
                Sink::Gzip(gzip) => Some(gzip.finish()?),
            };
            file.filter(|_| is_only_copy).map_or(Ok(()), |file| file.sync_all())?;
            // Ctrl-C also ends the program that feeds us, and that is not the end of the input.
            while INTERRUPTED.load(Ordering::SeqCst) {
                std::thread::park();
            }
            self.replacement.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
        };
        commit().with_context(|| format!("cannot write {}", self.name))
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // Opening it first also refuses a file that the user may not write.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let links: Vec<PathBuf> = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    })
    .collect();
    // `/dev/stdout` may lead to a regular file, but that is the shell's to open.
    let is_descriptor =
        links.iter().any(|link| link.starts_with("/proc") || link.starts_with("/dev/fd"));
    let metadata = match existing {
        Some((metadata, file)) if is_descriptor || !metadata.is_file() => return Ok((file, None)),
        existing => existing.map(|(metadata, _)| metadata),
    };
    let target = std::path::absolute(links.last().map_or(path, PathBuf::as_path))?;
    let (file, temporary) = create_beside(&target, metadata.as_ref())?;
    if let Some(metadata) = metadata {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

#[cfg(not(unix))]
fn create_beside(target: &Path, _: Option<&fs::Metadata>) -> io::Result<(File, TempPath)> {
    Ok(tempfile::Builder::new()
        .prefix(".urlesc-")
        .tempfile_in(target.parent().unwrap_or(target))?
        .into_parts())
}

/// The file is removed if a signal ends the program.
#[cfg(unix)]
fn create_beside(target: &Path, existing: Option<&fs::Metadata>) -> io::Result<(File, TempPath)> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // `nohup` redirects a terminal, and its user wants the run to outlive a hang-up.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGXFSZ])?;
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        signals.add_signal(signal)?;
        signal_hook::flag::register(signal, INTERRUPTED.clone())?;
    }
    let permissions = existing.map_or(fs::Permissions::from_mode(0o666), fs::Metadata::permissions);
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".urlesc-")
        .permissions(permissions)
        .tempfile_in(target.parent().unwrap_or(target))
        // Its message would name the temporary file.
        .map_err(|error| io::Error::from(error.kind()))?
        .into_parts();
    if let Some(existing) = existing {
        // Only root may give a file away, but any member may keep its group.
        let _ = fchown(&file, Some(existing.uid()), None);
        let _ = fchown(&file, None, Some(existing.gid()));
    }
    let path = temporary.to_path_buf();
    std::thread::Builder::new().spawn(move || {
        // With SIGXFSZ caught, a file-size limit is an error from `write`, like a full disk.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let _ = fs::remove_file(path);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok((file, temporary))
}
