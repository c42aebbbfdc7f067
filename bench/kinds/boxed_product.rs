// A product over NaN-boxed values, in which doubles are offset by 2^51.
include!("../harness.rs");
const OFFSET: u64 = 1 << 51;
#[no_mangle]
#[inline(never)]
#[cold]
pub fn slow(a: u64, b: f64) -> u64 { black_box(a ^ b.to_bits()) }
#[no_mangle]
#[inline(never)]
pub fn product(mut p: u64, factors: &[u32]) -> u64 {
    for &f in factors {
        let f = 1.0 + f64::from(f % 16) / 1024.0;
        p = if cfg!(hand) || p >= OFFSET { (f64::from_bits(p.wrapping_sub(OFFSET)) * f).to_bits().wrapping_add(OFFSET) } else { slow(p, f) };
    }
    p
}
fn main() {
    bench(2000, |n| (0, noise(n).collect::<Vec<_>>()), |(p, factors)| *p = product(black_box(1f64.to_bits() + OFFSET), factors));
}
