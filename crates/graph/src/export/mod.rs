//! A graph as text: an outline to read, and Graphviz to draw. Users' names are always escaped.

mod describe;
mod graphviz;
mod outline;

pub use graphviz::Graphviz;
pub use outline::Outline;
