//! One hit's way through the damage pipeline.

use strum::IntoEnumIterator;

use crate::event::{Cause, DamageStep, Event, Hook, Scope, Write};
use crate::wording::source_text;
use crate::{Outcome, Position, Trace, Wording, Wound, removal_reason};

/// In the order that a hit goes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum Stage {
    Source,
    Acceptance,
    #[strum(serialize = "Block or counter")]
    Block,
    #[strum(serialize = "Offense and defense")]
    Scaling,
    #[strum(serialize = "Health")]
    Health,
    #[strum(serialize = "No-kill floor")]
    NoKillFloor,
    #[strum(serialize = "takedamagescript")]
    TakeDamage,
    #[strum(serialize = "Lethal test")]
    LethalTest,
    Invincibility,
    #[strum(serialize = "ondeathscript")]
    OnDeath,
    #[strum(serialize = "Death check")]
    DeathCheck,
    #[strum(serialize = "Defeat credit")]
    DefeatCredit,
    #[strum(serialize = "Item drop")]
    ItemDrop,
    #[strum(serialize = "Boss completion")]
    BossCompletion,
    Reaction,
    Corpse,
    /// This comes later, and is no part of the hit.
    Removal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    /// Every stage, taken or not.
    pub stages: Vec<StageReport>,
    /// How it came out and why, in a sentence.
    pub verdict: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StageReport {
    pub stage: Stage,
    /// What happened there. Empty for a branch that was not taken.
    pub notes: Vec<(Position, Wording)>,
    /// The target's health after it.
    pub health: Option<i32>,
}

impl Stage {
    fn of(step: DamageStep) -> Self {
        use DamageStep::*;
        match step {
            OwnedBy(_) => Self::Source,
            Refused(_) => Self::Acceptance,
            BlockFailed(_) | Blocked | Countered | Chip { .. } => Self::Block,
            NoHurt | GuardBroken | Computed { .. } | Nullified => Self::Scaling,
            Applied { .. } | NoHandler { .. } => Self::Health,
            NoKillFloor | ChipFloor => Self::NoKillFloor,
            TakeDamage { .. } => Self::TakeDamage,
            LethalTest { .. } => Self::LethalTest,
            InvincibleMinimum | InvincibleReset => Self::Invincibility,
            OnDeath { .. } => Self::OnDeath,
            DeathCheck { .. } => Self::DeathCheck,
            DefeatCredit { .. } => Self::DefeatCredit,
            ItemDropped(_) => Self::ItemDrop,
            BossDefeated { .. } => Self::BossCompletion,
            Reacted(_) => Self::Reaction,
        }
    }

    fn of_hook(hook: Hook) -> Self {
        match hook {
            Hook::OnDoAttack => Self::Acceptance,
            Hook::DidBlock => Self::Block,
            Hook::TakeDamage => Self::TakeDamage,
            Hook::OnDeath => Self::OnDeath,
            _ => Self::Reaction,
        }
    }
}

impl Trace {
    pub fn pipeline(&self, wound: &Wound) -> Pipeline {
        let mut stages: Vec<_> =
            Stage::iter().map(|stage| StageReport { stage, notes: Vec::new(), health: None }).collect();
        let mut add = |stage: Stage, at, wording: Wording, health: Option<i32>| {
            let report = &mut stages[stage as usize];
            report.notes.extend((!wording.title.is_empty()).then_some((at, wording)));
            report.health = health.or(report.health);
        };
        // The scopes inside this wound's own, and what kept the target alive.
        let (mut inner, mut saviour) = (Vec::<Option<Scope>>::new(), None);
        for (at, event) in self.events(wound.span.clone()) {
            let hook = inner
                .iter()
                .flatten()
                .next()
                .and_then(|scope| if let Scope::Hook { hook, .. } = *scope { Some(hook) } else { None });
            let is_own = inner.iter().all(Option::is_none);
            match event {
                Event::Entered(
                    Scope::Hit { attack_type, force, health, .. } | Scope::Damage { attack_type, force, health, .. },
                ) if inner.is_empty() => {
                    let by = if wound.attacker == wound.target {
                        String::new()
                    } else {
                        format!(" by {}", self.entity_label(wound.attacker))
                    };
                    let detail = format!("{}, force {force}", self.attack_type_name(attack_type));
                    add(
                        Stage::Source,
                        at,
                        Wording { title: format!("{}{by}", source_text(wound.source)), detail },
                        Some(health),
                    );
                    inner.push(None);
                }
                Event::Entered(Scope::Damage { target, .. }) if is_own && target == wound.target => inner.push(None),
                Event::Entered(scope) => {
                    if let Scope::Hook {
                        hook: hook @ (Hook::OnDoAttack | Hook::DidBlock | Hook::TakeDamage | Hook::OnDeath),
                        script,
                        ..
                    } = scope
                        && is_own
                    {
                        let title = if hook == Hook::OnDoAttack {
                            format!("ondoattackscript of {}", self.describe(event).detail)
                        } else {
                            "runs".into()
                        };
                        add(Stage::of_hook(hook), at, Wording { title, detail: self.short_place(script) }, None);
                    }
                    inner.push(Some(scope));
                }
                Event::Left { .. } => _ = inner.pop(),
                Event::Wrote { entity, write: write @ Write::Health { old, new }, cause: Cause::Script(line) }
                    if entity == wound.target =>
                {
                    let (hook, place) = (hook.unwrap_or(Hook::OnPain), self.short_place(line));
                    saviour = (old <= 0 && new > 0)
                        .then(|| format!("its {}, at {place}: {}", <&str>::from(hook), self.write_text(write)))
                        .or(saviour);
                    add(Stage::of_hook(hook), at, Wording { title: self.write_text(write), detail: place }, Some(new));
                }
                Event::Damage { step, health } if is_own => {
                    let wording = self.describe(event);
                    if matches!(Stage::of(step), Stage::NoKillFloor | Stage::Invincibility) {
                        saviour = Some(format!(
                            "{}: {}",
                            if Stage::of(step) == Stage::NoKillFloor { "the no-kill floor" } else { &wording.detail },
                            wording.title
                        ));
                    }
                    let has_run =
                        matches!(step, DamageStep::TakeDamage { ran: true } | DamageStep::OnDeath { ran: true });
                    add(Stage::of(step), at, if has_run { Wording::default() } else { wording }, Some(health));
                }
                _ => {}
            }
        }
        if let Some((at, trigger)) =
            self.index().life(wound.target).and_then(|life| life.removed).filter(|_| wound.outcome == Outcome::Killed)
        {
            let later = self.step_at(at).0.saturating_sub(self.step_at(wound.span.end).0);
            add(
                Stage::Removal,
                at,
                Wording { title: format!("{later} ticks later"), detail: removal_reason(trigger).into() },
                None,
            );
        }
        if let Some(at) =
            self.index().life(wound.target).and_then(|life| life.corpse).filter(|_| wound.outcome == Outcome::Killed)
        {
            add(
                Stage::Corpse,
                at,
                Wording { title: format!("from tick {}", self.tick_at(at)), detail: "it stays in the list".into() },
                None,
            );
        }
        Pipeline { verdict: self.verdict(wound, &stages, saviour), stages }
    }

    fn verdict(&self, wound: &Wound, stages: &[StageReport], saviour: Option<String>) -> String {
        let (target, (before, after)) = (self.entity_label(wound.target), wound.health);
        let last_note = |stage: Stage| {
            stages[stage as usize].notes.last().map(|(_, wording)| wording.detail.clone()).unwrap_or_default()
        };
        match wound.outcome {
            Outcome::Killed => {
                format!("{target} is killed by {}: health {before} → {after}.", source_text(wound.source))
            }
            Outcome::Survived => saviour.map_or_else(
                || format!("{target} is not dead, at health {after}."),
                |saviour| format!("{target} is saved by {saviour}."),
            ),
            Outcome::Hurt => format!("{target} lives: health {before} → {after}."),
            Outcome::Blocked => format!("{target} stops the hit."),
            Outcome::Refused => format!("{target} is not hurt: {}.", last_note(Stage::Acceptance)),
        }
    }
}
