//! As much of Python as xacro's expressions use: no statements, and nothing that reaches the system.

mod evaluate;
mod format;
mod functions;
mod methods;
mod operators;
mod parse;
mod tokens;
mod value;

pub(super) use value::Value;
