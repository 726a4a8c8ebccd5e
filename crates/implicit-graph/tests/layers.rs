//! Each layer of the crate imports only from those before it, and by module path.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 6] = ["model", "store", "frontier", "run", "engine", "search"];

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

/// The top-level names that some code reaches. Its module lies `depth` below the crate root.
fn names_reached(code: &str, depth: usize) -> Vec<String> {
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let after_roots = code.flat_map(|line| {
        let places = roots.iter().flat_map(move |root| line.match_indices(root.as_str()));
        places.map(move |(place, root)| &line[place + root.len()..])
    });
    after_roots.map(|rest| rest.split([':', ';', ' ']).next().unwrap().to_owned()).collect()
}

fn assert_imports_only(layer: &str, allowed: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = source_files(&source.join(layer));
    assert!(files.len() > 1);
    for file in files {
        let depth =
            file.strip_prefix(&source).unwrap().iter().filter(|&part| part != "mod.rs").count();
        for name in names_reached(&fs::read_to_string(&file).unwrap(), depth) {
            assert!(allowed.contains(&name.as_str()), "{} imports `{name}`", file.display());
        }
    }
}

#[test]
fn each_layer_imports_only_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        assert_imports_only(layer, &LAYERS[..=place]);
    }
}

#[test]
fn grids_know_nothing_of_the_general_engines() {
    assert_imports_only("grid", &["model", "frontier", "run", "grid"]);
}

#[test]
fn every_way_to_the_crate_root_is_seen() {
    let code = "use crate::Search;\nuse crate::{a, b};\n/// [crate::Doc]\nsuper::super::grid::f();\nuse super::near;";
    assert_eq!(names_reached(code, 2), ["Search", "{a,", "grid"]);
}
