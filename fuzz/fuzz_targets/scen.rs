//! The `.scen` reader never panics, and the queries that it gives lie within the size that they
//! state, if they state one.

#![no_main]

use implicit_graph_puzzles::movingai::Scenario;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Scenario>() {
        Ok(scenario) => {
            for query in scenario.queries() {
                let is_inside =
                    query.shape.contains(query.start) && query.shape.contains(query.goal);
                assert!(is_inside || query.shape == Default::default());
            }
        }
        Err(error) => assert!(error.to_string().len() < 600),
    }
});
