// Rust's `as` saturates, and takes NaN to zero. So does the clamp that replaces it.
//
// REQUIRES: rustc, x86_64
// DEFINE: %{rustc} = env -u LD_PRELOAD rustc --edition=2021 -Copt-level=3 -Ccodegen-units=1 %s
// RUN: rm -rf %t && mkdir %t && %{rustc} -o %t/stock
// RUN: env RUSTC_BOOTSTRAP=1 %{rustc} -o %t/froe -Zllvm-plugins=%plugin -Cremark=froe \
// RUN:   -Zdeduplicate-diagnostics=no 2>&1 | FileCheck %s --implicit-check-not="plain arithmetic"
// RUN: %t/stock > %t/expected && %t/froe | diff %t/expected -

use std::hint::black_box;

macro_rules! convert {
    ($values:ident, $from:ty => $($to:ty),*) => {$({
        #[inline(never)]
        fn each(out: &mut [$to], input: &[$from]) {
            for (to, from) in out.iter_mut().zip(input) {
                *to = *from as $to;
            }
        }
        let input: Vec<$from> = $values.iter().map(|&x| x as $from).collect();
        let mut out = vec![0; input.len()];
        each(black_box(&mut out), black_box(&input));
        println!("{out:?}");
    })*};
}

fn main() {
    let mut values = vec![f64::NAN, f64::INFINITY, -f64::NAN, f64::NEG_INFINITY, -0.0];
    for power in [0, 7, 8, 15, 16, 24, 31, 32, 63, 64] {
        for offset in [-256.0, -128.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 256.0] {
            let x = 2f64.powi(power) + offset;
            values.extend([x, -x]);
        }
    }
    // Vectors cannot convert to 64 bits, so those four loops stay as they are.
    // CHECK-COUNT-12: rounds and saturates by plain arithmetic
    convert!(values, f32 => u8, i8, u16, i16, u32, i32, u64, i64);
    convert!(values, f64 => u8, i8, u16, i16, u32, i32, u64, i64);
}
