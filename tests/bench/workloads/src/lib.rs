//! The benchmark's scenes as plain data, their right answers, and the timing loop.
//!
//! Nothing here knows Pleach, so the peers and the tests use it too. A [`Workload`] describes a
//! scene, an [`Evaluator`] works out its answers slowly, and [`serve`] times a [`Subject`] on it.
//!
//! ```
//! use pleach_workload::{Evaluator, Workload};
//!
//! let rigs = Workload::named("rigs100").unwrap();
//! let mut evaluator = Evaluator::new(&rigs);
//! evaluator.animate(rigs.every_pose(7));
//! assert_eq!(evaluator.snapshot().instances.len(), 100);
//! ```

mod evaluator;
mod mesh;
mod motion;
mod requests;
mod scenes;
mod serve;
mod snapshot;
mod subject;
mod view;
mod workload;

pub use evaluator::Evaluator;
pub use glam;
pub use mesh::{AMBIENT, COLORS, Mesh, TEXTURE_SIDE, TO_LIGHT, Vertex, texture};
pub use motion::{Change, Clip, ROTATIONS, hash};
pub use requests::{Reply, answer_requests, write_picture};
pub use scenes::SCENES;
pub use serve::serve;
pub use snapshot::{Checksum, Instance, Snapshot};
pub use subject::{Subject, Unsupported, handle_table};
pub use view::{Ray, View};
pub use workload::{Drawable, Link, Node, Unit, Workload};
