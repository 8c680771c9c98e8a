//! Each finding is raised by its mistake, and not by correct code that is nearly the same.

use borscope_traces::Severity;

use crate::support::{Project, SAMPLES};

#[track_caller]
fn tells_apart(id: &str, frames: u32, mistaken: Project, correct: Project) {
    let ids =
        |project: Project| project.play(frames).findings().into_iter().map(|finding| finding.id).collect::<Vec<_>>();
    let (raised, quiet) = (ids(mistaken), ids(correct));
    assert!(
        raised.contains(&id) && !quiet.contains(&id),
        "{id}: the mistake gives {raised:?}, and correct code {quiet:?}"
    );
}

fn thinking(body: &str) -> Project {
    Project::subject("", "thinkscript", body)
}

/// The subject takes `force` damage, with a knockdown of `fall`, every 60 ticks.
fn struck(force: u32, fall: u32, hook: &str, body: &str) -> Project {
    let strike = format!(
        r#"void main() {{ if (openborvariant("elapsed_time") % 60 == 10) damageentity(getlocalvar("self"), getentity(0), {force}, {fall}, ATK_NORMAL); }}"#
    );
    Project::subject("script data/strike.c", hook, body).add("data/strike.c", strike)
}

fn dying(body: &str) -> Project {
    struck(50, 0, "ondeathscript", body)
}

fn prop(project: Project, name: &str, hook: &str, body: &str) -> Project {
    let script = format!(
        r#"void main() {{ void self = getlocalvar("self"); int now = openborvariant("elapsed_time"); {body} }}"#
    );
    project.spawn(name, &format!("type none\n{hook} data/{name}.c")).add(&format!("data/{name}.c"), script)
}

const RESCUE: &str = r#"changeentityproperty(self, "health", 1);"#;
const DISABLE: &str = r#"changeentityproperty(self, "noaicontrol", 1);"#;

#[test]
fn mistakes_of_scheduling() {
    let set = |time| format!(r#"changeentityproperty(self, "nextthink", {time});"#);
    tells_apart("nextthink-in-the-past", 40, thinking(&set("20")), thinking(&set("now + 20")));
    let lamp = |body: &str| prop(Project::empty(), "lamp", "thinkscript", body);
    tells_apart("thinks-every-tick", 10, lamp(""), lamp(&set("now + 1")));
    tells_apart("ai-disable-too-late", 10, thinking(DISABLE), Project::subject("", "script", DISABLE));
    let hurt = |force| struck(force, 0, "thinkscript", &format!("if (now == 9) {DISABLE}"));
    tells_apart("action-despite-ai-disable", 20, hurt(1), thinking(&format!("if (now == 9) {DISABLE}")));
    tells_apart("return-value-ignored", 4, thinking("return 1;"), thinking("return;"));
    let delayed = |time| {
        Project::subject("thinkscript data/think.c", "onspawnscript", &set(time)).add("data/think.c", "void main() {}")
    };
    tells_apart("hook-never-ran", 20, delayed("500"), delayed("10"));
    let leaving =
        |body| Project::subject("thinkscript data/think.c", "script", body).add("data/think.c", "void main() {}");
    tells_apart(
        "removed-before-thinkscript",
        6,
        leaving(r#"changeentityproperty(self, "takeaction", "suicide");"#),
        leaving("killentity(self);"),
    );
}

#[test]
fn mistakes_of_order() {
    let pair = |read: &str| {
        prop(
            prop(Project::empty(), "writer", "script", r#"if (now == 3) setglobalvar("a", 1);"#),
            "reader",
            "script",
            read,
        )
    };
    tells_apart(
        "order-dependent",
        6,
        pair(r#"if (now == 3) getglobalvar("a");"#),
        pair(r#"if (now == 4) getglobalvar("a");"#),
    );
    let keeper = |property| {
        let gone = prop(Project::empty(), "gone", "script", r#"setglobalvar("kept", self); killentity(self);"#);
        prop(
            gone,
            "keeper",
            "script",
            &format!(r#"if (now == 4) getentityproperty(getglobalvar("kept"), "{property}");"#),
        )
    };
    tells_apart("stale-handle", 6, keeper("x"), keeper("exists"));
    let mover = |speed| {
        prop(
            prop(Project::empty(), "gone", "script", "if (now == 3) killentity(self);"),
            "mover",
            "script",
            &format!(r#"changeentityproperty(self, "xdir", {speed});"#),
        )
    };
    tells_apart("move-lost-to-compaction", 6, mover(1), mover(0));
}

#[test]
fn mistakes_of_dying() {
    let ending =
        |body| Project::subject("ondeathscript data/death.c", "script", body).add("data/death.c", "void main() {}");
    let damage = "if (now == 5) damageentity(self, self, 50, 0, ATK_NORMAL);";
    tells_apart("removed-without-ondeath", 900, ending("killentity(self);"), ending(damage));
    let zero = r#"if (now == 5) changeentityproperty(self, "health", 0);"#;
    tells_apart("zero-health-but-alive", 20, ending(zero), ending(&format!("{zero} {damage}")));
    tells_apart(
        "local-assignment-ignored",
        20,
        dying(r#"setlocalvar("damage", 0);"#),
        dying(r#"setlocalvar("deaths", 1);"#),
    );
    tells_apart(
        "local-not-supplied",
        20,
        dying(r#"getlocalvar("blocked");"#),
        dying(r#"if (!getlocalvar("blocked")) setlocalvar("blocked", 1);"#),
    );
    let cancel = r#"changeopenborvariant("lasthitc", 0);"#;
    tells_apart("lasthitc-too-late", 20, dying(cancel), struck(50, 0, "ondoattackscript", cancel));
    tells_apart("ondeath-repeats", 200, dying(RESCUE), dying(&format!("if (now < 100) {RESCUE}")));
    let sturdy = |fall| struck(10, fall, "ondeathscript", RESCUE);
    tells_apart("survivor-keeps-effects", 20, sturdy(1), sturdy(0));
    let shared = |hook| {
        Project::empty()
            .model("global_model", &format!("type none\n{hook} data/all.c"))
            .add("data/all.c", "void main() {}")
    };
    tells_apart("global-model-ondeath", 2, shared("ondeathscript"), shared("onspawnscript"));
}

#[test]
fn mistakes_that_keep_a_level_going() {
    let minion = |defense| {
        let project = Project::subject("", "script", "if (now == 5) damageentity(self, self, 50, 0, ATK_NORMAL);");
        let mut project = project.spawn("minion", &format!("type enemy\nhealth 20\n{defense}"));
        let level = project.files.get_mut("data/level.txt").unwrap();
        *level = String::from_utf8_lossy(level).replace("spawn subject\n", "spawn subject\nboss 1\n").into();
        project
    };
    tells_apart(
        "survived-cleanup-damage",
        20,
        minion("defense all 0.5\ndefense boss_death 0.5"),
        minion("defense burn 0.5"),
    );
    let waiting = |x| {
        let mut project = Project::subject("nomove 1", "script", &format!(r#"changeentityproperty(self, "x", {x});"#));
        let level = project.files.get_mut("data/level.txt").unwrap();
        *level = String::from_utf8_lossy(level).replace("wait\nat 900000", "").into();
        project
    };
    tells_apart("level-held-open", 1400, waiting(900), waiting(200));
}

#[test]
fn traps_of_the_language() {
    let calling = |function: &str| {
        Project::subject("", "onspawnscript", "log(work(3) + 1);")
            .add("data/hook.c", format!("int work(int n) {{ {function} }}"))
    };
    let recursive = |last| calling(&format!("if (n < 1) return 1; return {last};"));
    tells_apart("recursion-shares-variables", 2, recursive("work(n - 1) * n"), recursive("work(n - 1)"));
    tells_apart("missing-return", 2, calling("if (n > 5) return 1;"), calling("if (n > 2) return 1;"));
    tells_apart("empty-arithmetic", 2, calling("return 1 / (n - 3);"), calling("return 1 / (n - 2);"));
}

#[test]
fn repeats_are_counted_and_lead_to_their_line() {
    let trace = thinking("return 1;").play(10);
    let [finding] = &trace.findings()[..] else { panic!("{:?}", trace.findings()) };
    assert_eq!(
        (finding.count, trace.tick_at(finding.at), trace.short_place(finding.line.unwrap())),
        (5, 1, "hook.c:3".into())
    );
}

#[test]
fn the_correct_samples_raise_no_warning() {
    for name in SAMPLES {
        let findings = Project::sample(name).play(900).findings();
        assert!(findings.iter().all(|finding| finding.severity == Severity::Note), "{name}: {findings:?}");
    }
}

#[test]
fn each_common_mistake_is_found() {
    let findings = Project::sample("common-mistakes").play(331).findings();
    let mut warnings: Vec<_> =
        findings.iter().filter(|finding| finding.severity == Severity::Warning).map(|finding| finding.id).collect();
    warnings.sort_unstable();
    warnings.dedup();
    let planted = [
        "lasthitc-too-late",
        "local-not-supplied",
        "nextthink-in-the-past",
        "return-value-ignored",
        "stale-handle",
        "thinks-every-tick",
        "zero-health-but-alive",
    ];
    assert_eq!(warnings, planted);
}
