// Quantizes 16-bit samples in place, with Rust's checks on the divisor.
include!("../harness.rs");
#[no_mangle]
#[inline(never)]
pub fn quantize(out: &mut [i16], samples: &[i16], step: i16) {
    #[cfg(not(hand))]
    for (o, s) in out.iter_mut().zip(samples) { *o = s / step; }
    #[cfg(hand)]
    {
        let bits = 16 - (step - 1).leading_zeros();
        let scale = ((1i64 << (15 + bits)) / i64::from(step) + 1) as i16;
        for (o, &s) in out.iter_mut().zip(samples) {
            *o = (s.wrapping_add((i32::from(s) * i32::from(scale) >> 16) as i16) >> (bits - 1)) - (s >> 15);
        }
    }
}
fn main() {
    bench(4000, |n| (vec![0; n], noise(n).map(|v| v as i16).collect::<Vec<_>>()), |(out, samples)| quantize(out, samples, black_box(37)));
}
