//! The settings of the fixed stages, from the viewport to blending.

use glow::HasContext;

use crate::device::Device;

/// GL's values, as `glGet` gives them and the setters take them.
pub(super) struct Raster {
    /// A new context's depends on its window, so is left as it is.
    viewport: Option<[i32; 4]>,
    /// The winding of front faces, and the side that is culled.
    faces: [u32; 2],
    polygon_offset: [f32; 2],
    depth_range: [f32; 2],
    depth_func: u32,
    depth_mask: bool,
    /// For front and back faces: the function, reference and mask; the write mask; the operations.
    stencil: [[u32; 7]; 2],
    blend_factors: [u32; 4],
    blend_equations: [u32; 2],
    color_mask: [bool; 4],
    clear_color: [f32; 4],
    clear_depth: f32,
    clear_stencil: u32,
    /// Not in GLES.
    polygon_mode: u32,
    /// The origin and depth mode, where there is clip control.
    clip: [u32; 2],
}

const STENCIL: [[u32; 7]; 2] = [
    [
        glow::STENCIL_FUNC,
        glow::STENCIL_REF,
        glow::STENCIL_VALUE_MASK,
        glow::STENCIL_WRITEMASK,
        glow::STENCIL_FAIL,
        glow::STENCIL_PASS_DEPTH_FAIL,
        glow::STENCIL_PASS_DEPTH_PASS,
    ],
    [
        glow::STENCIL_BACK_FUNC,
        glow::STENCIL_BACK_REF,
        glow::STENCIL_BACK_VALUE_MASK,
        glow::STENCIL_BACK_WRITEMASK,
        glow::STENCIL_BACK_FAIL,
        glow::STENCIL_BACK_PASS_DEPTH_FAIL,
        glow::STENCIL_BACK_PASS_DEPTH_PASS,
    ],
];

const BLEND_FACTORS: [u32; 4] =
    [glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA, glow::BLEND_DST_ALPHA];

impl Raster {
    /// What a new context has.
    pub(super) const INITIAL: Self = Self {
        viewport: None,
        faces: [glow::CCW, glow::BACK],
        polygon_offset: [0.0; 2],
        depth_range: [0.0, 1.0],
        depth_func: glow::LESS,
        depth_mask: true,
        stencil: [[glow::ALWAYS, 0, 0xff, 0xff, glow::KEEP, glow::KEEP, glow::KEEP]; 2],
        blend_factors: [glow::ONE, glow::ZERO, glow::ONE, glow::ZERO],
        blend_equations: [glow::FUNC_ADD; 2],
        color_mask: [true; 4],
        clear_color: [0.0; 4],
        clear_depth: 1.0,
        clear_stencil: 0,
        polygon_mode: glow::FILL,
        clip: [glow::LOWER_LEFT, glow::NEGATIVE_ONE_TO_ONE],
    };

    /// What a frame starts from. Depth is reversed: 1 is near and 0 is far.
    pub(super) const OURS: Self = Self {
        depth_func: glow::GEQUAL,
        clear_depth: 0.0,
        clip: [glow::LOWER_LEFT, glow::ZERO_TO_ONE],
        ..Self::INITIAL
    };

    pub(super) fn read(device: &Device) -> Self {
        // SAFETY: each parameter is read into as many numbers as GL gives for it.
        unsafe {
            let int = |name| device.get_parameter_i32(name) as u32;
            let float = |name| device.get_parameter_f32(name);
            let mut raster = Self {
                faces: [glow::FRONT_FACE, glow::CULL_FACE_MODE].map(int),
                polygon_offset: [glow::POLYGON_OFFSET_FACTOR, glow::POLYGON_OFFSET_UNITS]
                    .map(float),
                depth_func: int(glow::DEPTH_FUNC),
                depth_mask: device.get_parameter_bool(glow::DEPTH_WRITEMASK),
                stencil: STENCIL.map(|face| face.map(int)),
                blend_factors: BLEND_FACTORS.map(int),
                blend_equations: [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(int),
                color_mask: device.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                clear_depth: float(glow::DEPTH_CLEAR_VALUE),
                clear_stencil: int(glow::STENCIL_CLEAR_VALUE),
                ..Self::INITIAL
            };
            device.get_parameter_i32_slice(glow::VIEWPORT, raster.viewport.insert([0; 4]));
            device.get_parameter_f32_slice(glow::DEPTH_RANGE, &mut raster.depth_range);
            device.get_parameter_f32_slice(glow::COLOR_CLEAR_VALUE, &mut raster.clear_color);
            if !device.is_es {
                let mut front_and_back = [0; 2];
                device.get_parameter_i32_slice(glow::POLYGON_MODE, &mut front_and_back);
                raster.polygon_mode = front_and_back[0] as u32;
            }
            if device.has_clip_control() {
                raster.clip = [glow::CLIP_ORIGIN, glow::CLIP_DEPTH_MODE].map(int);
            }
            raster
        }
    }

    pub(super) fn write(&self, device: &Device) {
        let [near, far] = self.depth_range;
        // SAFETY: see `Device`.
        unsafe {
            if let Some([x, y, width, height]) = self.viewport {
                device.viewport(x, y, width, height);
            }
            device.front_face(self.faces[0]);
            device.cull_face(self.faces[1]);
            device.polygon_offset(self.polygon_offset[0], self.polygon_offset[1]);
            device.depth_func(self.depth_func);
            device.depth_mask(self.depth_mask);
            for (face, stencil) in [glow::FRONT, glow::BACK].into_iter().zip(self.stencil) {
                let [test, reference, mask, write_mask, fail, depth_fail, pass] = stencil;
                device.stencil_func_separate(face, test, reference as i32, mask);
                device.stencil_mask_separate(face, write_mask);
                device.stencil_op_separate(face, fail, depth_fail, pass);
            }
            let [source, destination, source_alpha, destination_alpha] = self.blend_factors;
            device.blend_func_separate(source, destination, source_alpha, destination_alpha);
            device.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            let [red, green, blue, alpha] = self.color_mask;
            device.color_mask(red, green, blue, alpha);
            let [red, green, blue, alpha] = self.clear_color;
            device.clear_color(red, green, blue, alpha);
            device.clear_stencil(self.clear_stencil as i32);
            if device.is_es {
                device.depth_range_f32(near, far);
                device.clear_depth_f32(self.clear_depth);
            } else {
                device.depth_range_f64(near.into(), far.into());
                device.clear_depth_f64(self.clear_depth.into());
                device.polygon_mode(glow::FRONT_AND_BACK, self.polygon_mode);
            }
            if let Some(clip_control) = device.clip_control.get() {
                clip_control(self.clip[0], self.clip[1]);
            }
        }
    }
}
