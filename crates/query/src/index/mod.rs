//! Finds the paths that a ray or a region may meet, in a scene that may be moving.
//!
//! The graph keeps a box for each block of paths, and scanning those needs no preparation. A BVH
//! is quicker to search, but is spoilt by motion. So changed blocks are scanned, and a page of
//! blocks gets a new BVH only once scanning it has cost as much as building one would.

mod billboards;

use billboards::Billboards;
use pleach_graph::{Occurrence, PathBlock, Revision, View, ViewState};
use pleach_math::Aabb;
use pleach_math::glam::DVec4;

use crate::bvh::{Boxes, Bvh, padded, test_boxes};

/// The blocks in a page: few enough that building its BVH does not drop a frame.
const PAGE: usize = 1024;
/// What it costs to scan a path, and to put one in a BVH, where scanning a block's box costs 1.
const SCAN_COST: usize = 3;
const BUILD_COST: usize = 10;

#[derive(Default)]
pub(crate) struct Index {
    seen: Option<Revision>,
    pages: Vec<Page>,
    /// The blocks that a search has still to scan, with their costs.
    crossed: Vec<(f64, usize)>,
    pub(crate) paths_indexed: usize,
    pub(crate) paths_scanned: usize,
}

#[derive(Default)]
struct Page {
    /// The indices of the paths, as they were when it was built.
    bvh: Bvh,
    /// The same for billboards as they are drawn, if it was built for a view.
    billboards: Option<Billboards>,
    /// For each block, whether the BVHs are wrong about it.
    is_stale: Vec<bool>,
    stale: Vec<usize>,
    /// The blocks that have meshes outside their boxes, and the stale ones among them.
    loose: Vec<usize>,
    stale_loose: Vec<usize>,
    /// The cost of the scanning that a new BVH would have saved.
    waste: usize,
}

impl Index {
    /// Visits, once each, the visible meshes whose boxes cost no more than the limit, and perhaps
    /// others. With a view state, billboards are taken as it draws them.
    #[inline]
    pub(crate) fn search<'a>(
        &mut self,
        view: View<'a>,
        state: Option<&ViewState>,
        costs: impl Fn(&Boxes) -> DVec4,
        limit: &mut f64,
        mut visit: impl FnMut(Occurrence<'a>, &mut f64),
    ) {
        self.prepare(view, state);
        let is_turned =
            |at: Occurrence<'_>| state.is_some_and(|state| state.billboard_bounds(at).is_some());
        let mut crossed = std::mem::take(&mut self.crossed);
        for page in &mut self.pages {
            let fresh = |index: u32| {
                let is_stale = page.is_stale[index as usize / PathBlock::LEN % PAGE];
                view.occurrence_with_index(index as usize).filter(|_| !is_stale)
            };
            if page.stale.len() < page.is_stale.len() {
                page.bvh.search(&costs, limit, |index, limit| {
                    if let Some(at) = fresh(index).filter(|&at| !is_turned(at)) {
                        visit(at, limit);
                    }
                });
            }
            if let (Some(billboards), Some(state)) = (&page.billboards, state) {
                billboards.search(state, &costs, limit, |index, limit| {
                    fresh(index).into_iter().for_each(|at| visit(at, limit));
                });
            }
            let lacks_billboards = state.is_some() && page.billboards.is_none();
            for &index in if lacks_billboards { &page.loose } else { &page.stale_loose } {
                let is_stale = page.is_stale[index % PAGE];
                let block = view.block(index).into_iter();
                let paths = block.flat_map(loose_meshes).filter(|&at| is_stale || is_turned(at));
                let scanned = scan(paths, state, &costs, limit, &mut visit);
                page.waste += scanned * SCAN_COST;
                self.paths_scanned += scanned;
            }
            if !page.stale.is_empty() {
                let boxed = |&index: &usize| Some((index, block_bounds(view.block(index)?)?));
                test_boxes(page.stale.iter().filter_map(boxed), &costs, |cost, index| {
                    crossed.push((cost, index));
                });
                page.waste += page.stale.len();
            }
        }
        crossed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (cost, index) in crossed.drain(..) {
            if let Some(block) = view.block(index).filter(|_| cost <= *limit) {
                let scanned = scan(block.boxed(), None, &costs, limit, &mut visit);
                self.pages[index / PAGE].waste += scanned * SCAN_COST;
                self.paths_scanned += scanned;
            }
        }
        self.crossed = crossed;
    }

    /// Notes what has changed, and builds at most one BVH that has earned it.
    #[inline]
    fn prepare(&mut self, view: View<'_>, state: Option<&ViewState>) {
        if self.seen != Some(view.revision()) {
            self.pages.resize_with(view.block_count().div_ceil(PAGE), Page::default);
            for (number, page) in self.pages.iter_mut().enumerate() {
                page.note_changes(view, number, self.seen);
            }
            self.seen = Some(view.revision());
        }
        let is_due = |page: &Page| page.waste > page.is_stale.len() * PathBlock::LEN * BUILD_COST;
        if let Some(number) = self.pages.iter().position(is_due) {
            self.paths_indexed += self.pages[number].rebuild(view, number, state);
        }
    }
}

impl Page {
    fn note_changes(&mut self, view: View<'_>, number: usize, seen: Option<Revision>) {
        self.is_stale.resize(PAGE.min(view.block_count() - number * PAGE), false);
        self.loose.clear();
        self.stale_loose.clear();
        let mut changes = 0;
        for ((index, block), is_stale) in blocks(view, number).zip(&mut self.is_stale) {
            if seen.is_none_or(|seen| block.changed_since(seen)) {
                changes += 1;
                if !std::mem::replace(is_stale, true) {
                    self.stale.push(index);
                }
            }
            if loose_meshes(block).next().is_some() {
                self.loose.push(index);
                self.stale_loose.extend(is_stale.then_some(index));
            }
        }
        // A BVH would have saved nothing on the blocks that have just changed again.
        self.waste -= self.waste * changes / self.stale.len().max(1);
    }

    /// Returns the number of paths in the new BVHs.
    #[cold]
    fn rebuild(&mut self, view: View<'_>, number: usize, state: Option<&ViewState>) -> usize {
        let blocks = || blocks(view, number).map(|(_, block)| block);
        let boxed =
            |at: Occurrence<'_>| Some((at.id().index() as u32, padded(at.content_bounds())?));
        let (bvh, count) = bvh_of(blocks().flat_map(meshes).filter_map(boxed));
        let turned = state.map(|state| Billboards::new(blocks().flat_map(loose_meshes), state));
        let (billboards, billboard_count) = turned.unzip();
        self.bvh = bvh;
        self.billboards = billboards;
        self.is_stale.fill(false);
        self.stale.clear();
        self.stale_loose.clear();
        self.waste = 0;
        count + billboard_count.unwrap_or(0)
    }
}

/// A BVH of some paths' indices, and how many there are.
fn bvh_of(paths: impl Iterator<Item = (u32, Aabb)>) -> (Bvh, usize) {
    let (indices, boxes): (Vec<u32>, Vec<Aabb>) = paths.unzip();
    let mut bvh = Bvh::new(boxes.len(), 1, |item| boxes[item as usize]);
    bvh.rename(|item| indices[item as usize]);
    (bvh, indices.len())
}

/// The paths of a block's visible meshes.
pub(crate) fn meshes(block: PathBlock<'_>) -> impl Iterator<Item = Occurrence<'_>> {
    block.boxed().chain(loose_meshes(block))
}

fn loose_meshes(block: PathBlock<'_>) -> impl Iterator<Item = Occurrence<'_>> {
    block.loose().filter(|at| at.has_mesh())
}

fn blocks(view: View<'_>, page: usize) -> impl Iterator<Item = (usize, PathBlock<'_>)> {
    (page * PAGE..(page + 1) * PAGE).map_while(move |index| Some((index, view.block(index)?)))
}

/// A block's box. One path that has overflowed must not hide its neighbours.
#[inline(always)]
fn block_bounds(block: PathBlock<'_>) -> Option<Aabb> {
    let each = || block.boxed().filter_map(|at| padded(at.content_bounds())).reduce(Aabb::union);
    padded(block.bounds()).or_else(each)
}

/// Tests paths one by one, and returns how many there were.
fn scan<'a>(
    paths: impl Iterator<Item = Occurrence<'a>>,
    state: Option<&ViewState>,
    costs: &impl Fn(&Boxes) -> DVec4,
    limit: &mut f64,
    visit: &mut impl FnMut(Occurrence<'a>, &mut f64),
) -> usize {
    let mut count = 0;
    let boxes = paths.inspect(|_| count += 1).filter_map(|at| {
        let bounds = state.map_or_else(|| at.content_bounds(), |state| state.content_bounds(at));
        Some((Some(at), padded(bounds)?))
    });
    test_boxes(boxes, costs, |cost, at| {
        if let Some(at) = at.filter(|_| cost <= *limit) {
            visit(at, limit);
        }
    });
    count
}
