//! xacro: URDF with includes, properties, macros and Python's expressions. No program is run.

mod directives;
mod expand;
mod fault;
mod macros;
mod python;
mod scopes;
mod substitute;
mod yaml;

use std::path::Path;
use std::rc::Rc;

use fault::{Fault, at_most};
use foldhash::HashMap;
use scopes::Scopes;

use crate::Cause;
use crate::job::Job;
use crate::limits::{EXPANDED_BYTES, MAX_XACRO_DEPTH};

type Element = crate::xml::Element<'static>;

/// The expansion of one robot.
struct Xacro<'a, 'job> {
    job: &'a mut Job<'job>,
    scopes: Scopes,
    /// The arguments that have been declared, with the user's values or else their defaults.
    arguments: HashMap<String, String>,
    /// The included file that is being read, which relative paths start from.
    file: Option<Rc<Path>>,
    /// The included file that has the elements that are being expanded, for messages.
    written_in: Option<Rc<Path>>,
    /// Roughly how many bytes have been made so far.
    spent: u64,
    depth: u64,
}

/// Whether a robot has any of xacro's elements, or its expressions in the parts that are read. Files
/// named `.urdf` often do.
pub(crate) fn is_used(robot: &crate::xml::Element) -> bool {
    let parts = ["link", "joint", "material"].into_iter().flat_map(|name| robot.all(name));
    let mut attributes = parts.flat_map(|part| part.descendants()).flat_map(|it| &it.attributes);
    robot.descendants().any(|element| element.name.starts_with(expand::PREFIX))
        || attributes.any(|(_, value)| value.contains("${") || value.contains("$("))
}

/// The plain URDF that a robot stands for.
pub(crate) fn expand(robot: Element, job: &mut Job) -> Result<Element, Cause> {
    let (scopes, arguments) = Default::default();
    let mut xacro =
        Xacro { job, scopes, arguments, file: None, written_in: None, spent: 0, depth: 0 };
    // Its name may use arguments that are declared within it, and is not needed.
    let mut expanded = Element { name: robot.name.clone(), line: robot.line, ..Element::default() };
    xacro.content(&robot, Scopes::GLOBAL, &mut expanded).map_err(Fault::into_cause)?;
    Ok(expanded)
}

impl Xacro<'_, '_> {
    /// Asks for room, or for the time that filling it would take.
    #[inline(never)]
    fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(bytes as u64);
        Ok(EXPANDED_BYTES.check(self.spent, self.job.bytes_read())?)
    }

    /// Does some work one level down, so that no recursion can exhaust the stack.
    #[inline(always)]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        const STEP_BYTES: usize = 32;
        self.spend(STEP_BYTES)?;
        at_most("levels of macros, includes and expressions", self.depth + 1, MAX_XACRO_DEPTH)?;
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }
}
