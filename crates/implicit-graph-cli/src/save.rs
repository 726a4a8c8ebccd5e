//! Saving what a run makes, without losing any file.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow};
use same_file::Handle;

use crate::{Failure, Result, print, written};

/// True for `-`. What would have been printed then belongs on standard error.
pub(crate) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses `path` if it is any name of the `input` file, or with none, of standard input's.
pub(crate) fn guard(path: &Path, input: Option<&Path>) -> Result {
    let target = if is_stdout(path) { stream(Handle::stdout()) } else { file(path) };
    let is_input =
        target.is_some() && target == input.map_or_else(|| stream(Handle::stdin()), file);
    let message = format!("{}: this is the input file; save under another name", path.display());
    if is_input { Err(Failure::BadInput(message)) } else { Ok(()) }
}

/// Writes `contents`, and prints the `answer`. A stream is written through. A file is replaced
/// whole, and last, so that a run that fails leaves it as it was.
pub(crate) fn save(path: &Path, contents: &[u8], answer: impl Display) -> Result {
    let Some(stream) = open_stream(path) else {
        print(answer)?;
        // Following links keeps them, and puts the new file on the same file system as the old.
        let target = std::path::absolute(links(path).last().unwrap_or_default());
        return written(path.display(), target.and_then(|target| replace(&target, contents)));
    };
    let write =
        |mut stream: Box<dyn Write>| stream.write_all(contents).and_then(|()| stream.flush());
    written(path.display(), stream.and_then(write))?;
    let aside = || io::stderr().write_all(format!("{answer}\n").as_bytes());
    if is_stdout(path) { written("standard error", aside()) } else { print(answer) }
}

/// The stream that `path` stands for, or `None` for a file.
fn open_stream(path: &Path) -> Option<io::Result<Box<dyn Write>>> {
    let is = |handle| file(path).is_some_and(|file| Some(file) == stream(handle));
    if is_stdout(path) || is(Handle::stdout()) {
        return Some(Ok(Box::new(io::stdout())));
    } else if is(Handle::stderr()) {
        return Some(Ok(Box::new(io::stderr())));
    }
    // A path that cannot be looked up, such as a loop of links, fails when it is opened.
    let is_special = path.try_exists().unwrap_or(true) && !path.is_file();
    let open = || Ok(Box::new(File::options().append(true).open(path)?) as _);
    (is_special || links(path).any(is_descriptor)).then(open)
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
