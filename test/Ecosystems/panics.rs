// Slices, overflow checks and Box, made to panic in mid-loop.
// REQUIRES: rustc
// RUN: unset LD_PRELOAD
// RUN: rm -rf %t && mkdir -p %t
// DEFINE: %{rustc} = rustc --edition=2021 -Copt-level=3 -Ccodegen-units=1 -Coverflow-checks -Cdebuginfo=1 %s
// RUN: %{rustc} -o %t/stock
// RUN: env RUSTC_BOOTSTRAP=1 %{rustc} -o %t/froe -Zllvm-plugins=%plugin -Cremark=froe 2> %t/remarks
// RUN: FileCheck %s --check-prefix=REMARK < %t/remarks
// RUN: %outcomes "0 1 2 3 4 5 6" %t/stock > %t/expected
// RUN: %outcomes "0 1 2 3 4 5 6" %t/froe > %t/actual
// RUN: diff %t/expected %t/actual
// RUN: FileCheck %s < %t/actual

use std::hint::black_box;

// REMARK-DAG: steady loop
#[inline(never)]
fn smooth(to: &mut [u32], from: &[u32], last: usize) {
    for i in 1..=last {
        let sum = from[i - 1] + from[i + 1];
        to[i] = sum;
    }
}

// REMARK-DAG: merged 4 adjacent checks
#[inline(never)]
fn words(to: &mut [u32], bytes: &[u8], offsets: &[u32]) {
    for (word, &at) in to.iter_mut().zip(offsets) {
        let at = at as usize;
        let low = [bytes[at], bytes[at + 1]];
        let high = [bytes[at + 2], bytes[at + 3]];
        *word = u32::from_le_bytes([low[0], low[1], high[0], high[1]]);
    }
}

// REMARK-DAG: reuses one heap box
#[inline(never)]
fn running(to: &mut [u32], from: &[u32], mut sum: Box<u32>) -> Box<u32> {
    for (i, &x) in from.iter().enumerate() {
        sum = Box::new(*sum + x);
        to[i] = *sum;
    }
    sum
}

/// Prints what was written, while the panic unwinds.
struct Written(Vec<u32>);
impl Drop for Written {
    fn drop(&mut self) {
        let digest = self.0.iter().fold(0u32, |h, &x| h.wrapping_mul(31) ^ x);
        println!("{} written, digest {digest:x}", self.0.iter().filter(|&&x| x != 0).count());
    }
}

fn main() {
    // The default hook prints the thread's number, which varies.
    std::panic::set_hook(Box::new(|info| println!("{info}")));
    let mut written = Written(vec![0; black_box(300)]);
    let to = &mut written.0;
    let mut from: Vec<u32> = (1..=black_box(400)).collect();
    let offsets: Vec<u32> = (0..black_box(200)).map(|i| i * 37 % 201).collect();
    match std::env::args().nth(1).unwrap().as_str() {
        // CHECK-LABEL: case 0
        // CHECK-NEXT: 299 written
        // CHECK-NEXT: status 0
        "0" => smooth(to, &from, 299),
        // CHECK-LABEL: case 1
        // CHECK-NEXT: panics.rs:20:33
        // CHECK-NEXT: the len is 200 but the index is 200
        // CHECK-NEXT: 198 written
        // CHECK-NEXT: status 101
        "1" => smooth(to, &from[..200], 299),
        // CHECK-LABEL: case 2
        // CHECK-NEXT: panics.rs:21:9
        // CHECK-NEXT: the len is 300 but the index is 300
        "2" => smooth(to, &from, 350),
        // CHECK-LABEL: case 3
        // CHECK: attempt to add with overflow
        // CHECK-NEXT: 148 written
        "3" => {
            from[150] = u32::MAX;
            smooth(to, &from, 299)
        }
        // CHECK-LABEL: case 4
        // CHECK-NEXT: panics.rs:31:21
        // CHECK-NEXT: the len is 187 but the index is 187
        // CHECK-NEXT: {{^}}5 written
        "4" => words(to, black_box(&[7; 187]), &offsets),
        // CHECK-LABEL: case 5
        // CHECK: the len is 300 but the index is 300
        "5" => println!("{}", running(to, &from, Box::new(1))),
        // CHECK-LABEL: case 6
        // CHECK-NEXT: 5051
        _ => println!("{}", running(to, &from[..100], Box::new(1))),
    }
}
