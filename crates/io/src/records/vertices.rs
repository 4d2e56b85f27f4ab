//! Telling what each column is by its name, and gathering a mesh's attributes from them.

use foldhash::HashSet;
use pleach_math::{Color, DVec3, Vec2, Vec3};
use pleach_mesh::{CustomAttribute, MeshBuilder, Repairs};

use super::{Column, Number};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;

/// Each list has the names that programs give one number.
const POSITION: [&[&str]; 3] = [&["x"], &["y"], &["z"]];
const NORMAL: [&[&str]; 3] = [&["nx", "normal_x"], &["ny", "normal_y"], &["nz", "normal_z"]];
const UV: [&[&str]; 2] =
    [&["s", "u", "texture_u", "texture_s"], &["t", "v", "texture_v", "texture_t"]];
const COLOR: [&[&str]; 3] = [
    &["red", "r", "diffuse_red"],
    &["green", "g", "diffuse_green"],
    &["blue", "b", "diffuse_blue"],
];
const ALPHA: [&[&str]; 1] = [&["alpha", "a", "diffuse_alpha"]];

/// Records that have positions.
pub(crate) struct Vertices<'a> {
    pub count: usize,
    position: [Column<'a>; 3],
    pub attributes: Attributes<'a>,
}

/// All that records say besides their positions.
#[derive(Default)]
pub(crate) struct Attributes<'a> {
    normal: Option<[Column<'a>; 3]>,
    uv: Option<[Column<'a>; 2]>,
    color: Option<Colors<'a>>,
    scalars: Vec<Column<'a>>,
}

struct Colors<'a> {
    channels: [Column<'a>; 3],
    /// The value of a channel that is fully on.
    full: f64,
    /// From 0 to 1.
    alpha: Option<Column<'a>>,
}

impl<'a> Vertices<'a> {
    pub(crate) fn new(count: usize, mut columns: Vec<Column<'a>>) -> Result<Self, Cause> {
        let position = take(&mut columns, POSITION);
        let position = position.ok_or_else(|| malformed!("its points have no x, y and z"))?;
        Ok(Self { count, position, attributes: Attributes::new(count, columns) })
    }

    #[inline]
    pub(crate) fn position(&self, row: usize) -> DVec3 {
        self.position.each_ref().map(|column| column.get(row)).into()
    }
}

impl<'a> Attributes<'a> {
    pub(crate) fn new(count: usize, mut columns: Vec<Column<'a>>) -> Self {
        let normal = take(&mut columns, NORMAL);
        let normal = normal.filter(|axes| axes.iter().any(|axis| largest(axis, count) > 0.0));
        let uv = take(&mut columns, UV);
        let color = take(&mut columns, COLOR).map(|channels| {
            let alpha = take(&mut columns, ALPHA).map(|[alpha]| alpha);
            Colors::new(count, channels, alpha)
        });
        Self { normal, uv, color, scalars: columns }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.normal.is_none() && self.uv.is_none() && !self.has_colors() && self.scalars.is_empty()
    }

    /// What one vertex's scalars take in a mesh.
    pub(crate) fn scalar_bytes(&self) -> u64 {
        (self.scalars.len() * size_of::<f32>()) as u64
    }

    pub(crate) fn has_colors(&self) -> bool {
        self.color.is_some()
    }

    /// Gives a mesh's vertices the normals, UVs and colours of these `rows`, where there are any.
    pub(crate) fn apply(
        &self,
        mut mesh: MeshBuilder,
        rows: impl Iterator<Item = usize> + Clone,
    ) -> MeshBuilder {
        if let Some(axes) = &self.normal {
            let normal = |row| Vec3::from(axes.each_ref().map(|axis| axis.get(row) as f32));
            mesh = mesh.normals(rows.clone().map(normal));
        }
        if let Some([u, v]) = &self.uv {
            let uv = |row| Vec2::new(u.get(row) as f32, 1.0 - v.get(row) as f32);
            mesh = mesh.uvs(rows.clone().map(uv));
        }
        match &self.color {
            Some(colors) => mesh.colors(colors.gather(rows)),
            None => mesh,
        }
    }

    /// Adds the other columns to a mesh's `scalars`. A name that is taken gets a number.
    pub(crate) fn add_scalars(
        &self,
        scalars: &mut Vec<CustomAttribute>,
        rows: impl Iterator<Item = usize> + Clone,
    ) {
        let mut names = HashSet::from_iter(scalars.iter().map(|scalar| scalar.name.clone()));
        for column in &self.scalars {
            let mut name = column.name.clone();
            while !names.insert(name.clone()) {
                name = format!("{name}_{}", scalars.len());
            }
            let values = rows.clone().map(|row| column.get(row) as f32).collect();
            scalars.push(CustomAttribute { name, width: 1, values });
        }
    }

    /// Mends what is not finite in a mesh's attributes, and reports it.
    pub(crate) fn repair(mesh: &mut MeshBuilder, job: &mut Job) {
        let Repairs { normals, uvs, colors, .. } = mesh.repair();
        job.repaired(normals, "normal", "replaced {} that are not finite");
        job.repaired(uvs, "texture coordinate", "replaced {} that are not finite");
        job.repaired(colors, "colour", "replaced {} that are not finite");
    }
}

impl<'a> Colors<'a> {
    fn new(count: usize, channels: [Column<'a>; 3], alpha: Option<Column<'a>>) -> Self {
        let brightest = || channels.iter().map(|it| largest(it, count)).fold(0.0, f64::max);
        let full = full_scale(channels[0].number, brightest);
        let alpha = alpha.map(|alpha| {
            let full = full_scale(alpha.number, || largest(&alpha, count));
            // Programs that do not draw alpha leave it at zero, in some vertices or all.
            alpha.map(move |value| if value > 0.0 { (value / full).min(1.0) } else { 1.0 })
        });
        Self { channels, full, alpha }
    }

    fn gather(&self, rows: impl Iterator<Item = usize>) -> Vec<Color> {
        let decode =
            |value: f64| Color::srgb((value / self.full).clamp(0.0, 1.0) as f32, 0.0, 0.0).r;
        let table = Vec::from_iter((0..=self.full as u32).map(|value| decode(value.into())));
        let linear = |value: f64| match table.get(value as usize) {
            Some(&known) if f64::from(value as u32) == value => known,
            _ => decode(value),
        };
        let color = |row| {
            let [r, g, b] = self.channels.each_ref().map(|channel| linear(channel.get(row)));
            Color { r, g, b, a: self.alpha.as_ref().map_or(1.0, |alpha| alpha.get(row) as f32) }
        };
        rows.map(color).collect()
    }
}

/// Programs put bytes in every type of number, so only the values can tell.
fn full_scale(number: Number, largest: impl FnOnce() -> f64) -> f64 {
    if number == Number::U8 {
        return 255.0;
    }
    match largest() {
        ..2.0 if matches!(number, Number::F32 | Number::F64) => 1.0,
        ..256.0 => 255.0,
        _ => 65_535.0,
    }
}

fn largest(column: &Column, count: usize) -> f64 {
    (0..count).map(|row| column.get(row).abs()).fold(0.0, f64::max)
}

/// Takes a column for each list of names, or none if one is absent.
fn take<'a, const N: usize>(
    columns: &mut Vec<Column<'a>>,
    names: [&[&str]; N],
) -> Option<[Column<'a>; N]> {
    let find = |columns: &[Column], names| columns.iter().position(|it| it.is_named(names));
    names.iter().try_for_each(|names| find(columns, names).map(drop))?;
    let taken = names.iter().filter_map(|names| Some(columns.remove(find(columns, names)?)));
    Vec::from_iter(taken).try_into().ok()
}
