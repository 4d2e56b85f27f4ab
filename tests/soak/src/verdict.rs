//! What is held at the end of each lap, and whether it has grown.

use std::alloc::System;
use std::fmt;

use cap::Cap;

use crate::gl::{Census, census};
use crate::soak::Soak;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Hash tables with random seeds do not all grow in the same lap.
const HEAP_SLACK: usize = 64 << 10;
/// The driver's memory is in the resident size too.
const RESIDENT_SLACK: usize = 8 << 20;

#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    resident: usize,
    /// The bytes that Rust code has allocated, which show a leak far smaller than `resident` does.
    heap: usize,
    objects: Census,
}

impl Reading {
    pub(crate) fn take(soak: &Soak) -> pleach::Result<Self> {
        // glibc keeps what the driver has freed, by amounts that depend on its threads' timing.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it only gives free memory back.
        unsafe {
            libc::malloc_trim(0);
        }
        let unknown = || pleach::Error::new("this system does not say how much memory is resident");
        let resident = memory_stats::memory_stats().ok_or_else(unknown)?.physical_mem;
        Ok(Self { resident, heap: HEAP.allocated(), objects: census(&soak.gl)? })
    }

    /// Each figure, with its name and how far it may rise.
    fn figures(self) -> impl Iterator<Item = (&'static str, usize, usize)> {
        let memory = [
            ("KiB resident", self.resident, RESIDENT_SLACK),
            ("KiB of heap", self.heap, HEAP_SLACK),
        ];
        let memory = memory.map(|(name, bytes, slack)| (name, bytes >> 10, slack >> 10));
        memory.into_iter().chain(self.objects.map(|(name, count)| (name, count, 0)))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = self.figures().map(|(name, figure, _)| format!("{figure} {name}"));
        f.write_str(&Vec::from_iter(figures).join(", "))
    }
}

/// A line for each figure that is higher after a later lap than it was after the first.
pub(crate) fn faults(readings: &[Reading]) -> Vec<String> {
    let mut faults = Vec::new();
    for (later, lap) in readings.iter().zip(1..) {
        for ((name, was, slack), (_, is, _)) in readings[0].figures().zip(later.figures()) {
            if is > was + slack {
                faults.push(format!("{was} {name} after lap 1 became {is} after lap {lap}"));
            }
        }
    }
    faults
}

#[test]
fn growth_past_the_slack_is_a_fault() {
    let first = Reading::default();
    let mut leaky = Reading { resident: 9 << 20, heap: 65 << 10, ..first };
    leaky.objects[3].1 = 1;
    assert!(faults(&[first, Reading { resident: 8 << 20, heap: 64 << 10, ..first }]).is_empty());
    let faults = faults(&[first, leaky, first]);
    assert_eq!((faults.len(), &*faults[1]), (3, "0 KiB of heap after lap 1 became 65 after lap 2"));
}
