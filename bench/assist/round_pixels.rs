// Rounds brightness to bytes.
include!("../harness.rs");
#[no_mangle]
#[inline(never)]
pub fn to_bytes(out: &mut [u8], light: &[f32]) {
    #[cfg(not(hand))]
    for (o, x) in out.iter_mut().zip(light) { *o = (x * 255.0).round() as u8; }
    #[cfg(hand)]
    for (o, x) in out.iter_mut().zip(light) {
        let clamped = (x * 255.0).max(0.0).min(255.0);
        *o = unsafe { (clamped + 0.49999997).to_int_unchecked::<i32>() } as u8;
    }
}
fn main() {
    // Floats have no hash, so the state holds their bits.
    bench(4000, |n| (vec![0; n], noise(n).map(|v| ((v % 1200) as f32 / 1000.0).to_bits()).collect::<Vec<_>>()), |(out, bits)| {
        to_bytes(out, unsafe { bits.align_to().1 })
    });
}
