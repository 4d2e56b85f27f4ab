//! The bodies. Periods and tilts are real, and orbits are taken to be circles.

use crate::scale::Length;

pub(crate) const SUN_RADIUS: Length = [695_700.0, 2.3];

pub(crate) struct Body {
    pub(crate) name: &'static str,
    pub(crate) radius: Length,
    /// The radius of its orbit.
    pub(crate) distance: Length,
    /// Days for one orbit, against the stars.
    pub(crate) year: f64,
    /// Days for one turn, against the stars. It is always positive: a tilt past 90° is what makes
    /// a spin backwards.
    pub(crate) day: f64,
    /// Degrees between its orbit and the plane that it is measured from.
    pub(crate) inclination: f64,
    /// Whether that plane is its parent's equator, and not its parent's orbit.
    pub(crate) over_equator: bool,
    /// Degrees between its axis and its orbit's.
    pub(crate) tilt: f64,
    /// Degrees round its orbit on day zero, chosen for the picture.
    pub(crate) start: f64,
    pub(crate) surface: Surface,
    pub(crate) has_rings: bool,
    pub(crate) wobbles: bool,
    pub(crate) moons: &'static [Body],
}

/// Two sRGB colours, and how they are laid on.
#[derive(Clone, Copy)]
pub(crate) enum Surface {
    Mottled(u32, u32),
    Banded(u32, u32),
    /// Sea and land, with ice at the poles.
    Continents(u32, u32),
}

use Surface::*;

#[rustfmt::skip]
pub(crate) const PLANETS: [Body; 8] = [
    //     name       radius           distance          year       day        incl.  tilt    start  surface
    planet("Mercury", [2440.0, 0.42],  [57.9e6, 4.2],    87.969,    58.646,    7.00,  0.03,   20.0,  Mottled(0x8c8279, 0xc9bfb2)),
    planet("Venus",   [6052.0, 0.72],  [108.2e6, 6.0],   224.701,   243.023,   3.39,  177.36, 160.0, Banded(0xe0b070, 0xf7e3b5)),
    planet("Earth",   [6371.0, 0.80],  [149.6e6, 8.6],   365.256,   0.99727,   0.00,  23.44,  -12.0, Continents(0x2f74d0, 0x63a84f)).with(&EARTH_MOONS).wobbling(),
    planet("Mars",    [3390.0, 0.56],  [227.9e6, 11.2],  686.980,   1.02596,   1.85,  25.19,  196.0, Mottled(0xa8452a, 0xe88f5a)).with(&MARS_MOONS),
    planet("Jupiter", [69911.0, 1.90], [778.3e6, 19.6],  4332.589,  0.41354,   1.30,  3.13,   148.0, Banded(0xb9774c, 0xf5e6cc)).with(&JUPITER_MOONS),
    planet("Saturn",  [58232.0, 1.55], [1427e6, 25.5],   10759.22,  0.44401,   2.49,  26.73,  28.0,  Banded(0xd1ac6e, 0xf5e4b8)).with(&SATURN_MOONS).ringed(),
    planet("Uranus",  [25362.0, 1.15], [2871e6, 29.4],   30685.4,   0.71833,   0.77,  97.77,  112.0, Banded(0x86d3dc, 0xb8ecee)),
    planet("Neptune", [24622.0, 1.10], [4498e6, 32.4],   60189.0,   0.67125,   1.77,  28.32,  70.0,  Banded(0x3a5fdc, 0x6f9bf5)),
];

const EARTH_MOONS: [Body; 1] = [Body {
    tilt: 6.68,
    over_equator: false,
    ..moon("Moon", [1737.0, 0.22], [384.4e3, 1.45], 27.3217, 5.15, 10.0, 0xd8d8d8)
}];

#[rustfmt::skip]
const MARS_MOONS: [Body; 2] = [
    //   name         radius           distance          period    incl.  start  colour
    moon("Phobos",    [11.0, 0.09],    [9376.0, 0.85],   0.31891,  1.09,  200.0, 0xb5a392),
    moon("Deimos",    [6.0, 0.07],     [23463.0, 1.15],  1.26244,  0.93,  330.0, 0xcbbba5),
];

#[rustfmt::skip]
const JUPITER_MOONS: [Body; 4] = [
    moon("Io",        [1822.0, 0.17],  [421.8e3, 2.35],  1.76914,  0.05,  310.0, 0xf2dd6e),
    moon("Europa",    [1561.0, 0.15],  [671.1e3, 2.75],  3.55118,  0.47,  20.0,  0xeee2cf),
    moon("Ganymede",  [2631.0, 0.24],  [1070.4e3, 3.20], 7.15455,  0.20,  190.0, 0xb8ab9a),
    moon("Callisto",  [2410.0, 0.22],  [1882.7e3, 3.70], 16.6890,  0.19,  250.0, 0x94887c),
];

#[rustfmt::skip]
const SATURN_MOONS: [Body; 4] = [
    moon("Enceladus", [252.0, 0.09],   [238.0e3, 3.50],  1.37022,  0.01,  300.0, 0xffffff),
    moon("Dione",     [561.0, 0.11],   [377.4e3, 3.75],  2.73692,  0.02,  100.0, 0xdcdcd4),
    moon("Rhea",      [764.0, 0.13],   [527.1e3, 4.05],  4.51821,  0.35,  10.0,  0xcfcac0),
    moon("Titan",     [2575.0, 0.24],  [1221.9e3, 4.50], 15.9454,  0.35,  215.0, 0xeeb055),
];

#[expect(clippy::too_many_arguments, reason = "they are the columns of a table")]
const fn planet(
    name: &'static str,
    radius: Length,
    distance: Length,
    year: f64,
    day: f64,
    inclination: f64,
    tilt: f64,
    start: f64,
    surface: Surface,
) -> Body {
    let (over_equator, has_rings, wobbles) = (false, false, false);
    Body {
        name,
        radius,
        distance,
        year,
        day,
        inclination,
        over_equator,
        tilt,
        start,
        surface,
        has_rings,
        wobbles,
        moons: &[],
    }
}

/// Each of these moons keeps one face to its planet, so its day is its period.
const fn moon(
    name: &'static str,
    radius: Length,
    distance: Length,
    period: f64,
    inclination: f64,
    start: f64,
    color: u32,
) -> Body {
    let surface = Mottled(0x8a8580, color);
    Body {
        over_equator: true,
        ..planet(name, radius, distance, period, period, inclination, 0.0, start, surface)
    }
}

impl Body {
    const fn with(self, moons: &'static [Body]) -> Self {
        Self { moons, ..self }
    }

    const fn wobbling(self) -> Self {
        Self { wobbles: true, ..self }
    }

    const fn ringed(self) -> Self {
        Self { has_rings: true, ..self }
    }
}
