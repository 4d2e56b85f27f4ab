//! The node builder.

use std::sync::Arc;

use pleach_math::{Angle, Camera, Color, DVec3, HalfSpace, IntoVector, Lens, Quat, Transform, Trs};
use pleach_mesh::IntoMesh;

use super::{Child, Children, Draft, Full};
use crate::graph::{Body, Details, Plain, Properties};
use crate::{
    Appearance, Attachment, Billboard, CapStyle, ColorMap, Content, Control, Dashes, EdgeStyle,
    Fill, Instances, IntoScale, Invalid, Joint, JointKind, Layers, Light, Local, Lod, Material,
    Part, ScreenAnchor, Switch, Texture,
};

/// A node and all below it, ready to be put in a [`Scene`](crate::Scene). Bad values are reported
/// then, so that a whole subgraph is one expression.
///
/// The transform is translation x rotation x scale, whatever order they are given in.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::{Color, Vec3, deg};
/// use pleach_mesh::{Cube, Sphere};
///
/// let arm = Node::hinge(Vec3::Z).name("shoulder").limits(deg(-90.0), deg(90.0)).color(Color::ORANGE)
///     .child(Node::mesh(Cube::sized([2.0, 0.3, 0.3])).translate([1.0, 0.0, 0.0]))
///     .child(Node::mesh(Sphere::default()).translate([2.0, 0.0, 0.0]));
///
/// let mut scene = Scene::new();
/// let shoulder = scene.add(scene.root(), arm)?;
/// scene.edit(shoulder)?.set_angle(deg(30.0))?;
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Default)]
#[must_use = "a node does nothing until it is added to a scene"]
pub struct Node {
    pub(crate) draft: Draft,
    pub(crate) children: Children,
}

/// Kinds of node.
impl Node {
    /// A group: no content, and no transform yet.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// A node that draws a mesh or a primitive. A scene stores equal meshes once.
    #[inline(always)]
    pub fn mesh(mesh: impl IntoMesh) -> Self {
        let (mesh, full) = match mesh.into_mesh() {
            Ok(mesh) => (Some(mesh), None),
            Err(error) => {
                (None, Some(Box::new(Full { fault: Some(error.into()), ..Full::default() })))
            }
        };
        let plain = Plain {
            trs: Trs::IDENTITY,
            body: Body { mesh, color: None, material: None, texture: None },
        };
        Self { draft: Draft { plain, full }, children: Children(Vec::new()) }
    }

    /// A node that draws several meshes, each of which may have its own material.
    pub fn parts<P: Into<Part>>(parts: impl IntoIterator<Item = P>) -> Self {
        Self::new().content(Content::Mesh(parts.into_iter().collect()))
    }

    /// A node that draws one mesh at many places.
    pub fn instances(instances: Instances) -> Self {
        Self::new().content(instances)
    }

    /// A node that holds a light.
    pub fn light(light: Light) -> Self {
        Self::new().content(light)
    }

    /// A node that holds a camera.
    pub fn camera(lens: Lens) -> Self {
        Self::new().content(lens)
    }

    /// A node whose transform is three numbers: a translation.
    pub fn translation<Via>(offset: impl IntoVector<Via>) -> Self {
        Self::new().local(Local::Translation(offset.into_vector()))
    }

    /// A node whose transform is an axis and an angle, which may pass a full turn.
    pub fn rotation<Via>(angle: Angle, axis: impl IntoVector<Via>) -> Self {
        Self::new().local(Local::Rotation { angle, axis: axis.into_vector() })
    }

    /// A node whose transform is three numbers: a scale.
    pub fn scaling(scale: impl IntoScale) -> Self {
        Self::new().local(Local::Scale(scale.into_scale()))
    }

    /// A joint that turns about `axis`. [`translate`](Self::translate), [`rotate`](Self::rotate)
    /// and [`scale`](Self::scale) set its rest transform.
    pub fn hinge<Via>(axis: impl IntoVector<Via>) -> Self {
        Self::new().local(Local::Joint(Joint::new(JointKind::Hinge, axis)))
    }

    /// A joint that slides along `axis`, with a rest transform as a [hinge](Self::hinge) has.
    pub fn slider<Via>(axis: impl IntoVector<Via>) -> Self {
        Self::new().local(Local::Joint(Joint::new(JointKind::Slider, axis)))
    }

    /// A node that shows only the children that `switch` chooses.
    pub fn switch(switch: Switch) -> Self {
        Self::new().control(Control::Switch(switch))
    }

    /// A node whose children are [levels of detail](Lod), finest first, each giving way to the next
    /// below a size in pixels.
    pub fn lod(thresholds: impl Into<Vec<f32>>) -> Self {
        Self::new().control(Control::Lod(Lod { thresholds: thresholds.into() }))
    }

    /// A node that turns to the camera.
    pub fn billboard(billboard: Billboard) -> Self {
        Self::new().control(Control::Billboard(billboard))
    }

    /// A node that is [on the screen](Control::OnScreen), in [its layer](Layers::SCREEN), and is not
    /// cut by the sections above it.
    pub fn on_screen(anchor: ScreenAnchor) -> Self {
        Self::new().control(Control::OnScreen(anchor)).layers(Layers::SCREEN).sections(&[])
    }
}

/// Identity, content and children.
impl Node {
    /// Names the node. Names need not be unique.
    pub fn name(mut self, name: impl Into<Arc<str>>) -> Self {
        self.details().name = Some(name.into()).filter(|name| !name.is_empty());
        self
    }

    /// Gives the node a number for the application's own use.
    pub fn tag(mut self, tag: u64) -> Self {
        self.details().tag = Some(tag);
        self
    }

    /// Gives the node's camera a frame of its own: its width over its height. See
    /// [`PathRef::camera_for`](crate::PathRef::camera_for).
    pub fn aspect(mut self, aspect: f64) -> Self {
        self.details().aspect = Some(aspect);
        self
    }

    /// Attaches a value, in place of any of the same type.
    pub fn attach(mut self, value: impl Attachment) -> Self {
        self.draft.full().attachments.push(Box::new(value));
        self
    }

    /// Sets the content.
    #[inline(always)]
    pub fn content(mut self, content: impl Into<Content>) -> Self {
        self.properties().content = content.into();
        self
    }

    /// Makes the node a switch, levels of detail or a billboard.
    pub fn control(mut self, control: Control) -> Self {
        self.details().control = Some(control);
        self
    }

    /// Adds a child after the others.
    #[inline(always)]
    pub fn child(mut self, child: impl Into<Child>) -> Self {
        if self.children.0.is_empty() {
            // Chains are common, and a first push would make room for four.
            self.children.0 = vec![child.into()];
        } else {
            self.children.0.push(child.into());
        }
        self
    }

    /// Adds children after the others.
    pub fn children<C: Into<Child>>(mut self, children: impl IntoIterator<Item = C>) -> Self {
        self.children.0.extend(children.into_iter().map(Into::into));
        self
    }

    fn properties(&mut self) -> &mut Properties {
        &mut self.draft.full().properties
    }

    pub(crate) fn details(&mut self) -> &mut Details {
        self.properties().details.get_or_insert_default()
    }
}

/// The transform.
impl Node {
    /// Sets the translation.
    #[inline(always)]
    pub fn translate<Via>(mut self, offset: impl IntoVector<Via>) -> Self {
        let offset = offset.into_vector();
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.trs.translation = offset,
            Some(full) => {
                full.change_placement(move |local| local.translation_mut().map(|own| *own = offset))
            }
        }
        self
    }

    /// Sets the rotation: counter-clockwise about an axis of any length.
    pub fn rotate<Via>(self, angle: Angle, axis: impl IntoVector<Via>) -> Self {
        let axis = axis.into_vector();
        match angle.about(axis) {
            Some(rotation) if self.draft.full.is_none() => self.quaternion(rotation.as_quat()),
            _ => self.change_placement(|local| local.set_rotation(angle, axis)),
        }
    }

    /// Sets the rotation from a quaternion.
    #[inline]
    pub fn quaternion(mut self, rotation: Quat) -> Self {
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.trs.rotation = rotation,
            Some(full) => full.change_placement(move |local| local.set_quaternion(rotation)),
        }
        self
    }

    /// Sets the rotation so that the node's -Z, which lights and cameras face, is along `direction`
    /// and its +Y is towards `up`.
    pub fn facing<A, B>(self, direction: impl IntoVector<A>, up: impl IntoVector<B>) -> Self {
        self.change_placement(|local| {
            let direction = direction.into_vector().try_normalize().ok_or(Invalid::Axis)?;
            let up = up.into_vector().try_normalize().ok_or(Invalid::Axis)?;
            local.set_quaternion(Camera::looking_at(DVec3::ZERO, direction, up).rotation.as_quat())
        })
    }

    /// Sets the scale: one factor, or three.
    #[inline]
    pub fn scale(mut self, scale: impl IntoScale) -> Self {
        let scale = scale.into_scale();
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.trs.scale = scale,
            Some(full) => {
                full.change_placement(move |local| local.scale_mut().map(|own| *own = scale))
            }
        }
        self
    }

    /// Sets the point of the node's own space that rotation and scale leave in place.
    pub fn pivot<Via>(self, pivot: impl IntoVector<Via>) -> Self {
        self.change(|local| local.set_pivot(pivot.into_vector()))
    }

    /// Sets any affine transform. Shear is kept.
    pub fn matrix(self, matrix: Transform) -> Self {
        self.local(Local::Matrix(matrix))
    }

    /// Sets the transform, in any of its forms.
    #[inline]
    pub fn local(mut self, local: Local) -> Self {
        self.properties().local = local;
        self
    }

    /// Sets the angles that a hinge is clamped to.
    pub fn limits(self, low: Angle, high: Angle) -> Self {
        self.limit(JointKind::Hinge, "angle limits", low.radians(), high.radians())
    }

    /// Sets the offsets that a slider is clamped to.
    pub fn travel(self, low: f64, high: f64) -> Self {
        self.limit(JointKind::Slider, "travel", low, high)
    }

    /// Sets the angle of a hinge or a rotation node.
    pub fn angle(self, angle: Angle) -> Self {
        self.change(|local| local.set_angle(angle))
    }

    /// Sets the offset of a slider.
    pub fn offset(self, offset: f64) -> Self {
        self.change(|local| local.set_offset(offset))
    }

    fn limit(self, kind: JointKind, property: &'static str, low: f64, high: f64) -> Self {
        self.change(|local| match local {
            Local::Joint(joint) if joint.kind == kind => {
                joint.limits = Some(low..=high);
                Ok(())
            }
            other => Err(other.lacks(property)),
        })
    }

    fn change_placement(mut self, change: impl FnOnce(&mut Local) -> Result<(), Invalid>) -> Self {
        self.draft.full().change_placement(change);
        self
    }

    fn change(mut self, change: impl FnOnce(&mut Local) -> Result<(), Invalid>) -> Self {
        self.draft.full().change(change);
        self
    }
}

/// [Appearance](Appearance), which the node's subtree inherits.
impl Node {
    /// Sets the colour.
    #[inline(always)]
    pub fn color(mut self, color: Color) -> Self {
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.body.color = Some(color.into()),
            Some(full) => full.properties.appearance.color = Some(color),
        }
        self
    }

    /// Sets the material.
    #[inline(always)]
    pub fn material(mut self, material: impl Into<Material>) -> Self {
        let material = Some(Arc::new(material.into()));
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.body.material = material,
            Some(full) => full.properties.appearance.material = material,
        }
        self
    }

    /// Sets the texture.
    #[inline(always)]
    pub fn texture(mut self, texture: impl Into<Texture>) -> Self {
        let texture = Some(Arc::new(texture.into()));
        match self.draft.full.as_deref_mut() {
            None => self.draft.plain.body.texture = texture,
            Some(full) => full.properties.appearance.texture = texture,
        }
        self
    }

    /// Sets the colour map.
    pub fn color_map(mut self, map: impl Into<ColorMap>) -> Self {
        self.properties().appearance.color_map = Some(Arc::new(map.into()));
        self
    }

    /// Sets the opacity, from 0 to 1.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.properties().appearance.opacity = Some(opacity);
        self
    }

    /// Sets whether faces, edges or both are drawn.
    pub fn fill(mut self, fill: Fill) -> Self {
        self.properties().appearance.fill = Some(fill);
        self
    }

    /// Sets which edges the fill draws, and how.
    pub fn edges(mut self, style: EdgeStyle) -> Self {
        self.properties().appearance.edges = Some(style.into());
        self
    }

    /// Sets how the caps of sections look.
    pub fn caps(mut self, style: CapStyle) -> Self {
        self.properties().appearance.caps = Some(style.into());
        self
    }

    /// Sets the dashes of meshes of lines.
    pub fn dashes(mut self, dashes: Dashes) -> Self {
        self.properties().appearance.dashes = Some(dashes);
        self
    }

    /// Makes faces show over those in their plane that have a lower number. The default is 0.
    pub fn decal(mut self, number: u8) -> Self {
        self.properties().appearance.decal = Some(number);
        self
    }

    /// Cuts away what is outside any of up to six half-spaces, given in the node's own space.
    pub fn sections(mut self, keep: &[HalfSpace]) -> Self {
        self.properties().appearance.sections = Some(keep.into());
        self
    }

    /// Sets whether it is drawn over all that is not, whatever their depths.
    pub fn on_top(mut self, on_top: bool) -> Self {
        self.properties().appearance.on_top = Some(on_top);
        self
    }

    /// Sets the layers that it is in.
    pub fn layers(mut self, layers: Layers) -> Self {
        self.properties().appearance.layers = Some(layers);
        self
    }

    /// Makes this node's settings beat those below it.
    pub fn overriding(mut self) -> Self {
        self.properties().appearance.overrides = true;
        self
    }

    /// Hides the node and its subtree.
    pub fn hidden(mut self) -> Self {
        self.properties().appearance.visible = Some(false);
        self
    }

    /// Replaces all the settings.
    pub fn appearance(mut self, appearance: Appearance) -> Self {
        self.properties().appearance = appearance;
        self
    }
}
