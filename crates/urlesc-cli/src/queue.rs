//! Puts the parts that several threads finish back into their order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

/// How many parts a thread may be ahead of the one that is due. This bounds the memory.
const MAX_LEAD: usize = 4;

pub struct Queue<P> {
    state: Mutex<State<P>>,
    has_moved: Condvar,
}

struct State<P> {
    /// The number of the part that is due, or being delivered. After a failure, there is none.
    due: Option<usize>,
    waiting: BTreeMap<usize, P>,
}

impl<P> Queue<P> {
    pub fn new() -> Self {
        Self {
            state: Mutex::new(State { due: Some(0), waiting: BTreeMap::new() }),
            has_moved: Condvar::new(),
        }
    }

    /// Hands in a part. Whoever hands in the one that is due delivers it, and all that are ready after
    /// it, so the others can go on with their work. Gives `false` once a delivery has failed.
    pub fn submit(
        &self,
        number: usize,
        part: P,
        deliver: impl Fn(P) -> Result<()>,
    ) -> Result<bool> {
        let mut state = lock(&self.state);
        state.waiting.insert(number, part);
        while let Some(due) = state.due
            && let Some(part) = state.waiting.remove(&due)
        {
            drop(state);
            let outcome = deliver(part);
            state = lock(&self.state);
            state.due = outcome.is_ok().then_some(due + 1);
            self.has_moved.notify_all();
            outcome?;
        }
        let is_far_ahead =
            |state: &mut State<P>| state.due.is_some_and(|due| number >= due + MAX_LEAD);
        Ok(self
            .has_moved
            .wait_while(state, is_far_ahead)
            .unwrap_or_else(PoisonError::into_inner)
            .due
            .is_some())
    }
}

/// A chunk takes less time to read than a sleeping thread takes to wake, so this keeps trying for a
/// moment first. Without that, two threads were slower than one on `encode`.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const PATIENCE: Duration = Duration::from_micros(100);
    let mut start = None;
    loop {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        } else if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return mutex.lock().unwrap_or_else(PoisonError::into_inner);
        }
        (0..16).for_each(|_| std::hint::spin_loop());
    }
}
