//! Runs several implementations of one job over the same items, in turns.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
const TURN: Duration = Duration::from_millis(8);

struct Runner<'a> {
    name: &'static str,
    pass: Box<dyn FnMut() + 'a>,
    best: f64,
}

/// The first to enter is urlesc.
pub struct Race<'a> {
    items: &'a [&'a str],
    runners: Vec<Runner<'a>>,
}

impl<'a> Race<'a> {
    pub fn new(items: &'a [&'a str]) -> Self {
        Self { items, runners: Vec::new() }
    }

    /// `work` is compiled into its own loop, so that no runner pays for an indirect call per item.
    pub fn enter<T>(mut self, name: &'static str, mut work: impl FnMut(&'a str) -> T + 'a) -> Self {
        let items = self.items;
        let pass = move || {
            for &item in black_box(items) {
                black_box(&work(item));
            }
        };
        self.runners.push(Runner { name, pass: Box::new(pass), best: f64::MAX });
        self
    }

    /// Enters a peer that must give the same text as `expected` does.
    pub fn enter_checked<T: AsRef<str>, U: AsRef<str>>(
        self,
        name: &'static str,
        expected: impl Fn(&'a str) -> U,
        work: impl Fn(&'a str) -> T + 'a,
    ) -> Self {
        for &item in self.items {
            assert!(work(item).as_ref() == expected(item).as_ref(), "{name} differs on {item:.80}");
        }
        self.enter(name, work)
    }

    /// Prints job, corpus, items, bytes, urlesc's seconds, the fastest peer and its seconds.
    pub fn run(mut self, job: &str, corpus: &str) {
        if self.items.is_empty() {
            return;
        }
        for _ in 0..ROUNDS {
            for runner in &mut self.runners {
                let (start, mut passes) = (Instant::now(), 0);
                while passes == 0 || start.elapsed() < TURN {
                    (runner.pass)();
                    passes += 1;
                }
                runner.best = runner.best.min(start.elapsed().as_secs_f64() / f64::from(passes));
            }
        }
        let bytes: usize = self.items.iter().map(|item| item.len()).sum();
        let (ours, peers) = self.runners.split_first().expect("urlesc has entered");
        let peer =
            peers.iter().min_by(|a, b| a.best.total_cmp(&b.best)).expect("a peer has entered");
        let items = self.items.len();
        println!(
            "{job}\t{corpus}\t{items}\t{bytes}\t{:e}\t{}\t{:e}",
            ours.best, peer.name, peer.best
        );
    }
}
