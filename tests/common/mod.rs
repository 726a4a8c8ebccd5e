//! Running the examples as a user does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

/// Builds the examples in the profile of this test, and gives the path of one.
pub(crate) fn build_example(name: &str) -> PathBuf {
    static ALL: Once = Once::new();
    ALL.call_once(|| {
        let profile = if cfg!(debug_assertions) { "test" } else { "release" };
        let args = ["build", "--quiet", "--examples", "--profile", profile];
        assert!(Command::new(env!("CARGO")).args(args).status().unwrap().success());
    });
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples").join(name)
}

/// What an example prints. "No route" is the only error that it may end with.
pub(crate) fn run_example(example: &Path, file: Option<&Path>) -> String {
    let output = Command::new(example).args(file).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    if errors.trim_end() == r#"Error: "no route""# {
        return "no route".into();
    }
    assert!(output.status.success(), "{}: {errors}", example.display());
    String::from_utf8(output.stdout).unwrap()
}
