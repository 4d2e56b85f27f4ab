//! One model part, read as a stream.

use foldhash::HashMap;
use pleach_graph::Quoted;
use pleach_math::Transform;
use pleach_math::glam::DAffine3;

use super::archive::part_name;
use super::properties::Properties;
use super::triangles::{Property, Triangles};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;
use crate::xml::{Element, Stream};

const UNITS: [(&str, f64); 6] = [
    ("micron", 1e-6),
    ("millimeter", 1e-3),
    ("centimeter", 1e-2),
    ("inch", 0.0254),
    ("foot", 0.3048),
    ("meter", 1.0),
];
/// The extensions that a file may require, by a word of their namespaces. Slices only repeat a mesh.
const EXTENSIONS: [&str; 3] = ["/production/", "/material/", "/slice/"];

#[derive(Default)]
pub(super) struct Part {
    /// The length of its unit.
    pub metres: f64,
    pub objects: HashMap<u32, Object>,
    pub properties: Properties,
    pub items: Vec<Use>,
}

#[derive(Default)]
pub(super) struct Object {
    pub name: String,
    /// That of the triangles that have none.
    pub property: Option<Property>,
    pub mesh: Option<Triangles>,
    pub components: Vec<Use>,
}

/// A component, or an item of the build.
pub(super) struct Use {
    /// The part that has the object, if that is another.
    pub part: Option<String>,
    pub object: u32,
    pub transform: Transform,
}

pub(super) fn parse(text: &str, job: &mut Job) -> Result<Part, Cause> {
    let stream = &mut Stream::new(text);
    let top = stream.child()?.filter(|top| top.is("model"));
    let model = Element::start(stream, &top.ok_or_else(|| malformed!("it is not a <model>"))?)?;
    check_extensions(&model)?;
    let unit = model.get("unit").unwrap_or("millimeter");
    let known = UNITS.into_iter().find(|(name, _)| unit.eq_ignore_ascii_case(name));
    let (_, metres) =
        known.ok_or_else(|| model.error(format_args!("{} is no unit", Quoted(unit))))?;

    let mut part = Part { metres, ..Part::default() };
    while let Some(tag) = stream.child()? {
        if tag.is("resources") {
            resources(stream, &mut part, job)?;
        } else if tag.is("build") {
            part.items = uses(stream, "item")?;
        } else {
            stream.skip()?;
        }
    }
    Ok(part)
}

fn check_extensions(model: &Element) -> Result<(), Cause> {
    for prefix in model.get("requiredextensions").unwrap_or_default().split_whitespace().take(64) {
        let namespace = model.get(prefix).unwrap_or(prefix);
        if !EXTENSIONS.iter().any(|word| namespace.contains(word)) {
            return Err(Cause::Unsupported(format!(
                "the required extension {}",
                Quoted(namespace)
            )));
        }
    }
    Ok(())
}

fn resources(stream: &mut Stream, part: &mut Part, job: &mut Job) -> Result<(), Cause> {
    while let Some(tag) = stream.child()? {
        let start = Element::start(stream, &tag)?;
        if start.is("object") {
            part.objects.insert(start.index("id")?, object(stream, &start, job)?);
        } else {
            part.properties.read(stream, &start, job)?;
        }
    }
    Ok(())
}

fn object(stream: &mut Stream, start: &Element, job: &mut Job) -> Result<Object, Cause> {
    let mut object =
        Object { name: start.get("name").unwrap_or_default().into(), ..Object::default() };
    if start.get("pid").is_some() {
        let index = start.get("pindex").map_or(Ok(0), |_| start.index("pindex"))?;
        object.property = Some(Property { group: start.index("pid")?, indices: [index; 3] });
    }
    while let Some(tag) = stream.child()? {
        if tag.is("mesh") {
            object.mesh = Some(Triangles::read(stream, job)?);
        } else if tag.is("components") {
            object.components = uses(stream, "component")?;
        } else {
            stream.skip()?;
        }
    }
    Ok(object)
}

fn uses(stream: &mut Stream, kind: &str) -> Result<Vec<Use>, Cause> {
    let mut uses = Vec::new();
    stream.for_each(kind, |element| {
        // Its rows are what multiply a point from the right, and so are our columns.
        let matrix =
            element.numbers("transform")?.map(|numbers| DAffine3::from_cols_array(&numbers));
        uses.push(Use {
            part: element.get("path").map(part_name),
            object: element.index("objectid")?,
            transform: Transform::from_matrix(matrix.unwrap_or_default().into()),
        });
        Ok(())
    })?;
    Ok(uses)
}
