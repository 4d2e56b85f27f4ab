//! Large files in the XML formats.

use std::io::{Seek, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::generate::{triangles, vertex, vertex_count};

/// As Blender writes a robot's link: positions, normals, and an index into each for every corner.
pub(super) fn write_collada(out: &mut impl Write, rows: u32) -> Result<()> {
    let count = vertex_count(rows);
    write!(out, r#"<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh>"#)?;
    for id in ["positions", "normals"] {
        write!(out, r#"<source id="{id}"><float_array id="{id}-array" count="{}">"#, 3 * count)?;
        for (position, normal) in (0..count).map(vertex) {
            let [x, y, z] = if id == "normals" { normal } else { position }.to_array();
            write!(out, "{x:.6} {y:.6} {z:.6} ")?;
        }
        writeln!(
            out,
            r##"</float_array><technique_common><accessor source="#{id}-array" count="{count}" stride="3">
            <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
            </accessor></technique_common></source>"##
        )?;
    }
    write!(
        out,
        r##"<vertices id="v"><input semantic="POSITION" source="#positions"/></vertices>
        <triangles count="{}"><input semantic="VERTEX" source="#v" offset="0"/>
        <input semantic="NORMAL" source="#normals" offset="1"/><p>"##,
        triangles(rows).count()
    )?;
    triangles(rows).flatten().try_for_each(|index| write!(out, "{index} {index} "))?;
    Ok(writeln!(
        out,
        r##"</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"##
    )?)
}

pub(super) fn write_3mf(out: impl Write + Seek, rows: u32) -> Result<()> {
    const SCHEMAS: &str = "http://schemas.microsoft.com/3dmanufacturing";
    let mut model = Vec::new();
    write!(model, r#"<model unit="meter" xmlns="{SCHEMAS}/core/2015/02">"#)?;
    writeln!(model, r#"<resources><object id="1" type="model"><mesh><vertices>"#)?;
    for [x, y, z] in (0..vertex_count(rows)).map(|index| vertex(index).0.to_array()) {
        writeln!(model, r#"<vertex x="{x:.6}" y="{y:.6}" z="{z:.6}"/>"#)?;
    }
    writeln!(model, "</vertices><triangles>")?;
    for [a, b, c] in triangles(rows) {
        writeln!(model, r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)?;
    }
    writeln!(
        model,
        r#"</triangles></mesh></object></resources><build><item objectid="1"/></build></model>"#
    )?;

    let start = format!(
        r#"<Relationship Id="a" Target="/3D/3dmodel.model" Type="{SCHEMAS}/2013/01/3dmodel"/>"#
    );
    let relationships = format!("<Relationships>{start}</Relationships>");
    let mut zip = ZipWriter::new(out);
    for (name, bytes) in [("_rels/.rels", relationships.as_bytes()), ("3D/3dmodel.model", &model)] {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// A tree of links that are each a box, written out or made by a macro.
pub(super) fn write_robot(out: &mut impl Write, links: u32, with_macro: bool) -> Result<()> {
    let link = |name: &str, parent: &str, angle: &str| {
        format!(
            r#"<link name="link_{name}">
              <inertial><mass value="1"/><inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/></inertial>
              <visual><origin xyz="0 0 0.1"/><geometry><box size="0.1 0.1 0.2"/></geometry></visual>
              <collision><origin xyz="0 0 0.1"/><geometry><box size="0.1 0.1 0.2"/></geometry></collision>
            </link>
            <joint name="joint_{name}" type="revolute">
              <parent link="link_{parent}"/><child link="link_{name}"/><axis xyz="0 1 0"/>
              <origin xyz="0 0 0.2" rpy="0 0.5 {angle}"/><limit lower="-1" upper="1" effort="1" velocity="1"/>
            </joint>"#
        )
    };
    writeln!(
        out,
        r#"<robot name="tree" xmlns:xacro="http://www.ros.org/wiki/xacro"><link name="link_0"/>"#
    )?;
    if with_macro {
        let body = link("${n}", "${n // 4}", "${radians(90 * n)}");
        writeln!(out, r#"<xacro:macro name="branch" params="n">{body}</xacro:macro>"#)?;
    }
    for n in 1..=links {
        let angle = (90.0 * f64::from(n)).to_radians();
        match with_macro {
            true => writeln!(out, r#"<xacro:branch n="{n}"/>"#)?,
            false => {
                writeln!(out, "{}", link(&n.to_string(), &(n / 4).to_string(), &angle.to_string()))?
            }
        }
    }
    Ok(writeln!(out, "</robot>")?)
}
