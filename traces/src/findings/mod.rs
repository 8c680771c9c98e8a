//! Findings: the mistakes that a run shows, each named and explained.

mod damage;
mod lives;
mod observed;
mod signs;

use std::collections::BTreeMap;

pub(crate) use signs::Signs;

use crate::event::{EntityId, SourceLine};
use crate::{Position, Severity, Trace};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub id: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The first time that it happened, and to whom.
    pub at: Position,
    pub entity: Option<EntityId>,
    pub line: Option<SourceLine>,
    pub count: u64,
}

impl Finding {
    fn new(id: &'static str, severity: Severity, at: Position, entity: EntityId, message: String) -> Self {
        Self { id, severity, message, at, entity: Some(entity), line: None, count: 1 }
    }
}

impl Trace {
    /// Warnings first, and then by time. Repeats for one model at one line are counted together.
    pub fn findings(&self) -> Vec<Finding> {
        let mut groups = BTreeMap::<_, Finding>::new();
        for finding in self.findings_in_lives().into_iter().chain(self.findings_in_damage()) {
            let model = finding.entity.and_then(|entity| Some(self.index().life(entity)?.model));
            let key = (finding.id, model, finding.line.map(|line| (line.file, line.line)));
            groups.entry(key).and_modify(|first| first.count += finding.count).or_insert(finding);
        }
        let mut findings: Vec<_> = self.observed_findings().chain(groups.into_values()).collect();
        findings.sort_by_key(|finding| (finding.severity == Severity::Note, finding.at, finding.id));
        findings
    }

    /// The first time from `position` on that a script reads what another entity's wrote in the same tick:
    /// when, the writer and the reader.
    pub fn next_crossing(&self, position: Position) -> Option<(Position, EntityId, EntityId)> {
        let crossings = &self.index().signs.crossings;
        crossings
            .get(crossings.binary_search_by_key(&position, |crossing| crossing.0).unwrap_or_else(|after| after))
            .copied()
    }
}
