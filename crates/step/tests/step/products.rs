//! The product tree, its units and its colours.

use pleach_math::{Color, DVec3};
use pleach_mesh::{IntoMesh, MeshBuilder};

use crate::writer::{METRES, ORIGIN, Writer, X, Y, Z};
use crate::{read, refusal, shapes};

const MILLIMETRES: &str = "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))";

/// A product's definition and representation.
type Product = [String; 2];

fn product(file: &mut Writer, name: &str, items: &[&str], unit: &str) -> Product {
    let representation = file.representation(items, unit);
    [file.product(name, &representation), representation]
}

/// Puts the child at (5, 0, 0), with a quarter turn about z, and returns the relationship.
fn place(file: &mut Writer, parent: &Product, child: &Product, is_swapped: bool) -> String {
    let usage = file
        .add(format!("NEXT_ASSEMBLY_USAGE_OCCURRENCE('1','left','',{},{},$)", parent[0], child[0]));
    let shape = file.add(format!("PRODUCT_DEFINITION_SHAPE('','',{usage})"));
    let mut frames = [file.frame(ORIGIN, Z, X), file.frame([5.0, 0.0, 0.0], Z, Y)];
    let mut representations = [&*child[1], &*parent[1]];
    if is_swapped {
        frames.reverse();
        representations.reverse();
    }
    let transformation =
        file.add(format!("ITEM_DEFINED_TRANSFORMATION('','',{})", frames.join(",")));
    let relationship = file.add(format!(
        "(REPRESENTATION_RELATIONSHIP('','',{})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({transformation})\
        SHAPE_REPRESENTATION_RELATIONSHIP())",
        representations.join(",")
    ));
    file.add(format!("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relationship},{shape})"));
    relationship
}

/// A style assignment.
fn style(file: &mut Writer, color: &str, transparency: f64) -> String {
    let color = file.add(color);
    let clear = file.add(format!("SURFACE_STYLE_TRANSPARENT({transparency:?})"));
    let rendering = file.add(format!(
        "SURFACE_STYLE_RENDERING_WITH_PROPERTIES(.NORMAL_SHADING.,{color},({clear}))"
    ));
    let side = file.add(format!("SURFACE_SIDE_STYLE('',({rendering}))"));
    let usage = file.add(format!("SURFACE_STYLE_USAGE(.BOTH.,{side})"));
    file.add(format!("PRESENTATION_STYLE_ASSIGNMENT(({usage}))"))
}

#[test]
fn a_product_comes_once_and_is_placed_in_metres_however_that_is_written() {
    let mut file = Writer::default();
    let base = file.add(MILLIMETRES);
    let measure = file.add(format!("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),{base})"));
    let inches = format!("(CONVERSION_BASED_UNIT('INCH',{measure})LENGTH_UNIT()NAMED_UNIT(*))");
    let top = product(&mut file, "top", &[], MILLIMETRES);
    let solid = shapes::faceted(&mut file);
    let pin = product(&mut file, "pin", &[&solid], &inches);
    place(&mut file, &top, &pin, false);
    let second = place(&mut file, &top, &pin, true);
    let red = style(&mut file, "DRAUGHTING_PRE_DEFINED_COLOUR('red')", 0.0);
    file.add(format!("CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',({red}),{solid},$,({second}))"));
    let [from, to] = [file.frame(ORIGIN, Z, X), file.frame([5.0, 0.0, 0.0], Z, Y)];
    let map = file.add(format!("REPRESENTATION_MAP({from},{})", pin[1]));
    let mapped = file.add(format!("MAPPED_ITEM('left',{map},{to})"));
    product(&mut file, "other", &[&mapped], MILLIMETRES);

    let assembly = read(&file.text());
    let names = Vec::from_iter(assembly.roots.iter().map(|&root| &*assembly.products[root].name));
    assert_eq!(
        (names, assembly.products.len(), assembly.omissions),
        (vec!["top", "other"], 3, vec![])
    );
    assert!(
        assembly.products[0].bodies[0].parts[0]
            .mesh
            .bounds()
            .max
            .abs_diff_eq(DVec3::splat(0.0254), 1e-8)
    );
    let uses = Vec::from_iter(assembly.products.iter().flat_map(|product| &product.components));
    assert_eq!(Vec::from_iter(uses.iter().map(|used| used.color)), [None, Some(Color::RED), None]);
    for used in uses {
        assert_eq!((&*used.name, used.product), ("left", 0));
        assert!(used.placement.point(DVec3::X).abs_diff_eq(DVec3::new(0.005, 1.0, 0.0), 1e-7));
    }
}

#[test]
fn a_face_s_colour_beats_its_solid_s_and_the_solid_stays_closed() {
    for is_face_painted in [false, true] {
        let mut file = Writer::default();
        let surface = file.placed("CYLINDRICAL_SURFACE", ORIGIN, Z, &[1.0]);
        let faces = shapes::barrel(&mut file, &surface, false);
        let solid = file.solid(&faces);
        let glass = style(&mut file, "COLOUR_RGB('',0.,0.5,1.)", 0.75);
        file.add(format!("STYLED_ITEM('',({glass}),{solid})"));
        if is_face_painted {
            let red = style(&mut file, "COLOUR_RGB('',1.,0.,0.)", 0.0);
            file.add(format!("OVER_RIDING_STYLED_ITEM('',({red}),{},$)", faces[2]));
        }
        let body = &read(&file.part(&solid)).products[0].bodies[0];
        let glass = Color::srgb(0.0, 0.5, 1.0).with_alpha(0.25);
        let colors = Vec::from_iter(body.parts.iter().flat_map(|part| part.color));
        assert_eq!(colors, [glass, Color::RED][..1 + usize::from(is_face_painted)]);
        let corners = body.parts.iter().flat_map(|part| part.mesh.triangles()).flatten();
        assert!(MeshBuilder::triangles(corners).into_mesh().unwrap().is_closed());
        let top = body.parts.last().unwrap().mesh.face_numbers().last().unwrap();
        assert_eq!(format!("#{top}"), faces[2]);
    }
}

#[test]
fn a_body_that_is_far_away_keeps_its_shape() {
    let mut file = Writer::default();
    let sphere = file.placed("SPHERICAL_SURFACE", [4e6, 0.0, 0.0], Z, &[0.01]);
    let face = file.face(&sphere, true, &[]);
    let body = &read(&file.part(&face)).products[0].bodies[0];
    let radius = |at: &pleach_math::Vec3| (at.as_dvec3() + body.origin).distance(DVec3::X * 4e6);
    assert!(body.parts[0].mesh.positions().iter().all(|at| (radius(at) - 0.01).abs() < 1e-7));
}

#[test]
fn an_assembly_that_contains_itself_is_refused() {
    let mut file = Writer::default();
    let [a, b] = ["a", "b"].map(|name| product(&mut file, name, &[], METRES));
    place(&mut file, &a, &b, false);
    place(&mut file, &b, &a, false);
    assert_eq!(refusal(&file.text()), "the product \"a\" is in an assembly that contains itself");
}
