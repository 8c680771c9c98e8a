//! Every way to lose health is explained by the same pipeline.

use borscope_traces::event::DamageSource;
use borscope_traces::{Outcome, Rules, Stage, Trace, Wound};

use crate::support::{Project, logged, project};

fn case(name: &str) -> Trace {
    let folder = project().join("tests/cases/death").join(name);
    let settings: toml::Table = std::fs::read_to_string(folder.join("case.toml")).unwrap().parse().unwrap();
    let number = |key: &str| settings[key].as_integer().unwrap() as u32;
    Project::read(&folder).with(|setup| setup.fps = number("fps")).play(number("frames"))
}

fn stages_taken(trace: &Trace, wound: &Wound) -> Vec<Stage> {
    trace.pipeline(wound).stages.iter().filter(|report| !report.notes.is_empty()).map(|report| report.stage).collect()
}

#[test]
fn each_source_of_lethal_damage_reaches_the_death_check() {
    for (name, source) in [
        ("hook-order-lethal-hit", DamageSource::Attack),
        ("block-chip-lethal", DamageSource::BlockChip),
        ("landing-damage-lethal", DamageSource::Landing),
        ("recursive-lethal-tick", DamageSource::OverTime),
        ("pit-death", DamageSource::Pit),
        ("lifespan-death", DamageSource::Lifespan),
        ("time-over", DamageSource::TimeOver),
        ("boss-death-kills-enemies", DamageSource::BossDeath),
        ("damageentity-with-handler", DamageSource::Script),
    ] {
        let trace = case(name);
        let wounds = &trace.index().wounds;
        let wound = wounds.iter().find(|wound| wound.source == source && wound.outcome == Outcome::Killed);
        let taken = stages_taken(&trace, wound.unwrap_or_else(|| panic!("{name}: {wounds:?}")));
        assert!([Stage::LethalTest, Stage::DeathCheck].iter().all(|stage| taken.contains(stage)), "{name}: {taken:?}");
    }
}

#[test]
fn each_branch_shows_as_its_stage() {
    for (name, stage) in [
        ("nokill-floor", Stage::NoKillFloor),
        ("takedamage-restores-health", Stage::TakeDamage),
        ("invincible-hp-minimum", Stage::Invincibility),
        ("score-on-commit", Stage::DefeatCredit),
        ("item-drop-on-commit", Stage::ItemDrop),
        ("boss-count-on-commit", Stage::BossCompletion),
    ] {
        let trace = case(name);
        assert!(trace.index().wounds.iter().any(|wound| stages_taken(&trace, wound).contains(&stage)), "{name}");
    }
}

#[test]
fn an_ondeathscript_that_restores_health_is_named_in_the_verdict() {
    let trace = Project::sample("lethal-hits").play(420);
    let wound = trace.index().wounds.iter().find(|wound| wound.outcome == Outcome::Survived).unwrap();
    let pipeline = trace.pipeline(wound);
    assert_eq!(pipeline.stages.iter().find(|report| report.stage == Stage::OnDeath).unwrap().health, Some(1));
    assert!(pipeline.verdict.contains("ondeathscript"), "{}", pipeline.verdict);
}

#[test]
fn only_the_manual_removes_a_healthy_entity_that_has_no_damage_handler() {
    let script = r#"void main() { void self = getlocalvar("self"); damageentity(self, self, 1, 0, ATK_NORMAL); }"#;
    let project = Project::empty().spawn("prop", "type none\nhealth 50\nscript data/hurt.c").add("data/hurt.c", script);
    let is_removed =
        |rules| project.clone().with(|setup| setup.rules = rules).play(5).index().lives[1].removed.is_some();
    assert_eq!([Rules::Engine, Rules::Manual].map(is_removed), [false, true]);
}

#[test]
fn an_attack_keeps_its_tag() {
    let attack = "anim attack1\ndelay 5\noffset 16 63\nattack 0 0 300 60 5\nattack.tag 7\nframe data/box.png\n";
    let project = Project::subject("", "takedamagescript", r#"log(getlocalvar("tag") + "\n");"#);
    assert_eq!(logged(&project.add("data/hero.txt", attack).keys("4 attack\n8").play(30)), ["7"]);
}
