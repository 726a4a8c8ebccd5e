//! The two founding puzzles on seeded 1000×1000 grids, under criterion.

#[expect(dead_code, reason = "the `ratios` benchmark runs the other contests")]
mod contests;

use criterion::{Criterion, SamplingMode};

use contests::{Contender, arrows, knight};

fn measure(criterion: &mut Criterion, name: &str, contenders: Vec<Contender>) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for mut contender in contenders {
        group.bench_function(contender.name, |bencher| {
            // The first run prepares the contender's input.
            contender.run();
            bencher.iter(|| contender.run());
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    measure(&mut criterion, "knight", knight::random(1000));
    measure(&mut criterion, "arrows", arrows::random(1000));
    criterion.final_summary();
}
