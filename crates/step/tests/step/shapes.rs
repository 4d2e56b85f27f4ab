//! Solids whose volume and area are known, written in the ways that different programs do.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI, SQRT_2};

use super::writer::{ORIGIN, Writer, X, Y, Z};

/// A name, the writing of the solid, its volume and its area.
pub(crate) type Solid = (&'static str, fn(&mut Writer) -> String, f64, f64);

pub(crate) const SOLIDS: [Solid; 15] = [
    ("a cylinder with no seam", |file| cylinder(file, false), PI, 4.0 * PI),
    ("a cylinder with a seam", |file| cylinder(file, true), PI, 4.0 * PI),
    ("a rational cylinder", rational_cylinder, PI, 4.0 * PI),
    ("a swept cylinder", swept_cylinder, PI, 4.0 * PI),
    ("a cone", cone, PI / 3.0, PI + PI * SQRT_2),
    ("a sphere", |file| closed(file, "SPHERICAL_SURFACE", &[1.0]), 4.0 / 3.0 * PI, 4.0 * PI),
    (
        "a torus",
        |file| closed(file, "TOROIDAL_SURFACE", &[3.0, 1.0]),
        6.0 * PI * PI,
        12.0 * PI * PI,
    ),
    (
        "a horn torus",
        |file| closed(file, "TOROIDAL_SURFACE", &[1.0, 1.0]),
        2.0 * PI * PI,
        4.0 * PI * PI,
    ),
    ("a ball cut through its poles", |file| ball(file, 0.0), 2.0 / 3.0 * PI, 3.0 * PI),
    (
        "a ball with a small flat",
        |file| ball(file, 0.96),
        PI * 1.96 * 1.96 * 1.04 / 3.0,
        3.9984 * PI,
    ),
    ("three quarters of a ring", bend, 4.5 * PI * PI, 9.0 * PI * PI + 2.0 * PI),
    ("a revolved cone", revolved_cone, PI / 3.0, PI + PI * SQRT_2),
    ("a ball with a void", hollow, 28.0 / 3.0 * PI, 20.0 * PI),
    ("a faceted tetrahedron", faceted, 1.0 / 6.0, 2.366),
    ("a tessellated tetrahedron", tessellated, 1.0 / 6.0, 2.366),
];

/// The faces of a unit cylinder, around any `surface`. The two circles start at different angles.
pub(crate) fn barrel(file: &mut Writer, surface: &str, has_seam: bool) -> [String; 3] {
    let top_start = if has_seam { [1.0, 0.0, 1.0] } else { [-0.6, 0.8, 1.0] };
    let bottom = file.circle(ORIGIN, Z, X);
    let top = file.circle(Z, Z, top_start);
    let seam = file.straight(X, top_start);
    let side = match has_seam {
        true => file.face(
            surface,
            true,
            &[&[(&bottom, true), (&seam, true), (&top, false), (&seam, false)]],
        ),
        false => file.face(surface, true, &[&[(&bottom, true)], &[(&top, false)]]),
    };
    [side, file.disc(ORIGIN, Z, &bottom, false), file.disc(Z, Z, &top, true)]
}

pub(crate) fn cylinder(file: &mut Writer, has_seam: bool) -> String {
    let surface = file.placed("CYLINDRICAL_SURFACE", ORIGIN, Z, &[1.0]);
    let faces = barrel(file, &surface, has_seam);
    file.solid(&faces)
}

fn rational_cylinder(file: &mut Writer) -> String {
    let ring = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]];
    let rows = ring.map(|[x, y]| [0, 1].map(|z| file.point([x, y, z].map(f64::from))).join(","));
    let weights = ring
        .map(|[x, y]| if x * y == 0 { "1.,1.".into() } else { format!("{0},{0}", FRAC_1_SQRT_2) });
    let surface = file.add(format!(
        "(BOUNDED_SURFACE()B_SPLINE_SURFACE(2,1,(({})),.UNSPECIFIED.,.T.,.F.,.F.)\
        B_SPLINE_SURFACE_WITH_KNOTS((3,2,2,2,3),(2,2),(0.,1.,2.,3.,4.),(0.,1.),.UNSPECIFIED.)\
        RATIONAL_B_SPLINE_SURFACE((({})))REPRESENTATION_ITEM('')SURFACE())",
        rows.join("),("),
        weights.join("),("),
    ));
    let faces = barrel(file, &surface, false);
    file.solid(&faces)
}

fn swept_cylinder(file: &mut Writer) -> String {
    // A slanted section of it.
    let ellipse = file.placed("ELLIPSE", ORIGIN, [0.0, 1.0, 1.0], &[1.0, SQRT_2]);
    let direction = file.direction(Z);
    let vector = file.add(format!("VECTOR('',{direction},3.)"));
    let surface = file.add(format!("SURFACE_OF_LINEAR_EXTRUSION('',{ellipse},{vector})"));
    let faces = barrel(file, &surface, false);
    file.solid(&faces)
}

/// A unit circle under a `surface` that closes over it.
fn peak(file: &mut Writer, surface: &str, sense: bool) -> String {
    let rim = file.circle(ORIGIN, Z, Y);
    let faces = [file.face(surface, sense, &[&[(&rim, true)]]), file.disc(ORIGIN, Z, &rim, false)];
    file.solid(&faces)
}

fn cone(file: &mut Writer) -> String {
    let surface = file.placed("CONICAL_SURFACE", ORIGIN, [0.0, 0.0, -1.0], &[1.0, FRAC_PI_4]);
    peak(file, &surface, true)
}

fn revolved_cone(file: &mut Writer) -> String {
    let points = [Z, Y].map(|at| file.point(at)).join(",");
    let profile = file.add(format!("QUASI_UNIFORM_CURVE('',1,({points}),.POLYLINE_FORM.,.F.,.F.)"));
    let axis = [file.point(ORIGIN), file.direction(Z)].join(",");
    let axis = file.add(format!("AXIS1_PLACEMENT('',{axis})"));
    let surface = file.add(format!("SURFACE_OF_REVOLUTION('',{profile},{axis})"));
    peak(file, &surface, false)
}

fn closed(file: &mut Writer, kind: &str, radii: &[f64]) -> String {
    let surface = file.placed(kind, ORIGIN, Z, radii);
    let face = file.face(&surface, true, &[]);
    file.solid(&[face])
}

/// What is behind a plane across the x axis.
fn ball(file: &mut Writer, x: f64) -> String {
    let rim = file.circle([x, 0.0, 0.0], X, [x, (1.0 - x * x).sqrt(), 0.0]);
    let sphere = file.placed("SPHERICAL_SURFACE", ORIGIN, Z, &[1.0]);
    let faces =
        [file.face(&sphere, true, &[&[(&rim, false)]]), file.disc([x, 0.0, 0.0], X, &rim, true)];
    file.solid(&faces)
}

/// Only the direction of the two circles says which part of the torus is meant.
fn bend(file: &mut Writer) -> String {
    let [start, end] = [[3.0, 0.0, 0.0], [0.0, -3.0, 0.0]];
    let first = file.circle(start, Y, [3.0, 0.0, 1.0]);
    let last = file.circle(end, X, [0.0, -3.6, 0.8]);
    let torus = file.placed("TOROIDAL_SURFACE", ORIGIN, Z, &[3.0, 1.0]);
    let side = file.face(&torus, true, &[&[(&first, true)], &[(&last, false)]]);
    let faces = [side, file.disc(start, Y, &first, false), file.disc(end, X, &last, true)];
    file.solid(&faces)
}

fn hollow(file: &mut Writer) -> String {
    let [outer, inner] = [2.0, 1.0].map(|radius| {
        let sphere = file.placed("SPHERICAL_SURFACE", ORIGIN, Z, &[radius]);
        let face = file.face(&sphere, true, &[]);
        file.add(format!("CLOSED_SHELL('',({face}))"))
    });
    let void = file.add(format!("ORIENTED_CLOSED_SHELL('',*,{inner},.F.)"));
    file.add(format!("BREP_WITH_VOIDS('',{outer},({void}))"))
}

pub(crate) fn faceted(file: &mut Writer) -> String {
    let points = [ORIGIN, X, Y, Z].map(|at| file.point(at));
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(|corners| {
        let polygon = file
            .add(format!("POLY_LOOP('',({}))", corners.map(|at: usize| &*points[at]).join(",")));
        let bound = file.add(format!("FACE_OUTER_BOUND('',{polygon},.T.)"));
        file.add(format!("FACE('',({bound}))"))
    });
    let shell = file.add(format!("CLOSED_SHELL('',({}))", faces.join(",")));
    file.add(format!("FACETED_BREP('',{shell})"))
}

fn tessellated(file: &mut Writer) -> String {
    let list = file.add("COORDINATES_LIST('',4,((0.,0.,0.),(1.,0.,0.),(0.,1.,0.),(0.,0.,1.)))");
    let plain =
        file.add(format!("TRIANGULATED_FACE('',{list},3,((0.,0.,-1.)),$,(1,3,2),((1,2,3)))"));
    let complex =
        file.add(format!("COMPLEX_TRIANGULATED_FACE('',{list},4,(),$,(),((1,2,4,3)),((4,3,1)))"));
    file.add(format!("TESSELLATED_SOLID('',({plain},{complex}),$)"))
}
