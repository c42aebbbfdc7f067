// A box sum of bytes over a run-time radius, with saturating and clamped indices.
include!("../harness.rs");
#[no_mangle]
#[inline(never)]
pub fn blur(out: &mut [u32], row: &[u8], radius: usize) {
    let n = row.len();
    for x in 0..n {
        #[cfg(hand)]
        if x >= radius && x + radius < n {
            out[x] = row[x - radius..x + radius + 1].iter().map(|&v| u32::from(v)).sum();
            continue;
        }
        let mut sum = 0;
        for k in 0..2 * radius + 1 { sum += u32::from(row[(x + k).saturating_sub(radius).min(n - 1)]); }
        out[x] = sum;
    }
}
fn main() {
    bench(3000, |n| (vec![0; n], noise(n).map(|v| v as u8).collect::<Vec<_>>()), |(out, row)| blur(out, row, black_box(20)));
}
