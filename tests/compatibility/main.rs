//! Programs that users may have written. Add to them; never change or remove one.
//!
//! `scripts/check-packages` builds each of `programs` outside the workspace, and checks that it
//! prints what its first line says. Here they only have to compile and run.

macro_rules! programs {
    ($($name:ident),*) => {$(
        mod $name {
            include!(concat!("programs/", stringify!($name), ".rs"));

            #[test]
            fn runs() {
                main().unwrap();
            }
        }
    )*};
}

programs!(
    cell_meanings,
    engines,
    fewest_turns,
    fields,
    games,
    inference,
    maps,
    more_questions,
    moves,
    numbers,
    planes_and_weights,
    race,
    rules,
    stairs,
    states,
    tables,
    tour,
    warnings
);
