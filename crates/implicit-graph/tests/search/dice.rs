//! Seeded random numbers.

/// A repeatable stream of numbers below a bound.
pub(crate) fn dice(seed: u64) -> impl Fn(u32) -> u32 {
    let state = std::cell::Cell::new(seed);
    move |bound| {
        state.set(
            state
                .get()
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407),
        );
        (state.get() >> 33) as u32 % bound
    }
}
