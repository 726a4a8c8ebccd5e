//! Runs the code in the README and the manual as doctests.
