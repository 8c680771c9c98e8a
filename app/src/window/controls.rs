//! The keys that the creator holds while playing: the keyboard in OpenBOR's default layout, and gamepads.

use borscope_traces::{Input, Keys};
use eframe::egui::{Context, Key};

const LAYOUT: [(Key, Keys); 12] = [
    (Key::ArrowUp, Keys::UP),
    (Key::ArrowDown, Keys::DOWN),
    (Key::ArrowLeft, Keys::LEFT),
    (Key::ArrowRight, Keys::RIGHT),
    (Key::A, Keys::ATTACK),
    (Key::S, Keys::ATTACK2),
    (Key::Z, Keys::ATTACK3),
    (Key::X, Keys::ATTACK4),
    (Key::D, Keys::JUMP),
    (Key::F, Keys::SPECIAL),
    (Key::Enter, Keys::START),
    (Key::F12, Keys::SCREENSHOT),
];

pub const REMINDER: &str = "Arrows move · A attack · D jump · F special · S Z X more · Enter start · Esc leaves";

#[derive(Default)]
pub struct Controls {
    /// Keys pressed since the game last read them, so that a tap between two of its frames still counts.
    tapped: Keys,
    held: Input,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
}

impl Controls {
    /// Call once for each frame of the window in which the game has the keyboard.
    pub fn listen(&mut self, context: &Context) {
        let keys_where =
            |test: &dyn Fn(Key) -> bool| LAYOUT.iter().filter(|(key, _)| test(*key)).map(|row| row.1).collect();
        context.input(|input| {
            if !input.modifiers.command {
                self.tapped |= keys_where(&|key| input.key_pressed(key));
                self.held = Input::first_player(keys_where(&|key| input.key_down(key)));
            }
        });
        #[cfg(feature = "gamepad")]
        self.gamepads.add_to(&mut self.held);
    }

    /// The input for the game's next frames.
    pub fn take(&mut self) -> Input {
        let mut input = std::mem::take(&mut self.held);
        input.0[0] |= std::mem::take(&mut self.tapped);
        input
    }
}

#[cfg(feature = "gamepad")]
mod gamepad {
    use borscope_traces::{Input, Keys};
    use gilrs::{Axis, Button, Gilrs};

    const BUTTONS: [(Button, Keys); 11] = [
        (Button::DPadUp, Keys::UP),
        (Button::DPadDown, Keys::DOWN),
        (Button::DPadLeft, Keys::LEFT),
        (Button::DPadRight, Keys::RIGHT),
        (Button::West, Keys::ATTACK),
        (Button::North, Keys::ATTACK2),
        (Button::LeftTrigger, Keys::ATTACK3),
        (Button::RightTrigger, Keys::ATTACK4),
        (Button::South, Keys::JUMP),
        (Button::East, Keys::SPECIAL),
        (Button::Start, Keys::START),
    ];
    const STICK: [(Axis, Keys, Keys); 2] =
        [(Axis::LeftStickX, Keys::LEFT, Keys::RIGHT), (Axis::LeftStickY, Keys::DOWN, Keys::UP)];
    const DEAD_ZONE: f32 = 0.5;

    /// Empty on a system that offers no gamepads.
    pub struct Gamepads(Option<Gilrs>);

    impl Default for Gamepads {
        fn default() -> Self {
            Self(Gilrs::new().ok())
        }
    }

    impl Gamepads {
        /// The first gamepad is player 1's, the second player 2's, and so on.
        pub fn add_to(&mut self, input: &mut Input) {
            let Some(system) = &mut self.0 else { return };
            // Reading the events is what brings each gamepad's state up to date.
            while system.next_event().is_some() {}
            for (keys, (_, gamepad)) in input.0.iter_mut().zip(system.gamepads()) {
                keys.extend(BUTTONS.iter().filter(|(button, _)| gamepad.is_pressed(*button)).map(|row| row.1));
                for (axis, low, high) in STICK {
                    let tilt = gamepad.value(axis);
                    if tilt.abs() > DEAD_ZONE {
                        *keys |= if tilt < 0.0 { low } else { high };
                    }
                }
            }
        }
    }
}
