//! Writes a scene out for the peers that are not written in Rust.
//!
//! The file is a sequence of tables. Each is a line of text, `NAME ROWS COLUMNS`, followed by its
//! rows as little-endian `f32`s, which hold every index exactly. An absent index is -1.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use pleach_workload::{
    AMBIENT, COLORS, Clip, Node, ROTATIONS, TEXTURE_SIDE, TO_LIGHT, View, Workload, glam::DVec3,
    texture,
};

use crate::output_dir;

/// Writes the file and returns its path.
pub(crate) fn write(workload: &Workload) -> io::Result<PathBuf> {
    let path = output_dir().join("scene.tables");
    let mut tables = Tables::create(&path)?;
    tables.graph(workload)?;
    tables.appearance(workload)?;
    tables.views(workload)?;
    tables.motion(workload)?;
    tables.finish()?;
    Ok(path)
}

pub(crate) struct Tables(BufWriter<File>);

impl Tables {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self(BufWriter::new(File::create(path)?)))
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }

    fn graph(&mut self, workload: &Workload) -> io::Result<()> {
        let node = |node: &Node| {
            let [x, y, z] = vector(node.translation);
            let [mesh, color, texture] = node.drawable.map_or([-1.0; 3], |drawable| {
                [
                    drawable.mesh.into(),
                    drawable.color.into(),
                    drawable.texture.map_or(-1.0, f32::from),
                ]
            });
            [x, y, z, node.parent as f32, mesh, color, texture]
        };
        self.add("nodes", workload.nodes.iter().map(node))?;
        self.add("order", workload.order.iter().map(|&node| [node as f32]))?;
        self.add(
            "links",
            workload.links.iter().map(|link| [link.parent as f32, link.child as f32]),
        )?;
        self.add("animated", [range(&workload.animated)])?;
        self.add("copies", workload.copies.iter().map(range))
    }

    fn appearance(&mut self, workload: &Workload) -> io::Result<()> {
        for (number, mesh) in workload.meshes.iter().enumerate() {
            let triangles = mesh.triangles.iter().map(|corners| corners.map(|index| index as f32));
            self.add(&format!("vertices{number}"), mesh.vertices.iter().map(|v| v.to_array()))?;
            self.add(&format!("triangles{number}"), triangles)?;
        }
        for number in 0..workload.textures {
            let bytes = texture(number);
            let (rows, _) = bytes.as_chunks::<{ 4 * TEXTURE_SIDE }>();
            self.add(&format!("texture{number}"), rows.iter().map(|row| row.map(f32::from)))?;
        }
        self.add("colors", COLORS)?;
        self.add("light", [TO_LIGHT.extend(AMBIENT).to_array()])
    }

    fn views(&mut self, workload: &Workload) -> io::Result<()> {
        let view = |view: View| pair(view.eye, view.target);
        let width = View::WIDTH.into();
        let height = View::HEIGHT.into();
        let lens = [width, height, View::FOV_DEGREES, View::NEAR, workload.whole_view.far];
        self.add("lens", [lens.map(|value| value as f32)])?;
        self.add("up", [vector(DVec3::Y)])?;
        self.add("wholeView", [view(workload.whole_view)])?;
        self.add("partViews", workload.part_views.map(view))?;
        self.add("rays", workload.rays().iter().map(|ray| pair(ray.origin, ray.direction)))
    }

    fn motion(&mut self, workload: &Workload) -> io::Result<()> {
        let joints = 1..workload.units.first().map_or(0, |rig| rig.len());
        let keys = joints.flat_map(|joint| (0..Clip::KEYS).map(move |key| Clip::key(joint, key)));
        self.add("rotations", ROTATIONS.map(|rotation| rotation.to_array()))?;
        self.add("units", workload.units.iter().map(range))?;
        self.add("group", [vector(Workload::CHURN_GROUP)])?;
        self.add(
            "clip",
            [[Clip::KEYS as f32, Clip::KEY_SECONDS as f32, Clip::FRAME_SECONDS as f32]],
        )?;
        self.add("keys", keys.map(|key| key.to_array()))
    }

    pub(crate) fn add<const COLUMNS: usize>(
        &mut self,
        name: &str,
        rows: impl IntoIterator<Item = [f32; COLUMNS]>,
    ) -> io::Result<()> {
        let rows: Vec<_> = rows.into_iter().collect();
        writeln!(self.0, "{name} {} {COLUMNS}", rows.len())?;
        rows.as_flattened().iter().try_for_each(|value| self.0.write_all(&value.to_le_bytes()))
    }
}

fn vector(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().to_array()
}

pub(crate) fn pair(a: DVec3, b: DVec3) -> [f32; 6] {
    [a.x, a.y, a.z, b.x, b.y, b.z].map(|value| value as f32)
}

fn range(range: &Range<usize>) -> [f32; 2] {
    [range.start as f32, range.end as f32]
}
