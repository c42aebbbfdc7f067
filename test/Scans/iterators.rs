// Rust's iterators get groups, and an overflow panics after the same stores.
//
// REQUIRES: rustc
// DEFINE: %{rustc} = env -u LD_PRELOAD RUSTC_BOOTSTRAP=1 rustc --edition=2021 -Copt-level=3 -Coverflow-checks -Ccodegen-units=1 %s -o %t
// RUN: %{rustc} && %t > %t.expected
// RUN: %{rustc} -Zllvm-plugins=%plugin -Cremark=froe -Cdebuginfo=1 2>&1 | FileCheck %s
// RUN: %t | diff %t.expected -
// CHECK-COUNT-7: at once
use std::{hint::black_box, panic};

#[inline(never)]
fn position(v: &[i32]) -> Option<usize> { v.iter().position(|&x| x > 999) }
#[inline(never)]
fn last_position(v: &[i32]) -> Option<usize> { v.iter().rposition(|&x| x > 999) }
#[inline(never)]
fn rises(v: &[i32]) -> bool { v.windows(2).all(|w| w[0] <= w[1]) }
#[inline(never)]
fn greatest(v: &[i32]) -> Option<usize> { (0..v.len()).zip(v).max_by_key(|&(_, &x)| x).map(|(at, _)| at) }
#[inline(never)]
fn total(v: &[i32]) -> i32 { v.iter().sum() }
#[inline(never)]
fn raise(v: &mut [i32]) { for x in v { *x += 5; } }
#[inline(never)]
fn blank(text: &str) -> Option<usize> { text.find(|c| c == ' ' || c == '\n') }

fn main() {
    panic::set_hook(Box::new(|info| println!("{info}")));
    for n in [0, 7, 41, 100, 200] {
        for at in 0..=n {
            let mut v: Vec<i32> = black_box((0..n as i32).collect());
            if at < n { v[at] = i32::MAX - 2; }
            let sum = panic::catch_unwind(|| total(&v)).ok();
            println!("{:?} {:?} {} {:?} {sum:?}", position(&v), last_position(&v), rises(&v), greatest(&v));
            println!("{:?}", blank(&("a".repeat(at) + "é" + &"b".repeat(n - at) + " " + &"c".repeat(n))));
            let _ = panic::catch_unwind(panic::AssertUnwindSafe(|| raise(&mut v)));
            println!("{v:?}");
        }
    }
}
