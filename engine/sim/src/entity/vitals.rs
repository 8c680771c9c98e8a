//! What runs down or fills up with time: guard, MP, the health bar and timed states.

use borscope_module::{AnimationId, Cheats};
use borscope_traces::event::Tick;

use super::{Entity, EntityRef, Idling, Invincible, NEVER};
use crate::World;

impl World {
    pub(crate) fn update_vitals(&mut self, entity: EntityRef) {
        let (now, second) = (self.now, self.second());
        let this = &mut self[entity];
        if this.settings.guard_points > 0 && now >= this.next_guard {
            let rate = this.settings.guard_rate / if this.blocking { 2 } else { 1 };
            this.guard_points = this.guard_points.wrapping_add(rate).min(this.settings.guard_points);
            this.next_guard = now + second;
        }
        if !this.lingering.is_empty() {
            self.apply_lingering_damage(entity);
        }
        if !self[entity].charging && now >= self[entity].next_mp && self.level_set().mp_type == 0 {
            let this = &mut self[entity];
            this.mp = this.mp.wrapping_add(this.mp_drift());
            this.next_mp = now + second;
        }

        let this = &mut self.entities[entity];
        if this.charging && now >= this.next_charge {
            this.mp = this.mp.wrapping_add(this.settings.charge_rate);
            this.next_charge = now + second / 4;
        }
        if this.mp > this.settings.mp || (self.settings.cheats.contains(Cheats::ENERGY_ACTIVE) && this.is_player()) {
            this.mp = this.settings.mp;
        }
        this.shown_health += this.health.cmp(&this.shown_health) as i32;
        this.shown_mp += this.mp.cmp(&this.shown_mp) as i32;
    }

    /// Ends the states whose time has come.
    pub(crate) fn expire_states(&mut self, entity: EntityRef) {
        let now = self.now;
        let is_due = |time: Tick| time != Tick(0) && now >= time;
        let this = &mut self[entity];
        if !this.idling.contains(Idling::ACTIVE) || (this.animation_id == AnimationId::SLEEP && !this.is_animating()) {
            this.sleep_at = now + this.settings.sleep_wait;
        }
        if !this.invincible.is_empty() && now >= this.invincible_until {
            (this.invincible, this.invincible_until) = (Invincible::empty(), Tick(0));
            (this.blink, this.shows_arrow) = (false, false);
        }
        if is_due(this.sealed_until) {
            this.seal = 0;
        }
        if this.settings.escape_hits != 0 && this.pain.is_empty() {
            this.escape_count = 0;
        }
        if is_due(this.frozen_until) {
            self.thaw(entity);
        }
        if is_due(self[entity].colours_until) {
            self.set_map(entity, self[entity].map);
            self[entity].colours_until = Tick(0);
        }
    }

    /// Moves a frozen entity's timers along with the clock, even those that are overdue.
    pub(crate) fn postpone_timers(&mut self, entity: EntityRef) {
        let all_frozen = self.all_frozen();
        let this = &mut self[entity];
        let timers = [
            &mut this.stall_until,
            &mut this.release_at,
            &mut this.next_frame,
            &mut this.next_think,
            &mut this.next_move,
            &mut this.next_mp,
            &mut this.next_guard,
            &mut this.next_fall,
            &mut this.next_charge,
            &mut this.invincible_until,
            &mut this.turn_at,
            &mut this.sealed_until,
        ];
        for timer in timers.into_iter().chain(all_frozen.then_some(&mut this.frozen_until)) {
            if *timer != Tick(0) && *timer != NEVER {
                *timer += 1;
            }
        }
    }
}

impl Entity {
    /// The MP that a second brings, by the model's `mpstable`.
    fn mp_drift(&mut self) -> i32 {
        let settings = &self.settings;
        let (rise, fall) = (settings.mp_rate, settings.mp_drop_rate.wrapping_neg());
        let (below, above) = (self.mp < settings.mp_stable_value, self.mp > settings.mp_stable_value);
        match settings.mp_stable {
            1 | 3 if below => rise,
            2 | 3 if above => fall,
            1..=3 => 0,
            4 => {
                // It swings between the stable value and the maximum, but stands still until it has met one of them.
                if !above || self.mp == settings.mp {
                    self.mp_draining = Some(above);
                }
                self.mp_draining.map_or(0, |is_draining| if is_draining { fall } else { rise })
            }
            _ => rise,
        }
    }
}
