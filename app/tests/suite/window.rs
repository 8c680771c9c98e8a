//! The real window, driven by clicks and keys.

use std::path::{Path, PathBuf};
use std::time::Duration;

use borscope::window::Window;
use borscope_traces::{Setup, Trace};
use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::support::{Project, sample_folder};

struct User(Harness<'static, Window>);

impl User {
    fn opens(path: Option<PathBuf>) -> Self {
        Self(Harness::builder().with_size([1440.0, 900.0]).build_eframe(|creation| Window::new(creation, path, None)))
    }

    /// The engine answers from its own thread, so anything may take a few frames.
    #[track_caller]
    fn waits(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        for _ in 0..1500 {
            self.0.step();
            if is_there(self) {
                return self.0.run_steps(3);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let labels: Vec<_> = self
            .0
            .query_all_by_label_contains("")
            .filter_map(|node| node.accesskit_node().label().or(node.value()))
            .collect();
        panic!("never saw {what} among {labels:?}");
    }

    #[track_caller]
    fn sees(&mut self, words: &str) {
        self.waits(words, |user| user.0.query_all_by_label_contains(words).next().is_some());
    }

    #[track_caller]
    fn clicks(&mut self, label: &str) {
        self.sees(label);
        let exact = self.0.query_all_by_label(label).next();
        exact.or_else(|| self.0.query_all_by_label_contains(label).next()).unwrap().click();
        self.0.run_steps(3);
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    fn gives_path(&mut self, path: &Path) {
        self.sees("Path");
        self.presses(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, "Path").type_text(path.to_str().unwrap());
        self.0.run_steps(2);
        self.presses(Modifiers::NONE, Key::Enter);
    }

    fn tick(&self) -> Option<u32> {
        Some(self.0.query_by_label("Tick at the cursor")?.accesskit_node().numeric_value()? as u32)
    }

    #[track_caller]
    fn is_at(&mut self, tick: u32) {
        self.waits(&format!("tick {tick}"), |user| user.tick() == Some(tick));
    }

    /// Goes to the first lethal hit and picks it from the list.
    fn finds_a_lethal_hit(&mut self, victim: &str) -> u32 {
        self.presses(Modifiers::NONE, Key::Home);
        self.presses(Modifiers::NONE, Key::L);
        self.clicks(victim);
        self.sees("Death check");
        self.tick().unwrap()
    }
}

fn tour(name: &str, title: &str) {
    let project = Project::sample(name);
    let expected = project.play(project.keys.last_change().unwrap().0 + 1);
    let wound = expected.index().wounds.iter().find(|wound| wound.outcome.is_lethal()).unwrap();
    let (victim, lethal_tick) = (
        format!("{} {}", expected.entity_label(wound.target), format!("{:?}", wound.outcome).to_lowercase()),
        expected.clock(expected.step_at(wound.span.end)).0,
    );
    let last_tick = expected.clock(expected.last_step()).0;

    let mut user = User::opens(None);
    user.clicks(title);
    user.waits("the whole scene", |user| {
        user.0.query_by_label_contains("Recording").is_none() && user.tick() > Some(0)
    });
    user.presses(Modifiers::NONE, Key::End);
    user.is_at(last_tick);
    user.presses(Modifiers::SHIFT, Key::ArrowLeft);
    user.presses(Modifiers::NONE, Key::ArrowRight);
    user.is_at(last_tick - 9);

    let ruler = user.0.get_by_label("Ruler").rect();
    let [from, to] = [0.8, 0.3].map(|along| ruler.lerp_inside([along, 0.5]));
    user.0.hover_at(from);
    user.0.drag_at(from);
    user.0.run_steps(2);
    user.0.hover_at(to);
    user.0.run_steps(2);
    user.0.drop_at(to);
    user.waits("an early tick", |user| user.tick().is_some_and(|tick| (1..last_tick / 2).contains(&tick)));
    assert_eq!(user.finds_a_lethal_hit(&victim), lethal_tick);

    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("run.bortrace");
    user.presses(Modifiers::COMMAND, Key::S);
    user.gives_path(&path);
    user.sees("Saved");
    assert_eq!(Trace::open(&path).unwrap().trace.end(), expected.end());

    user.presses(Modifiers::COMMAND, Key::W);
    user.clicks("run.bortrace");
    user.is_at(lethal_tick);
    assert_eq!(user.finds_a_lethal_hit(&victim), lethal_tick);
}

#[test]
fn the_cadence_sample_is_stepped_scrubbed_saved_and_reopened() {
    tour("ai-cadence", "AI cadence");
}

#[test]
fn the_lethal_hits_sample_is_stepped_scrubbed_saved_and_reopened() {
    tour("lethal-hits", "Lethal hits");
}

#[test]
fn the_order_sample_is_stepped_scrubbed_saved_and_reopened() {
    tour("entity-order", "Entity order");
}

#[test]
fn a_setup_is_loaded_saved_and_started() {
    let scratch = tempfile::tempdir().unwrap();
    let (first, second) = (scratch.path().join("first.ron"), scratch.path().join("second.ron"));
    std::fs::write(&first, "(arena: [(model: \"ogre\")], seed: 5)").unwrap();
    let mut user = User::opens(Some(sample_folder("lethal-hits")));
    user.clicks("Load…");
    user.gives_path(&first);
    user.clicks("Save…");
    user.gives_path(&second);
    assert_eq!(Setup::open(&second), Setup::open(&first));
    user.clicks("Start");
    user.sees("ogre");
    assert!(user.0.query_all_by_label_contains("troll").next().is_none());
}

#[test]
fn closing_asks_before_it_loses_a_recording() {
    let mut user = User::opens(Some(sample_folder("ai-cadence")));
    user.clicks("Start");
    user.waits("the first frame", |user| user.tick() > Some(0) && user.0.query_by_label("Recording").is_none());
    user.presses(Modifiers::NONE, Key::Space);
    user.waits("the game to run", |user| user.tick() > Some(20));
    user.presses(Modifiers::COMMAND, Key::W);
    user.clicks("Discard");
    user.sees("Samples");
}

impl User {
    fn chooses_for(&mut self, row: &str, choice: &str) {
        self.sees(row);
        self.0.query_all_by_label_contains(row).next().unwrap().click_secondary();
        self.0.run_steps(3);
        self.clicks(choice);
    }

    fn types(&mut self, field: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.0.run_steps(2);
        self.presses(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.0.run_steps(2);
    }

    fn opens_sample(title: &str, sight: &str) -> Self {
        let mut user = Self::opens(None);
        user.clicks(title);
        user.sees(sight);
        user
    }
}

#[test]
fn an_ondeathscript_is_stopped_in_and_stepped_both_ways() {
    let mut user = User::opens_sample("Lethal hits", "is saved by");
    user.presses(Modifiers::NONE, Key::Home);
    user.clicks("Breakpoints");
    user.clicks("Break on…");
    user.clicks("ondeathscript");
    user.presses(Modifiers::NONE, Key::F5);
    user.sees("Running Line 4");
    for _ in 0..2 {
        user.presses(Modifiers::NONE, Key::F10);
    }
    user.sees("Running Line 8: changeentityproperty");
    user.sees("health -5");
    user.presses(Modifiers::NONE, Key::F10);
    user.sees("health 1");
    user.presses(Modifiers::CTRL | Modifiers::COMMAND, Key::F11);
    user.sees("Running Line 8");
    user.sees("health -5");
}

#[test]
fn why_nextthink_lands_on_the_line_that_set_it() {
    let mut user = User::opens_sample("AI cadence", "think routine");
    for _ in 0..3 {
        user.presses(Modifiers::SHIFT, Key::ArrowLeft);
    }
    user.sees("by sentry_think.c");
    user.0
        .query_all_by_role(Role::ListItem)
        .find(|row| row.accesskit_node().label().is_some_and(|label| label.starts_with("nextthink ")))
        .unwrap()
        .click_secondary();
    user.clicks("Why this value?");
    user.sees("Running Line");
    assert!(user.0.get_by_label_contains("Running Line").accesskit_node().label().unwrap().contains("+ interval"));
}

#[test]
fn a_boss_with_less_health_dies_in_its_branch_only() {
    let scratch = tempfile::tempdir().unwrap();
    let mut project = Project::sample("lethal-hits").with(|setup| setup.health = vec![("ogre".into(), 500)]);
    project.files.insert("data/scripts/ogre_death.c".into(), b"void main() {}".into());
    let mut user = User::plays(&project, scratch.path());
    user.presses(Modifiers::NONE, Key::Home);
    user.clicks("ogre #4");
    user.chooses_for("health 500", "Change it in a branch…");
    user.types("Script", "changeentityproperty(self, \"health\", 1)");
    user.clicks("What if");
    user.sees("there it lasts to the end");
    user.presses(Modifiers::NONE, Key::Num2);
    user.sees("5 lethal hits");
    user.clicks("the original");
    user.sees("4 lethal hits");
}

impl User {
    /// Opens a game from a folder, and waits until its keys are played.
    fn plays(project: &Project, folder: &Path) -> Self {
        project.write_to(folder);
        let start = Some((project.setup.clone(), project.keys.clone()));
        let mut user = Self(
            Harness::builder()
                .with_size([1440.0, 900.0])
                .build_eframe(|creation| Window::new(creation, Some(folder.into()), start)),
        );
        user.waits("the whole scene", |user| user.0.query_by_label("Recording").is_none() && user.tick() > Some(0));
        user
    }
}

#[test]
fn a_saved_script_is_replayed_to_the_same_tick() {
    let scratch = tempfile::tempdir().unwrap();
    let project =
        Project::subject("", "thinkscript", "changeentityproperty(self, \"nextthink\", now + 40);").keys("100");
    let mut user = User::plays(&project, scratch.path());
    user.presses(Modifiers::SHIFT, Key::ArrowLeft);
    user.clicks("subject #2");
    user.presses(Modifiers::NONE, Key::Num3);
    user.sees("set nextthink to 121");
    let (script, tick) = (scratch.path().join("data/hook.c"), user.tick());
    let text = std::fs::read_to_string(&script).unwrap();
    std::fs::write(&script, text.replace("now + 40", "now + ")).unwrap();
    user.sees("data/hook.c:3");
    user.sees("set nextthink to 121");
    std::fs::write(&script, text.replace("40", "25")).unwrap();
    user.sees("set nextthink to 101");
    user.sees("First difference tick 1");
    assert_eq!(user.tick(), tick);
}

#[test]
fn the_other_samples_are_stepped_scrubbed_saved_and_reopened() {
    tour("think-patterns", "Think patterns");
    tour("death-patterns", "Death patterns");
    tour("common-mistakes", "Common mistakes");
}

#[test]
fn a_bug_report_opens_at_its_moment_and_is_steppable_with_its_game() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, path) = (scratch.path().join("game"), scratch.path().join("bug.bortrace"));
    let mut user = User::plays(&Project::sample("lethal-hits"), &game);
    let tick = user.finds_a_lethal_hit("grunt #2 killed");
    user.presses(Modifiers::NONE, Key::B);
    user.presses(Modifiers::COMMAND, Key::B);
    user.sees("no script text");
    user.clicks("Include the text");
    user.sees("the text of 2 script");
    user.clicks("Save…");
    user.gives_path(&path);
    user.sees("Saved");
    assert!(std::fs::read_to_string(path.with_added_extension("md")).unwrap().contains("The lethal hit at tick"));

    std::fs::write(game.join("data/scripts/troll_death.c"), "void main() {}").unwrap();
    let mut reader = User::opens(Some(path));
    reader.is_at(tick);
    reader.clicks("Trace only");
    reader.gives_path(&game);
    reader.sees("data/scripts/troll_death.c");
    reader.clicks("Replay the input there");
    reader.sees("First difference tick 453");
    reader.is_at(tick);
}

#[test]
fn a_recording_is_offered_back_after_a_crash() {
    let scratch = tempfile::tempdir().unwrap();
    let start = |path| {
        User(
            Harness::builder()
                .with_size([1440.0, 900.0])
                .build_eframe(|creation| Window::new(creation, path, None).recovering_in(scratch.path())),
        )
    };
    let mut user = start(Some(sample_folder("ai-cadence")));
    user.clicks("Start");
    user.waits("the first frame", |user| user.tick() > Some(0) && user.0.query_by_label("Recording").is_none());
    user.presses(Modifiers::NONE, Key::Space);
    user.waits("a copy", |_| scratch.path().join("aicadence-1.bortrace").exists());
    assert!(start(None).0.query_by_label("Recover").is_none(), "a running window's copy is offered");
    drop(user);
    let mut user = start(None);
    user.clicks("Recover");
    user.sees("sentry #2");
    user.presses(Modifiers::COMMAND, Key::W);
    user.clicks("Discard");
    user.waits("the copy to go", |_| std::fs::read_dir(scratch.path()).unwrap().count() == 0);
}

#[test]
fn a_search_leads_to_its_match_and_a_finding_to_its_line() {
    let mut user = User::opens_sample("Common mistakes", "return-value-ignored");
    user.clicks("phoenix_death.c");
    user.sees("Line 4: return 0;");
    user.types("Search events", "model:doomed kind:health file:doomed");
    user.sees("1 match");
    user.presses(Modifiers::NONE, Key::Enter);
    user.is_at(200);
}
