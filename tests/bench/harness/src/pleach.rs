//! Pleach as a subject, through its public API alone.

use anyhow::{Context, Result};
use pleach_gl::Headless;
use pleach_graph::{Hook, Keep, Light, Material, Node, NodeId, Pixels, Scene, Texture, ViewState};
use pleach_math::{Camera, Color, Lens, Quat, Vec3, deg, glam::DAffine3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder};
use pleach_motion::{Channel, Motion, Route, SceneClips};
use pleach_query::Queries;
use pleach_workload::{
    AMBIENT, COLORS, Checksum, Clip, Drawable, Ray, Subject, TEXTURE_SIDE, TO_LIGHT, Unit, View,
    Workload, handle_table, texture,
};

pub(crate) struct Pleach {
    pub(crate) scene: Scene,
    ids: Vec<NodeId>,
    meshes: Vec<Mesh>,
    textures: Vec<Texture>,
    group: NodeId,
    state: ViewState,
    queries: Queries,
    motion: Motion,
    /// Made on first use, so that the other ops need no GL.
    gl: Option<Headless>,
}

impl Pleach {
    #[inline(always)]
    fn create(&mut self, workload: &Workload, number: usize) -> Result<()> {
        let node = &workload.nodes[number];
        let parent = self.ids[node.parent];
        let at = node.translation;
        self.ids[number] = match node.drawable {
            None => self.scene.add(parent, Node::new().translate(at))?,
            Some(Drawable { mesh, texture: None, color }) => {
                let [r, g, b] = COLORS[usize::from(color)];
                let mesh = &self.meshes[usize::from(mesh)];
                self.scene
                    .add(parent, Node::mesh(mesh).translate(at).color(Color::linear(r, g, b)))?
            }
            Some(Drawable { mesh, texture: Some(texture), .. }) => {
                let mesh = &self.meshes[usize::from(mesh)];
                let texture = &self.textures[usize::from(texture)];
                self.scene.add(parent, Node::mesh(mesh).translate(at).texture(texture))?
            }
        };
        Ok(())
    }

    fn look(&mut self, view: &View) {
        let lens = Lens::perspective(deg(View::FOV_DEGREES)).with_range(View::NEAR, view.far);
        self.state.set_camera(Camera::looking_at(view.eye, view.target, Vec3::Y).with_lens(lens));
    }
}

impl Subject for Pleach {
    const SHARES: bool = true;

    fn new(workload: &Workload) -> Result<Self> {
        let mesh = |mesh: &pleach_workload::Mesh| {
            MeshBuilder::triangles(
                mesh.vertices.iter().map(|vertex| vertex.position).collect::<Vec<_>>(),
            )
            .normals(mesh.vertices.iter().map(|vertex| vertex.normal).collect::<Vec<_>>())
            .uvs(mesh.vertices.iter().map(|vertex| vertex.uv).collect::<Vec<_>>())
            .indices(mesh.triangles.concat())
            .into_mesh()
        };
        let side = TEXTURE_SIDE as u32;
        let texture = |number| Pixels::new(side, side, texture(number)).map(Texture::from);
        let mut scene = Scene::new();
        let root = scene.root();
        scene.edit(root)?.set_material(Material::lambert(Color::WHITE))?;
        scene.add(root, Node::light(Light::directional()).facing(-TO_LIGHT, Vec3::Y))?;
        scene.add(root, Node::light(Light::ambient(AMBIENT)))?;
        scene.update();
        Ok(Self {
            ids: handle_table(workload, scene.root()),
            meshes: workload.meshes.iter().map(mesh).collect::<Result<_, _>>()?,
            textures: (0..workload.textures).map(texture).collect::<Result<_, _>>()?,
            group: scene.root(),
            state: ViewState::new(Camera::default(), [View::WIDTH, View::HEIGHT]),
            scene,
            queries: Queries::new(),
            motion: Motion::new(),
            gl: None,
        })
    }

    fn build(&mut self, workload: &Workload) -> Result<()> {
        // Shared structure is put together detached, so that its paths are made once and in order.
        let top =
            (!workload.links.is_empty()).then(|| self.scene.insert(Node::new())).transpose()?;
        self.ids[0] = top.as_ref().map_or(self.scene.root(), Hook::id);
        for &number in &workload.order {
            self.create(workload, number)?;
        }
        for link in &workload.links {
            self.scene.link(self.ids[link.parent], self.ids[link.child])?;
        }
        self.scene.add_all(self.scene.root(), top)?;
        Ok(())
    }

    #[inline]
    fn animate(&mut self, poses: impl Iterator<Item = (usize, Quat)>) -> Result<()> {
        for (node, rotation) in poses {
            self.scene.edit(self.ids[node])?.set_quaternion(rotation)?;
        }
        Ok(())
    }

    fn update(&mut self) {
        self.scene.update();
    }

    fn checksum(&mut self) -> Result<Checksum> {
        let drawables = self.scene.paths().filter(|path| !path.node().content().parts().is_empty());
        Ok(drawables.map(|path| DAffine3::from_mat4(path.world().to_matrix())).sum())
    }

    fn add_group(&mut self) -> Result<()> {
        self.group = self.scene.add(self.ids[0], Node::new().translate(Workload::CHURN_GROUP))?;
        Ok(())
    }

    fn move_unit(&mut self, node: usize, home: Option<usize>) -> Result<()> {
        let parent = home.map_or(self.group, |home| self.ids[home]);
        Ok(self.scene.move_to(self.ids[node], parent, Keep::Local)?)
    }

    fn replace_unit(&mut self, workload: &Workload, mut unit: Unit) -> Result<()> {
        self.scene.remove(self.ids[unit.start])?;
        unit.try_for_each(|number| self.create(workload, number))
    }

    fn cull(&mut self, view: &View) -> Result<usize> {
        self.look(view);
        Ok(self.scene.update().cull(&mut self.state)?.len())
    }

    fn prepare(&mut self, view: &View) -> Result<usize> {
        self.look(view);
        Ok(self.scene.update().draw_list(&mut self.state)?.instances.len())
    }

    fn pick(&mut self, &Ray { origin, direction }: &Ray) -> Result<Option<f64>> {
        let hit = self.queries.pick(self.scene.update(), pleach_math::Ray { origin, direction });
        Ok(hit.map(|hit| hit.distance))
    }

    fn draw(&mut self, view: &View) -> Result<()> {
        self.look(view);
        let gl = match &mut self.gl {
            Some(gl) => gl,
            None => self.gl.insert(Headless::new()?).set_background(Color::BLACK).set_samples(1),
        };
        gl.draw(self.scene.update().draw_list(&mut self.state)?)?;
        Ok(gl.finish()?)
    }

    fn pixels(&mut self) -> Result<Vec<u8>> {
        let gl = self.gl.as_mut().context("nothing has been drawn")?;
        Ok(gl.render(self.state.draw_list())?.rgba().to_vec())
    }

    fn add_clips(&mut self, workload: &Workload) -> Result<()> {
        let first = self.scene.node(self.ids[workload.units[0].start])?;
        let channel = |(joint, (_, route))| {
            let key = |key| (key as f64 * Clip::KEY_SECONDS, Clip::key(joint, key));
            Channel::quaternion(route, (0..Clip::KEYS).map(key))
        };
        let channels = Route::all(first).enumerate().skip(1).map(channel);
        let clip = pleach_motion::Clip::new("flex", channels)?;
        for rig in workload.units.iter().map(|unit| self.ids[unit.start]) {
            self.scene.add_clips(rig, [&clip])?;
            self.scene.play(rig, "flex")?;
        }
        Ok(())
    }

    fn play(&mut self, seconds: f64) -> Result<()> {
        Ok(self.motion.advance_to(&mut self.scene, seconds)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_thousand_cubes_in_eight_colours_are_one_batch() -> Result<()> {
        for scene in ["rigs", "shared"] {
            let workload = Workload::named(scene).context("unknown scene")?;
            let mut pleach = Pleach::new(&workload)?;
            pleach.build(&workload)?;
            pleach.animate(workload.every_pose(7))?;
            let instances = pleach.prepare(&workload.whole_view)?;
            assert_eq!((pleach.state.stats().batches, instances), (1, 100_000), "{scene}");
        }
        Ok(())
    }
}
