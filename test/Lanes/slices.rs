// Safe Rust: indices, iterators and a vector of vectors. A panic leaves the same stores behind.
// REQUIRES: rustc
// RUN: unset LD_PRELOAD
// RUN: rm -rf %t && mkdir -p %t
// DEFINE: %{rustc} = rustc --edition=2021 -Copt-level=3 -Ccodegen-units=1 -Cdebuginfo=1 %s
// RUN: %{rustc} -o %t/stock
// RUN: env RUSTC_BOOTSTRAP=1 %{rustc} -o %t/froe -Zllvm-plugins=%plugin -Cremark=froe 2>&1 | FileCheck %s
// RUN: %t/stock > %t/expected && %t/froe | diff %t/expected -

// CHECK-COUNT-3: iterations together

use std::hint::black_box;
use std::panic::{catch_unwind, set_hook, AssertUnwindSafe};

#[inline(never)]
fn indexed(out: &mut [f32], from: &[f32], taps: &[f32]) {
    for i in 0..out.len() {
        let mut sum = 0.0;
        for k in 0..taps.len() {
            sum += taps[k] * from[i + k];
        }
        out[i] = sum;
    }
}

#[inline(never)]
fn windows(out: &mut [f32], from: &[f32], taps: &[f32]) {
    for (to, window) in out.iter_mut().zip(from.windows(taps.len())) {
        *to = window.iter().zip(taps).map(|(x, tap)| x * tap).sum();
    }
}

#[inline(never)]
fn column_sums(out: &mut [f32], rows: &[Vec<f32>]) {
    for (x, to) in out.iter_mut().enumerate() {
        *to = rows.iter().map(|row| row[x]).sum();
    }
}

fn show(n: usize, nest: impl Fn(&mut [f32])) {
    let mut out = vec![0.0; n];
    let _ = catch_unwind(AssertUnwindSafe(|| nest(black_box(&mut out))));
    println!("{out:?}");
}

fn main() {
    set_hook(Box::new(|panic| println!("{panic}")));
    let from: Vec<f32> = (0..60).map(|i| (i * 7919 % 1000) as f32 / 7.0).collect();
    let rows = [from.clone(), from[5..].to_vec(), from[2..].to_vec()];
    for n in 0..=64 {
        for count in 1..4 {
            show(n, |out| indexed(out, black_box(&from), &from[9..9 + count]));
            show(n, |out| windows(out, black_box(&from), &from[9..9 + count]));
            show(n, |out| column_sums(out, black_box(&rows[..count])));
        }
    }
}
