//! The heart of the pipeline: health changes, takedamage and ondeath run, and the death check follows.

use borscope_module::{Attack, Cheats, DamageScale, Defense, EntityType, truncate};
use borscope_traces::event::{DamageStep, Hook, Scope, Supplied};

use super::{Blow, attack_type_number};
use crate::World;
use crate::entity::{Death, Ducking, EntityRef, Idling, Invincible};

pub fn scale(force: i32, by: DamageScale) -> i32 {
    truncate(force as f32 * by.factor).wrapping_add(by.adjust).max(by.min).min(by.max)
}

impl World {
    pub(crate) fn damage_scope(&self, attacker: EntityRef, target: EntityRef, blow: &Blow) -> Scope {
        Scope::Damage {
            attacker: self[attacker].id,
            target: self[target].id,
            source: blow.source,
            attack_type: attack_type_number(blow.attack.attack_type),
            force: blow.attack.force,
            health: self[target].health,
        }
    }

    /// The force after the attacker's offense, and then after the defense.
    pub(crate) fn effective_force(
        &self,
        target: EntityRef,
        attacker: EntityRef,
        attack: &Attack,
        defense: &Defense,
    ) -> (i32, i32) {
        if self[target].is_guard_broken() {
            return (0, 0);
        }
        let kills_outright = self.settings.cheats.contains(Cheats::TOUCH_OF_DEATH_ACTIVE) && self[attacker].is_player();
        let force = if kills_outright { attack.force.max(self[target].health) } else { attack.force };
        let dealt = self[attacker]
            .settings
            .offense
            .get(attack.attack_type.index())
            .map_or(force, |&offense| scale(force, offense));
        (dealt, scale(dealt, defense.damage))
    }

    pub(super) fn compute_force(&mut self, target: EntityRef, attacker: EntityRef, blow: &Blow) -> i32 {
        let (after_offense, after_defense) =
            self.effective_force(target, attacker, &blow.attack, &self.defense_against(target, blow));
        let is_spared = self[target].is_guard_broken();
        self.step(
            target,
            if is_spared { DamageStep::GuardBroken } else { DamageStep::Computed { after_offense, after_defense } },
        );
        after_defense
    }

    pub(super) fn run_takedamage(&mut self, target: EntityRef, attacker: EntityRef, attack: &Attack) {
        let ran = self.run_attack_hook(target, Hook::TakeDamage, (Supplied::Attacker, attacker), attack, &[]);
        self.step(target, DamageStep::TakeDamage { ran });
    }

    pub(super) fn wound(&mut self, target: EntityRef, attacker: EntityRef, blow: &mut Blow) {
        if self[attacker].owner.is_some() {
            self.step(target, DamageStep::OwnedBy(self[self.top_owner(attacker)].id));
        }
        let mut amount = self.compute_force(target, attacker, blow);
        // The engine's own kinds of damage pass through invincibility (`invincible-ignores-special-damage`).
        let is_ordinary = amount >= 0 && !blow.attack.attack_type.is_special();
        let shields = |world: &Self, kind| is_ordinary && world[target].invincible.contains(kind);
        if shields(self, Invincible::HP_NULLIFY) {
            amount = 0;
            self.step(target, DamageStep::Nullified);
        }
        self.heal(target, amount.wrapping_neg());
        self.step(target, DamageStep::Applied { amount });
        if blow.attack.no_kill && self[target].health <= 0 {
            self.set_health(target, 1);
            self.step(target, DamageStep::NoKillFloor);
        }
        self.run_takedamage(target, attacker, &blow.attack);
        self.refresh(blow);
        let lethal = self[target].health <= 0;
        self.step(target, DamageStep::LethalTest { lethal });
        if !lethal {
            return;
        }
        let full = self[target].settings.health;
        for (kind, health, step) in [
            (Invincible::HP_MINIMUM, 1, DamageStep::InvincibleMinimum),
            (Invincible::HP_RESET, full, DamageStep::InvincibleReset),
        ] {
            if shields(self, kind) {
                self.set_health(target, health);
                self.step(target, step);
            }
        }
        let ran = self.run_attack_hook(target, Hook::OnDeath, (Supplied::Attacker, attacker), &blow.attack, &[]);
        self.refresh(blow);
        self.step(target, DamageStep::OnDeath { ran });
        if self[target].health > 0 {
            self.step(target, DamageStep::DeathCheck { died: false });
        }
    }

    pub(super) fn check_death(&mut self, target: EntityRef) {
        let this = &mut self[target];
        if this.health > 0 {
            return;
        }
        this.death |= Death::DEAD;
        this.death |= if this.in_air() { Death::IN_AIR } else { Death::empty() };
        this.death |= if this.hit_from_behind { Death::FROM_BEHIND } else { Death::empty() };
        self.step(target, DamageStep::DeathCheck { died: true });
        if let Some(victor) = self[target].opponent.filter(|&opponent| self[opponent].is_player()) {
            let score = self[target].settings.score;
            self.step(target, DamageStep::DefeatCredit { player: self[victor].player() as u8, score });
            self.add_score(self[victor].player_index, score);
        }
        let this = &mut self[target];
        (this.no_grab, this.idling, this.ducking) = (true, Idling::empty(), Ducking::empty());
        let players = self.entities.count_of(EntityType::PLAYER);
        if self[target].item.as_ref().is_some_and(|item| players > item.extra_players)
            && let Some(item) = self.drop_item(target)
        {
            self.step(target, DamageStep::ItemDropped(self[item].id));
        }
        if std::mem::take(&mut self[target].boss) {
            self.level.bosses_left -= 1;
            self.step(target, DamageStep::BossDefeated { remaining: self.level.bosses_left.max(0) });
            if self.level.bosses_left <= 0 && self[target].is(EntityType::ENEMY) {
                self.defeat_all_enemies();
                (self.level.completed, self.level.completed_by_boss) = (true, true);
            }
        }
    }
}
