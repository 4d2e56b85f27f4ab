//! The units of a survey's coordinate system, which are often feet.

use pleach_math::DVec3;

use super::header::{Header, padded, whole};
use crate::Warning;
use crate::job::Job;
use crate::records::Number::U16;

const OWNER: &str = "LASF_Projection";
const WKT: usize = 2112;
const GEOTIFF_KEYS: usize = 34735;

/// What a file says, in metres.
#[derive(Default)]
struct Units {
    horizontal: Option<f64>,
    vertical: Option<f64>,
    is_in_degrees: bool,
}

/// The length of a unit along each axis.
pub(super) fn in_metres(header: &Header, job: &mut Job) -> DVec3 {
    let text = header.record(OWNER, WKT).map(padded).filter(|text| !text.is_empty());
    let units = text.map(from_wkt).or_else(|| header.record(OWNER, GEOTIFF_KEYS).map(from_keys));
    let Units { horizontal, vertical, is_in_degrees } = units.unwrap_or_default();
    if is_in_degrees {
        let what = "the projection of its longitudes and latitudes, which stay in degrees,";
        job.warn(Warning::Ignored(what.into()));
    }
    let horizontal = horizontal.unwrap_or(1.0);
    DVec3::new(horizontal, horizontal, vertical.unwrap_or(horizontal))
}

fn from_keys(directory: &[u8]) -> Units {
    let key = |id: usize| {
        let mut keys = directory.as_chunks::<8>().0.iter().skip(1);
        keys.find(|key| whole(*key, 0, U16) == id).map(|key| whole(key, 6, U16))
    };
    let length = |code| match code {
        9001 => Some(1.0),
        9002 => Some(0.3048),
        9003 => Some(1200.0 / 3937.0),
        _ => None,
    };
    let horizontal = key(3076).and_then(length);
    let is_in_degrees = key(1024) == Some(2) && horizontal.is_none() && key(3072).is_none();
    Units { horizontal, vertical: key(4099).and_then(length), is_in_degrees }
}

/// In either version of WKT, a system's own unit is the last one in it.
fn from_wkt(text: &[u8]) -> Units {
    let text = String::from_utf8_lossy(text).to_ascii_uppercase();
    let vertical = ["VERT_CS[", "VERTCS[", "VERTCRS["].iter().find_map(|key| text.find(key));
    let (horizontal, vertical) = text.split_at(vertical.unwrap_or(text.len()));
    let last_unit = |system: &str| {
        let number = system.rsplit_once("UNIT[")?.1.split([',', ']']).nth(1)?;
        number.trim().parse().ok().filter(|&unit: &f64| unit.is_normal() && unit > 0.0)
    };
    let has = |keys: [&str; 2]| keys.iter().any(|key| horizontal.contains(key));
    let is_in_degrees = has(["GEOGCS[", "GEOGCRS["]) && !has(["PROJCS[", "PROJCRS["]);
    Units {
        horizontal: last_unit(horizontal).filter(|_| !is_in_degrees),
        vertical: last_unit(vertical),
        is_in_degrees,
    }
}
