//! Small LAS and LAZ files.

use std::io::{Cursor, Seek, SeekFrom};

use laz::{LasZipCompressor, LazVlrBuilder};
use pleach_math::DVec3;

const POINTS: u32 = 5;
pub(crate) const OFFSET: DVec3 = DVec3::new(500_000.0, 4_000_000.0, 100.0);

/// Red ground points, each a step of 1, 2 and 3 mm from the last, in format 3 or 7.
pub(crate) struct Survey {
    format: u8,
    records: Vec<Vec<u8>>,
}

impl Survey {
    pub(crate) fn new(format: u8) -> Self {
        Self { format, records: Vec::new() }
    }

    pub(crate) fn with(mut self, owner: &str, id: u16, data: &[u8]) -> Self {
        let mut record = vec![0; 54];
        put(&mut record, 2, owner.as_bytes());
        put(&mut record, 18, &[id, data.len() as u16].map(u16::to_le_bytes).concat());
        self.records.push([&record, data].concat());
        self
    }

    fn point(&self, number: u32) -> Vec<u8> {
        let [size, class, time] = if self.format == 3 { [34, 15, 20] } else { [36, 16, 22] };
        let mut point = vec![0; size];
        put(&mut point, 0, &[1, 2, 3].map(|step| (step * number).to_le_bytes()).concat());
        put(&mut point, class, &[2]);
        put(&mut point, time, &(3e8 + f64::from(number) / 4.0).to_le_bytes());
        put(&mut point, time + 8, &[255, 255]);
        point
    }

    fn header(&self) -> Vec<u8> {
        let mut file = [vec![0; 375], self.records.concat()].concat();
        let length = file.len() as u32;
        put(&mut file, 0, b"LASF");
        put(&mut file, 24, &[1, 4]);
        put(&mut file, 94, &375_u16.to_le_bytes());
        put(&mut file, 96, &[length, self.records.len() as u32].map(u32::to_le_bytes).concat());
        put(&mut file, 104, &[self.format, self.point(0).len() as u8]);
        put(
            &mut file,
            131,
            &[[0.001; 3], OFFSET.into()]
                .concat()
                .iter()
                .flat_map(|it| it.to_le_bytes())
                .collect::<Vec<_>>(),
        );
        put(&mut file, 247, &POINTS.to_le_bytes());
        file
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.header().into_iter().chain((0..POINTS).flat_map(|at| self.point(at))).collect()
    }

    pub(crate) fn compressed(self) -> Vec<u8> {
        let scheme = LazVlrBuilder::default().with_point_format(self.format, 0).unwrap();
        let scheme = scheme.with_fixed_chunk_size(3).build();
        let mut record = Vec::new();
        scheme.write_to(&mut record).unwrap();
        let survey = self.with("laszip encoded", 22204, &record);
        let mut file = Cursor::new(survey.header());
        file.get_mut()[104] |= 128;
        file.seek(SeekFrom::End(0)).unwrap();
        let mut compressor = LasZipCompressor::new(file, scheme).unwrap();
        (0..POINTS).for_each(|at| compressor.compress_one(&survey.point(at)).unwrap());
        compressor.done().unwrap();
        compressor.into_inner().into_inner()
    }
}

fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..at + value.len()].copy_from_slice(value);
}
