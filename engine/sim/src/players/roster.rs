//! The models and colours that a player can choose between.

use borscope_module::{EntityType, Keys, ModelId, ModelSettings};

use crate::world::World;

/// The keys that confirm a choice.
pub(crate) const BUTTONS: Keys = Keys::ATTACK
    .union(Keys::ATTACK2)
    .union(Keys::ATTACK3)
    .union(Keys::ATTACK4)
    .union(Keys::JUMP)
    .union(Keys::SPECIAL)
    .union(Keys::START);

/// Whether a first playthrough offers this model.
pub(crate) fn is_selectable(settings: &ModelSettings, shows_secrets: bool) -> bool {
    settings.kind == EntityType::PLAYER && (shows_secrets || !settings.secret) && settings.clear_count <= 0
}

/// The first free choice after `current`, going round; any choice if none is free.
fn next_of<T: Copy + Ord>(
    mut choices: Vec<T>,
    current: Option<T>,
    backwards: bool,
    is_taken: impl Fn(T) -> bool,
) -> Option<T> {
    let passed = current
        .map_or(0, |current| choices.partition_point(|&choice| choice < current || (choice == current && !backwards)));
    choices.rotate_left(passed);
    if backwards {
        choices.reverse();
    }
    choices.iter().find(|&&choice| !is_taken(choice)).or(choices.first()).copied()
}

impl World {
    fn rivals_of(&self, index: usize) -> impl Iterator<Item = &super::Player> {
        self.players.iter().enumerate().filter_map(move |(other, player)| (other != index).then_some(player))
    }

    pub(crate) fn next_model(&self, index: usize, current: Option<ModelId>, backwards: bool) -> Option<ModelId> {
        let (set, allowed) = (self.level_set(), self.campaign.allowed.as_deref());
        let offered = self.models.all().filter(|(model, loaded)| {
            is_selectable(&loaded.settings, set.if_complete != 0)
                && allowed.is_none_or(|allowed| allowed.contains(model))
        });
        let offered: Vec<_> = offered.map(|(model, _)| model).collect();
        // Empty seats count as namesakes of a player who has no model yet, so a small cast can repeat.
        let namesakes =
            self.rivals_of(index).filter(|rival| rival.name.eq_ignore_ascii_case(&self.players[index].name));
        let avoids_repeats = set.no_same & 1 != 0 && namesakes.count() < offered.len();
        let is_taken =
            |model| avoids_repeats && self.rivals_of(index).any(|rival| self.loaded_named(&rival.name) == Some(model));
        next_of(offered, current, backwards, is_taken)
    }

    fn next_map(&self, index: usize, current: Option<i32>, backwards: bool) -> Option<i32> {
        let name = &self.players[index].name;
        let model = self.loaded_named(name)?;
        let maps = self.models.get(model)?.settings.maps;
        let is_shown = |&map: &i32| {
            map == 0
                || !(map == maps.frozen || map == maps.knock_out || (maps.hidden.min > 0 && maps.hidden.contains(map)))
        };
        let is_taken = |map| {
            self.level_set().no_same & 2 != 0
                && self.rivals_of(index).any(|rival| rival.name == *name && rival.map == map)
        };
        next_of((0..=self.map_count(model)).filter(is_shown).collect(), current, backwards, is_taken)
    }

    pub(crate) fn choose_model(&mut self, index: usize, model: ModelId) {
        self.players[index].name =
            self.models.get(model).map(|loaded| loaded.settings.name.clone()).unwrap_or_default();
        self.players[index].map =
            self.next_map(index, None, false).filter(|_| self.settings.colour_select).unwrap_or(0);
    }

    /// Left and right go through the models, and give the next. Up and down go through the colours.
    pub(super) fn browse(&mut self, index: usize, keys: Keys) -> Option<ModelId> {
        if keys.intersects(Keys::LEFT | Keys::RIGHT) {
            return self.next_model(index, self.loaded_named(&self.players[index].name), keys.contains(Keys::LEFT));
        } else if keys.intersects(Keys::UP | Keys::DOWN) && self.settings.colour_select {
            self.players[index].map = self.next_map(index, Some(self.players[index].map), !keys.contains(Keys::UP))?;
        }
        None
    }
}
