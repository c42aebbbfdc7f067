//! What a generated program in Rust may use, and its harness. program.h and harness.c explain the words.
#![forbid(unsafe_code)]

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::panic::{catch_unwind, set_hook, AssertUnwindSafe};

thread_local! {
    static SEEN: Cell<u64> = const { Cell::new(0) };
    static REMEMBERED: Cell<usize> = const { Cell::new(0) };
}

fn stir(x: u64) -> u64 { add(mul(x ^ x >> 29, 0xbf58476d1ce4e5b9), 1) }
#[inline(never)] pub fn observe(x: u64) { SEEN.set(stir(add(SEEN.get(), x))) }
#[inline(never)] #[cold] pub fn fail(site: i32, x: u64) -> ! { panic!("check {site} failed at {x}") }
#[inline(never)] pub fn slow_path(x: u64) -> u64 { observe(x); SEEN.get() >> 40 }

#[inline] pub fn add(a: u64, b: u64) -> u64 { a.wrapping_add(b) }
#[inline] pub fn mul(a: u64, b: u64) -> u64 { a.wrapping_mul(b) }
#[inline] pub fn rotate(word: u64, left: u32) -> u64 { word.rotate_left(left) }
#[inline] pub fn least(a: i64, b: i64) -> i64 { a.min(b) }
#[inline] pub fn most(a: i64, b: i64) -> i64 { a.max(b) }
#[inline] pub fn bits(x: f64) -> u64 { x.to_bits() }
#[inline] pub fn real(word: u64) -> f64 { f64::from_bits(word) }
#[inline] pub fn not_nan(x: f64) -> f64 { if x.is_nan() { 0.125 } else { x } }

#[derive(Debug)]
pub struct Object { pub flags: Cell<u32>, pub total: Cell<i64>, pub limit: Cell<i64>, pub word: Cell<u64>, pub cell: Cell<u32> }
#[inline(never)] pub fn retag(o: &Object) { o.flags.set(o.flags.get() ^ 3) }
#[inline] pub fn step_as_real(o: &Object) { o.cell.set((f32::from_bits(o.cell.get()) + 1.0).to_bits()) }
#[inline] pub fn step_as_bits(o: &Object) { o.cell.set(o.cell.get() + 1) }

pub struct Table { pub gain: i64, pub rest: [u8; 1 << 18] }
#[inline(never)] pub fn set_gain(table: &mut Table, gain: i64) { table.gain = gain }

pub type Ints = Vec<i32>;
pub type Bytes = [u8];
pub type Reals = [f64];
#[inline] pub fn push(a: &mut Ints, item: i32) { a.push(item) }
#[inline] pub fn pop(a: &mut Ints) { a.pop(); }

pub struct Boxed { pub kind: i32, pub owners: i32, pub real: f64, pub slots: [i64; 4] }
pub type Owner = Box<Boxed>;
#[inline] pub fn make_box(kind: i32, real: f64, slot: i64) -> Owner { Box::new(Boxed { kind, owners: 1, real, slots: [slot, 1, 2, 3] }) }
#[inline(never)] pub fn foreign_box(x: i64) -> Owner { make_box(if x % 5 == 0 { 3 } else { 4 }, 0.5 * (x % 16) as f64, x % 100) }
// Being generic, these two are compiled with their callers.
#[inline(never)]
pub fn show(it: impl Deref<Target = Boxed>) {
    observe(it.kind as u64);
    observe(bits(not_nan(it.real)));
    it.slots.iter().for_each(|&slot| observe(slot as u64));
}
#[inline(never)] pub fn change(mut it: impl DerefMut<Target = Boxed>) { show(&*it); it.slots[0] += 1000; it.kind ^= (slow_path(0) % 8 == 0) as i32 }
#[inline] pub fn address(it: &Boxed) -> usize { it as *const Boxed as usize }
#[inline(never)] pub fn remember(it: &Boxed) { REMEMBERED.set(address(it)) }
#[inline(never)] pub fn has_moved(it: &Boxed) -> bool { REMEMBERED.get() != address(it) }

// With two payloads of one kind, this is returned in two registers.
#[derive(Clone, Copy)]
pub enum Number { Whole(i64), Fraction(u64) }
#[inline] pub fn whole(value: i64) -> Number { Number::Whole(value) }
#[inline] pub fn fraction(value: f64) -> Number { Number::Fraction(bits(value)) }
#[inline] pub fn is_whole(v: Number) -> bool { matches!(v, Number::Whole(_)) }
#[inline] pub fn whole_of(v: Number) -> i64 { if let Number::Whole(value) = v { value } else { fail(0, 0) } }
#[inline] pub fn real_of(v: Number) -> f64 { match v { Number::Whole(value) => value as f64, Number::Fraction(word) => real(word) } }
#[inline(never)]
pub fn slow_number(a: Number, b: Number) -> Number {
    let choice = slow_path(bits(not_nan(real_of(a) - real_of(b))));
    if choice % 3 == 0 { fraction((choice % 64) as f64 * 0.25) } else { whole((choice % 64) as i64) }
}

pub type Kernel = fn(&mut Ints, &Ints, &mut Bytes, &Reals, &Object, &Object, &[u8; 256], i64, i64, i64, u64) -> u64;
const TRIALS: u64 = 48;

struct Dice(Cell<u64>);
impl Dice {
    fn below(&self, limit: i64) -> i64 { self.0.set(stir(self.0.get())); (self.0.get() >> 20) as i64 % limit }
    fn one_of<T: Copy>(&self, all: &[T]) -> T { all[self.below(all.len() as i64) as usize] }
}

/// Whether the kernel returned.
fn run_trial(kernel: Kernel, trial: u64, is_caught: bool) -> bool {
    SEEN.set(0);
    let dice = Dice(Cell::new(trial + 1));
    let below = |limit| dice.below(limit);
    let (n, k) = (dice.one_of(&[below(4), below(12), 8 + below(40), 30 + below(171)]), below(4));
    let m = dice.one_of(&[below(12) - 3, below(n + 1), below(n + 1), n + below(11)]);
    let far = add(dice.one_of(&[0, n as u64, 1 << 8, 1 << 16, 1 << 31, 1 << 32, 1 << 63]), (below(12) - 8) as u64);
    let places = || 0..if trial < TRIALS / 2 { n + 8 } else { dice.one_of(&[n + 8, n + 1, n, n, below(n + 1)]) };
    let rarity = dice.one_of(&[4, 50, 5000, 5000]);
    let odd_reals = [0.0, -0.0, -2.5, 1e300, 1e-300, f64::INFINITY, f64::NAN];
    let mut a: Ints = places().map(|_| below(200) as i32 - 50).collect();
    let b: Ints = places().map(|_| if below(rarity) > 0 { below(n + 1) } else { n + below(12) } as i32).collect();
    let mut s: Vec<u8> = places().map(|_| below(256) as u8).collect();
    let x: Vec<f64> = places().map(|_| if below(rarity) > 0 { 0.25 + below(16) as f64 * 0.25 } else { dice.one_of(&odd_reals) }).collect();
    let marks = std::array::from_fn(|_| (k > 0 && below(k * k * k + 1) == 0) as u8);
    let [o, p] = std::array::from_fn(|_| Object {
        flags: Cell::new(dice.one_of(&[7, 7, 7, 7, 11, below(512) as u32])),
        total: Cell::new(below(100)),
        limit: Cell::new(dice.one_of(&[n, n + 8, below(n + 1)])),
        word: Cell::new(dice.one_of(&[below(64) as u64, rotate(bits(1.5), 3) + 1, bits(2.0) + (1 << 49), dice.0.get()])),
        cell: Cell::new(if k > 0 { 0x41000000 } else { 0x7f800001 }),
    });
    let other = dice.one_of(&[&o, &p, &p]);

    let mut call = || observe(kernel(&mut a, &b, &mut s, &x, &o, other, &marks, n, m, k, far));
    let returned = if is_caught { catch_unwind(AssertUnwindSafe(call)).is_ok() } else { call(); true };
    let result = SEEN.get();
    a.iter().map(|&item| item as u64).chain(s.iter().map(|&byte| byte as u64)).chain(format!("{o:?}{p:?}").bytes().map(u64::from)).for_each(observe);
    let ending = if returned { "returned" } else { "failed" };
    println!("trial {trial} {ending}: n={n} m={m} k={k} far={far:x} result={result:x} memory={:x}", SEEN.get());
    returned
}

pub fn run_program(kernels: &[Kernel]) {
    let kernel = kernels[std::env::args().nth(1).unwrap().parse::<usize>().unwrap()];
    // The usual hook also prints the thread's number, which differs from run to run.
    set_hook(Box::new(|panic| eprint!("{}", format!("{panic}\n"))));
    let failed = (0..TRIALS).filter(|&trial| !run_trial(kernel, trial, true)).last();
    println!("all trials ran");
    if let Some(trial) = failed { run_trial(kernel, trial, false); }
}
