//! Saving what a run makes, without losing any file.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow};
use same_file::Handle;

use crate::failure::Failure;
use crate::output::{print, print_aside};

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

    /// Writes `contents`, and prints the `answer`. A stream is written through. A file is replaced
    /// whole, and last, so that a run that fails leaves it as it was.
    pub(crate) fn save(self, contents: &[u8], answer: impl Display) -> Result<(), Failure> {
        let failure = |error| Failure::writing(self.path.display(), &error);
        let unless_closed = |result| match result {
            Err(Failure::ClosedPipe) => Ok(()),
            result => result,
        };
        let Some(mut stream) = self.stream().map_err(failure)? else {
            unless_closed(print(answer))?;
            // Following links keeps them, and puts the new file on the same file system as the old.
            let path = std::path::absolute(links(self.path).last().unwrap_or_default());
            return path.and_then(|path| replace(&path, contents)).map_err(failure);
        };
        unless_closed(stream.write_all(contents).and_then(|()| stream.flush()).map_err(failure))?;
        unless_closed(if self.takes_stdout() { print_aside(answer) } else { print(answer) })
    }

    /// The stream that the path stands for, or `None` for a file.
    fn stream(&self) -> io::Result<Option<Box<dyn Write>>> {
        let is = |handle| file(self.path).is_some_and(|file| Some(file) == stream(handle));
        if self.takes_stdout() || is(Handle::stdout()) {
            return Ok(Some(Box::new(io::stdout())));
        } else if is(Handle::stderr()) {
            return Ok(Some(Box::new(io::stderr())));
        }
        let is_special = self.path.try_exists()? && !self.path.is_file();
        if is_special || links(self.path).any(is_descriptor) {
            return Ok(Some(Box::new(File::options().append(true).open(self.path)?)));
        }
        Ok(None)
    }
}

/// Writes a temporary file, and puts it in the place of `path`. Signals wait until that is done or
/// undone, and then act as they would have.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let write = || {
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // `create_new` gives the usual permissions, and not a temporary file's private ones.
        let folder = path.parent().unwrap_or(path);
        let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        permissions.map_or(Ok(()), |permissions| new.as_file().set_permissions(permissions))?;
        new.as_file_mut().write_all(contents)?;
        // A crash soon after the rename could otherwise leave neither the old contents nor the new.
        new.as_file().sync_all()?;
        new.persist(path).map(drop).map_err(|error| error.error)
    };
    #[cfg(unix)]
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let result = write();
    #[cfg(unix)]
    before.thread_set_mask()?;
    result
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
