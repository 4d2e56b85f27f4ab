//! The images in which labels share their tiles.
//!
//! Tiles go in the newest page until it is full. The next is larger and starts afresh, so that each
//! label has one texture. Labels own the pages, and the last to go frees its page.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};

use pleach_graph::{Image, Pixels, WeakImage};
use pleach_math::UVec2;

use crate::brush::Brush;
use crate::layout::Tile;

/// It holds the pairs of an alphabet at one size. Labels go by depth, so those of different pages
/// break up each other's draws.
const FIRST_SIDE: u32 = 1024;
/// The longest side that every GL allows.
const LAST_SIDE: u32 = 2048;

/// Tiles that are larger, or that cover more than a square of this side, would crowd out the rest.
const LARGEST: i32 = 512;

static NEWEST: Mutex<Option<Page>> = Mutex::new(None);

/// A square image, and the top left corner of each of some tiles in it.
pub(crate) struct Placement {
    pub image: Image,
    pub corners: Vec<UVec2>,
}

/// Finds or paints the tiles, all in one page, unless they are too large.
pub(crate) fn place(tiles: &[Tile], brush: &Brush) -> Option<Placement> {
    let area: i32 = tiles.iter().map(|tile| tile.size.element_product()).sum();
    if area > LARGEST * LARGEST || tiles.iter().any(|tile| tile.size.max_element() > LARGEST) {
        return None;
    }
    let mut newest = NEWEST.lock().unwrap_or_else(PoisonError::into_inner);
    let mut image = newest.as_ref().and_then(|page| page.image.upgrade());
    loop {
        let mut side = FIRST_SIDE;
        if let (Some(page), Some(image)) = (&mut *newest, image) {
            match tiles.iter().map(|tile| page.place(tile, brush, &image)).collect() {
                Some(corners) => return Some(Placement { image, corners }),
                None => side = LAST_SIDE.min(2 * page.side),
            }
        }
        let blank = Image::new(Pixels::new(side, side, vec![0; 4 * (side * side) as usize]).ok()?);
        *newest = Some(Page::new(&blank, side));
        image = Some(blank);
    }
}

/// Tiles of one height lie side by side on a shelf.
struct Page {
    image: WeakImage,
    side: u32,
    hasher: RandomState,
    /// By the hash of a tile and its brush.
    corners: HashMap<u64, UVec2>,
    /// Where the next tile of each height goes.
    shelves: HashMap<u32, UVec2>,
    /// The bottom of the last shelf.
    bottom: u32,
}

impl Page {
    fn new(image: &Image, side: u32) -> Self {
        Self {
            image: image.downgrade(),
            side,
            hasher: RandomState::new(),
            corners: HashMap::new(),
            shelves: HashMap::new(),
            bottom: 0,
        }
    }

    fn place(&mut self, tile: &Tile, brush: &Brush, image: &Image) -> Option<UVec2> {
        let key = self.hasher.hash_one((tile, brush));
        if let Some(&corner) = self.corners.get(&key) {
            return Some(corner);
        }
        let corner = self.make_room(tile.size.as_uvec2())?;
        image.paste(corner, &brush.paint(tile));
        self.corners.insert(key, corner);
        Some(corner)
    }

    fn make_room(&mut self, size: UVec2) -> Option<UVec2> {
        let fits = |corner: &UVec2| (corner + size).max_element() <= self.side;
        let on_shelf = self.shelves.get(&size.y).copied().filter(fits);
        let corner = on_shelf.or(Some(UVec2::new(0, self.bottom)).filter(fits))?;
        self.shelves.insert(size.y, corner + UVec2::X * size.x);
        self.bottom = self.bottom.max(corner.y + size.y);
        Some(corner)
    }
}
