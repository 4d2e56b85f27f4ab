//! Fingers on a screen. One is the left button. Two are the middle button, and pinch.

use pleach_math::DVec2;
use winit::event::TouchPhase;

use crate::{Button, Event};

#[derive(Default)]
pub(super) struct Fingers {
    /// The first two that came down, each with where it is.
    down: Vec<(u64, DVec2)>,
    /// What they hold. After a pinch, the finger that is left holds nothing.
    button: Option<Button>,
}

impl Fingers {
    pub(super) fn follow(&mut self, id: u64, phase: TouchPhase, at: DVec2) -> Vec<Event> {
        let known = self.down.iter().position(|&(own, _)| own == id);
        match (phase, known) {
            (TouchPhase::Started, None) if self.down.len() < 2 => {
                self.down.push((id, at));
                let button = if self.down.len() == 1 { Button::Left } else { Button::Middle };
                // The first finger's press is given up, as it is no click.
                let given_up = self.button.replace(button).map(|_| Event::Unfocused);
                given_up.into_iter().chain([self.moved(), Event::Button(button, true)]).collect()
            }
            (TouchPhase::Moved, Some(index)) => {
                let before = self.spread();
                self.down[index].1 = at;
                let pinch = Some(self.spread() / before).filter(|ratio| ratio.is_normal());
                [self.moved()].into_iter().chain(pinch.map(Event::Pinch)).collect()
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                self.down.remove(index);
                let end = self.button.take().map(|button| match (phase, button) {
                    (TouchPhase::Ended, Button::Left) => Event::Button(button, false),
                    _ => Event::Unfocused,
                });
                end.into_iter().chain(self.down.is_empty().then_some(Event::Left)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn moved(&self) -> Event {
        Event::Moved(self.down.iter().map(|&(_, at)| at).sum::<DVec2>() / self.down.len() as f64)
    }

    fn spread(&self) -> f64 {
        match self.down[..] {
            [(_, a), (_, b)] => a.distance(b),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};

    use super::*;
    use crate::Input;

    fn input_after(touches: &[(u64, TouchPhase, [f64; 2])]) -> Input {
        let mut fingers = Fingers::default();
        let mut input = Input::default();
        for &(id, phase, at) in touches {
            fingers.follow(id, phase, at.into()).into_iter().for_each(|event| input.handle(event));
        }
        input
    }

    #[test]
    fn one_finger_clicks_or_drags() {
        let tap = input_after(&[(7, Started, [5.0, 5.0]), (7, Ended, [5.0, 5.0])]);
        assert_eq!((tap.clicks()[0].position, tap.drags().len()), (DVec2::splat(5.0), 0));
        let swipe = input_after(&[(7, Started, [5.0, 5.0]), (7, Moved, [25.0, 5.0])]);
        assert_eq!((swipe.drags()[0].button, swipe.drags()[0].delta.x), (Button::Left, 20.0));
    }

    #[test]
    fn two_fingers_pan_and_pinch_and_never_click() {
        let input = input_after(&[
            (1, Started, [0.0, 0.0]),
            (2, Started, [100.0, 0.0]),
            (3, Started, [9.0, 9.0]),
            (2, Moved, [200.0, 0.0]),
            (2, Ended, [200.0, 0.0]),
            (1, Moved, [50.0, 50.0]),
            (1, Ended, [50.0, 50.0]),
        ]);
        let drags = Vec::from_iter(input.drags().iter().map(|drag| (drag.button, drag.delta.x)));
        assert_eq!((drags, input.clicks().len()), (vec![(Button::Middle, 50.0)], 0));
        assert!((crate::input::ZOOM_PER_NOTCH.powf(input.wheel()) - 0.5).abs() < 1e-9);
    }
}
