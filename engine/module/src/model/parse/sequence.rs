//! `com` and `cancel`: the keys that start a special move.

use super::Parser;
use super::animation_names::number_after;
use crate::commands::{Row, play};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("com", |file, line| file.sequences.extend(sequence(line, COMMAND))),
    play("cancel", |file, line| {
        file.animation(line).cancels = true;
        let (cancels, frames, hits) = (file.animation_id.unwrap_or_default(), line.span(1), line.int(3));
        file.sequences.extend(sequence(line, CANCEL).map(|keys| Sequence { cancels, frames, hits, ..keys }));
    }),
];

/// How the keys of the two commands differ.
struct Syntax {
    first_word: usize,
    most_steps: usize,
    /// The steps that must be there before a `+`. So a cancel cannot begin with two keys at once.
    steps_before_plus: usize,
}

const COMMAND: Syntax = Syntax { first_word: 1, most_steps: 24, steps_before_plus: 1 };
const CANCEL: Syntax = Syntax { first_word: 4, most_steps: 21, steps_before_plus: 2 };

const KEYS: [(&str, Keys); 12] = [
    ("u", Keys::UP),
    ("d", Keys::DOWN),
    ("f", Keys::FORWARD),
    ("b", Keys::BACKWARD),
    ("a", Keys::ATTACK),
    ("a1", Keys::ATTACK),
    ("a2", Keys::ATTACK2),
    ("a3", Keys::ATTACK3),
    ("a4", Keys::ATTACK4),
    ("j", Keys::JUMP),
    ("s", Keys::SPECIAL),
    ("k", Keys::SPECIAL),
];

fn sequence(line: &Line, syntax: Syntax) -> Option<Sequence> {
    let mut sequence = Sequence::default();
    let mut held = Keys::empty();
    for index in syntax.first_word..line.count() {
        let (word, steps) = (line.lower(index), sequence.steps.len());
        if steps == syntax.most_steps {
            break;
        } else if word == "+" && steps >= syntax.steps_before_plus {
            held = sequence.steps.pop()?;
        } else if word == "->" && steps > 0 {
            continue;
        } else if let Some(number) = number_after(&word, "freespecial") {
            let animation = line.module().numbering().numbered(Series::FreeSpecial, number);
            if animation.is_none() {
                line.warn(index, format!("`{word}` is past `maxfreespecials` in models.txt, so these keys do nothing"));
            }
            sequence.animation = animation?;
            sequence.steps.push(std::mem::take(&mut held));
        } else {
            sequence.steps.push(std::mem::take(&mut held) | line.one_of(index, Severity::Error, "key", KEYS)?);
            sequence.key_count += 1;
        }
    }
    // The last step is taken to be the animation's name.
    sequence.steps.pop();
    Some(sequence)
}

impl Parser {
    /// Each of the first three free specials that has no keys gets a direction twice, then attack.
    pub(super) fn complete_sequences(&mut self) {
        let standard = [
            (AnimationId::FREESPECIAL, Keys::FORWARD),
            (AnimationId::FREESPECIAL2, Keys::DOWN),
            (AnimationId::FREESPECIAL3, Keys::UP),
        ];
        for (animation, direction) in standard {
            let has_keys = self.sequences.iter().any(|sequence| sequence.animation == animation);
            if self.model.animations[animation.index()].is_some() && !has_keys {
                let steps = vec![direction, direction, Keys::ATTACK];
                self.sequences.push(Sequence { steps, animation, ..Sequence::default() });
            }
        }
        self.model.settings.sequences = std::mem::take(&mut self.sequences).into();
    }
}
