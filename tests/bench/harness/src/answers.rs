//! Judges a subject's answers by the evaluator's.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use anyhow::{Result, ensure};
use image::RgbaImage;
use pleach_workload::{
    Checksum, Evaluator, Ray, Snapshot, View, Workload,
    glam::{DVec2, DVec3},
};

/// The frame that is checked, where one is enough.
pub(crate) const CHECKED_FRAME: usize = 7;

/// What has been done to a scene since it was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    AtRest,
    /// `animate-all` in the checked frame.
    Animated,
    /// `animate-1%` in the checked frame.
    Nudged,
    /// `clips` in the checked frame.
    Played,
    /// `Animated`, then some churn frames.
    Churned(usize),
    /// Some churn frames, then `rest`.
    ChurnedAtRest(usize),
}

/// The right answers for one scene.
pub(crate) struct Answers<'a> {
    pub(crate) workload: &'a Workload,
    snapshots: RefCell<HashMap<State, Rc<Snapshot<'a>>>>,
}

impl<'a> Answers<'a> {
    pub(crate) fn new(workload: &'a Workload) -> Self {
        Self { workload, snapshots: RefCell::default() }
    }

    pub(crate) fn check_checksum(&self, state: State, found: &[f64]) -> Result<()> {
        let Checksum { positions, traces } = self.snapshot(state).checksum();
        self.check_between(
            "the checksum and trace",
            found,
            [positions, traces],
            [positions, traces],
        )
    }

    /// Checks the counts of visible drawables in consecutive frames. A cull may be conservative: it
    /// may pass 5% too many, or all those whose bounding spheres are in view.
    pub(crate) fn check_visible(&self, state: State, first: usize, counts: &[f64]) -> Result<()> {
        let snapshot = self.snapshot(state);
        let views = (first..first + counts.len()).map(|frame| self.workload.part_view(frame));
        let exact = views.clone().flat_map(|view| snapshot.visible(view)).count() as f64;
        let spheres = views.flat_map(|view| snapshot.nearly_visible(view)).count() as f64;
        ensure!(!counts.is_empty(), "the subject sent no counts");
        let total = [counts.iter().sum()];
        self.check_between("the visible drawables", &total, [exact], [spheres.max(1.05 * exact)])
    }

    /// Checks the number of hits and their summed distance. Rounding decides what a ray that grazes
    /// an edge hits, so each ray may give any answer that it would if it were moved by a hair.
    pub(crate) fn check_hits(&self, found: &[f64]) -> Result<()> {
        let snapshot = self.snapshot(State::AtRest);
        let rays = self.workload.rays();
        let hair = 5e-7 * self.workload.radius;
        let mut least = DVec2::ZERO;
        let mut most = DVec2::ZERO;
        let moved = |ray: &Ray| {
            [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z]
                .map(|way| Ray { origin: ray.origin + hair * way, ..*ray })
        };
        let bundles: Vec<_> = rays.iter().map(moved).collect();
        for hits in snapshot.cast(bundles.as_flattened()).chunks(bundles[0].len()) {
            let answers = hits
                .iter()
                .map(|hit| hit.map_or(DVec2::ZERO, |distance| DVec2::new(1.0, distance)));
            least += answers.clone().fold(DVec2::INFINITY, DVec2::min);
            most += answers.fold(DVec2::ZERO, DVec2::max);
        }
        self.check_between("the hits and their distance", found, least.into(), most.into())
    }

    /// Checks that a picture of the scene at rest is lit where rays hit, and black where they miss.
    pub(crate) fn check_picture(&self, view: &View, picture: &RgbaImage) -> Result<()> {
        let sparse = |size: u32| (0..size).step_by(17);
        let pixels: Vec<_> =
            sparse(View::HEIGHT).flat_map(|y| sparse(View::WIDTH).map(move |x| (x, y))).collect();
        let rays: Vec<_> = pixels.iter().map(|&(x, y)| view.ray(x, y)).collect();
        let hits = self.snapshot(State::AtRest).cast(&rays);

        let is_lit = |&pixel: &(u32, u32)| picture[pixel].0[..3] != [0; 3];
        let wrong =
            pixels.iter().zip(&hits).filter(|(pixel, hit)| is_lit(pixel) != hit.is_some()).count();
        // Rasterising and casting differ at the edges of triangles.
        let allowed = 2 + hits.iter().flatten().count() / 50;
        ensure!(wrong <= allowed, "{wrong} of {} sampled pixels are wrong", pixels.len());
        Ok(())
    }

    fn check_between<const N: usize>(
        &self,
        what: &str,
        found: &[f64],
        least: [f64; N],
        most: [f64; N],
    ) -> Result<()> {
        let slack = |bound: f64| self.tolerance() * bound.abs();
        let is_right =
            |i: usize| (least[i] - slack(least[i])..=most[i] + slack(most[i])).contains(&found[i]);
        ensure!(
            found.len() == N && (0..N).all(is_right),
            "{what} are {found:?}, and should lie between {least:?} and {most:?}"
        );
        Ok(())
    }

    /// The relative error allowed. It builds up along a thousand `f32` rotations in `chains`.
    fn tolerance(&self) -> f64 {
        if self.workload.name == "chains" { 1e-4 } else { 1e-5 }
    }

    fn snapshot(&self, state: State) -> Rc<Snapshot<'a>> {
        let mut snapshots = self.snapshots.borrow_mut();
        Rc::clone(snapshots.entry(state).or_insert_with(|| Rc::new(self.evaluate(state))))
    }

    fn evaluate(&self, state: State) -> Snapshot<'a> {
        let workload = self.workload;
        let mut scene = Evaluator::new(workload);
        match state {
            State::AtRest => &mut scene,
            State::Animated => scene.animate(workload.every_pose(CHECKED_FRAME)),
            State::Nudged => scene.animate(workload.sparse_poses(CHECKED_FRAME)),
            State::Played => scene.animate(workload.clip_poses(CHECKED_FRAME)),
            State::Churned(frames) => {
                scene.animate(workload.every_pose(CHECKED_FRAME)).churn(frames)
            }
            State::ChurnedAtRest(frames) => scene.churn(frames),
        }
        .snapshot()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_answers_are_refused() {
        let rigs = Workload::named("rigs").unwrap();
        let answers = Answers::new(&rigs);

        let checksum = |found: &[f64]| answers.check_checksum(State::Animated, found).is_ok();
        assert!(checksum(&[3.80508e7, 221_852.1]));
        assert!(!checksum(&[3.80808e7, 221_852.1]));
        assert!(!checksum(&[3.80508e7, f64::NAN]));
        assert!(!checksum(&[]));

        let visible = |mean: f64| answers.check_visible(State::AtRest, 0, &[mean; 16]).is_ok();
        assert!(visible(10_176.0) && visible(10_600.0));
        assert!(!visible(10_173.0) && !visible(10_700.0));

        assert!(answers.check_hits(&[473.0, 192_970.2]).is_ok());
        assert!(answers.check_hits(&[472.0, 192_970.2]).is_err());

        let black = RgbaImage::new(View::WIDTH, View::HEIGHT);
        assert!(answers.check_picture(&rigs.whole_view, &black).is_err());
    }

    #[test]
    fn rays_that_graze_an_edge_may_hit_or_miss() {
        let crowd = Workload::named("crowd").unwrap();
        let answers = Answers::new(&crowd);
        assert!(answers.check_hits(&[603.0, 205_852.46]).is_ok());
        assert!(answers.check_hits(&[601.0, 205_130.67]).is_ok());
        assert!(answers.check_hits(&[590.0, 201_000.0]).is_err());
    }
}
