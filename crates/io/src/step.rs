//! STEP, which `pleach-step` meshes: a node for each product, under a node for each of its uses.

use pleach_graph::{Content, Hook, Material, Node, Part, Scene};
use pleach_math::DVec3;
use pleach_step::{Assembly, Body, Component, Error, Options, Product};

use crate::job::Job;
use crate::limits::DECODED_BYTES;
use crate::origin::Origin;
use crate::{Cause, Model, text};

/// What a vertex takes with its share of the triangles, while it is made and afterwards.
const VERTEX_BYTES: u64 = 128;

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let Assembly { products, roots, omissions, .. } = mesh(&text::ascii_compatible(bytes), job)?;
    for omission in omissions {
        match omission.is_annotation {
            true => job.ignore(omission.what),
            false => job.miss(omission.what, omission.cause),
        }
    }

    let mut hooks = Vec::new();
    for (at, product) in products.iter().enumerate() {
        let mut node = node(product, &products, &hooks);
        if let Some(file) = &product.file {
            let [from, to] = [at, at + 1].map(|at| at as f32 / products.len() as f32);
            match job.load(scene, file.as_bytes(), from..to) {
                Ok(hook) => node = node.child(&hook),
                Err(cause) => job.miss(format!("the product \"{}\"", product.name), cause),
            }
        }
        // The model's top has the file's name, and `find` must not meet it twice.
        let is_named = !product.name.is_empty() && (product.name != job.name || roots != [at]);
        hooks.push(scene.insert(if is_named { node.name(&*product.name) } else { node })?);
    }
    let roots = roots.iter().filter(|&&root| !is_empty(&products[root]));
    job.model(scene, Origin::default(), roots.map(|&root| &hooks[root]).collect())
}

fn mesh(bytes: &[u8], job: &mut Job) -> Result<Assembly, Cause> {
    let mut options = Options::default();
    options.tolerance = job.tolerance;
    options.most_vertices = DECODED_BYTES.for_bytes(job.bytes_read()) / VERTEX_BYTES;
    pleach_step::read(bytes, options, |done| job.advance(0.0..0.9, done)).map_err(|error| {
        match error {
            Error::TooLarge => {
                let limit = options.most_vertices;
                Cause::TooLarge { what: "vertices or more", count: limit + 1, limit }
            }
            other => Cause::Malformed(other.to_string()),
        }
    })
}

/// Files also define materials, drawings and documents as products.
fn is_empty(product: &Product) -> bool {
    product.bodies.is_empty() && product.components.is_empty() && product.file.is_none()
}

fn node(product: &Product, products: &[Product], hooks: &[Hook]) -> Node {
    let node = match &product.bodies[..] {
        [only] if only.origin == DVec3::ZERO && !only.is_hidden => {
            Node::new().content(content(only))
        }
        bodies => Node::new().children(bodies.iter().map(|body| {
            let node =
                named(&body.name, &product.name).content(content(body)).translate(body.origin);
            if body.is_hidden { node.hidden() } else { node }
        })),
    };
    node.children(product.components.iter().map(
        |Component { name, product, placement, color, .. }| {
            let node =
                named(name, &products[*product].name).matrix(*placement).child(&hooks[*product]);
            match color {
                Some(color) => node.color(*color).overriding(),
                None => node,
            }
        },
    ))
}

/// A node that does not repeat the name of its product.
fn named(name: &str, product: &str) -> Node {
    if name.is_empty() || name == product { Node::new() } else { Node::new().name(name) }
}

fn content(body: &Body) -> Content {
    let part = |part: &pleach_step::Part| {
        let material = part.color.map(|color| Material::blinn_phong(color).into());
        Part { mesh: part.mesh.clone(), material }
    };
    Content::Mesh(body.parts.iter().map(part).collect())
}
