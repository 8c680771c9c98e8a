//! The keys of a whole run, and the text file that holds them.

use std::fmt;

use imbl::Vector;
use serde::{Deserialize, Serialize};

use crate::event::FrameNumber;
use crate::{Input, Keys, PLAYERS, Problem};

const KEY_NAMES: [(&str, Keys); 11] = [
    ("up", Keys::UP),
    ("down", Keys::DOWN),
    ("left", Keys::LEFT),
    ("right", Keys::RIGHT),
    ("attack", Keys::ATTACK),
    ("attack2", Keys::ATTACK2),
    ("attack3", Keys::ATTACK3),
    ("attack4", Keys::ATTACK4),
    ("jump", Keys::JUMP),
    ("special", Keys::SPECIAL),
    ("start", Keys::START),
];

/// Each change of the keys, with the frame from which it holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct InputLog(Vector<(FrameNumber, Input)>);

impl InputLog {
    pub fn at(&self, frame: FrameNumber) -> Input {
        self.from(frame).next().unwrap_or_default()
    }

    /// The keys of each frame from one on, without end.
    pub fn from(&self, first: FrameNumber) -> impl Iterator<Item = Input> {
        let mut known = self.0.binary_search_by_key(&first, |&(from, _)| from).unwrap_or_else(|after| after);
        let mut held = known.checked_sub(1).map_or_else(Input::default, |last| self.0[last].1);
        let mut change = self.0.get(known);
        (first.0..=u32::MAX).map(move |frame| {
            while let Some(&(_, input)) = change.filter(|(from, _)| from.0 <= frame) {
                (held, known) = (input, known + 1);
                change = self.0.get(known);
            }
            held
        })
    }

    /// Holds these keys from a frame on, in place of whatever was to come after it.
    pub fn hold(&mut self, frame: FrameNumber, input: Input) {
        while self.0.back().is_some_and(|&(from, _)| from >= frame) {
            self.0.pop_back();
        }
        if self.0.back().map_or_else(Input::default, |&(_, held)| held) != input {
            self.0.push_back((frame, input));
        }
    }

    pub fn last_change(&self) -> Option<FrameNumber> {
        self.0.back().map(|&(frame, _)| frame)
    }

    /// Reads lines of `FRAME key key...`. The keys after `p2`, `p3` or `p4` are that player's.
    pub fn parse(file: &str, text: &[u8]) -> Result<Self, Box<Problem>> {
        let (text, mut log, mut earliest) = (crate::text::decode(text), Self::default(), 0);
        for (line, number) in text.lines().zip(1..) {
            let mistake = |message: String| {
                Box::new(Problem { source_line: Some(line.into()), ..Problem::error(message).at(file, number) })
            };
            let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
            let Some(first) = words.next() else { continue };
            let frame: u32 =
                first.parse().map_err(|_| mistake(format!("expected a frame number, but found `{first}`")))?;
            if frame < std::mem::replace(&mut earliest, frame) {
                return Err(mistake(format!("frame {frame} comes after a later one")));
            }
            let input = parse_keys(words).map_err(mistake)?;
            log.hold(FrameNumber(frame), input);
            // A line that changes nothing still says how long the scene is.
            if log.last_change() != Some(FrameNumber(frame)) {
                log.0.push_back((FrameNumber(frame), input));
            }
        }
        Ok(log)
    }
}

fn parse_keys<'a>(words: impl Iterator<Item = &'a str>) -> Result<Input, String> {
    let (mut input, mut player) = (Input::default(), 0);
    for word in words {
        if let Some(next) = (0..PLAYERS).find(|index| word.eq_ignore_ascii_case(&format!("p{}", index + 1))) {
            player = next;
        } else {
            let key = KEY_NAMES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
            input.0[player] |= key
                .ok_or_else(|| {
                    format!("`{word}` is not a key; expected one of {}", KEY_NAMES.map(|(name, _)| name).join(", "))
                })?
                .1;
        }
    }
    Ok(input)
}

/// As an input file.
impl fmt::Display for InputLog {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (frame, input) in &self.0 {
            write!(out, "{}", frame.0)?;
            for (player, keys) in input.0.iter().enumerate().filter(|(_, keys)| !keys.is_empty()) {
                if player > 0 {
                    write!(out, " p{}", player + 1)?;
                }
                KEY_NAMES
                    .iter()
                    .filter(|(_, key)| keys.contains(*key))
                    .try_for_each(|(name, _)| write!(out, " {name}"))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
