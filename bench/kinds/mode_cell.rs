// Applies an operation, which a `Cell` holds, to each of a row of cells.
include!("../harness.rs");
use std::cell::Cell;
#[derive(Clone, Copy)]
pub enum Op { Add, Halve, Mask, Larger }
#[inline(always)]
fn apply(op: Op, a: u8, b: u8) -> u8 {
    match op { Op::Add => a.wrapping_add(b), Op::Halve => a / 2 + b / 2, Op::Mask => a & !b, Op::Larger => a.max(b) }
}
#[no_mangle]
#[inline(never)]
pub fn combine(op: &Cell<Op>, row: &[Cell<u8>], with: &[u8]) {
    #[cfg(not(hand))]
    for i in 0..row.len() { row[i].set(apply(op.get(), row[i].get(), with[i])); }
    #[cfg(hand)]
    {
        macro_rules! all { ($op:expr) => { for (a, &b) in row.iter().zip(with) { a.set(apply($op, a.get(), b)); } } }
        match op.get() { Op::Add => all!(Op::Add), Op::Halve => all!(Op::Halve), Op::Mask => all!(Op::Mask), Op::Larger => all!(Op::Larger) }
    }
}
fn main() {
    bench(4000, |n| (noise(n).map(|v| v as u8).collect::<Vec<_>>(), noise(n + 1).map(|v| v as u8).collect::<Vec<_>>()), |(row, with)| {
        let row = Cell::from_mut(&mut row[..]).as_slice_of_cells();
        for op in [Op::Add, Op::Halve, Op::Mask, Op::Larger] { combine(black_box(&Cell::new(op)), row, with); }
    });
}
