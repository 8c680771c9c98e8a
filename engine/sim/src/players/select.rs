//! The select screen: entities think and scripts run there too, with no level around them.

use borscope_module::{AnimationId, ModelId, Vec3};
use borscope_traces::PLAYERS;
use borscope_traces::event::{Screen, Tick};

use super::roster::BUTTONS;
use crate::entity::{Direction, EntityRef, SpawnKind};
use crate::world::World;

#[derive(Clone, Copy, Default)]
pub(crate) struct SelectScreen {
    seats: [Option<Seat>; PLAYERS],
    closes_at: Tick,
}

#[derive(Clone, Copy)]
struct Seat {
    /// The entity that shows the choice.
    figure: EntityRef,
    choice: Choice,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Open,
    /// The last model is making way for this one.
    Changing(ModelId),
    Made,
    Ready,
}

impl World {
    pub(crate) fn open_select_screen(&mut self) {
        let mut screen = SelectScreen::default();
        self.select_screen = Some(screen);
        self.open_screen(Screen::Select);
        for index in 0..self.max_players() {
            screen.seats[index] = (self.players[index].lives > 0).then(|| self.take_seat(index)).flatten();
        }
        self.select_screen = Some(screen);
    }

    pub(crate) fn step_select_screen(&mut self) {
        let Some(mut screen) = self.select_screen else { return };
        for index in 0..self.max_players() {
            let may_join = self.module().level_order().no_share || self.campaign.credits > 0;
            if let Some(seat) = &mut screen.seats[index] {
                let before = std::mem::replace(&mut seat.choice, Choice::Open);
                seat.choice = self.step_seat(index, seat.figure, before);
                screen.closes_at = if (before, seat.choice) == (Choice::Made, Choice::Ready) {
                    self.now + self.second()
                } else {
                    screen.closes_at
                };
            } else if may_join && self.players[index].pressed.intersects(BUTTONS) {
                self.enrol(index);
                screen.seats[index] = self.take_seat(index);
            }
        }
        self.select_screen = Some(screen);
        if screen.closes_at != Tick(0)
            && self.now > screen.closes_at
            && screen.seats.iter().flatten().all(|seat| seat.choice == Choice::Ready)
        {
            self.remove_all();
            self.select_screen = None;
            if self.campaign.has_left_first_level { self.take_next_entry() } else { self.enter_chosen_level() }
        }
    }

    pub(crate) fn enrol(&mut self, index: usize) {
        self.spend_credit(index);
        (self.players[index].lives, self.players[index].has_played) = (self.starting_lives(), true);
    }

    fn take_seat(&mut self, index: usize) -> Option<Seat> {
        let is_offered = |model: &ModelId| {
            !self.campaign.has_left_first_level
                || self.campaign.allowed.as_ref().is_none_or(|allowed| allowed.contains(model))
        };
        let model = self
            .loaded_named(&self.players[index].name)
            .filter(is_offered)
            .or_else(|| self.next_model(index, None, false))?;
        let [x, z, ..] = self.module().level_order().select_positions[index];
        let figure = self.spawn(
            model,
            Vec3::new(x as f32, 0.0, z as f32),
            Direction::right_if(self.settings.select_directions[index] != 0),
        )?;
        self.choose_model(index, model);
        self.set_map(figure, self.players[index].map);
        self[figure].spawn_kind = SpawnKind::SelectScreen;
        Some(Seat { figure, choice: Choice::Open })
    }

    fn step_seat(&mut self, index: usize, figure: EntityRef, choice: Choice) -> Choice {
        let (keys, is_playing) = (self.players[index].pressed, self[figure].is_animating());
        match choice {
            Choice::Open if self[figure].animation_id == AnimationId::SELECTIN && is_playing => {}
            Choice::Open if self[figure].animation_id == AnimationId::SELECTIN => {
                self.play(figure, AnimationId::SELECT)
            }
            Choice::Open if keys.intersects(BUTTONS) => {
                self.play(figure, AnimationId::PICK);
                self[figure].stall_until = self.now + self.second() * 2;
                return Choice::Made;
            }
            Choice::Open => match self.browse(index, keys) {
                Some(model) if self.play_first(figure, [AnimationId::SELECTOUT]) => return Choice::Changing(model),
                Some(model) => self.show_choice(index, figure, model),
                None => self.set_map(figure, self.players[index].map),
            },
            Choice::Changing(model) if !is_playing => {
                self.show_choice(index, figure, model);
                return Choice::Open;
            }
            Choice::Made => {
                let never_ends = self.animation_of(figure, AnimationId::PICK).is_none_or(|pick| pick.looping.enabled);
                if !is_playing || (never_ends && self.now > self[figure].stall_until) {
                    return Choice::Ready;
                }
            }
            Choice::Changing(_) | Choice::Ready => {}
        }
        choice
    }

    fn show_choice(&mut self, index: usize, figure: EntityRef, model: ModelId) {
        self.wear_model(figure, model, false);
        self.choose_model(index, model);
        self.set_map(figure, self.players[index].map);
    }
}
