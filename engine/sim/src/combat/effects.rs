//! What a blow does before health changes. None of it is undone if a script then saves the target.

use borscope_module::{Attack, ForcedMap, PainFlags, WeaponLoss};
use borscope_traces::event::Tick;

use super::Blow;
use crate::World;
use crate::entity::{Blast, EntityRef};

impl World {
    pub(super) fn afflict(&mut self, target: EntityRef, blow: &Blow, loses_weapon_on: WeaponLoss) {
        self.wear_down(target, blow);
        self.lose_weapon_on(target, loses_weapon_on);
        if !self[target].is_guard_broken() {
            self.apply_effects(target, &blow.attack);
        }
    }

    /// The power to knock down adds up over hits that come within a second of each other.
    fn wear_down(&mut self, target: EntityRef, blow: &Blow) {
        let (factor, now, second) = (self.defense_against(target, blow).knockdown, self.now, self.second());
        let this = &mut self[target];
        if this.knocked_down || blow.attack.no_pain {
            return;
        }
        if this.knockdown_resets_at != Tick(0) && this.knockdown_resets_at < now {
            this.knockdown_left = this.settings.knockdown_count;
        }
        if !this.is_guard_broken() {
            this.knockdown_left -= blow.attack.drop as f32 * factor;
        }
        this.knockdown_resets_at = now + second;
        this.knocked_down = this.is_mounted() || this.knockdown_left < 0.0;
    }

    fn apply_effects(&mut self, target: EntityRef, attack: &Attack) {
        let (opponent, now) = (self[target].opponent, self.now);
        if let Some(thief) = opponent.filter(|&opponent| attack.steal && opponent != target) {
            self.heal(thief, attack.force.min(self[target].health));
        }
        let freezes = attack.freeze && !self[target].frozen;
        if freezes {
            let this = &mut self[target];
            (this.frozen, this.knocked_down) = (true, false);
            this.frozen_until = if this.frozen_until == Tick(0) { now + attack.freeze_time } else { this.frozen_until };
        } else if self[target].frozen {
            self.thaw(target);
            self[target].knocked_down = true;
        }
        if attack.force_map != ForcedMap::NONE && (!attack.freeze || (freezes && attack.force_map == ForcedMap::FREEZE))
        {
            self.force_colours(target, attack);
        }
        if attack.seal != 0 {
            (self[target].seal, self[target].sealed_until) = (attack.seal, now + attack.seal_time);
        }
        if let Some(effect) = attack.recursive {
            self.start_lingering_damage(target, opponent, effect, attack.attack_type);
        }
        let this = &mut self[target];
        let drops_from_air = this.in_air() && !this.frozen && !this.settings.pain.contains(PainFlags::FALL_DISABLE_AIR);
        this.knocked_down = !attack.no_pain
            && (drops_from_air || (this.knocked_down && !this.settings.pain.contains(PainFlags::FALL_DISABLE)));
        if this.knocked_down {
            (this.blast, this.stay_down) = (Blast::from_bits_retain(attack.blast.cast_unsigned()), attack.stay_down);
        }
    }

    fn force_colours(&mut self, target: EntityRef, attack: &Attack) {
        let maps = self[target].settings.maps;
        let map = match attack.force_map {
            ForcedMap::BURN => maps.burn,
            ForcedMap::FREEZE => maps.frozen,
            ForcedMap::KO => maps.knock_out,
            ForcedMap::SHOCK => maps.shock,
            ForcedMap(number) => number,
        };
        if map != -1 {
            self.show_map(target, map);
        }
        if !attack.freeze {
            self[target].colours_until = self.now + attack.map_time;
        }
    }

    /// MP and score for whoever dealt the blow.
    pub(super) fn reward(&mut self, target: EntityRef, attacker: EntityRef, attack: &Attack) {
        let Some(opponent) = self[target].opponent else { return };
        if opponent != target && self.level_set().mp_type == 1 {
            let this = &mut self[opponent];
            this.mp = this.mp.wrapping_add(this.settings.mp_rate).max(0).min(this.settings.mp);
        }
        if opponent != target && self[opponent].is_player() {
            self.add_score(
                self[opponent].player_index,
                attack.force.wrapping_mul(self[target].settings.score_multiple),
            );
        } else if attacker == target && self[target].landing_damage.force > 0 {
            self.add_score(self[opponent].player_index, attack.force);
        }
    }
}
