//! The `.map` reader never panics, and a map that it gives reads back.

#![no_main]

use implicit_graph_puzzles::movingai::Map;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Map>() {
        Ok(map) => assert_eq!(map.to_string().parse(), Ok(map)),
        Err(error) => assert!(error.to_string().len() < 600),
    }
});
