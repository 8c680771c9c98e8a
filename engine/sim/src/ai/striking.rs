//! Which attack a fighter throws once it has squared up.

use borscope_module::{AnimationId, MoveFlags, Series};
use borscope_traces::event::AttackReason;
use smallvec::SmallVec;

use crate::entity::{Ducking, EntityRef};
use crate::world::World;

/// Animations to draw from, each with its share of the draw.
#[derive(Default)]
struct Lottery(SmallVec<[(AnimationId, u32); 16]>);

impl World {
    fn draw_from(&mut self, lottery: &Lottery) -> Option<AnimationId> {
        let total = Some(lottery.0.iter().map(|&(_, shares)| shares).sum::<u32>()).filter(|&total| total > 0)?;
        let (ticket, mut passed) = ((self.random.draw() & 0xFFFF) % total, 0);
        lottery.0.iter().find_map(|&(id, shares)| {
            passed += shares;
            (ticket < passed).then_some(id)
        })
    }

    fn is_usable(&self, entity: EntityRef, target: Option<EntityRef>, id: AnimationId) -> bool {
        self.has_animation(entity, id) && target.is_none_or(|target| self.in_range(entity, target, id))
    }

    /// The numbered attacks in range. The first five are favoured, the more so the greater `bias`.
    fn plain_attacks(&self, entity: EntityRef, target: Option<EntityRef>, bias: u32) -> Lottery {
        let numbered = self.playable_series(entity, Series::Attack).iter().copied();
        let usable = numbered.filter(|&(id, _)| self.is_usable(entity, target, id));
        Lottery(usable.map(|(id, rank)| (id, 5u32.saturating_sub(rank) * bias + 1)).collect())
    }

    fn free_specials(&self, entity: EntityRef, target: Option<EntityRef>) -> Lottery {
        let specials = self.playable_series(entity, Series::FreeSpecial).iter().map(|(id, _)| id);
        Lottery(
            specials
                .filter(|&&id| self.is_usable(entity, target, id) && self.can_afford(entity, id))
                .map(|&id| (id, 1))
                .collect(),
        )
    }

    /// Thinks of an attack without making it: one that reaches `target`, or any at all to judge a distance by.
    pub(super) fn imagine_attack(&mut self, entity: EntityRef, target: Option<EntityRef>) -> Option<AnimationId> {
        let mut lottery = self.plain_attacks(entity, target, 3);
        lottery.0.extend(self.free_specials(entity, target).0);
        let others = [
            (self.can_throw_weapon(entity), AnimationId::THROWATTACK),
            (target.is_none(), AnimationId::JUMPATTACK),
            (target.is_none(), AnimationId::UPPER),
        ];
        lottery
            .0
            .extend(crate::moves::wanted(others).filter(|&id| self.is_usable(entity, target, id)).map(|id| (id, 1)));
        self.draw_from(&lottery)
    }

    /// Keeps facing the target while it waits, and gives the target when the wait is over.
    fn take_aim(&mut self, entity: EntityRef, reach: Option<AnimationId>) -> Option<EntityRef> {
        self[entity].halt();
        let Some(target) = self.find_target(entity, reach, 0) else {
            self[entity].stand_by();
            return None;
        };
        let side = self.side_of(entity, target);
        if side != self[entity].direction && !self[entity].obeys(MoveFlags::NO_FLIP) {
            if self.start_turn(entity) {
                return None;
            }
            self[entity].direction = side;
        }
        (self.now >= self[entity].stall_until).then_some(target)
    }

    pub(crate) fn prepare_upper(&mut self, entity: EntityRef) {
        if let Some(target) = self.take_aim(entity, Some(AnimationId::UPPER)).filter(|&target| self[target].jumping) {
            self.start_attack(entity, AnimationId::UPPER);
            self.explain_attack(entity, Some(target), AttackReason::JumpingTarget, 1);
        }
    }

    pub(crate) fn prepare_attack(&mut self, entity: EntityRef) {
        let Some(target) = self.take_aim(entity, None) else { return };
        match self.strike(entity, target) {
            Some((reason, choices)) => self.explain_attack(entity, Some(target), reason, choices),
            None => self[entity].stand_by(),
        }
    }

    /// A held weapon comes first. A free special goes ahead of plain attacks one time in four, or when none reaches.
    fn strike(&mut self, entity: EntityRef, target: EntityRef) -> Option<(AttackReason, usize)> {
        if self.can_throw_weapon(entity) && self.in_range(entity, target, AnimationId::THROWATTACK) {
            self.start_attack(entity, AnimationId::THROWATTACK);
            return Some((AttackReason::HeldWeapon, 1));
        }
        let specials = self.free_specials(entity, Some(target));
        let special = |world: &mut Self| {
            let id = world.draw_from(&specials)?;
            world.try_free_special(entity, id, false).then_some((AttackReason::FreeSpecial, specials.0.len()))
        };
        let early = if self.random.draw() & 7 < 2 { special(self) } else { None };
        early.or_else(|| self.strike_plainly(entity, target)).or_else(|| special(self))
    }

    fn strike_plainly(&mut self, entity: EntityRef, target: EntityRef) -> Option<(AttackReason, usize)> {
        if self[entity].settings.chain_length > 1 {
            return self.continue_chain(entity).map(|_| (AttackReason::Chain, 1));
        } else if self[entity].ducking.contains(Ducking::ACTIVE) {
            self.start_attack(entity, AnimationId::DUCKATTACK);
            return Some((AttackReason::DuckingTarget, 1));
        }
        let attacks = self.plain_attacks(entity, Some(target), 1);
        let id = self.draw_from(&attacks)?;
        self.start_attack(entity, id);
        Some((AttackReason::InRange, attacks.0.len()))
    }
}
