//! Smooths a signal, with every index checked.

#[inline(never)]
fn smooth(out: &mut [u32], input: &[u32], n: usize) {
    for i in 0..n {
        out[i] = (input[i.saturating_sub(1)] + 2 * input[i] + input[(i + 1).min(n - 1)] + 2) >> 2;
    }
}

fn main() {
    let n = std::hint::black_box(4096);
    let mut a: Vec<u32> = (0..n as u32).map(|i| i * i % 1009).collect();
    let mut b = vec![0; n];
    for _ in 0..10_000 {
        smooth(&mut b, &a, n);
        smooth(&mut a, &b, n);
    }
    println!("smooth: {}", a.iter().sum::<u32>());
}
