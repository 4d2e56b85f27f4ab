//! Round numbers to mark a range with.

/// A tick's value, and its text.
pub(crate) type Tick = (f64, String);

/// The multiples of 1, 2 or 5 times a power of ten that cut a range into about so many steps. All have
/// the same number of digits after the point.
pub(crate) fn ticks(low: f64, high: f64, steps: u32) -> Vec<Tick> {
    let rough = (high - low) / f64::from(steps.max(1));
    if !(rough.is_normal() && rough > 0.0) {
        return Vec::from_iter(low.is_finite().then(|| (low, (low as f32).to_string())));
    }
    // Each of 1, 2, 5 and 10 is chosen up to its geometric mean with the next.
    let power = (rough / 0.5_f64.sqrt()).log10().floor() as i32;
    let unit = 10_f64.powi(power);
    let factor =
        [(1.0, 2.0), (2.0, 10.0)].into_iter().find(|&(_, square)| (rough / unit).powi(2) < square);
    let step = factor.map_or(5.0, |(factor, _)| factor) * unit;

    let largest = low.abs().max(high.abs());
    let text = |value: f64| {
        if (-4..6).contains(&power) {
            return format!("{value:.*}", (-power).max(0) as usize);
        }
        let digits = (largest.log10().floor() as i32 - power).max(0) as usize;
        if value == 0.0 { "0".into() } else { format!("{value:.digits$e}") }
    };
    // The ends may have been rounded, as 0.1 is by `f32`.
    let first = (low / step - 1e-4).ceil();
    let count = (high / step + 1e-4).floor() - first + 1.0;
    // Adding zero turns -0 into 0.
    let values = (0..count as u32).map(|nth| (first + f64::from(nth)) * step + 0.0);
    values.map(|value| (value, text(value))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ticks_are_round_and_within_their_range() {
        let texts =
            |low, high| Vec::from_iter(super::ticks(low, high, 5).into_iter().map(|it| it.1));
        assert_eq!(texts(0.0, 100.0), ["0", "20", "40", "60", "80", "100"]);
        assert_eq!(texts((-0.1_f32).into(), 0.13), ["-0.10", "-0.05", "0.00", "0.05", "0.10"]);
        assert_eq!(texts(0.0, 4.2), ["0", "1", "2", "3", "4"]);
        assert_eq!(texts(5_400_010.0, 5_400_052.0)[..2], ["5400010", "5400020"]);
        assert_eq!(texts(0.0, 2.4e-7)[..3], ["0", "5.0e-8", "1.0e-7"]);
        assert_eq!(texts(3.0, 3.0), ["3"]);
        assert!(texts(f64::NAN, 1.0).is_empty());
    }
}
