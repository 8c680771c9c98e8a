//! Words for what the engine observed.

use super::Finding;
use crate::event::{Event, Observation};
use crate::{Position, Severity, Trace};

/// A thinkscript may be left due for a tick or two on its way to a schedule.
const TICKS_LEFT_DUE: u64 = 3;

impl Trace {
    pub(super) fn observed_findings(&self) -> impl Iterator<Item = Finding> {
        self.index().signs.observed.values().filter_map(|&(at, event, count)| {
            let Event::Observed { what, entity, line } = event else { return None };
            let (severity, message) =
                self.explain(what, at, &entity.map_or("it".into(), |entity| self.entity_label(entity)));
            (what != Observation::ThinksEveryTick || count >= TICKS_LEFT_DUE).then(|| Finding {
                id: what.into(),
                severity,
                message,
                at,
                entity,
                line,
                count,
            })
        })
    }

    fn explain(&self, what: Observation, at: Position, who: &str) -> (Severity, String) {
        use Observation::*;
        let (name, label) = (<&str>::from, |entity| self.entity_label(entity));
        let message = match what {
            NextThinkInThePast(tick) => format!("At tick {}, a script sets nextthink to {}, which has passed. It is a time and not a delay, so add elapsed_time to it.", self.tick_at(at), tick.0),
            ThinksEveryTick => format!("The thinkscript of {who} runs every tick, as nothing moves its nextthink. With no native think routine, the script must set it."),
            AiDisableTooLate => format!("The thinkscript of {who} disables AI after native thinking has run, so that counts from the next think event. To stop the first too, disable it in onspawnscript."),
            ActionDespiteAiDisable => format!("The action handler of {who} runs although its AI is disabled. To end what it is doing, clear takeaction as well."),
            ReturnValueIgnored(hook) => format!("The {} of {who} returns a value, which OpenBOR ignores. To change what happens, set a property such as health.", name(hook)),
            RemovedBeforeThinkscript => format!("A native handler removes {who} inside its think event, before its thinkscript. Put last things in an onkillscript."),
            OrderDependent { writer } => format!("A script of {who} reads a variable that one of {} set earlier in the same tick. If the two were the other way round in the list, it would get the value from before.", label(writer)),
            StaleHandle { was, now: None } => format!("A script uses a handle to {}, which has been removed. Clear the variable in its onkillscript, or test `exists` first.", label(was)),
            StaleHandle { was, now: Some(now) } => format!("A script uses a handle to {}, which was removed, so it reaches {} in its place. Clear the variable in its onkillscript.", label(was), label(now)),
            LocalAssignmentIgnored(local) => format!("The ondeathscript of {who} sets `{}`, which is only a copy. Health alone decides the death check, so set that.", self.name(local)),
            LocalNotSupplied(hook, local) => format!("`{}` is read, but OpenBOR does not give it to {} and the script never sets it, so it is always empty. Check its spelling, or pass it in an entity variable.", self.name(local), name(hook)),
            LastHitTooLate(hook) => format!("The {} of {who} changes lasthitc after the hit has landed, which does nothing. Cancel a hit in ondoattackscript.", name(hook)),
            GlobalModelOnDeath => "The ondeathscript of global_model is not run for other models. Give it to each model that needs it.".into(),
            RecursionSharesVariables => "This call runs a function that is still running, and overwrites the variables that it reads afterwards. All calls share one set, so use a loop.".into(),
            MissingReturn => "The result of this call is used, but the function ended without returning a value. It repeats its last result, so add a `return`.".into(),
            EmptyArithmetic => "This arithmetic gives an empty value, from an operand that is empty or no number, or from a division by zero. Give the variable a first value, or test it with isempty().".into(),
        };
        let is_note = matches!(
            what,
            AiDisableTooLate | ActionDespiteAiDisable | RemovedBeforeThinkscript | OrderDependent { .. }
        );
        (if is_note { Severity::Note } else { Severity::Warning }, message)
    }
}
