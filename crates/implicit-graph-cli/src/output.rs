//! Writing to standard output and to files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::failure::Failure;

/// Prints a line. Unlike `println!`, it does not panic at a closed pipe.
pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{text}").and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::BadInput(format!("standard output: {error}")),
    })
}

/// Prints a message on standard error. If that is closed, there is nowhere left to say so.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "gridpath: {text}");
}

/// Prints what leads up to a failure. That failure matters more than a closed pipe.
pub(crate) fn print_then_fail(text: impl Display, failure: Failure) -> Result<(), Failure> {
    let _ = print(text);
    Err(failure)
}

/// Replaces a file whole, or leaves it as it was.
pub(crate) fn save(path: &Path, contents: &str) -> Result<(), Failure> {
    replace(path, contents)
        .map_err(|error| Failure::BadInput(format!("{}: {error}", path.display())))
}

fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if old.is_file() => old,
        // A new file, a device or a pipe has nothing to lose.
        _ => return fs::write(path, contents),
    };
    if old.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Following links keeps them, and puts the new file on the same file system as the old.
    let path = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(contents.as_bytes())?;
    new.as_file().set_permissions(old.permissions())?;
    new.persist(&path)?;
    Ok(())
}
