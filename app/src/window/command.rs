//! Everything that a menu, a key or the palette can ask for.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Command {
    OpenGame,
    OpenFile,
    OpenPath,
    AttachGame,
    Compare,
    SaveTrace,
    ExportReport,
    ExportPerfetto,
    SwitchTheme,
    ExportRon,
    ExportTranscript,
    ExportInput,
    Close,
    Quit,

    PlayPause,
    PlayBackwards,
    TakeControls,
    GoToStart,
    GoToEnd,
    PreviousTick,
    NextTick,
    BackTenTicks,
    ForwardTenTicks,
    PreviousEvent,
    NextEvent,
    PreviousLethalHit,
    NextLethalHit,
    Continue,
    ContinueBackwards,
    StepIn,
    StepOver,
    StepOut,
    StepInBackwards,
    StepOverBackwards,
    StepOutBackwards,
    ToggleBreakpoint,
    Hunt,
    PlayFromHere,
    Bookmark,
    JumpBack,
    JumpForward,
    Slower,
    Faster,
    Restart,
    EditSetup,

    ShowTick,
    ShowLethalHit,
    ShowCadence,
    ShowOrder,
    ShowLog,
    ShowFindings,
    ShowProblems,
    ShowSource,
    ShowCost,
    ShowBreakpoints,
    ShowWatches,
    ShowBookmarks,
    ShowBranches,
    ZoomIn,
    ZoomOut,
    ZoomToTick,
    Fit,
    Deselect,
    OnlyChanges,
    ShowEverything,

    Palette,
    Guide,
}

/// What must be open for a command to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// A game or a trace.
    Anything,
    Trace,
    /// A trace without its game.
    TraceOnly,
    Game,
    /// A run that can record more.
    LiveRun,
}

impl Command {
    pub fn label(self) -> &'static str {
        self.declaration().0
    }

    pub fn needs(self) -> Needs {
        self.declaration().1
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        self.declaration().2
    }

    /// The shortcut as this system writes it, or nothing.
    pub fn keys(self, context: &Context) -> String {
        let Some(shortcut) = self.shortcut() else { return String::new() };
        match shortcut.logical_key {
            Key::Comma | Key::Period | Key::OpenBracket | Key::CloseBracket | Key::Minus | Key::Equals => {
                shortcut.logical_key.symbol_or_name().to_owned()
            }
            _ => shortcut.format(&eframe::egui::ModifierNames::NAMES, context.os().is_mac()),
        }
    }

    /// The commands whose keys were pressed. While something else has the keyboard, only Ctrl shortcuts count.
    pub fn pressed(context: &Context, plain_keys: bool) -> Vec<Self> {
        let mut bound: Vec<_> = Self::iter().filter_map(|command| Some((command, command.shortcut()?))).collect();
        bound.retain(|(_, shortcut)| {
            plain_keys
                || shortcut.modifiers.command
                || [Key::F5, Key::F9, Key::F10, Key::F11].contains(&shortcut.logical_key)
        });
        // A shortcut also matches with Shift held, so those that ask for Shift go first.
        bound.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift && !shortcut.modifiers.alt);
        let presses = |(command, shortcut): (Self, KeyboardShortcut)| {
            let times =
                context.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key));
            std::iter::repeat_n(command, times)
        };
        bound.into_iter().flat_map(presses).collect()
    }

    fn declaration(self) -> (&'static str, Needs, Option<KeyboardShortcut>) {
        let plain = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
        let shift = |key| Some(KeyboardShortcut::new(Modifiers::SHIFT, key));
        let ctrl = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let ctrl_shift = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key));
        let alt = |key| Some(KeyboardShortcut::new(Modifiers::ALT, key));
        match self {
            Self::OpenGame => ("Open a game folder…", Needs::Nothing, ctrl(Key::O)),
            Self::OpenFile => ("Open a trace…", Needs::Nothing, ctrl_shift(Key::O)),
            Self::OpenPath => ("Open a typed path…", Needs::Nothing, ctrl(Key::L)),
            Self::AttachGame => ("Attach this trace's game…", Needs::TraceOnly, None),
            Self::Compare => ("Compare with a trace…", Needs::Trace, None),
            Self::ExportReport => ("Export a bug report…", Needs::Trace, ctrl(Key::B)),
            Self::ExportPerfetto => ("Export for Perfetto…", Needs::Trace, None),
            Self::SwitchTheme => ("Switch between light and dark", Needs::Nothing, ctrl(Key::T)),
            Self::SaveTrace => ("Save the trace…", Needs::Trace, ctrl(Key::S)),
            Self::ExportRon => ("Export as RON…", Needs::Trace, None),
            Self::ExportTranscript => ("Export the transcript…", Needs::Trace, None),
            Self::ExportInput => ("Export the input…", Needs::Trace, None),
            Self::Close => ("Close", Needs::Anything, ctrl(Key::W)),
            Self::Quit => ("Quit", Needs::Nothing, ctrl(Key::Q)),

            Self::PlayPause => ("Play or pause", Needs::Trace, plain(Key::Space)),
            Self::PlayBackwards => ("Play backwards", Needs::Trace, shift(Key::Space)),
            Self::TakeControls => ("Play with the keyboard", Needs::LiveRun, plain(Key::K)),
            Self::GoToStart => ("Go to the start", Needs::Trace, plain(Key::Home)),
            Self::GoToEnd => ("Follow the live end", Needs::Trace, plain(Key::End)),
            Self::PreviousTick => ("Previous tick", Needs::Trace, plain(Key::ArrowLeft)),
            Self::NextTick => ("Next tick", Needs::Trace, plain(Key::ArrowRight)),
            Self::BackTenTicks => ("Back 10 ticks", Needs::Trace, shift(Key::ArrowLeft)),
            Self::ForwardTenTicks => ("Forward 10 ticks", Needs::Trace, shift(Key::ArrowRight)),
            Self::PreviousEvent => ("Previous event", Needs::Trace, plain(Key::Comma)),
            Self::NextEvent => ("Next event", Needs::Trace, plain(Key::Period)),
            Self::PreviousLethalHit => ("Previous lethal hit", Needs::Trace, shift(Key::L)),
            Self::NextLethalHit => ("Next lethal hit", Needs::Trace, plain(Key::L)),
            Self::Continue => ("Run to the next breakpoint", Needs::Game, plain(Key::F5)),
            Self::ContinueBackwards => ("Run back to the last breakpoint", Needs::Game, shift(Key::F5)),
            Self::StepIn => ("Step in", Needs::Game, plain(Key::F11)),
            Self::StepOver => ("Step over", Needs::Game, plain(Key::F10)),
            Self::StepOut => ("Step out", Needs::Game, shift(Key::F11)),
            Self::StepInBackwards => ("Step back in", Needs::Game, ctrl(Key::F11)),
            Self::StepOverBackwards => ("Step back over", Needs::Game, shift(Key::F10)),
            Self::StepOutBackwards => ("Step back out", Needs::Game, ctrl_shift(Key::F11)),
            Self::ToggleBreakpoint => ("Break on this line", Needs::Game, plain(Key::F9)),
            Self::Hunt => ("Hunt for a seed under which a breakpoint hits", Needs::Game, None),
            Self::PlayFromHere => ("Play on from here, in a branch", Needs::Game, shift(Key::K)),
            Self::Bookmark => ("Bookmark this moment", Needs::Trace, plain(Key::B)),
            Self::JumpBack => ("Jump back", Needs::Trace, alt(Key::ArrowLeft)),
            Self::JumpForward => ("Jump forward", Needs::Trace, alt(Key::ArrowRight)),
            Self::ShowSource => ("Show Source", Needs::Trace, plain(Key::Num5)),
            Self::ShowFindings => ("Show Findings", Needs::Trace, plain(Key::Num6)),
            Self::ShowCost => ("Show Cost", Needs::Trace, plain(Key::Num8)),
            Self::ShowBreakpoints => ("Show Breakpoints", Needs::Trace, None),
            Self::ShowWatches => ("Show Watches", Needs::Trace, plain(Key::W)),
            Self::ShowBookmarks => ("Show Bookmarks", Needs::Trace, None),
            Self::ShowBranches => ("Show Branches", Needs::Trace, None),
            Self::Slower => ("Play slower", Needs::Trace, plain(Key::OpenBracket)),
            Self::Faster => ("Play faster", Needs::Trace, plain(Key::CloseBracket)),
            Self::Restart => ("Restart the run", Needs::Game, ctrl(Key::R)),
            Self::EditSetup => ("Choose level and players…", Needs::Game, ctrl(Key::E)),

            Self::ShowTick => ("Show Tick", Needs::Trace, plain(Key::Num1)),
            Self::ShowLethalHit => ("Show Lethal hit", Needs::Trace, plain(Key::Num2)),
            Self::ShowCadence => ("Show Cadence", Needs::Trace, plain(Key::Num3)),
            Self::ShowOrder => ("Show Order", Needs::Trace, plain(Key::Num4)),
            Self::ShowLog => ("Show Log", Needs::Trace, plain(Key::Num9)),
            Self::ShowProblems => ("Show Problems", Needs::Trace, plain(Key::Num7)),
            Self::ZoomIn => ("Zoom the timeline in", Needs::Trace, plain(Key::Equals)),
            Self::ZoomOut => ("Zoom the timeline out", Needs::Trace, plain(Key::Minus)),
            Self::ZoomToTick => ("Zoom to the phases of this tick", Needs::Trace, plain(Key::T)),
            Self::Fit => ("Fit the selected range, or all", Needs::Trace, plain(Key::F)),
            Self::Deselect => ("Select nothing", Needs::Trace, plain(Key::Escape)),
            Self::OnlyChanges => ("Show only what changed something", Needs::Trace, plain(Key::C)),
            Self::ShowEverything => ("Show all models and hooks", Needs::Trace, None),

            Self::Palette => ("All commands and keys…", Needs::Nothing, ctrl_shift(Key::P)),
            Self::Guide => ("How to read the window", Needs::Nothing, plain(Key::F1)),
        }
    }
}
