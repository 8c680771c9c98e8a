//! Icons, painted as shapes so that they are sharp at any scale and need no font.

use std::f32::consts::TAU;

use borscope_traces::Severity;
use borscope_traces::event::Phase;
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Logo,
    Play,
    PlayBackwards,
    Pause,
    Start,
    End,
    TickBack,
    TickForward,
    EventBack,
    EventForward,
    Close,
    Folded,
    Unfolded,
    Fit,
    Folder,
    Trace,
    Hit,
    Death,
    Spawn,
    Skip,
    Frozen,
    Write,
    Dot,
    Severity(Severity),
    /// Each phase has a shape, so that colour is never the only sign of it.
    Phase(Phase),
}

impl Icon {
    /// The side of the square that the outlines below are drawn in.
    pub const SIZE: f32 = 14.0;

    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        self.paint_scaled(painter, center, 1.0, color);
    }

    pub fn paint_scaled(self, painter: &Painter, center: Pos2, scale: f32, color: Color32) {
        let backwards = matches!(self, Self::PlayBackwards | Self::Start | Self::TickBack | Self::EventBack);
        let pen = Pen { painter, center, scale: vec2(if backwards { -scale } else { scale }, scale), color };
        match self {
            Self::Logo => {
                pen.ring(6.0);
                pen.fill(&[[0.0, -3.2], [3.2, 0.0], [0.0, 3.2], [-3.2, 0.0]]);
            }
            Self::Play | Self::PlayBackwards => pen.fill(&[[-3.5, -5.5], [5.5, 0.0], [-3.5, 5.5]]),
            Self::Pause => {
                pen.block([-4.0, -5.0], [-1.0, 5.0]);
                pen.block([1.0, -5.0], [4.0, 5.0]);
            }
            Self::Start | Self::End => {
                pen.fill(&[[-4.5, -4.5], [2.5, 0.0], [-4.5, 4.5]]);
                pen.block([3.0, -4.5], [5.0, 4.5]);
            }
            Self::TickBack | Self::TickForward => pen.line(&[[-2.0, -4.5], [2.5, 0.0], [-2.0, 4.5]]),
            Self::EventBack | Self::EventForward => {
                pen.line(&[[-5.5, -3.5], [-2.0, 0.0], [-5.5, 3.5]]);
                pen.fill(&[[3.5, -3.2], [6.7, 0.0], [3.5, 3.2], [0.3, 0.0]]);
            }
            Self::Close => pen.cross(3.5),
            Self::Folded => pen.line(&[[-1.5, -3.0], [1.5, 0.0], [-1.5, 3.0]]),
            Self::Unfolded => pen.line(&[[-3.0, -1.5], [0.0, 1.5], [3.0, -1.5]]),
            Self::Fit => {
                pen.line(&[[-3.0, -4.5], [-6.0, -4.5], [-6.0, 4.5], [-3.0, 4.5]]);
                pen.line(&[[3.0, -4.5], [6.0, -4.5], [6.0, 4.5], [3.0, 4.5]]);
                pen.line(&[[-2.5, 0.0], [2.5, 0.0]]);
            }
            Self::Folder => {
                pen.outline(&[[-6.0, -4.5], [-2.0, -4.5], [0.0, -2.5], [6.0, -2.5], [6.0, 4.5], [-6.0, 4.5]])
            }
            Self::Trace => {
                pen.line(&[[-6.0, -4.0], [1.0, -4.0]]);
                pen.line(&[[-2.0, 0.0], [6.0, 0.0]]);
                pen.line(&[[-4.0, 4.0], [3.0, 4.0]]);
            }
            Self::Hit => pen.fill(&[[-4.5, -3.5], [4.5, -3.5], [0.0, 4.5]]),
            Self::Death => {
                pen.disc(5.5);
                Pen { color: super::theme::canvas(), ..pen }.cross(2.3);
            }
            Self::Spawn => {
                pen.line(&[[-4.0, 0.0], [4.0, 0.0]]);
                pen.line(&[[0.0, -4.0], [0.0, 4.0]]);
            }
            Self::Skip => {
                pen.ring(4.0);
                pen.line(&[[-2.8, 2.8], [2.8, -2.8]]);
            }
            Self::Frozen => {
                for [x, y] in [[0.0, 5.0], [4.3, 2.5], [4.3, -2.5]] {
                    pen.line(&[[-x, -y], [x, y]]);
                }
            }
            Self::Write => {
                pen.line(&[[-4.0, 0.0], [3.5, 0.0]]);
                pen.line(&[[0.8, -2.8], [3.6, 0.0], [0.8, 2.8]]);
            }
            Self::Dot => pen.disc(1.8),
            Self::Severity(severity) => pen.severity(severity),
            Self::Phase(phase) => pen.phase(phase),
        }
    }
}

#[derive(Clone, Copy)]
struct Pen<'a> {
    painter: &'a Painter,
    center: Pos2,
    scale: Vec2,
    color: Color32,
}

impl Pen<'_> {
    fn phase(self, phase: Phase) {
        match phase {
            Phase::Global => self.ring(3.2),
            Phase::UpdateEntity => self.block([-1.5, -4.0], [1.5, 4.0]),
            Phase::Action => self.block([-3.3, -3.3], [3.3, 3.3]),
            Phase::NativeThink => self.disc(3.7),
            Phase::Thinkscript => self.fill(&[[0.0, -4.6], [4.6, 0.0], [0.0, 4.6], [-4.6, 0.0]]),
            Phase::Animation => self.fill(&[[-3.0, -4.0], [4.0, 0.0], [-3.0, 4.0]]),
            Phase::Collision => self.fill(&[0, 1, 2, 3, 4].map(|corner| {
                let (sine, cosine) = (corner as f32 * TAU / 5.0).sin_cos();
                [4.3 * sine, -4.3 * cosine]
            })),
            Phase::Movement => self.block([-4.0, -1.5], [4.0, 1.5]),
        }
    }

    fn severity(self, severity: Severity) {
        match severity {
            Severity::Warning => self.fill(&[[0.0, -6.5], [6.8, 5.5], [-6.8, 5.5]]),
            Severity::Note | Severity::Error => self.disc(6.0),
        }
        let flip = if severity == Severity::Note { -1.0 } else { 1.0 };
        let drop = if severity == Severity::Warning { 0.8 } else { 0.0 };
        let ink = Pen { color: super::theme::canvas(), ..self };
        ink.block([-0.8, -3.3 * flip + drop], [0.8, 0.8 * flip + drop]);
        ink.block([-0.8, 2.0 * flip + drop], [0.8, 3.5 * flip + drop]);
    }

    fn point(self, offset: [f32; 2]) -> Pos2 {
        self.center + Vec2::from(offset) * self.scale
    }

    fn points(self, offsets: &[[f32; 2]]) -> Vec<Pos2> {
        offsets.iter().map(|&offset| self.point(offset)).collect()
    }

    fn stroke(self) -> Stroke {
        Stroke::new(1.4 * self.scale.y, self.color)
    }

    fn fill(self, corners: &[[f32; 2]]) {
        self.painter.add(Shape::convex_polygon(self.points(corners), self.color, Stroke::NONE));
    }

    fn block(self, corner: [f32; 2], opposite: [f32; 2]) {
        self.painter.rect_filled(Rect::from_two_pos(self.point(corner), self.point(opposite)), 0.5, self.color);
    }

    fn line(self, points: &[[f32; 2]]) {
        self.painter.line(self.points(points), self.stroke());
    }

    fn outline(self, corners: &[[f32; 2]]) {
        self.painter.add(Shape::closed_line(self.points(corners), self.stroke()));
    }

    fn cross(self, reach: f32) {
        self.line(&[[-reach, -reach], [reach, reach]]);
        self.line(&[[-reach, reach], [reach, -reach]]);
    }

    fn disc(self, radius: f32) {
        self.painter.circle_filled(self.center, radius * self.scale.y, self.color);
    }

    fn ring(self, radius: f32) {
        self.painter.circle_stroke(self.center, radius * self.scale.y, self.stroke());
    }
}
