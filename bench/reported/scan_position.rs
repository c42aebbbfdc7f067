// The position of the first control character, by an iterator.
// Right result: a block is tested at once, and searched only if it holds one.
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn plain(text: &[u8]) -> Option<usize> {
    text.iter().position(|b| b.is_ascii_control())
}
#[no_mangle]
#[inline(never)]
pub fn tuned(text: &[u8]) -> Option<usize> {
    let clean = 64 * text.chunks_exact(64).take_while(|c| !c.iter().fold(false, |any, b| any | b.is_ascii_control())).count();
    plain(&text[clean..]).map(|at| clean + at)
}

fn noise(n: usize) -> Vec<u32> { let mut s = 1u32; (0..n).map(|_| { s = s.wrapping_mul(1664525).wrapping_add(1013904223); s >> 16 }).collect() }

// Prints ns per call for both forms and whether their results agree.
fn main() {
    let forms: [fn(&[u8]) -> Option<usize>; 2] = black_box([plain, tuned]);
    let mut text: Vec<u8> = noise(4000).iter().map(|&v| 32 + (v % 90) as u8).collect();
    text[3700] = 7;
    let same = forms[0](&text) == forms[1](&text);
    let mut best = [f64::MAX; 2];
    for r in 0..30 {
        let (t, mut k) = (std::time::Instant::now(), 0.0);
        while t.elapsed().as_micros() < 2000 { for _ in 0..8 { black_box(black_box(forms[r & 1])(&text)); } k += 8.0; }
        best[r & 1] = best[r & 1].min(t.elapsed().as_nanos() as f64 / k);
    }
    println!("{:.1} {:.1} {}", best[0], best[1], if same { "same" } else { "DIFFERENT" });
}
