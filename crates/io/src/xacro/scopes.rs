//! Where properties, blocks and macros are kept. A macro's scope is inside its caller's.

use std::rc::Rc;

use foldhash::HashMap;

use super::Element;
use super::macros::Macro;
use super::python::Value;

pub(super) type ScopeId = usize;

pub(super) struct Scopes(Vec<Scope>);

#[derive(Default)]
pub(super) struct Scope {
    pub parent: Option<ScopeId>,
    /// How many scopes are around it, which is what a search from it costs.
    pub depth: usize,
    /// Whether it holds a file that was included under a name.
    pub is_namespace: bool,
    pub properties: HashMap<String, Property>,
    pub blocks: HashMap<String, Block>,
    pub macros: HashMap<String, Rc<Macro>>,
}

#[derive(Clone)]
pub(super) enum Property {
    /// Text that is evaluated when it is first used.
    Lazy(Rc<str>),
    Evaluating,
    Known(Value),
}

#[derive(Clone)]
pub(super) struct Block {
    pub element: Rc<Element>,
    /// Whether only what is inside the element is inserted.
    pub is_content: bool,
}

impl Default for Scopes {
    fn default() -> Self {
        Self(vec![Scope::default()])
    }
}

impl Scopes {
    pub(super) const GLOBAL: ScopeId = 0;

    pub(super) fn open(&mut self, parent: ScopeId, is_namespace: bool) -> ScopeId {
        let depth = self[parent].depth + 1;
        self.0.push(Scope { parent: Some(parent), depth, is_namespace, ..Scope::default() });
        self.0.len() - 1
    }

    /// A scope and those around it, innermost first.
    pub(super) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The innermost scope that has a property.
    pub(super) fn holder(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        self.outwards(scope).find(|&scope| self[scope].properties.contains_key(name))
    }

    /// Where `scope="parent"` puts a property. A macro reaches past namespaces.
    pub(super) fn parent_of(&self, scope: ScopeId) -> Option<ScopeId> {
        let mut outer = self.outwards(scope).skip(1);
        outer.find(|&outer| self[scope].is_namespace || !self[outer].is_namespace)
    }
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.0[scope]
    }
}

impl std::ops::IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Scope {
        &mut self.0[scope]
    }
}
