// A sum that gives None on overflow, by try_fold.
// Right result: a block of small terms is added at once, and the sum is checked once.
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn plain(terms: &[u32]) -> Option<u32> {
    terms.iter().try_fold(0u32, |sum, &t| sum.checked_add(t))
}
#[no_mangle]
#[inline(never)]
pub fn tuned(terms: &[u32]) -> Option<u32> {
    terms.chunks(128).try_fold(0u32, |sum, block| {
        let (part, bits) = block.iter().fold((0u32, 0), |(part, bits), &t| (part.wrapping_add(t), bits | t));
        sum.checked_add(if bits >> 25 == 0 { part } else { plain(block)? })
    })
}

fn noise(n: usize) -> Vec<u32> { let mut s = 1u32; (0..n).map(|_| { s = s.wrapping_mul(1664525).wrapping_add(1013904223); s >> 16 }).collect() }

// Prints ns per call for both forms and whether their results agree.
fn main() {
    let forms: [fn(&[u32]) -> Option<u32>; 2] = black_box([plain, tuned]);
    let terms = noise(4000);
    let same = forms[0](&terms) == forms[1](&terms);
    let mut best = [f64::MAX; 2];
    for r in 0..30 {
        let (t, mut k) = (std::time::Instant::now(), 0.0);
        while t.elapsed().as_micros() < 2000 { for _ in 0..8 { black_box(black_box(forms[r & 1])(&terms)); } k += 8.0; }
        best[r & 1] = best[r & 1].min(t.elapsed().as_nanos() as f64 / k);
    }
    println!("{:.1} {:.1} {}", best[0], best[1], if same { "same" } else { "DIFFERENT" });
}
