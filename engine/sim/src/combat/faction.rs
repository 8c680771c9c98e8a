//! Who hunts and who can hurt whom.

use borscope_module::{EntityType, Faction, FactionGroups};

use crate::World;
use crate::entity::{Entity, EntityRef};

/// Takes over each of `source`'s sets that is not empty, unless either side forbids copying it.
pub fn adopt_faction(own: &mut Faction, source: &Faction) {
    fn adopt<Set: bitflags::Flags + Copy>(own: &mut Set, source: Set, no_copy: Set) {
        if !source.is_empty() && !source.union(*own).contains(no_copy) {
            *own = source;
        }
    }
    adopt(&mut own.member, source.member, FactionGroups::NO_COPY);
    adopt(&mut own.hostile, source.hostile, FactionGroups::NO_COPY);
    adopt(&mut own.damages, source.damages, FactionGroups::NO_COPY);
    adopt(&mut own.damages_indirectly, source.damages_indirectly, FactionGroups::NO_COPY);
    adopt(&mut own.hostile_types, source.hostile_types, EntityType::NO_COPY);
    adopt(&mut own.damages_types, source.damages_types, EntityType::NO_COPY);
    adopt(&mut own.damages_types_indirectly, source.damages_types_indirectly, EntityType::NO_COPY);
}

impl World {
    #[inline]
    pub(crate) fn is_hostile(&self, entity: EntityRef, target: EntityRef) -> bool {
        let this = &self[entity];
        self.takes_in(this, &self[target], this.faction.hostile, this.faction.hostile_types)
    }

    pub(crate) fn can_damage(&self, entity: EntityRef, target: EntityRef) -> bool {
        let this = &self[entity];
        self.takes_in(this, &self[target], this.faction.damages, this.faction.damages_types)
    }

    /// A body that is thrown or blasted has sets of its own.
    pub(crate) fn can_hit(&self, entity: EntityRef, target: EntityRef) -> bool {
        let this = &self[entity];
        if this.blast.is_empty() { self.can_damage(entity, target) } else { self.can_damage_indirectly(entity, target) }
    }

    /// Whether the entity would hurt the target if it were thrown into it.
    pub(crate) fn can_damage_indirectly(&self, entity: EntityRef, target: EntityRef) -> bool {
        let this = &self[entity];
        self.takes_in(this, &self[target], this.faction.damages_indirectly, this.faction.damages_types_indirectly)
    }

    #[inline]
    fn takes_in(&self, entity: &Entity, target: &Entity, groups: FactionGroups, types: EntityType) -> bool {
        let by_type = target.is(types - EntityType::NO_COPY);
        let by_group = target.faction.member.intersects(groups & FactionGroups::LETTERS);
        let included = match groups {
            _ if groups.contains(FactionGroups::TYPE_EXCLUSIVE) => by_type,
            _ if groups.contains(FactionGroups::TYPE_INCLUSIVE) => by_type && by_group,
            _ => by_group,
        };
        included
            && !(entity.is_player()
                && target.is_player()
                && !groups.contains(FactionGroups::PLAYER_VERSES)
                && self.players_are_allies())
    }

    pub(crate) fn players_are_allies(&self) -> bool {
        self.settings.versus_damage == Some(false) || self.level.settings.no_hit
    }
}
