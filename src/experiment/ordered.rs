//! Parallel work whose results are delivered in order, in bounded memory.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex};

use crate::error::{Error, Result};

/// How many items each thread may run ahead of the oldest unfinished one.
const WINDOW: usize = 16;

struct Shared<Items, Output, Deliver> {
    items: Items,
    taken: usize,
    delivered: usize,
    waiting: BTreeMap<usize, Output>,
    deliver: Deliver,
    failure: Option<Error>,
}

/// Each of rayon's threads makes one `state` and keeps it. The first error stops them all.
pub(super) fn map<Item, State, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Item) -> Result<Output> + Sync,
    deliver: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let shared = Mutex::new(Shared {
        items,
        taken: 0,
        delivered: 0,
        waiting: BTreeMap::new(),
        deliver,
        failure: None,
    });
    let (lock, moved_on) = (|| shared.lock().expect("delivering does not panic"), Condvar::new());
    let take = || {
        let is_far_ahead = |shared: &mut Shared<_, _, _>| {
            shared.failure.is_none()
                && shared.taken >= shared.delivered + WINDOW * rayon::current_num_threads()
        };
        let mut shared =
            moved_on.wait_while(lock(), is_far_ahead).ok().filter(|shared| shared.failure.is_none())?;
        let item = Iterator::next(&mut shared.items)?;
        shared.taken += 1;
        Some((shared.taken - 1, item))
    };
    let hand_in = |place, output: Result<Output>| {
        let shared = &mut *lock();
        if shared.failure.is_none() {
            shared.failure = output.and_then(|output| shared.receive(place, output)).err();
        }
        moved_on.notify_all();
    };
    rayon::broadcast(|_| {
        let mut state = state();
        while let Some((place, item)) = take() {
            let output = catch_unwind(AssertUnwindSafe(|| work(&mut state, item))).unwrap_or_else(|panic| {
                // Otherwise the other threads would wait for this item for ever.
                hand_in(place, Err(Error::new("a thread panicked")));
                resume_unwind(panic)
            });
            hand_in(place, output);
        }
    });
    lock().failure.take().map_or(Ok(()), Err)
}

impl<Items, Output, Deliver: FnMut(Output) -> Result<()>> Shared<Items, Output, Deliver> {
    fn receive(&mut self, place: usize, output: Output) -> Result<()> {
        self.waiting.insert(place, output);
        while let Some(output) = self.waiting.remove(&self.delivered) {
            (self.deliver)(output)?;
            self.delivered += 1;
        }
        Ok(())
    }
}
