//! Entities and their shadows.

use borscope_module::{Blend, ColourMap, DrawFlags, DrawMethod, Point, QuakeFlags, ShadowFlags};

use super::{Colouring, Drawn, Figure};
use crate::entity::{Colours, EntityRef};
use crate::world::World;

/// The middle of each of a game's six shadow images.
const SHADOW_CENTRES: [(i32, i32); 6] = [(9, 3), (14, 5), (19, 6), (24, 8), (29, 9), (34, 11)];

impl World {
    pub(super) fn screen_place(&self, entity: EntityRef, height: f32) -> Point {
        let (at, (left, top)) =
            (self[entity].position, self.view_origin(!self[entity].settings.quake.contains(QuakeFlags::DISABLE_SELF)));
        Point { x: (at.x - left) as i32, y: (at.z - height - top) as i32 }
    }

    /// Whether a blinking that repeats this many times a second is in its first half.
    fn is_on_beat(&self, rate: i32) -> bool {
        let period = (self.second() / rate).max(1).cast_unsigned();
        self.now.0 % period < period / 2
    }

    pub(super) fn draw_entity(&self, entity: EntityRef, list: &mut Vec<Drawn>) {
        let (this, frame) = (&self[entity], self.frame(entity));
        if this.blink && !self.all_frozen() && self.is_on_beat(10) {
            return;
        }
        let scripted = Some(&this.draw_method).filter(|method| method.flags.contains(DrawFlags::ENABLED));
        let mut method = scripted.or(frame.draw_method.as_deref()).cloned().unwrap_or_default();
        method.flags |= DrawFlags::ENABLED;
        method.blend = if method.blend == Blend::MODEL { this.settings.blend } else { method.blend };
        if !this.faces_right() {
            method.flags ^= DrawFlags::FLIP_X;
            method.rotate = if method.flags.contains(DrawFlags::FLIP_ROTATE) { -method.rotate } else { method.rotate };
        }
        let (z, order) = self.depth_of(entity);
        let colouring = self.colouring(self.shown_colours(entity, method.remap));
        let figure =
            frame.sprite.clone().map(|path| Figure::Image { path, centre: frame.offset, colouring, is_sprite: true });
        let body =
            figure.map(|figure| Drawn { at: self.screen_place(entity, this.position.y), z, order, figure, method });
        if this.position.y >= 0.0
            && !this.shadow_flags.contains(ShadowFlags::DISABLED)
            && !self.is_open_pit(entity, this.position.x, this.position.z)
        {
            list.extend(
                body.as_ref()
                    .and_then(|body| self.cast_shadow(entity, body))
                    .into_iter()
                    .chain(self.round_shadow(entity)),
            );
        }
        let mirror = self.level.depth.panel_z() + 45;
        if self.level.settings.mirror
            && let Some(body) = body.as_ref().filter(|body| body.z > mirror)
        {
            let at = Point {
                y: body.at.y.wrapping_sub((this.position.z as i32).wrapping_sub(mirror).wrapping_mul(2)),
                ..body.at
            };
            list.push(Drawn {
                at,
                z: (self.level.depth.panel_z() * 2).wrapping_sub(z),
                order: order.wrapping_neg(),
                ..body.clone()
            });
        }
        list.extend(body.filter(|body| !self.level.settings.mirror || body.z > mirror));
    }

    fn depth_of(&self, entity: EntityRef) -> (i32, i32) {
        let this = &self[entity];
        let carrier = self.platform_under_feet(entity).filter(|&platform| self[platform].settings.layer == 0);
        let (z, order) = carrier.map_or((this.position.z as i32, this.sort_id), |platform| {
            (
                (self[platform].position.z + 1.0) as i32,
                self[platform].sort_id.wrapping_add((this.position.z - self[platform].position.z) as i32 / 2 + 50),
            )
        });
        let z =
            if this.settings.layer == 0 { z } else { this.settings.layer.wrapping_add(self.level.depth.panel_z() + 4) };
        (z, this.owner.map_or(order, |owner| self[owner].sort_id.wrapping_add(1)))
    }

    fn shown_colours(&self, entity: EntityRef, remap: i32) -> Colours {
        let (this, dying) = (&self[entity], self[entity].dying);
        let is_critical = this.health <= dying.fast_below;
        let flashes = dying.slow_map != 0
            && this.health > 0
            && if is_critical { self.is_on_beat(10) } else { this.health <= dying.slow_below && self.is_on_beat(5) };
        match remap {
            _ if flashes => Colours {
                model: this.model,
                map: if is_critical && dying.fast_map > 0 { dying.fast_map } else { dying.slow_map },
            },
            ..0 if this.colours.map > 0 => this.colours,
            map => Colours { model: this.model, map },
        }
    }

    fn colouring(&self, Colours { model, map }: Colours) -> Colouring {
        let Some(parsed) = self.models.get(model).map(|model| &model.parsed) else { return Colouring::default() };
        match (map as usize).checked_sub(1).and_then(|index| parsed.maps.get(index)) {
            Some(ColourMap::Palette(path)) => Colouring { palette: Some(path.clone()), remap: None },
            Some(ColourMap::Remap { from, to }) => {
                Colouring { palette: parsed.palette.clone(), remap: Some((from.clone(), to.clone())) }
            }
            None => Colouring { palette: parsed.palette.clone(), remap: None },
        }
    }

    /// Where a shadow lies on the screen, its depth, and how high the entity is above it.
    fn shadow_place(&self, entity: EntityRef) -> (Point, i32, f32) {
        let (this, at, shift) = (&self[entity], self[entity].position, self.frame(entity).shadow_offset);
        let platform =
            self.platform_under_feet(entity).filter(|_| !this.shadow_flags.contains(ShadowFlags::BASE_STATIC));
        let terrain = self
            .wall_below(at.x, at.z, at.y)
            .map_or(self.basemap_at(at.x, at.z).1.max(0.0), |wall| self.level.walls[wall].height);
        let (ground, z) = platform.map_or((terrain, self.level.depth.panel_z() + 3), |platform| {
            (self.platform_top(platform), (self[platform].position.z + 1.0) as i32)
        });
        let foot = self.screen_place(entity, ground - shift.y as f32);
        (Point { x: (foot.x as f32 + this.direction.ahead(shift.x as f32)) as i32, ..foot }, z, at.y - ground)
    }

    fn has_shadow(&self, entity: EntityRef, in_air: ShadowFlags, on_ground: ShadowFlags) -> bool {
        self[entity].shadow_flags.contains(if self[entity].in_air() { in_air } else { on_ground })
    }

    /// The sprite itself, laid on the ground by the level's light.
    fn cast_shadow(&self, entity: EntityRef, body: &Drawn) -> Option<Drawn> {
        let scenery = &self.level.scenery;
        let is_lit = scenery.shadow_colour != 0 && scenery.light.y != 0 && self.frame(entity).shadow != Some(0);
        (is_lit && self.has_shadow(entity, ShadowFlags::REPLICA_AIR, ShadowFlags::REPLICA_GROUND)).then(|| {
            let (at, z, height) = self.shadow_place(entity);
            let method = DrawMethod {
                flags: body.method.flags,
                scale: Point { y: scenery.light.y.wrapping_mul(body.method.scale.y) / 256, ..body.method.scale },
                shift_x: body.method.shift_x.wrapping_add(scenery.light.x),
                center: Point {
                    x: 0,
                    y: if self[entity].shadow_flags.contains(ShadowFlags::BASE_PLATFORM) { 0 } else { height as i32 },
                },
                blend: scenery.shadow_blend,
                fill_colour: scenery.shadow_colour.max(0),
                channels: [scenery.shadow_opacity as u8; 3],
                ..DrawMethod::default()
            };
            Drawn { at, z, order: 0, figure: body.figure.clone(), method }
        })
    }

    fn round_shadow(&self, entity: EntityRef) -> Option<Drawn> {
        let number = self.frame(entity).shadow.filter(|&number| number >= 0).unwrap_or(self[entity].settings.shadow);
        let &(x, y) = SHADOW_CENTRES
            .get((number as usize).checked_sub(1)?)
            .filter(|_| self.has_shadow(entity, ShadowFlags::STATIC_AIR, ShadowFlags::STATIC_GROUND))?;
        let path = self.module().files().find_image(&format!("data/sprites/shadow{number}")).ok()?.clone();
        let mut method = DrawMethod { blend: Blend::MULTIPLY, ..DrawMethod::default() };
        method.flags.set(DrawFlags::FLIP_X, self[entity].faces_right());
        let (at, z, _) = self.shadow_place(entity);
        Some(Drawn {
            at,
            z,
            order: 0,
            figure: Figure::Image { path, centre: Point { x, y }, colouring: Colouring::default(), is_sprite: true },
            method,
        })
    }
}
