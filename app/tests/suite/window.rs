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
        for _ in 0..3000 {
            self.0.step();
            if is_there(self) {
                return self.0.run_steps(3);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("never saw {what} in {:#?}", self.0.root());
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
    let (victim, lethal_tick) =
        (format!("{} killed", expected.entity_label(wound.target)), expected.clock(expected.step_at(wound.span.end)).0);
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
    user.is_at(last_tick);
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
    user.sees("hero");
    user.presses(Modifiers::NONE, Key::Space);
    user.waits("the game to run", |user| user.tick() > Some(20));
    user.presses(Modifiers::COMMAND, Key::W);
    user.clicks("Discard");
    user.sees("Samples");
}
