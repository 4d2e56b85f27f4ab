//! A constrained Delaunay triangulation of the chart, which knows the triangles that are in the face.

use pleach_math::{DVec2, DVec3};
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation as _};

use super::chart::Chart;
use super::clip::{Node, Piece};
use crate::error::{Result, malformed};
use crate::options::Budget;

pub(super) struct Triangulation<'a> {
    pub chart: &'a Chart<'a>,
    /// Crossing a constraint leads into the face or out of it.
    pub delaunay: ConstrainedDelaunayTriangulation<Node, (), Origin>,
    pub points: Vec<DVec3>,
    /// For each node, the surface's own point and normal.
    pub samples: Vec<(DVec3, DVec3)>,
    pub crossing_edges: Vec<u64>,
    budget: &'a Budget,
    /// The two vertices of each piece of the boundary.
    piece_ends: Vec<[FixedVertexHandle; 2]>,
    /// The chart's corners, counter-clockwise from the least.
    pub corners: Vec<FixedVertexHandle>,
    /// By each triangle's index. It is stale once a node is added.
    inside: Vec<bool>,
    is_first_corner_inside: bool,
}

/// What a constraint comes from.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    is_drawn: bool,
    edge: Option<u64>,
}

impl HasPosition for Node {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        to_point(self.at)
    }
}

pub(super) fn to_point(at: DVec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(at.x, at.y))
}

impl<'a> Triangulation<'a> {
    /// Starts with the nodes of the boundary, on both sides of any cut that they are on.
    pub(super) fn new(
        chart: &'a Chart,
        points: Vec<DVec3>,
        pieces: &[Piece],
        budget: &'a Budget,
    ) -> Result<Self> {
        budget.spend(pieces.len())?;
        let room = pieces.len() + 4;
        let mut this = Self {
            chart,
            delaunay: ConstrainedDelaunayTriangulation::with_capacity(room, 3 * room, 2 * room),
            points,
            samples: Vec::with_capacity(room),
            crossing_edges: Vec::new(),
            budget,
            piece_ends: Vec::with_capacity(pieces.len()),
            corners: Vec::new(),
            inside: Vec::new(),
            is_first_corner_inside: false,
        };
        for Piece { ends: [from, to], .. } in pieces {
            let known = this.piece_ends.last().map(|ends| ends[1]);
            let known = known.filter(|&last| this.delaunay.vertex(last).data().at == from.at);
            let ends = [known.map_or_else(|| this.insert(*from), Ok)?, this.insert(*to)?];
            this.piece_ends.push(ends);
        }
        Ok(this)
    }

    /// Adds a node, and its twins on the other side of each cut that it is on.
    pub(super) fn insert(&mut self, node: Node) -> Result<FixedVertexHandle> {
        let places = [0, 1].map(|axis| {
            let ruler = &self.chart.rulers[axis];
            let cells = ruler.cells() as f64;
            let is_on_cut = ruler.extent.wraps && [0.0, cells].contains(&node.at[axis]);
            [Some(node.at[axis]), is_on_cut.then(|| cells - node.at[axis])].into_iter().flatten()
        });
        let twins =
            places[0].clone().flat_map(|u| places[1].clone().map(move |v| DVec2::new(u, v)));
        twins.skip(1).try_for_each(|at| self.insert_one(Node { at, ..node }).map(drop))?;
        self.insert_one(node)
    }

    fn insert_one(&mut self, node: Node) -> Result<FixedVertexHandle> {
        let vertex =
            self.delaunay.insert(node).map_err(|_| malformed!("its surface is degenerate"))?;
        if vertex.index() == self.samples.len() {
            self.samples.push(self.chart.surface.evaluate(self.chart.to_parameters(node.at)));
        }
        Ok(vertex)
    }

    /// Adds a node that stands for the surface's own point, unless there is one at that place.
    pub(super) fn insert_new(&mut self, at: DVec2) -> Result<FixedVertexHandle> {
        if let Some(known) = self.delaunay.locate_vertex(to_point(at)) {
            return Ok(known.fix());
        }
        let vertex = self.insert(Node { at, point: self.points.len() as u32 })?;
        self.points.push(self.samples[vertex.index()].0);
        Ok(vertex)
    }

    /// Asks for room for more nodes.
    pub(super) fn reserve(&self, nodes: usize) -> Result<()> {
        self.budget.spend(nodes)
    }

    /// Makes constraints of the boundary. Two that coincide cancel, and two that cross are split.
    pub(super) fn constrain(&mut self, pieces: &[Piece]) -> Result<()> {
        let mut pending = Vec::from_iter(
            self.piece_ends.iter().zip(pieces).map(|(&ends, piece)| (ends, piece.edge)),
        );
        let mut splits_left = 64 + pieces.len();
        while let Some(([from, to], edge)) = pending.pop() {
            if from == to || self.toggle(from, to, edge) {
                continue;
            }
            let tangled = || malformed!("its boundary crosses itself");
            splits_left = splits_left.checked_sub(1).ok_or_else(tangled)?;
            let other = self
                .delaunay
                .get_conflicting_edges_between_vertices(from, to)
                .next()
                .ok_or_else(tangled)?;
            let [start, end] = other.vertices().map(|vertex| vertex.fix());
            let other = other.fix().as_undirected();
            let other_edge =
                std::mem::take(self.delaunay.undirected_edge_data_mut(other).data_mut()).edge;
            self.delaunay.remove_constraint_edge(other);
            self.crossing_edges.extend(edge.into_iter().chain(other_edge));
            let [a, b, c, d] =
                [from, to, start, end].map(|vertex| *self.delaunay.vertex(vertex).data());
            let share = (c.at - a.at).perp_dot(d.at - c.at) / (b.at - a.at).perp_dot(d.at - c.at);
            let middle = self.insert_new(a.at.lerp(b.at, share.clamp(0.0, 1.0)))?;
            pending.extend([
                ([from, middle], edge),
                ([middle, to], edge),
                ([start, middle], other_edge),
                ([middle, end], other_edge),
            ]);
        }
        Ok(())
    }

    /// Fails if the line between the vertices crosses a constraint.
    fn toggle(
        &mut self,
        from: FixedVertexHandle,
        to: FixedVertexHandle,
        edge: Option<u64>,
    ) -> bool {
        let added = self.delaunay.try_add_constraint(from, to);
        for side in added.iter().map(|side| side.as_undirected()) {
            let origin = self.delaunay.undirected_edge_data_mut(side).data_mut();
            if origin.is_drawn {
                let other = std::mem::take(origin).edge;
                self.crossing_edges.extend(edge.into_iter().chain(other));
                self.delaunay.remove_constraint_edge(side);
            } else {
                *origin = Origin { is_drawn: true, edge };
            }
        }
        !added.is_empty()
    }

    /// Settles which side of the boundary is the face, and says whether each of its `bounds` loops runs
    /// backward. A margin is outside. With none, the face is on the left of most of the boundary.
    pub(super) fn find_inside(&mut self, pieces: &[Piece], bounds: usize) -> Vec<bool> {
        self.flood();
        let mut votes = vec![0.0; bounds];
        for (&[from, to], piece) in self.piece_ends.iter().zip(pieces) {
            let left = self
                .delaunay
                .get_edge_from_neighbors(from, to)
                .and_then(|side| side.face().as_inner());
            if let (Some(left), Some(bound)) = (left, piece.bound) {
                let length = piece.ends[0].at.distance(piece.ends[1].at);
                votes[bound] += if self.is_inside(left.fix()) { length } else { -length };
            }
        }
        let [[left, right], [bottom, top]] =
            self.chart.rulers.each_ref().map(|ruler| ruler.extent.has_margin());
        let margin = [left || bottom, right, top].iter().position(|&has_margin| has_margin);
        self.is_first_corner_inside = match margin.and_then(|corner| self.triangle_at(corner)) {
            Some(outside) => self.is_inside(outside),
            None => votes.iter().sum::<f64>() < 0.0 || pieces.is_empty(),
        };
        let is_inverted = self.is_first_corner_inside;
        self.inside.iter_mut().for_each(|is_inside| *is_inside ^= is_inverted);
        votes.into_iter().map(|vote| if is_inverted { vote > 0.0 } else { vote < 0.0 }).collect()
    }

    /// The triangle on the side of the chart that starts at a corner.
    fn triangle_at(&self, corner: usize) -> Option<FixedFaceHandle<InnerTag>> {
        let mut sides = self.delaunay.vertex(self.corners[corner]).out_edges();
        Some(sides.find(|side| side.rev().is_outer_edge())?.face().as_inner()?.fix())
    }

    /// Brings [`is_inside`](Self::is_inside) up to date.
    pub(super) fn flood(&mut self) {
        let mut is_seen = vec![false; self.delaunay.num_all_faces()];
        self.inside = is_seen.clone();
        let mut pending =
            Vec::from_iter(self.triangle_at(0).map(|first| (first, self.is_first_corner_inside)));
        while let Some((triangle, is_inside)) = pending.pop() {
            if std::mem::replace(&mut is_seen[triangle.index()], true) {
                continue;
            }
            self.inside[triangle.index()] = is_inside;
            for side in self.delaunay.face(triangle).adjacent_edges() {
                let next = side.rev().face().as_inner().filter(|next| !is_seen[next.index()]);
                pending
                    .extend(next.map(|next| (next.fix(), is_inside != side.is_constraint_edge())));
            }
        }
    }

    pub(super) fn is_inside(&self, triangle: FixedFaceHandle<InnerTag>) -> bool {
        self.inside[triangle.index()]
    }
}
