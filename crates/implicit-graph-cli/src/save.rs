//! Saving what a run makes, without losing any file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::failure::Failure;
use crate::staged::Staged;

/// Where a picture or a page is to go.
pub(crate) struct Destination<'a> {
    path: &'a Path,
}

impl<'a> Destination<'a> {
    /// Refuses `path` if it is any name of the `input` file, or with none, of standard input's.
    pub(crate) fn new(path: &'a Path, input: Option<&Path>) -> Result<Self, Failure> {
        let destination = Self { path };
        let target = if destination.takes_stdout() { stream(Handle::stdout()) } else { file(path) };
        if target.is_some() && target == input.map_or_else(|| stream(Handle::stdin()), file) {
            let cause = "this is the input file; save under another name";
            return Err(Failure::BadInput(format!("{}: {cause}", path.display())));
        }
        Ok(destination)
    }

    /// True for `-`. What would have been printed then belongs on standard error.
    pub(crate) fn takes_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Writes `contents`, and runs `finish`, the rest of the run. A file is replaced whole, and only
    /// if both succeed. A stream is written through.
    pub(crate) fn save(
        self,
        contents: &str,
        finish: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let failure = |error| Failure::writing(self.path.display(), &error);
        let staged = match self.write(contents).map_err(failure) {
            Err(Failure::ClosedPipe) => None,
            staged => staged?,
        };
        if let Err(failure) = finish()
            && !matches!(failure, Failure::ClosedPipe)
        {
            return Err(failure);
        }
        staged.map_or(Ok(()), |staged| staged.persist().map_err(failure))
    }

    /// For a file, returns the temporary one that is to take its place.
    fn write(&self, contents: &str) -> io::Result<Option<Staged>> {
        let through = |mut stream: Box<dyn Write>| {
            stream.write_all(contents.as_bytes()).and_then(|()| stream.flush()).map(|()| None)
        };
        let is = |handle| file(self.path).is_some_and(|file| Some(file) == stream(handle));
        if self.takes_stdout() || is(Handle::stdout()) {
            return through(Box::new(io::stdout()));
        } else if is(Handle::stderr()) {
            return through(Box::new(io::stderr()));
        }
        let old = match fs::metadata(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old?),
        };
        if old.as_ref().is_some_and(|old| !old.is_file()) || links(self.path).any(is_descriptor) {
            return through(Box::new(File::options().append(true).open(self.path)?));
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // Following links keeps them, and puts the new file on the same file system as the old.
        let path = std::path::absolute(links(self.path).last().unwrap_or_default())?;
        Staged::new(path, old.map(|old| old.permissions()), contents).map(Some)
    }
}

/// The identity of a regular file. Opening anything else, such as a named pipe, could block.
fn file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The identity of the regular file behind a standard stream.
fn stream(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file()))
}

/// `path`, and each path that its symbolic links lead to. They must not form a loop.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    iter::successors(Some(path.into()), |link: &PathBuf| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    })
}

/// True for a name such as `/dev/fd/3`, which stands for a file that the shell has opened.
fn is_descriptor(path: PathBuf) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some() && folder == fs::canonicalize("/dev/fd").ok()
}
