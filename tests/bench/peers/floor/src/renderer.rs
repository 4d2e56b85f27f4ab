//! Instanced draws from buffers that never change.

use anyhow::{Error, Result, ensure};
use bytemuck::{Pod, cast_slice};
use glow::{Buffer, Context, HasContext, PixelPackData, PixelUnpackData, Program, Texture};
use pleach_workload::{
    AMBIENT, COLORS, Instance, Mesh, TEXTURE_SIDE, TO_LIGHT, View, Workload,
    glam::{DMat4, Vec3},
};

const WIDTH: i32 = View::WIDTH as i32;
const HEIGHT: i32 = View::HEIGHT as i32;

/// A frame is flushed in parts: llvmpipe then faults in less memory, and rasterises one part while
/// it shades the vertices of the next.
const PARTS: usize = 8;
const MOST_TRIANGLES_IN_A_PART: usize = 150_000;

/// The numbers of floats in the attributes of a vertex, and in those of an instance.
const VERTEX_LAYOUT: [i32; 3] = [3, 3, 2];
const INSTANCE_LAYOUT: [i32; 4] = [4; 4];

struct MeshBuffers {
    vertices: Buffer,
    indices: Buffer,
    triangles: usize,
}

/// One instanced draw.
pub(crate) struct Batch {
    array: glow::VertexArray,
    texture: Option<Texture>,
    triangles: usize,
    instances: usize,
    ends_part: bool,
}

pub(crate) struct Renderer {
    gl: Context,
    clip_from_world: Option<glow::UniformLocation>,
    meshes: Vec<MeshBuffers>,
    textures: Vec<Texture>,
}

impl Renderer {
    /// Lighting each fragment goes with writing sRGB, as it does in Pleach.
    pub(crate) fn new(workload: &Workload, per_fragment: bool) -> Result<Self> {
        let gl = crate::context::make_current()?;
        bind_target(&gl, if per_fragment { glow::SRGB8_ALPHA8 } else { glow::RGBA8 })?;
        let program = program(&gl, per_fragment, workload.textures > 0)?;
        // SAFETY: the context is current, and the program is its own.
        let clip_from_world = unsafe {
            gl.use_program(Some(program));
            let light = gl.get_uniform_location(program, "light");
            gl.uniform_4_f32_slice(light.as_ref(), &TO_LIGHT.extend(AMBIENT).to_array());
            gl.get_uniform_location(program, "clip_from_world")
        };
        Ok(Self {
            meshes: workload.meshes.iter().map(|data| mesh(&gl, data)).collect::<Result<_>>()?,
            textures: (0..workload.textures)
                .map(|number| texture(&gl, number))
                .collect::<Result<_>>()?,
            clip_from_world,
            gl,
        })
    }

    /// Sorts instances into draws, and uploads them.
    pub(crate) fn upload(&self, mut instances: Vec<Instance>) -> Result<Vec<Batch>> {
        let key = |instance: &Instance| (instance.drawable.texture, instance.drawable.mesh);
        instances.sort_by_key(key);
        let triangles =
            |instance: &Instance| self.meshes[usize::from(instance.drawable.mesh)].triangles;
        let total: usize = instances.iter().map(triangles).sum();
        let part_size = total.div_ceil(PARTS).min(MOST_TRIANGLES_IN_A_PART);

        let mut batches = Vec::new();
        let mut unflushed = 0;
        for alike in instances.chunk_by(|a, b| key(a) == key(b)) {
            let (texture, mesh) = key(&alike[0]);
            let mesh = &self.meshes[usize::from(mesh)];
            let texture = texture.map(|number| self.textures[usize::from(number)]);
            for part in alike.chunks(part_size.div_ceil(mesh.triangles)) {
                unflushed += mesh.triangles * part.len();
                let ends_part = unflushed >= part_size;
                unflushed %= part_size;
                let array = self.vertex_array(mesh, part)?;
                batches.push(Batch {
                    array,
                    texture,
                    triangles: mesh.triangles,
                    instances: part.len(),
                    ends_part,
                });
            }
        }
        Ok(batches)
    }

    pub(crate) fn draw(&self, view: &View, batches: &[Batch]) {
        let gl = &self.gl;
        let matrix = view.clip_from_world().as_mat4().to_cols_array();
        let mut bound = None;
        // SAFETY: the context is current, and each batch's counts are those of its buffers.
        unsafe {
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.uniform_matrix_4_f32_slice(self.clip_from_world.as_ref(), false, &matrix);
            for &Batch { array, texture, triangles, instances, ends_part } in batches {
                if std::mem::replace(&mut bound, texture) != texture {
                    gl.bind_texture(glow::TEXTURE_2D, texture);
                }
                gl.bind_vertex_array(Some(array));
                let indices = 3 * triangles as i32;
                let copies = instances as i32;
                gl.draw_elements_instanced(glow::TRIANGLES, indices, glow::UNSIGNED_INT, 0, copies);
                if ends_part {
                    gl.flush();
                }
            }
            gl.finish();
        }
    }

    /// The RGBA bytes of the last frame, top row first.
    pub(crate) fn pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; 4 * (WIDTH * HEIGHT) as usize];
        let into = PixelPackData::Slice(Some(&mut pixels));
        // SAFETY: the context is current, and the slice holds the whole target.
        unsafe { self.gl.read_pixels(0, 0, WIDTH, HEIGHT, glow::RGBA, glow::UNSIGNED_BYTE, into) };
        pixels.rchunks(4 * WIDTH as usize).flatten().copied().collect()
    }

    fn vertex_array(
        &self,
        mesh: &MeshBuffers,
        instances: &[Instance],
    ) -> Result<glow::VertexArray> {
        let gl = &self.gl;
        let instances = buffer(gl, &instances.iter().map(instance_data).collect::<Vec<_>>())?;
        let sources =
            [(mesh.vertices, &VERTEX_LAYOUT[..], 0), (instances, &INSTANCE_LAYOUT[..], 1)];
        // SAFETY: the context is current, and the layouts are those of the buffers.
        unsafe {
            let array = gl.create_vertex_array().map_err(Error::msg)?;
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(mesh.indices));
            let mut location = 0;
            for (source, layout, divisor) in sources {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(source));
                let stride = 4 * layout.iter().sum::<i32>();
                let mut offset = 0;
                for &floats in layout {
                    gl.enable_vertex_attrib_array(location);
                    gl.vertex_attrib_pointer_f32(
                        location,
                        floats,
                        glow::FLOAT,
                        false,
                        stride,
                        offset,
                    );
                    gl.vertex_attrib_divisor(location, divisor);
                    location += 1;
                    offset += 4 * floats;
                }
            }
            Ok(array)
        }
    }
}

/// The three rows of the world transform, then the colour.
fn instance_data(Instance { world, drawable }: &Instance) -> [f32; 16] {
    let color = COLORS[usize::from(drawable.color)];
    let mut rows = DMat4::from(*world).as_mat4().transpose();
    rows.w_axis = drawable.texture.map_or(color.into(), |_| Vec3::ONE).extend(1.0);
    rows.to_cols_array()
}

fn bind_target(gl: &Context, color_format: u32) -> Result<()> {
    let depth = (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24);
    // SAFETY: the context is current, and every object is its own.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer().map_err(Error::msg)?));
        for (attachment, format) in [(glow::COLOR_ATTACHMENT0, color_format), depth] {
            let storage = Some(gl.create_renderbuffer().map_err(Error::msg)?);
            gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, WIDTH, HEIGHT);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, storage);
        }
        gl.viewport(0, 0, WIDTH, HEIGHT);
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        for feature in [glow::DEPTH_TEST, glow::CULL_FACE, glow::FRAMEBUFFER_SRGB] {
            gl.enable(feature);
        }
    }
    Ok(())
}

fn program(gl: &Context, per_fragment: bool, textured: bool) -> Result<Program> {
    // SAFETY: the context is current, and every object is its own.
    unsafe {
        let program = gl.create_program().map_err(Error::msg)?;
        for stage in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER] {
            let switches = [
                ("VERTEX", stage == glow::VERTEX_SHADER),
                ("PER_FRAGMENT", per_fragment),
                ("TEXTURED", textured),
            ];
            let defines =
                switches.map(|(name, is_on)| format!("#define {name} {}\n", u8::from(is_on)));
            let source = ["#version 330 core\n", &defines.concat(), include_str!("lambert.glsl")];
            let shader = gl.create_shader(stage).map_err(Error::msg)?;
            gl.shader_source(shader, &source.concat());
            gl.compile_shader(shader);
            ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
        Ok(program)
    }
}

fn buffer<T: Pod>(gl: &Context, data: &[T]) -> Result<Buffer> {
    // SAFETY: the context is current, and GL copies the slice.
    unsafe {
        let buffer = gl.create_buffer().map_err(Error::msg)?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(data), glow::STATIC_DRAW);
        Ok(buffer)
    }
}

fn mesh(gl: &Context, mesh: &Mesh) -> Result<MeshBuffers> {
    let vertices: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.to_array()).collect();
    let vertices = buffer(gl, &vertices)?;
    let indices = buffer(gl, &mesh.triangles)?;
    Ok(MeshBuffers { vertices, indices, triangles: mesh.triangles.len() })
}

fn texture(gl: &Context, number: u8) -> Result<Texture> {
    let side = TEXTURE_SIDE as i32;
    let bytes = pleach_workload::texture(number);
    let target = glow::TEXTURE_2D;
    let format = glow::RGBA;
    let data = PixelUnpackData::Slice(Some(&bytes));
    // SAFETY: the context is current, and the bytes fill the texture.
    unsafe {
        let texture = gl.create_texture().map_err(Error::msg)?;
        gl.bind_texture(target, Some(texture));
        gl.tex_image_2d(target, 0, format as i32, side, side, 0, format, glow::UNSIGNED_BYTE, data);
        gl.generate_mipmap(target);
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR as i32);
        Ok(texture)
    }
}
