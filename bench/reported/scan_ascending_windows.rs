// Whether timestamps rise, by windows(2).
// Right result: a block of neighbours is compared at once.
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn plain(times: &[i64]) -> bool {
    times.windows(2).all(|w| w[0] < w[1])
}
#[no_mangle]
#[inline(never)]
pub fn tuned(times: &[i64]) -> bool {
    let mut rest = times;
    while rest.len() > 32 {
        if (0..32).fold(false, |bad, k| bad | (rest[k] >= rest[k + 1])) { return false; }
        rest = &rest[32..];
    }
    plain(rest)
}

fn noise(n: usize) -> Vec<u32> { let mut s = 1u32; (0..n).map(|_| { s = s.wrapping_mul(1664525).wrapping_add(1013904223); s >> 16 }).collect() }

// Prints ns per call for both forms and whether their results agree.
fn main() {
    let forms: [fn(&[i64]) -> bool; 2] = black_box([plain, tuned]);
    let times: Vec<i64> = noise(3000).iter().enumerate().map(|(i, &v)| (i as i64) << 16 | v as i64).collect();
    let same = forms[0](&times) == forms[1](&times);
    let mut best = [f64::MAX; 2];
    for r in 0..30 {
        let (t, mut k) = (std::time::Instant::now(), 0.0);
        while t.elapsed().as_micros() < 2000 { for _ in 0..8 { black_box(black_box(forms[r & 1])(&times)); } k += 8.0; }
        best[r & 1] = best[r & 1].min(t.elapsed().as_nanos() as f64 / k);
    }
    println!("{:.1} {:.1} {}", best[0], best[1], if same { "same" } else { "DIFFERENT" });
}
