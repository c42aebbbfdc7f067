// Sums the elements of each row that lie near its diagonal.
include!("../harness.rs");
#[no_mangle]
#[inline(never)]
pub fn near(sums: &mut [u32], m: &[u32], reach: usize) {
    let n = sums.len();
    for r in 0..n {
        let row = &m[r * n..][..n];
        let mut sum = 0u32;
        #[cfg(not(hand))]
        for c in 0..n { if r.abs_diff(c) <= reach { sum = sum.wrapping_add(row[c]); } }
        #[cfg(hand)]
        for v in &row[r.saturating_sub(reach)..n.min(r + reach + 1)] { sum = sum.wrapping_add(*v); }
        sums[r] = sum;
    }
}
fn main() {
    bench(400, |n| (vec![0; n], noise(n * n).collect::<Vec<_>>()), |(sums, m)| { let reach = sums.len() / 8; near(sums, m, reach) });
}
