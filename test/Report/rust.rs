// REQUIRES: rustc
// RUN: unset LD_PRELOAD
// Each loop is at its own line, not in the standard library, and in Rust's terms.
// RUN: froe report %s -- --crate-type=lib | FileCheck %s

#[inline(always)]
fn at(values: &[u32], i: usize) -> u32 {
    values[i]
}

#[inline(never)]
pub fn both(out: &mut [u32], a: &[u32], b: &Vec<u32>, n: usize) {
    // CHECK: rust.rs:[[@LINE+3]]:{{[0-9]+}}: changed, in rust::both
    // CHECK: when 1 <= i < a.len() - 1, and i < n - 1, and i < out.len(){{$}}
    // CHECK: vectorized yes
    for i in 0..n {
        out[i] = at(a, i.saturating_sub(1)) + at(a, i) + at(a, (i + 1).min(n - 1));
    }
    // CHECK: rust.rs:[[@LINE+2]]:{{[0-9]+}}: changed, in rust::both
    // CHECK: when {{.*}}j < b.len()
    for j in 0..n {
        out[j] += b[j] + b[(j + 1).min(n - 1)];
    }
}
