// For how long two slices of tokens agree, by zip and take_while.
// Right result: a block of each is compared at once.
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn plain(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).take_while(|(x, y)| x == y).count()
}
#[no_mangle]
#[inline(never)]
pub fn tuned(a: &[u32], b: &[u32]) -> usize {
    let agree = |(x, y): &(&[u32], &[u32])| x.iter().zip(*y).fold(0, |bits, (x, y)| bits | (x ^ y)) == 0;
    let equal = 32 * a.chunks_exact(32).zip(b.chunks_exact(32)).take_while(agree).count();
    equal + plain(&a[equal..], &b[equal..])
}

fn noise(n: usize) -> Vec<u32> { let mut s = 1u32; (0..n).map(|_| { s = s.wrapping_mul(1664525).wrapping_add(1013904223); s >> 16 }).collect() }

// Prints ns per call for both forms and whether their results agree.
fn main() {
    let forms: [fn(&[u32], &[u32]) -> usize; 2] = black_box([plain, tuned]);
    let (a, mut b) = (noise(3000), noise(3000));
    b[2500] ^= 1;
    let same = forms[0](&a, &b) == forms[1](&a, &b);
    let mut best = [f64::MAX; 2];
    for r in 0..30 {
        let (t, mut k) = (std::time::Instant::now(), 0.0);
        while t.elapsed().as_micros() < 2000 { for _ in 0..8 { black_box(black_box(forms[r & 1])(&a, &b)); } k += 8.0; }
        best[r & 1] = best[r & 1].min(t.elapsed().as_nanos() as f64 / k);
    }
    println!("{:.1} {:.1} {}", best[0], best[1], if same { "same" } else { "DIFFERENT" });
}
