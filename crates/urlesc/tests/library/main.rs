//! The library's tests, through its public interface.

mod boundaries;
mod conformance;
mod examples;
mod memory;
mod properties;
mod random;

use std::sync::Mutex;

use urlesc::Cpu;

/// Runs `test` at each level that the machine has. The level is global, so callers take turns.
fn at_every_cpu(mut test: impl FnMut()) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    for cpu in Cpu::available() {
        cpu.select();
        println!("at {}", cpu.name());
        test();
    }
}
