// Stencils over inclusive ranges, which may end at the limit of their type.
// REQUIRES: rustc
// RUN: unset LD_PRELOAD
// RUN: rm -rf %t && mkdir -p %t
// DEFINE: %{rustc} = rustc --edition=2021 -Copt-level=3 -Ccodegen-units=1 -Cdebuginfo=1 %s
// RUN: %{rustc} -o %t/stock
// RUN: env RUSTC_BOOTSTRAP=1 %{rustc} -o %t/froe -Zllvm-plugins=%plugin -Cremark=froe 2>&1 | FileCheck %s
// RUN: %t/stock > %t/expected && %t/froe | diff %t/expected -

use std::hint::black_box;

#[inline(never)]
fn blur(to: &mut [u32], from: &[u32], width: i32) {
    // CHECK-DAG: removed the second test of an inclusive range
    // CHECK-DAG: the steady loop runs without {{.*}}clamp
    for x in 0..width {
        let mut sum = 0;
        for k in -2..=2 {
            sum += from[(x + k).clamp(0, width - 1) as usize];
        }
        to[x as usize] = sum;
    }
}

#[inline(never)]
fn windows(to: &mut [u32], from: &[u32], first: u8, last: u8) {
    for (x, out) in to.iter_mut().enumerate() {
        let mut hash = 0u32;
        for k in first..=last {
            hash = hash.rotate_left(3) ^ from[x + k as usize];
        }
        for k in (first..=last).rev() {
            hash = hash.rotate_left(5) ^ from[x + k as usize];
        }
        *out = hash;
    }
}

fn main() {
    let from: Vec<u32> = (0..300).map(|i| i * 7919 % 1000).collect();
    let mut to = [0; 40];
    for width in 0..=40 {
        blur(&mut to, &from, black_box(width));
        println!("{to:?}");
    }
    for first in [0, 1, 127, 128, 254, 255] {
        for last in [0, 1, 127, 128, 254, 255] {
            windows(&mut to, &from, black_box(first), black_box(last));
            println!("{to:?}");
        }
    }
}
