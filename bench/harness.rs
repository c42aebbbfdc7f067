// Driver for one benchmark kernel in Rust. It prints what harness.h prints.
//
// A kernel file includes this one, and calls bench(size, setup, run): setup(n) builds the state for
// size n, and run(&mut state) calls the kernel once. With `--cfg hand` it holds the expert's version.
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::Instant;

fn noise(count: usize) -> impl Iterator<Item = u32> {
    (0..count).scan(count as u64, |state, _| {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        Some((*state >> 33) as u32)
    })
}

fn bench<State: Hash>(size: usize, setup: fn(usize) -> State, run: fn(&mut State)) {
    let size = std::env::args().nth(1).map_or(size, |text| text.parse().expect("the size is a number"));
    let mut digest = DefaultHasher::new();
    for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 33, size] {
        let mut state = setup(n);
        run(black_box(&mut state));
        state.hash(&mut digest);
    }
    let mut state = setup(size);
    let mut batch_ns = |repeats: u32| {
        let start = Instant::now();
        (0..repeats).for_each(|_| run(black_box(&mut state)));
        start.elapsed().as_nanos() as f64
    };
    let mut repeats = 1;
    while batch_ns(repeats) < 3e5 {
        repeats *= 2;
    }
    let best = (0..4).map(|_| batch_ns(repeats)).fold(f64::MAX, f64::min);
    println!("{:016x} {:.1}", digest.finish(), best / f64::from(repeats));
}
