//! Random values for edits, from small sets so that equal ones meet.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use pleach_graph::{
    Appearance, Content, Control, Fill, Joint, JointKind, Local, Material, Part, Pixels, Switch,
    Texture,
};
use pleach_math::{Color, DQuat, DVec3, Transform, Trs, Vec3, rad};
use pleach_mesh::{Cube, IntoMesh, Mesh, Polygon};

use super::Plain;

static TEXTURES: LazyLock<[Texture; 3]> =
    LazyLock::new(|| [1, 2, 3].map(|red| Pixels::new(1, 1, [red, 0, 0, 255]).unwrap().into()));

static MESHES: LazyLock<[Mesh; 3]> = LazyLock::new(|| {
    let off_centre = Polygon::new([[2.0, 0.0, 0.0], [3.0, 0.0, 1.0], [2.0, 1.0, 0.0]]);
    let bar = Cube::sized([3.0, 0.2, 0.2]);
    [Cube::new(0.5).into_mesh(), bar.into_mesh(), off_centre.into_mesh()].map(Result::unwrap)
});

pub(super) struct Dice(pub(super) Rng);

impl Dice {
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub(super) fn one_in<T>(
        &mut self,
        odds: usize,
        make: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        (self.below(odds) == 0).then(|| make(self))
    }

    pub(super) fn number(&mut self) -> f64 {
        self.0.f64() * 8.0 - 4.0
    }

    pub(super) fn point(&mut self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }

    pub(super) fn trs(&mut self) -> Trs {
        let factors = [1.0, 1.0, 1.0, 0.75, 1.25, -1.0];
        let scale = Vec3::from([(); 3].map(|()| self.pick(&factors)));
        let scale = self.one_in(30, |_| scale.with_y(0.0)).unwrap_or(scale);
        let rotation = DQuat::from_scaled_axis(self.point()).as_quat();
        Trs { translation: self.point(), rotation, scale }
    }

    pub(super) fn local(&mut self) -> Local {
        match self.below(10) {
            0 => Local::Pivoted { trs: self.trs(), pivot: self.point() },
            1 => Local::Translation(self.point()),
            2 => Local::Rotation { angle: rad(3.0 * self.number()), axis: self.point() },
            3 => Local::Scale(self.trs().scale),
            4 => Local::Matrix(Transform::from(self.trs()) * Transform::from(self.trs())),
            5 => Local::Joint(Joint {
                rest: self.trs(),
                limits: self.one_in(2, |_| -1.0..=2.0),
                value: self.number(),
                ..Joint::new(self.pick(&[JointKind::Hinge, JointKind::Slider]), self.point())
            }),
            _ => Local::Trs(self.trs()),
        }
    }

    pub(super) fn color(&mut self) -> Color {
        self.pick(&[Color::RED, Color::GREEN, Color::BLUE, Color::ORANGE.with_alpha(0.5)])
    }

    /// Mostly a colour that no other node has.
    pub(super) fn tint(&mut self) -> Color {
        self.one_in(4, Self::color).unwrap_or_else(|| Color::linear(self.0.f32(), 0.5, 0.5))
    }

    fn material(&mut self) -> Arc<Material> {
        let color = Color::linear(0.5, self.pick(&[0.1, 0.2, 0.3]), 0.0);
        let texture = self.one_in(3, |dice| dice.pick(&*TEXTURES));
        Arc::new(Material { texture, ..Material::lambert(color) })
    }

    pub(super) fn appearance(&mut self) -> Appearance {
        Appearance {
            color: self.one_in(3, Self::color),
            material: self.one_in(4, Self::material),
            texture: self.one_in(4, |dice| Arc::new(dice.pick(&*TEXTURES))),
            opacity: self.one_in(6, |dice| dice.pick(&[0.0, 0.5, 1.0])),
            fill: self.one_in(8, |dice| dice.pick(&[Fill::Faces, Fill::Wireframe])),
            visible: self.one_in(8, |dice| dice.0.bool()),
            overrides: self.below(4) == 0,
            ..Appearance::default()
        }
    }

    pub(super) fn content(&mut self) -> Content {
        let count = self.pick(&[0, 1, 1, 1, 2]);
        let part = |_| Part { mesh: self.pick(&*MESHES), material: self.one_in(3, Self::material) };
        if count == 0 { Content::Empty } else { Content::Mesh((0..count).map(part).collect()) }
    }

    pub(super) fn control(&mut self) -> Control {
        let weights = Switch::Weights(vec![0.5, 0.0, 1.0]);
        Control::Switch(self.pick(&[Switch::Off, Switch::Child(0), Switch::Child(1), weights]))
    }

    pub(super) fn plain(&mut self) -> Plain {
        Plain {
            local: self.local(),
            content: self.content(),
            appearance: self.one_in(2, Self::appearance).unwrap_or_default(),
            control: self.one_in(10, Self::control),
            children: Vec::new(),
        }
    }
}
