//! Keeps a helper thread off the core of the thread that it helps.
//!
//! In a virtual machine, Linux takes an idle core for a busy one, and wakes a thread beside its waker.
//! Work of a millisecond is over before the scheduler notices, so two threads take as long as one.

pub(super) fn current_core() -> Option<usize> {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes nothing.
    return usize::try_from(unsafe { libc::sched_getcpu() }).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

/// The one core that a thread has taken from those that it may run on.
#[derive(Default)]
pub(super) struct Avoidance(Option<usize>);

impl Avoidance {
    /// If this thread is on `core`, it keeps off that from now on, in place of the last.
    pub(super) fn leave(&mut self, core: usize) {
        if current_core() == Some(core) && exchange(core, self.0) {
            self.0 = Some(core);
        }
    }
}

/// It fails if the thread would have no core left.
#[cfg(target_os = "linux")]
fn exchange(forbidden: usize, allowed: Option<usize>) -> bool {
    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: all zeros are an empty set, and the kernel touches only `SIZE` bytes of it.
    unsafe {
        let mut cores = std::mem::zeroed();
        if forbidden >= 8 * SIZE || libc::sched_getaffinity(0, SIZE, &mut cores) != 0 {
            return false;
        }
        allowed.into_iter().for_each(|core| libc::CPU_SET(core, &mut cores));
        libc::CPU_CLR(forbidden, &mut cores);
        libc::sched_setaffinity(0, SIZE, &cores) == 0
    }
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: usize, _: Option<usize>) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_thread_leaves_each_core_in_turn_unless_it_has_only_one() {
        let has_several = std::thread::available_parallelism().unwrap().get() > 1;
        let test = move || {
            let mut avoided = None;
            for _ in 0..4 {
                let core = current_core().unwrap();
                let has_left = exchange(core, avoided.replace(core));
                assert_eq!(current_core() != Some(core), has_left);
                assert!(has_left || !has_several);
            }
        };
        std::thread::spawn(test).join().unwrap();
    }
}
