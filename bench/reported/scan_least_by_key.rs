// The index of the least cost, by min_by_key.
// Right result: the least value is found with vectors, and then its first position.
use std::hint::black_box;

#[no_mangle]
#[inline(never)]
pub fn plain(costs: &[u32]) -> Option<usize> {
    costs.iter().enumerate().min_by_key(|&(_, &cost)| cost).map(|(at, _)| at)
}
#[no_mangle]
#[inline(never)]
pub fn tuned(costs: &[u32]) -> Option<usize> {
    let least = costs.iter().copied().min()?;
    let before = 32 * costs.chunks_exact(32).take_while(|c| !c.iter().fold(false, |any, &v| any | (v == least))).count();
    costs[before..].iter().position(|&v| v == least).map(|at| before + at)
}

fn noise(n: usize) -> Vec<u32> { let mut s = 1u32; (0..n).map(|_| { s = s.wrapping_mul(1664525).wrapping_add(1013904223); s >> 16 }).collect() }

// Prints ns per call for both forms and whether their results agree.
fn main() {
    let forms: [fn(&[u32]) -> Option<usize>; 2] = black_box([plain, tuned]);
    let costs = noise(6000);
    let same = forms[0](&costs) == forms[1](&costs);
    let mut best = [f64::MAX; 2];
    for r in 0..30 {
        let (t, mut k) = (std::time::Instant::now(), 0.0);
        while t.elapsed().as_micros() < 2000 { for _ in 0..8 { black_box(black_box(forms[r & 1])(&costs)); } k += 8.0; }
        best[r & 1] = best[r & 1].min(t.elapsed().as_nanos() as f64 / k);
    }
    println!("{:.1} {:.1} {}", best[0], best[1], if same { "same" } else { "DIFFERENT" });
}
