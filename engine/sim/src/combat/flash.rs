//! The effect that marks a hit or a block.

use borscope_module::{Attack, Flash, ModelId, Vec3};

use crate::World;
use crate::entity::{AutoKill, Direction, EntityRef, SpawnKind};

impl World {
    /// The attack's model goes before the target's, unless the target has `noatflash`.
    pub(super) fn spawn_flash(
        &mut self,
        target: EntityRef,
        attack: &Attack,
        of_attack: Option<ModelId>,
        of_target: Option<ModelId>,
    ) {
        let model = of_attack.filter(|_| !self[target].settings.no_attack_flash).or(of_target);
        let Some(model) = model.filter(|_| !attack.no_flash) else { return };
        let sources = [
            self.settings.flash,
            self.last_attack().map(|attack| attack.flash).unwrap_or_default(),
            self.last_body_flash(),
        ];
        let sum = |part: fn(&Flash) -> i32| sources.iter().map(part).fold(0, i32::wrapping_add);
        let at = self.last_hit.position;
        let (attacker_z, target_z) =
            (self.last_hit.attacker.map_or(at.z, |attacker| self[attacker].position.z), self[target].position.z);
        let depth = |source: i32, unset: f32| match source {
            0 => unset,
            ..=-255 => attacker_z.min(target_z),
            -254..0 => attacker_z,
            1..255 => target_z,
            255.. => attacker_z.max(target_z),
        };
        let z = depth(sum(|flash| flash.z_source), at.z);
        let Some(flash) = self.spawn(model, Vec3 { z, ..at }, Direction::Left) else { return };
        let (target_x, facing) = (self[target].position.x, self[target].direction);
        let this = &mut self[flash];
        this.settings.layer =
            (depth(sum(|flash| flash.layer_source), z) as i32).wrapping_add(sum(|flash| flash.layer_adjust));
        (this.spawn_kind, this.base) = (SpawnKind::Flash, at.y);
        this.auto_kill |= AutoKill::ANIMATION_END;
        if !this.settings.to_flip {
            this.direction = facing;
        } else if at.x > target_x {
            this.direction = Direction::Right;
        }
        self.run_onspawn(flash);
    }
}
