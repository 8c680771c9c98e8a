//! Picking things up.

use borscope_module::{AnimationId, Attack, AttackType, EntityType, Subtype, WeaponFlags};
use borscope_traces::event::{Action, Rule};

use crate::World;
use crate::entity::{Ducking, EntityRef, HIDDEN_Z, Idling, WeaponDrop};

impl World {
    /// Whether the entity has a way to take the item, and a free hand if it is a weapon.
    pub(crate) fn can_take(&self, entity: EntityRef, item: EntityRef) -> bool {
        let (this, thing) = (&self[entity], &self[item]);
        let place = usize::try_from(thing.settings.weapon.number).ok().and_then(|number| number.checked_sub(1));
        let can_wield = || {
            this.settings
                .weapon
                .list
                .as_ref()
                .is_some_and(|list| place.is_none_or(|place| list.get(place).is_some_and(Option::is_some)))
        };
        thing.is(EntityType::ITEM)
            && self.frame(item).vulnerable
            && !thing.blink
            && (self.has_animation(entity, AnimationId::GET)
                || (thing.has_subtype(Subtype::TOUCH) && self.can_damage(item, entity)))
            && (!thing.is_weapon() || this.weapon.is_none())
            && (!thing.has_subtype(Subtype::WEAPON) || can_wield())
    }

    pub(crate) fn stoop(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        (this.action, this.getting, this.idling, this.ducking) =
            (Some(Action::PickUp), true, Idling::empty(), Ducking::empty());
        this.halt();
        self.play(entity, AnimationId::GET);
    }

    /// An item's didhitscript tells it who took it.
    fn run_item_hook(&mut self, taker: EntityRef, item: EntityRef) {
        self.run_didhit(item, taker, &Attack { attack_type: AttackType::ITEM, ..Attack::default() }, false);
    }

    /// A player takes an item. A used one is parked out of sight for a while (`player-pick-up-item`).
    pub(crate) fn collect_item(&mut self, taker: EntityRef, item: EntityRef) {
        self.run_item_hook(taker, item);
        self.because(Rule::Item, |world| {
            world.set_opponent(taker, item);
            world.give_benefit(taker, item);
            if world[item].is_weapon() {
                world.hold_item(item);
            } else {
                world.discard(item, !world[item].settings.instant_item_death);
            }
            world[item].position.z = HIDDEN_Z;
        });
    }

    /// An item gives only the first thing that it has.
    fn give_benefit(&mut self, taker: EntityRef, item: EntityRef) {
        let (gift, player) = (self[item].settings.clone(), self[taker].player());
        let reloadable =
            self[taker].weapon.filter(|&weapon| self[weapon].settings.weapon.flags.contains(WeaponFlags::LIMITED_USE));
        if let Some(weapon) = reloadable.filter(|_| gift.weapon.reload != 0) {
            self[weapon].settings.weapon.uses = self[weapon].settings.weapon.uses.wrapping_add(gift.weapon.reload);
        } else if gift.weapon.reload != 0 || gift.score != 0 {
            self.add_score(self[taker].player_index, gift.score);
        } else if self[item].health != 0 {
            self.eat(taker, item);
        } else if gift.mp != 0 {
            self[taker].mp = self[taker].mp.wrapping_add(gift.mp).min(self[taker].settings.mp);
            self[item].mp = 0;
        } else if gift.name.eq_ignore_ascii_case("time") {
            self.restart_timer();
        } else if gift.spawn_invincibility != 0 {
            self.make_invincible(taker, gift.spawn_invincibility);
        } else if let Some(attack) = gift.smart_bomb.clone() {
            self.set_off_smart_bomb(taker, *attack);
        } else if self[item].is_weapon() {
            self.wield(taker, item);
            let limited = self[taker].settings.weapon.flags & WeaponFlags::LIMITED_USE;
            self[item].settings.weapon.flags |=
                if gift.subtype == Subtype::WEAPON { limited } else { WeaponFlags::empty() };
        } else if gift.credit != 0 {
            *self.credits_mut(player) += 1;
        } else {
            self.players[player].lives += 1;
        }
    }

    /// The computer takes only weapons and food.
    pub(crate) fn pick_up(&mut self, taker: EntityRef, item: EntityRef) {
        let can_stoop = self.has_animation(taker, AnimationId::GET);
        if !self[item].is_weapon() {
            if can_stoop && !self[item].has_subtype(Subtype::TOUCH) {
                self.stoop(taker);
            }
            self.eat(taker, item);
            self.discard(item, true);
        } else if can_stoop && self[taker].weapon.is_none() {
            self.wield(taker, item);
            self.hold_item(item);
            self.stoop(taker);
        } else {
            return;
        }
        self.run_item_hook(taker, item);
        self[item].position.z = HIDDEN_Z;
    }

    fn eat(&mut self, taker: EntityRef, item: EntityRef) {
        if self[item].health != 0 {
            self.heal(taker, self[item].health);
            self.set_health(item, 0);
        }
    }

    fn discard(&mut self, item: EntityRef, lingers: bool) {
        self[item].action = Some(Action::Vanish);
        if lingers {
            self.set_next_think(item, self.now + self.second() * 3);
        }
    }

    fn wield(&mut self, taker: EntityRef, item: EntityRef) {
        self.drop_weapon(taker, WeaponDrop::Swap);
        self[taker].weapon = Some(item);
        if self[item].has_subtype(Subtype::WEAPON) {
            self.set_weapon(taker, self[item].settings.weapon.number);
            if self[taker].is_mounted() {
                let (at, direction) = (self[item].position, self[item].direction);
                let this = &mut self[taker];
                (this.position.x, this.position.z, this.direction) = (at.x, at.z, direction);
            }
        }
    }
}
