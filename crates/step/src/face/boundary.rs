//! A face's boundary, as segments in space.

use foldhash::HashMap;
use pleach_math::DVec3;

/// The face is on the left of each segment, seen from its front.
#[derive(Default)]
pub(crate) struct Boundary {
    /// No two are the same.
    pub points: Vec<DVec3>,
    pub(super) segments: Vec<Segment>,
    /// How many loops have segments.
    pub(super) bounds: usize,
    /// Points of the edges that have the face on both sides.
    pub seam: Vec<DVec3>,
    /// Whether the file says that one loop surrounds the face.
    pub has_outer_bound: bool,
    /// Whether other faces run along its edges the opposite way, as they should.
    pub is_sewn: bool,
    numbers: HashMap<[u64; 3], u32>,
    /// The first segment of the loop that is being added.
    loop_start: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub ends: [u32; 2],
    pub edge: Option<u64>,
    pub bound: usize,
}

impl Boundary {
    pub(crate) fn add_polyline(&mut self, points: impl Iterator<Item = DVec3>, edge: Option<u64>) {
        let mut last = None;
        for point in points {
            // Adding zero turns -0 into +0.
            let key = (point + DVec3::ZERO).to_array().map(f64::to_bits);
            let number = *self.numbers.entry(key).or_insert_with(|| {
                self.points.push(point);
                self.points.len() as u32 - 1
            });
            if let Some(from) = last.replace(number).filter(|&from| from != number) {
                self.segments.push(Segment { ends: [from, number], edge, bound: self.bounds });
            }
        }
    }

    /// Ends a loop. Where its edges do not meet, each loose end is joined to the nearest loose start.
    pub(crate) fn close_loop(&mut self) {
        let own = &self.segments[self.loop_start..];
        if own.is_empty() {
            return;
        }
        let pairs = own.iter().zip(own.iter().cycle().skip(1));
        let gaps = pairs
            .map(|(before, after)| (before.ends[1], after.ends[0]))
            .filter(|(end, start)| end != start);
        let (ends, mut starts): (Vec<u32>, Vec<u32>) = gaps.unzip();
        for end in ends {
            let distance =
                |at: usize| self.points[starts[at] as usize].distance(self.points[end as usize]);
            let nearest = (0..starts.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let start = nearest.map(|at| starts.swap_remove(at)).filter(|&start| start != end);
            self.segments.extend(start.map(|start| Segment {
                ends: [end, start],
                edge: None,
                bound: self.bounds,
            }));
        }
        self.bounds += 1;
        self.loop_start = self.segments.len();
    }
}
