//! Throwing projectiles.

use borscope_module::{
    AiAttack, AiMove, DirectionAdjust, EntityType, MapAdjust, ModelId, MoveFlags, Projectile, Subtype, Vec3,
};
use borscope_traces::event::Routine;

use crate::World;
use crate::combat::adopt_faction;
use crate::entity::{Attacking, AutoKill, DamageHandler, Direction, Entity, EntityRef, Fuse, Launch, SpawnKind};

const DEFLECTABLE: MoveFlags = MoveFlags::PROJECTILE_BASE_DIE.union(MoveFlags::PROJECTILE_WALL_BOUNCE);
const FALLING: MoveFlags = MoveFlags::SUBJECT_TO_BASEMAP.union(MoveFlags::SUBJECT_TO_GRAVITY);

impl Entity {
    /// Makes it a projectile that flies in one of the ways of `AiMove`.
    pub fn arm(&mut self, style: AiMove) {
        (self.settings.ai_move, self.settings.ai_attack) = (style, AiAttack::NOATTACK);
        (self.attacking, self.no_grab) = (Attacking::Active, true);
    }
}

impl World {
    /// Spawns an entity over its parent, and then turns it and moves it ahead.
    pub(crate) fn emit(
        &mut self,
        parent: EntityRef,
        model: Option<ModelId>,
        offset: Vec3,
        turn: DirectionAdjust,
    ) -> Option<EntityRef> {
        let from = self[parent].position;
        let child = self.spawn(model?, Vec3::new(from.x, from.y + offset.y, from.z + offset.z), Direction::Right)?;
        self[child].direction = self[child].adjusted_direction(&self[parent], turn);
        self[child].position.x = self[parent].position.x + self[child].direction.ahead(offset.x);
        Some(child)
    }

    pub(crate) fn set_in_flight(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        (this.routine, this.action, this.tests_moves, this.speed_multiplier) =
            (Some(Routine::Fighter), None, false, 2.0);
        if self[entity].next_think != self.now + 1 {
            self.set_next_think(entity, self.now + 1);
        }
    }

    pub(crate) fn adjust_map(&mut self, child: EntityRef, parent: EntityRef, adjust: MapAdjust) {
        match adjust {
            MapAdjust::NONE => {}
            MapAdjust::PARENT_TABLE => self[child].colours = self[parent].colours,
            // OpenBOR counts the parent's maps from 0 here, and so gives the one before.
            MapAdjust::PARENT_INDEX if self[parent].colours.map > 0 => {
                self.set_map(child, self[parent].colours.map - 1)
            }
            MapAdjust::PARENT_INDEX => {}
            MapAdjust(map) => self.set_map(child, map),
        }
    }

    pub(crate) fn spare_fellow_players(&mut self, child: EntityRef, parent: EntityRef) {
        if self[parent].is_player() && self.players_are_allies() {
            self[child].faction.hostile_types -= EntityType::PLAYER;
            self[child].faction.damages_types -= EntityType::PLAYER;
        }
    }

    /// What every kind of projectile has in common.
    fn launch(
        &mut self,
        parent: EntityRef,
        model: Option<ModelId>,
        command: &mut Projectile,
        style: AiMove,
        launch: Launch,
    ) -> Option<EntityRef> {
        let mut offset = command.position;
        if offset.x == Projectile::DEFAULT_X {
            offset.x = if style == AiMove::STAR { 50.0 } else { 0.0 };
        }
        let child = self.emit(parent, model, offset, command.direction)?;
        command.position = offset;
        self.set_in_flight(child);
        let faction = self[parent].faction;
        let this = &mut self[child];
        this.arm(style);
        this.damage_handler =
            Some(if style == AiMove::BOMB { DamageHandler::Fighter } else { DamageHandler::Projectile });
        (this.owner, this.launch) = (Some(parent), launch);
        adopt_faction(&mut this.settings.faction, &faction);
        adopt_faction(&mut this.faction, &faction);
        if style == AiMove::BOMB {
            this.auto_kill -= AutoKill::HIT;
        } else if this.settings.remove_on_hit {
            this.auto_kill |= AutoKill::HIT;
        }
        if style != AiMove::STAR {
            if this.obeys(MoveFlags::NO_MOVE) {
                this.settings.speed = Vec3::default();
                this.auto_kill |= AutoKill::ANIMATION_END;
            }
            self.adjust_map(child, parent, command.map);
        }
        Some(child)
    }

    /// What a held weapon of subtype projectile is thrown as.
    fn held_projectile(&self, parent: EntityRef) -> Option<ModelId> {
        self[self[parent].weapon.filter(|&weapon| self[weapon].has_subtype(Subtype::PROJECTILE))?].settings.project
    }

    pub(crate) fn throw_knife(&mut self, parent: EntityRef, command: &mut Projectile) -> Option<EntityRef> {
        let (flies, stays) = (Launch::BASE_AT_HEIGHT | Launch::MOVING, Launch::BASE_ON_FLOOR | Launch::STATIONARY);
        let this = &self[parent];
        let (model, launch) = first_named([
            (command.knife, flies | Launch::ANIMATION_KNIFE),
            (command.flash, stays | Launch::ANIMATION_FLASH),
            (this.weapon.and_then(|weapon| self[weapon].settings.project), flies | Launch::HELD_WEAPON),
            (this.settings.knife, flies | Launch::MODEL_KNIFE),
            (this.settings.floor_shot, stays | Launch::MODEL_FLASH),
            (self.loaded_named("knife"), flies | Launch::GLOBAL_KNIFE),
            (self.loaded_named("shot"), flies | Launch::GLOBAL_SHOT),
        ])?;
        let height = this.position.y + command.position.y;
        let knife = self.launch(parent, model, command, AiMove::ARROW, launch)?;
        let kind = if self[parent].is_player() { EntityType::SHOT } else { self[parent].settings.kind };
        if command.parent_offense {
            self[knife].settings.offense = self[parent].settings.offense.clone();
        }
        let this = &mut self[knife];
        if !this.is(EntityType::PROJECTILE) {
            this.settings.kind = kind;
        }
        if !this.obeys(MoveFlags::NO_MOVE) {
            command.velocity = this.settings.speed;
        }
        this.settings.offscreen_kill =
            if this.settings.offscreen_kill == 0 { 200 } else { this.settings.offscreen_kill };
        (this.spawn_kind, this.base) =
            (SpawnKind::Knife, if launch.contains(Launch::BASE_ON_FLOOR) { 0.0 } else { height });
        this.obey_terrain(DEFLECTABLE);
        this.settings.movement -= MoveFlags::SUBJECT_TO_GRAVITY;
        self.spare_fellow_players(knife, parent);
        self.run_onspawn(knife);
        Some(knife)
    }

    pub(crate) fn throw_bomb(&mut self, parent: EntityRef, command: &mut Projectile) -> Option<EntityRef> {
        let (model, launch) = first_named([
            (command.bomb, Launch::ANIMATION_BOMB),
            (self.held_projectile(self.acting), Launch::HELD_WEAPON),
            (self[self.acting].settings.bomb, Launch::MODEL_BOMB),
        ])?;
        let bomb =
            self.launch(parent, model, command, AiMove::BOMB, launch | Launch::BASE_ON_FLOOR | Launch::MOVING)?;
        let this = &mut self[bomb];
        if !this.obeys(MoveFlags::NO_MOVE) {
            command.velocity.x = this.settings.speed.x;
        }
        (this.spawn_kind, this.fuse) = (SpawnKind::Bomb, this.fuse | Fuse::ARMED);
        this.obey_terrain(DEFLECTABLE | FALLING);
        let lift =
            if command.velocity.y == Projectile::MODEL_LIFT { this.settings.jump_height } else { command.velocity.y };
        self.toss(bomb, lift);
        self.run_onspawn(bomb);
        Some(bomb)
    }

    /// Throws three stars, and says whether it could.
    pub(crate) fn throw_stars(&mut self, parent: EntityRef, command: &mut Projectile) -> bool {
        let Some((model, launch)) = first_named([
            (command.star, Launch::ANIMATION_STAR),
            (self.held_projectile(parent), Launch::HELD_WEAPON),
            (self[parent].settings.star, Launch::MODEL_STAR),
            (self.loaded_named("star"), Launch::GLOBAL_STAR),
        ]) else {
            return false;
        };
        let (height, mut first_sort_id, mut last_x) = (self[parent].position.y + command.position.y, None, None);
        for (speed, behind) in command.star_velocity.into_iter().zip(0..) {
            let Some(star) =
                self.launch(parent, model, command, AiMove::STAR, launch | Launch::BASE_AT_HEIGHT | Launch::MOVING)
            else {
                return false;
            };
            // Each star takes its bearings from where the last one began (`stars-turned-towards-thrower`).
            if let Some(last) = last_x {
                self[star].position.x = last;
                self[star].direction = self[star].adjusted_direction(&self[parent], command.direction);
                self[star].position.x = self[parent].position.x + self[star].direction.ahead(command.position.x);
            }
            (self[parent].attacking, last_x) = (Attacking::No, Some(self[star].position.x));
            let this = &mut self[star];
            this.sort_id = *first_sort_id.get_or_insert(this.sort_id) - behind;
            (this.position.y, this.base, this.velocity.x) = (height, height, this.direction.ahead(speed));
            this.spawn_kind = SpawnKind::Star;
            this.obey_terrain(FALLING);
            self.run_onspawn(star);
        }
        true
    }
}

fn first_named<const COUNT: usize>(sources: [(Option<ModelId>, Launch); COUNT]) -> Option<(Option<ModelId>, Launch)> {
    sources.into_iter().find(|(model, _)| model.is_some())
}
