//! The entities that a frame spawns, summons and dismisses.

use borscope_module::{
    AiMove, Animation, AttackType, ChildFlags, ChildSpawn, EntityType, MapAdjust, ModelId, Placement, SubEntityFrame,
    Subtype, Vec3,
};
use borscope_traces::event::{DamageSource, RemovalTrigger};

use crate::World;
use crate::entity::{AutoKill, Direction, EntityRef, Fuse, SpawnKind};

impl World {
    pub(super) fn spawn_offspring(&mut self, parent: EntityRef, animation: &Animation, frame: usize) {
        if let Some(summon) = self[parent].summon.filter(|_| animation.unsummon_frame == Some(frame)) {
            let blow = self.finishing_blow(summon, AttackType::SUB_ENTITY_UNSUMMON, DamageSource::Unsummon);
            self.damage_or_remove(summon, summon, blow, RemovalTrigger::Unsummoned);
            self[parent].summon = None;
        }
        if let Some(model) = animation.sub_entity {
            if let Some(spawn) = animation.spawn.filter(|spawn| spawn.frame == frame) {
                self.spawn_sub_entity(parent, model, spawn, SpawnKind::SpawnFrame);
            }
            if let Some(summon) = animation.summon.filter(|summon| summon.frame == frame)
                && self[parent].summon.is_none_or(|last| self[last].is_dead())
            {
                self.spawn_sub_entity(parent, model, summon, SpawnKind::SummonFrame);
            }
        }
        for child in &animation.frames[frame].children {
            self.spawn_child(parent, child);
        }
    }

    fn spawn_sub_entity(&mut self, parent: EntityRef, model: ModelId, command: SubEntityFrame, kind: SpawnKind) {
        let (from, facing) = (self[parent].position, self[parent].direction);
        let (mut at, mut direction) = (command.position, Direction::Left);
        match command.placement {
            Placement::PARENT => {
                at = Vec3::new(from.x + facing.ahead(at.x), from.y + at.y, from.z + at.z);
                direction = facing;
            }
            Placement::SCREEN => {
                at.x += self.camera.x;
                if self.level.active {
                    at.z = if self.level.is_lift() { at.z } else { self.camera.y + at.z } + 4.0;
                }
            }
            _ if kind == SpawnKind::SpawnFrame => at.y = (f64::from(at.y) + 0.001) as f32,
            _ => {}
        }
        let Some(child) = self.spawn(model, at, direction) else { return };
        if self[child].is(EntityType::SHOT) {
            self[child].player_index = self[parent].player_index;
        }
        if self[child].has_subtype(Subtype::ARROW) {
            self[child].owner = Some(parent);
        }
        (self[child].spawn_kind, self[child].parent) = (kind, Some(parent));
        if kind == SpawnKind::SummonFrame {
            if command.placement == Placement::PARENT {
                self[child].direction = self[parent].direction;
            }
            self[parent].summon = Some(child);
        }
        self.run_onspawn(child);
    }

    fn spawn_child(&mut self, parent: EntityRef, command: &ChildSpawn) {
        let has = |flag| command.flags.contains(flag);
        let offset = Vec3::new(command.offset.x as f32, command.offset.y as f32, command.offset.z as f32);
        let Some(child) = self.emit(parent, command.model, offset, command.direction) else { return };
        // With no switch but its placement, a child goes to the left whichever way it faces.
        if (command.flags - ChildFlags::POSITION_LEVEL - ChildFlags::POSITION_SCREEN).is_empty() {
            self[child].position.x = self[parent].position.x - offset.x;
        }
        if has(ChildFlags::RELATIONSHIP_CHILD) {
            // OpenBOR makes the parent its own summon here.
            self[parent].summon = Some(parent);
        }
        self[child].velocity = command.velocity;
        if has(ChildFlags::LAUNCH_TOSS) {
            self.toss(child, command.velocity.y);
        }
        if has(ChildFlags::BEHAVIOR_SHOT) {
            self[child].arm(AiMove::ARROW);
        }
        if has(ChildFlags::BEHAVIOR_BOMB) {
            self[child].arm(AiMove::BOMB);
            self[child].fuse |= Fuse::ARMED;
        }
        self.adjust_map(child, parent, if command.map == MapAdjust::NONE { MapAdjust(0) } else { command.map });
        self.set_in_flight(child);

        let from = &self[parent];
        let (faction, movement, offense) = (from.faction, from.settings.movement, from.settings.offense.clone());
        let this = &mut self[child];
        this.spawn_kind = SpawnKind::Child;
        this.auto_kill.set(AutoKill::ANIMATION_END, has(ChildFlags::AUTOKILL_ANIMATION));
        this.auto_kill.set(AutoKill::HIT, has(ChildFlags::AUTOKILL_HIT));
        for flag in command.flags {
            match flag {
                ChildFlags::RELATIONSHIP_OWNER => this.owner = Some(parent),
                ChildFlags::RELATIONSHIP_PARENT => this.parent = Some(parent),
                ChildFlags::LAUNCH_THROW => this.settings.speed = command.velocity,
                ChildFlags::OFFENSE_PARENT => this.settings.offense = offense.clone(),
                ChildFlags::FACTION_DAMAGE_PARAMETER => this.faction.damages_types = command.damages,
                ChildFlags::FACTION_DAMAGE_PARENT => this.faction.damages_types = faction.damages_types,
                ChildFlags::FACTION_HOSTILE_PARAMETER => this.faction.hostile_types = command.hostile,
                ChildFlags::FACTION_HOSTILE_PARENT => this.faction.hostile_types = faction.hostile_types,
                ChildFlags::FACTION_INDIRECT_PARAMETER => {
                    this.faction.damages_types_indirectly = command.damages_indirectly;
                }
                ChildFlags::FACTION_INDIRECT_PARENT => {
                    this.faction.damages_types_indirectly = faction.damages_types_indirectly;
                }
                ChildFlags::MOVE_CONFIG_PARENT => this.settings.movement = movement,
                ChildFlags::MOVE_CONFIG_PARAMETER if !has(ChildFlags::MOVE_CONFIG_PARENT) => {
                    this.settings.movement = command.movement;
                }
                _ => {}
            }
        }
        if !command.ai_move.contains(AiMove::DEFAULT) {
            this.settings.ai_move = command.ai_move;
        }
        self.spare_fellow_players(child, parent);
        self.run_onspawn(child);
    }
}
