//! The commands that give a model its scripts.

use super::Parser;
use crate::commands::{Row, play};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("script", |file, line| file.hook("updateentityscript", line)),
    play("thinkscript", |file, line| file.hook("thinkscript", line)),
    play("takedamagescript", |file, line| file.hook("takedamagescript", line)),
    play("ondeathscript", |file, line| file.hook("ondeathscript", line)),
    play("onkillscript", |file, line| file.hook("onkillscript", line)),
    play("onpainscript", |file, line| file.hook("onpainscript", line)),
    play("onfallscript", |file, line| file.hook("onfallscript", line)),
    play("ondoattackscript", |file, line| file.hook("ondoattackscript", line)),
    play("didhitscript", |file, line| file.hook("didhitscript", line)),
    play("didblockscript", |file, line| file.hook("didblockscript", line)),
    play("onspawnscript", |file, line| file.hook("onspawnscript", line)),
    play("onmodelcopyscript", |file, line| file.hook("onmodelcopyscript", line)),
    play("ondrawscript", |file, line| file.hook("ondrawscript", line)),
    play("keyscript", |file, line| file.hook("keyscript", line)),
    play("inholescript", |file, line| file.hook("inholescript", line)),
    play("onblocksscript", |file, line| file.hook("onblocksscript", line)),
    play("onblockwscript", |file, line| file.hook("onblockwscript", line)),
    play("onblockpscript", |file, line| file.hook("onblockpscript", line)),
    play("onblockoscript", |file, line| file.hook("onblockoscript", line)),
    play("onblockzscript", |file, line| file.hook("onblockzscript", line)),
    play("onblockascript", |file, line| file.hook("onblockascript", line)),
    play("onmovexscript", |file, line| file.hook("onmovexscript", line)),
    play("onmovezscript", |file, line| file.hook("onmovezscript", line)),
    play("onmoveascript", |file, line| file.hook("onmoveascript", line)),
    play("onentitycollisionscript", |file, line| file.hook("onentitycollisionscript", line)),
    play("on_bind_update_other_to_self_script:4", |file, line| file.hook("on_bind_update_other_to_self_script", line)),
    play("on_bind_update_self_to_other_script:4", |file, line| file.hook("on_bind_update_self_to_other_script", line)),
    // Unlike the others, this file may be missing.
    play("animationscript", |file, line| file.script.base = line.script(Severity::Warning)),
    play("@script", |file, line| {
        if let Some(text) = line.block(0) {
            file.add_piece(line, PieceCode::Block(text));
        }
    }),
    play("@cmd", |file, line| {
        if !line.has(1) {
            return line.error(1, "`@cmd` needs the name of a function");
        }
        let arguments: Vec<_> = (2..line.count()).map(|index| line.bytes(index)).collect();
        let text = [line.bytes(1), b"(", &arguments.join(&b", "[..]), b");"].concat().into();
        file.add_piece(line, PieceCode::Call { frame: file.animation.frames.len(), text });
    }),
];

impl Parser {
    fn hook(&mut self, hook: &'static str, line: &Line) {
        self.model.steps.extend(line.script(Severity::Error).map(|source| LoadStep::Script { hook, source }));
    }

    fn add_piece(&mut self, line: &Line, code: PieceCode) {
        let own_ordinal = self.animation(line).ordinal;
        let Some(animation) = self.animation_id else { return };
        let open_block = self.script.pieces.last().filter(|last| last.animation == animation);
        let ordinal = open_block.map_or(own_ordinal, |last| last.ordinal);
        self.script.pieces.push(AnimationPiece { animation, ordinal, code, place: line.place() });
    }
}
