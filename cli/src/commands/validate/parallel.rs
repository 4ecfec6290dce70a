//! Runs jobs on all cores, and takes their results in order.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

/// Checks recurse as deep as documents are nested. Only what is used of a stack takes memory.
const STACK_BYTES: usize = 256 << 20;
/// For each thread, how many results may wait for an earlier one. It bounds the memory.
const BACKLOG: usize = 2;

/// The jobs that are left, which all threads share.
pub struct Queue<'q, J, R>(Mutex<Option<Pending<'q, J, R>>>);

struct Pending<'q, J, R> {
    jobs: Box<dyn Iterator<Item = J> + Send + 'q>,
    /// Gets the channel of each job's result when the job is taken, and so in the order of the jobs.
    order: SyncSender<Receiver<R>>,
}

impl<J, R> Queue<'_, J, R> {
    /// Does jobs until none is left.
    pub fn drain(&self, mut work: impl FnMut(J) -> R) {
        while let Some((job, result)) = self.next() {
            // Nobody listens after an error.
            result.send(work(job)).ok();
        }
    }

    fn next(&self) -> Option<(J, SyncSender<R>)> {
        let mut pending = self.0.lock().ok()?;
        let (sender, receiver) = mpsc::sync_channel(1);
        let job = pending.as_mut().and_then(|Pending { jobs, order }| {
            jobs.next().filter(|_| order.send(receiver).is_ok())
        });
        if job.is_none() {
            // Dropping `order` ends the loop that takes the results.
            *pending = None;
        }
        Some((job?, sender))
    }
}

/// Runs `worker` on each core, and gives `take` each result in the order of `jobs` until it fails.
pub fn in_order<J, R: Send, E: From<std::io::Error>>(
    jobs: impl Iterator<Item = J> + Send,
    worker: impl Fn(&Queue<J, R>) + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let (order, results) = mpsc::sync_channel(threads * BACKLOG);
    let queue = Queue(Mutex::new(Some(Pending {
        jobs: Box::new(jobs),
        order,
    })));
    thread::scope(|scope| {
        // The receiver goes with this closure, which stops the workers on any early return.
        let results = results.into_iter();
        for _ in 0..threads {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || worker(&queue))?;
        }
        // A result is missing only if its worker has panicked, and the scope passes that on.
        results
            .map_while(|result| result.recv().ok())
            .try_for_each(take)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_the_order_of_their_jobs() {
        let mut taken = Vec::new();
        let take = |square| {
            taken.push(square);
            std::io::Result::Ok(())
        };
        in_order(0..1000_u64, |queue| queue.drain(|job| job * job), take).unwrap();
        assert!(taken.into_iter().eq((0..1000).map(|job| job * job)));
    }

    #[test]
    fn an_error_ends_endless_jobs() {
        let refuse = |()| Err(std::io::Error::other("enough"));
        assert!(
            in_order(
                std::iter::repeat(()),
                |queue| queue.drain(|job| job),
                refuse
            )
            .is_err()
        );
    }
}
