//! Lets threads that work side by side use one value in a fixed order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

/// A chunk takes less time to read or write than a sleeping thread takes to wake. So a thread keeps
/// trying for this long first. Without that, two threads were slower than one on `encode`.
const PATIENCE: Duration = Duration::from_micros(300);

pub struct Turns<T> {
    /// Whose turn it is, and the value. After a failure, it is nobody's.
    state: Mutex<(Option<usize>, T)>,
    has_moved: Condvar,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new((Some(0), value)), has_moved: Condvar::new() }
    }

    /// Uses the value out of turn.
    pub fn with<R>(&self, act: impl FnOnce(&mut T) -> R) -> R {
        act(&mut lock_when(&self.state, |_| true).1)
    }

    /// Waits until all lower numbers have had their turn. If one of them fails, it does nothing, and
    /// gives `false`.
    pub fn take(&self, number: usize, act: impl FnOnce(&mut T) -> Result<()>) -> Result<bool> {
        let is_due = |(turn, _): &(Option<usize>, T)| turn.is_none_or(|turn| turn == number);
        let waited =
            self.has_moved.wait_while(lock_when(&self.state, is_due), |state| !is_due(state));
        let (turn, value) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if turn.is_none() {
            return Ok(false);
        }
        let outcome = act(value);
        *turn = outcome.is_ok().then_some(number + 1);
        self.has_moved.notify_all();
        outcome.map(|()| true)
    }
}

/// Locks `mutex`: once `is_ready`, if that is soon, and else whatever its state.
pub fn lock_when<T>(mutex: &Mutex<T>, is_ready: impl Fn(&T) -> bool) -> MutexGuard<'_, T> {
    let mut start = None;
    loop {
        if let Some(guard) = mutex.try_lock().ok().filter(|guard| is_ready(guard)) {
            return guard;
        } else if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return mutex.lock().unwrap_or_else(PoisonError::into_inner);
        }
        (0..16).for_each(|_| std::hint::spin_loop());
    }
}
