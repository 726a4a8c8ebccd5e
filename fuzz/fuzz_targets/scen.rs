//! The `.scen` reader never panics, and the queries that it gives lie on their maps.

#![no_main]

use implicit_graph_puzzles::movingai::Scenario;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Scenario>() {
        Ok(scenario) => {
            for query in scenario.queries() {
                assert!(query.shape.contains(query.start) && query.shape.contains(query.goal));
            }
        }
        Err(error) => assert!(error.to_string().len() < 600),
    }
});
