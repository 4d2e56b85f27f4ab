//! Putting products in an order in which each comes after those that it uses.

use crate::Product;
use crate::error::{Result, malformed};

/// Also gives the products that no other uses.
pub(super) fn parts_first(products: Vec<Product>) -> Result<(Vec<Product>, Vec<usize>)> {
    let mut uses = vec![0_usize; products.len()];
    products
        .iter()
        .flat_map(|product| &product.components)
        .for_each(|used| uses[used.product] += 1);
    let roots = Vec::from_iter((0..products.len()).filter(|&at| uses[at] == 0));
    let mut places = vec![0; products.len()];
    let mut next = products.len();
    let mut free = roots.clone();
    while let Some(at) = free.pop() {
        next -= 1;
        places[at] = next;
        for component in &products[at].components {
            uses[component.product] -= 1;
            free.extend(Some(component.product).filter(|&used| uses[used] == 0));
        }
    }
    if let Some(at) = uses.iter().position(|&count| count > 0) {
        return Err(malformed!(
            "the product \"{}\" is in an assembly that contains itself",
            products[at].name
        ));
    }
    let mut placed = Vec::from_iter(places.iter().zip(products));
    placed.sort_by_key(|&(place, _)| place);
    let mut products = Vec::from_iter(placed.into_iter().map(|(_, product)| product));
    for component in products.iter_mut().flat_map(|product| &mut product.components) {
        component.product = places[component.product];
    }
    Ok((products, roots.into_iter().map(|root| places[root]).collect()))
}
