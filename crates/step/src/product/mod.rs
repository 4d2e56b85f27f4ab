//! The product tree: which products use which, and what each is made of.

mod documents;
mod links;
mod order;
mod outline;
mod placer;

use links::Links;
use outline::Outlines;
use rayon::prelude::*;

use crate::body::{Mesher, Styles};
use crate::error::{Error, malformed};
use crate::exchange::{File, normalize};
use crate::options::Budget;
use crate::{Assembly, Omission, Options, Product};

/// How many times progress is announced while bodies are meshed, at most.
const STAGES: usize = 16;

/// Reads a file, and meshes its bodies and their faces in parallel. `progress` is called now and
/// then, on this thread, with a number that rises to 1.
///
/// A face or body that cannot be meshed is an [omission](Assembly::omissions), and not an error.
pub fn read(
    bytes: &[u8],
    options: Options,
    mut progress: impl FnMut(f32),
) -> Result<Assembly, Error> {
    if options.tolerance.is_some_and(|tolerance| !(tolerance.is_normal() && tolerance > 0.0)) {
        return Err(malformed!("the tolerance must be a length above zero"));
    }
    let text = normalize(bytes);
    let file = File::new(&text)?;
    progress(0.2);
    let styles = Styles::new(&file);
    let Outlines { products, sources, mut omissions } = Outlines::new(&Links::new(&file), &styles)?;

    let mesher = Mesher {
        styles: &styles,
        tolerance: options.tolerance,
        budget: Budget::new(options.most_vertices),
    };
    let mut outcomes = Vec::new();
    for stage in
        sources.chunks(sources.len().div_ceil(STAGES).max(4 * rayon::current_num_threads()))
    {
        outcomes.extend(
            stage.par_iter().map(|source| mesher.mesh(source)).collect::<Result<Vec<_>, _>>()?,
        );
        progress(0.2 + 0.8 * outcomes.len() as f32 / sources.len() as f32);
    }

    let fill = |(mut product, own): (Product, Vec<usize>)| {
        for source in own {
            let outcome = &mut outcomes[source];
            product.bodies.extend(outcome.body.clone());
            let omit = |(what, cause): (String, Error)| Omission::new(&what, &product.name, cause);
            omissions.extend(outcome.failures.drain(..).map(omit));
        }
        product
    };
    let (products, roots) = order::parts_first(products.into_iter().map(fill).collect())?;
    Ok(Assembly { products, roots, omissions })
}

impl Omission {
    fn new(what: &str, product: &str, cause: impl ToString) -> Self {
        let what =
            if product.is_empty() { what.into() } else { format!("{what} of \"{product}\"") };
        Self { is_annotation: false, what, cause: cause.to_string() }
    }
}
