// REQUIRES: rustc
// RUN: unset LD_PRELOAD
// RUN: froe report %s -- --crate-type=lib | FileCheck %s --implicit-check-not=iter.start --implicit-check-not=range.rs

#[inline(never)]
pub fn cross(out: &mut [f32], a: &[f32], w: usize, h: usize) {
    for y in 1..h - 1 {
        // CHECK: stencils.rs:[[@LINE+6]]:{{.*}}, in stencils::cross
        // CHECK: accesses a[y * w + x]: sequential load
        // CHECK-NEXT: -1 0 +1
        // CHECK-NEXT: row -1 . x .
        // CHECK-NEXT: row 0 x . x
        // CHECK-NEXT: row +1 . x .
        for x in 1..w - 1 {
            out[y * w + x] = a[y * w + x - 1] + a[y * w + x + 1] + a[(y - 1) * w + x] + a[(y + 1) * w + x];
        }
    }
}

#[inline(never)]
pub fn down(out: &mut [u32], a: &[u32], n: usize) {
    // CHECK: stencils.rs:[[@LINE+3]]:{{.*}} changed, in stencils::down
    // CHECK: when 4 <= i <
    // CHECK: accesses a[i]: sequential load, at offsets -4, 0, away from the borders
    for i in (0..n).rev() {
        out[i] = a[i.saturating_sub(4)] + a[i];
    }
}

#[inline(never)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    // The library's own counter has no name here.
    // CHECK: stencils.rs:[[@LINE+3]]:{{.*}} nothing to do, in stencils::dot
    // CHECK: obstacle ordered sum
    // CHECK: accesses {{a\[...\]|\*x}}: sequential load
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}
