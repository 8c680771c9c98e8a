//! The game at the cursor.

use std::sync::Arc;

use borscope_debugger::View;
use borscope_sim::view::Area;
use borscope_traces::event::EntityId;
use eframe::egui::emath::RectTransform;
use eframe::egui::{
    Align2, Color32, ColorImage, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, WidgetInfo, pos2, vec2,
};

use crate::window::command::Command;
use crate::window::controls::REMINDER;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Loading,
    Watching,
    Playable,
    Playing,
}

pub struct Stage {
    texture: Option<(Arc<borscope_debugger::Picture>, TextureHandle)>,
    boxes: bool,
    ranges: bool,
    terrain: bool,
    targets: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self { texture: None, boxes: true, ranges: false, terrain: false, targets: false }
    }
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, mode: Mode, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            widgets::title(ui, "Stage");
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add_enabled_ui(shown.view.is_some(), |ui| {
                widgets::switch(ui, &mut self.boxes, "Boxes", theme::BODY_BOX)
                    .on_hover_text("Body boxes in blue, attack boxes in red");
                widgets::switch(ui, &mut self.ranges, "Ranges", theme::RANGE_BOX)
                    .on_hover_text("Where a target must stand for an enemy to attack");
                widgets::switch(ui, &mut self.terrain, "Terrain", theme::TERRAIN)
                    .on_hover_text("Walls in green, holes in red");
                widgets::switch(ui, &mut self.targets, "Targets", theme::AI_TARGET)
                    .on_hover_text("Whom each enemy goes for");
            });
            let label = if mode == Mode::Playing { "Stop playing" } else { "Play" };
            if matches!(mode, Mode::Playable | Mode::Playing)
                && widgets::from_right(ui, |ui| {
                    widgets::chip(ui, label, theme::good(), true)
                        .on_hover_text("Play on from the end with the keyboard   K")
                        .clicked()
                })
            {
                requests.command(Command::TakeControls);
            }
        });
        if mode == Mode::Loading {
            return widgets::empty(ui, "Loading the game…", "Its models are parsed and its scripts compiled.");
        }
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The game"));
        painter.rect_filled(response.rect, 0, theme::canvas());
        let (width, height) = shown.trace.about.constants.screen_size;
        let size = vec2(width.max(1) as f32, height.max(1) as f32);
        let screen = Rect::from_center_size(response.rect.center(), size * (response.rect.size() / size).min_elem());
        let (to_window, inside) =
            (RectTransform::from_to(Rect::from_min_size(Pos2::ZERO, size), screen), painter.with_clip_rect(screen));
        let places = match shown.view {
            Some(view) => self.paint_game(&inside, view, to_window, shown),
            None => paint_markers(&inside, to_window, shown),
        };
        let hovered = response.hover_pos().and_then(|pointer| {
            places.iter().filter(|(_, rect)| rect.contains(pointer)).min_by(|a, b| a.1.area().total_cmp(&b.1.area()))
        });
        for &(entity, rect) in places.iter().filter(|&place| Some(place.0) == shown.selected || Some(place) == hovered)
        {
            let color = if Some(entity) == shown.selected { theme::strong() } else { theme::weak() };
            let at = screen.shrink2(vec2(40.0, 20.0)).clamp(rect.center_top() - vec2(0.0, 12.0));
            widgets::plate(&painter, at, Align2::CENTER_BOTTOM, shown.trace.entity_label(entity), color);
        }
        if response.clicked() {
            requests.push(Request::Select(hovered.map(|&(entity, _)| entity)));
        }
        if shown.scene.is_paused {
            widgets::plate(
                &painter,
                screen.center(),
                Align2::CENTER_CENTER,
                "The game is paused. Its start key resumes it.".into(),
                theme::strong(),
            );
        }
        if mode == Mode::Playing {
            painter.rect_stroke(response.rect, 0, Stroke::new(1.5, theme::good()), StrokeKind::Inside);
            widgets::plate(
                &painter,
                response.rect.center_bottom() - vec2(0.0, 6.0),
                Align2::CENTER_BOTTOM,
                REMINDER.into(),
                theme::ink(),
            );
        }
    }

    /// Gives where each entity can be clicked.
    fn paint_game(
        &mut self,
        painter: &Painter,
        view: &View,
        to_window: RectTransform,
        shown: &Shown,
    ) -> Vec<(EntityId, Rect)> {
        self.texture.take_if(|(picture, _)| !Arc::ptr_eq(picture, &view.picture));
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let image = ColorImage::from_rgba_premultiplied(
                [view.picture.width, view.picture.height],
                view.picture.pixels.as_flattened(),
            );
            (view.picture.clone(), painter.ctx().load_texture("stage", image, TextureOptions::NEAREST))
        });
        painter.image(texture.id(), *to_window.to(), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), theme::UNTINTED);
        let point = |[x, y]: [f32; 2]| to_window * pos2(x, y);
        let rect = |&[left, top, right, bottom]: &Area| Rect::from_two_pos(point([left, top]), point([right, bottom]));
        let outline = |areas: &[Area], is_on: bool, color: Color32, fill: f32| {
            areas.iter().filter(|_| is_on).for_each(|area| {
                _ = painter.rect(
                    rect(area),
                    1,
                    color.gamma_multiply(fill),
                    Stroke::new(1.0, color.gamma_multiply(0.8)),
                    StrokeKind::Inside,
                )
            });
        };
        if self.terrain {
            let patch = |corners: [[f32; 2]; 4], up: f32, color: Color32| {
                _ = painter.add(Shape::convex_polygon(
                    corners.map(|[x, y]| point([x, y - up])).into(),
                    theme::wash(color),
                    Stroke::new(1.0, color),
                ))
            };
            view.outlines.holes.iter().for_each(|&hole| patch(hole, 0.0, theme::danger()));
            view.outlines
                .walls
                .iter()
                .for_each(|&(wall, height)| [0.0, height].into_iter().for_each(|up| patch(wall, up, theme::TERRAIN)));
        }
        let mut places = Vec::new();
        for standing in
            view.outlines.entities.iter().filter(|standing| shown.filter.shows_entity(shown.trace, standing.id))
        {
            outline(&standing.ranges, self.ranges, theme::RANGE_BOX, 0.06);
            outline(&standing.bodies, self.boxes, theme::BODY_BOX, 0.05);
            outline(&standing.attacks, self.boxes, theme::ATTACK_BOX, 0.3);
            if let Some(target) =
                view.outlines.entities.iter().find(|other| self.targets && Some(other.id) == standing.target)
            {
                painter.extend(Shape::dashed_line(
                    &[standing.foot, target.foot].map(|foot| to_window.to().expand(2000.0).clamp(point(foot))),
                    Stroke::new(1.5, theme::AI_TARGET),
                    6.0,
                    4.0,
                ));
                painter.circle_filled(point(target.foot), 3.0, theme::AI_TARGET);
            }
            let place = standing
                .sprite
                .or(standing.bodies.first().copied())
                .map_or(Rect::from_center_size(point(standing.foot), vec2(14.0, 14.0)), |area| rect(&area));
            if let Some((health, most)) = standing.health.filter(|&(health, _)| health > 0) {
                widgets::meter(
                    painter,
                    Rect::from_center_size(pos2(point(standing.foot).x, place.top() - 7.0), vec2(34.0, 3.0)),
                    health as f32 / most as f32,
                );
            }
            places.push((standing.id, place));
        }
        places
    }
}

/// Without the game, an entity is a box where it stood.
fn paint_markers(painter: &Painter, to_window: RectTransform, shown: &Shown) -> Vec<(EntityId, Rect)> {
    painter.rect_filled(*to_window.to(), 0, theme::grid());
    let (left, top) = shown.scene.camera;
    let entities = shown.scene.entities.iter().filter(|&(&entity, _)| shown.filter.shows_entity(shown.trace, entity));
    let places = entities.map(|(&entity, state)| {
        let (foot, color) = (pos2(state.x - left, state.z - state.y - top), theme::series(entity.0.get()));
        let size = if state.health > 0 { vec2(22.0, 56.0) } else { vec2(12.0, 12.0) };
        let rect = to_window.transform_rect(Align2::CENTER_BOTTOM.anchor_size(foot, size));
        painter.rect(rect, 2, theme::wash(color), Stroke::new(1.0, color), StrokeKind::Inside);
        painter.circle_filled(rect.lerp_inside(vec2(if state.faces_right { 0.75 } else { 0.25 }, 0.15)), 2.0, color);
        (entity, rect)
    });
    places.collect()
}
