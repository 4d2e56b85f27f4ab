//! The files that hold the geometry of products, in an assembly that has one for each part.

use foldhash::HashMap;

use crate::exchange::{Entity, File};

/// The name of a file for each product definition that has one.
pub(super) fn files(file: &File) -> HashMap<u64, String> {
    let mut names = HashMap::default();
    for document in file.all("DOCUMENT_FILE") {
        let [id, name] = document.attributes().map(|text| text.string());
        names.insert(document.id, if id.is_empty() { name } else { id });
    }
    for assignment in file.all("APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT") {
        let [id, _, source, documents] = assignment.attributes();
        let source =
            source.entity().map(|source| source.attributes::<1>()[0].string()).unwrap_or_default();
        // Older files have the name as the source.
        let name = if id.string().is_empty() { source } else { id.string() };
        for document in documents.entities().filter(|_| !name.is_empty()) {
            names.entry(document.id).and_modify(|own| own.clone_from(&name));
        }
    }

    let mut files = HashMap::default();
    let mut assign = |definition: Entity, document: Entity| {
        files.extend(names.get(&document.id).map(|name| (definition.id, name.clone())));
    };
    for reference in file.all_where(|name| {
        ["APPLIED_DOCUMENT_REFERENCE", "CC_DESIGN_SPECIFICATION_REFERENCE"].contains(&name)
    }) {
        let [document, _, definitions] = reference.attributes();
        if let Ok(document) = document.entity() {
            definitions.entities().for_each(|definition| assign(definition, document));
        }
    }
    for definition in file.all("PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS") {
        definition.attributes::<5>()[4]
            .entities()
            .for_each(|document| assign(definition, document));
    }
    files
}
