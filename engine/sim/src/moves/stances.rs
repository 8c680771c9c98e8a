//! Standing, walking, running, turning and ducking.

use borscope_module::{AnimationId, EntityType, Facing, Scroll, Series, Subtype};
use borscope_traces::event::Action;

use crate::World;
use crate::entity::{Ducking, Edge, EntityRef, Idling, Playback, Running};

impl World {
    pub(crate) fn play_idle(&mut self, entity: EntityRef) {
        let model = self.models.get(self[entity].model).map(|model| &model.settings);
        let keeps_moving = model.is_some_and(|model| model.subtype == Subtype::BIKER || model.kind == EntityType::NONE);
        let this = &mut self[entity];
        this.ducking = Ducking::empty();
        if this.is_idle() {
            this.idling |= Idling::ACTIVE;
        }
        if !keeps_moving {
            this.halt();
        }
        let this = &self[entity];
        let teeters = !this.edge.is_empty() && this.is_idle() && self.has_animation(entity, AnimationId::EDGE);
        let edge_behind = this.edge == if this.faces_right() { Edge::LEFT } else { Edge::RIGHT };
        let special = [
            (this.health <= this.settings.health / 4, AnimationId::FAINT),
            (self.now > this.sleep_at, AnimationId::SLEEP),
            (teeters && edge_behind, AnimationId::BACKEDGE),
            (teeters, AnimationId::EDGE),
        ];
        if !self.play_first(entity, wanted(special)) {
            self.play_series(entity, Series::Idle);
        }
    }

    pub(crate) fn play_walk(&mut self, entity: EntityRef) {
        self.play_series(entity, Series::Walk);
    }

    /// Plays the first numbered animation of a series that has a target in range, or else the plain one.
    pub(crate) fn play_series(&mut self, entity: EntityRef, series: Series) {
        let mode = if series == Series::Idle { self[entity].idle_mode } else { self[entity].walk_mode };
        let Some(&plain) = self.numbering().series(series).first() else { return };
        let mut numbered =
            self.playable_series(entity, series).iter().filter_map(|&(id, place)| (place > 0).then_some(id));
        let has = |id: &AnimationId| self.has_animation(entity, *id);
        let looker = if series == Series::Idle { entity } else { self.acting };
        let chosen = match mode {
            0 => numbered.find(|&id| self.find_target_for(looker, id).is_some()),
            _ => self.numbering().numbered(series, mode).filter(has),
        };
        if let Some(id) = chosen.or(Some(plain).filter(has)) {
            self[entity].ducking = Ducking::empty();
            self.play(entity, id);
            self[entity].walking |= series != Series::Idle;
        }
    }

    /// Whether the entity or the level fixes its facing in this way.
    pub(crate) fn has_facing(&self, entity: EntityRef, facing: Facing) -> bool {
        self[entity].settings.facing == facing || self.level.settings.facing == facing
    }

    pub(crate) fn play_run(&mut self, entity: EntityRef) {
        let speed = self[entity].velocity.x;
        let follows_level = self.has_facing(entity, Facing::LEVEL) && self.level.scrolls(Scroll::LEFT | Scroll::RIGHT);
        let is_backwards = (speed < 0.0 && self.has_facing(entity, Facing::RIGHT))
            || (speed > 0.0 && (follows_level || self.has_facing(entity, Facing::LEFT)));
        self.play_first(entity, wanted([(is_backwards, AnimationId::BACKRUN), (true, AnimationId::RUN)]));
    }

    /// Picks the computer's walk by where its goal lies, and plays it in reverse if it moves the other way.
    pub(crate) fn walk_towards(&mut self, entity: EntityRef, goal: Option<EntityRef>) {
        let this = &self[entity];
        if !this.running.is_empty() {
            return self.play_run(entity);
        }
        let offset =
            |goal: EntityRef| (self[goal].position.x - this.position.x, self[goal].position.z - this.position.z);
        let (x, z) = goal.map_or((this.velocity.x, this.velocity.z), offset);
        let is_steep = x == 0.0 || (z / x).abs() > 0.5;
        let retreats = |this: &crate::entity::Entity| this.direction.ahead(this.velocity.x) < 0.0;
        let series = match () {
            () if is_steep && z < 0.0 && self.has_animation(entity, AnimationId::UP) => Series::Up,
            () if is_steep && z > 0.0 && self.has_animation(entity, AnimationId::DOWN) => Series::Down,
            () if retreats(this) && self.has_animation(entity, AnimationId::BACKWALK) => Series::BackWalk,
            () => Series::Walk,
        };
        self.play_series(entity, series);
        let this = &mut self[entity];
        let is_reversed = match series {
            Series::Up => this.velocity.z > 0.0,
            Series::Down => this.velocity.z < 0.0,
            _ => series == Series::Walk && retreats(this),
        };
        this.playback = if is_reversed { Playback::Backward } else { Playback::Forward };
    }

    /// Says whether the entity has an animation for turning. It faces the other way once that ends.
    pub(crate) fn start_turn(&mut self, entity: EntityRef) -> bool {
        let turns = self.has_animation(entity, AnimationId::TURN);
        if turns {
            self[entity].turning = true;
            self.start_still(entity, Action::Turn, Ducking::empty(), AnimationId::TURN);
        }
        turns
    }

    pub(crate) fn start_still(&mut self, entity: EntityRef, action: Action, ducking: Ducking, id: AnimationId) {
        let this = &mut self[entity];
        (this.action, this.ducking, this.idling) = (Some(action), ducking, Idling::empty());
        this.halt();
        self.play(entity, id);
    }

    pub(crate) fn duck(&mut self, entity: EntityRef) {
        self[entity].running = Running::empty();
        if self.has_animation(entity, AnimationId::DUCKING) {
            self.start_still(entity, Action::Crouch, Ducking::PREPARED, AnimationId::DUCKING);
        } else {
            self.stay_down(entity);
        }
    }

    pub(crate) fn stay_down(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        (this.action, this.ducking, this.idling) = (None, Ducking::ACTIVE, this.idling | Idling::PREPARED);
        this.halt();
        self.play(entity, AnimationId::DUCK);
    }

    pub(crate) fn stand_up(&mut self, entity: EntityRef) {
        self[entity].running = Running::empty();
        if self.has_animation(entity, AnimationId::DUCKRISE) {
            self.start_still(entity, Action::StandUp, Ducking::RISING, AnimationId::DUCKRISE);
        } else {
            self[entity].stand_by();
            self.play_idle(entity);
        }
    }
}

/// The animations whose condition holds.
pub fn wanted<const COUNT: usize>(choices: [(bool, AnimationId); COUNT]) -> impl Iterator<Item = AnimationId> {
    choices.into_iter().filter_map(|(applies, id)| applies.then_some(id))
}
