//! A session of the adventure.

use super::{MarkKind, Session, SessionError, SessionMode, record};
use crate::adventure::{Beginning, Ending, Game, LentName, Message, Tone, View};
use crate::base::Seed;
use crate::data::GameData;
use crate::storage::{self, GameFiles, Home, Life, Origin, StorageError};
use crate::world::{Landmark, World};
use std::sync::Arc;

/// A life's text record ends with this many messages.
const LAST_MESSAGES: usize = 20;
/// A hero is near death with less than one part in so many of their health.
const NEAR_DEATH_PARTS: i32 = 4;
/// A new game has graves for this many of the best heroes who died on its seed.
const MOST_GRAVES: usize = 3;

/// A hero's name from the data that no stored hero has.
pub fn unused_name(home: &Home, data: &GameData, seed: Seed) -> String {
    let wanted = seed.part("hero's name").stream().pick(&data.names.heroes).map_or("Hero", String::as_str);
    home.free_name::<Game>(wanted)
}

impl Session {
    /// Generates a world, and begins a stored game in it.
    pub fn begin(home: &Home, data: Arc<GameData>, beginning: &Beginning) -> Result<Session, SessionError> {
        Session::begin_in(home, World::generate(data, beginning.world)?, beginning)
    }

    /// Begins a stored game in a world that has been generated already.
    pub fn begin_in(home: &Home, world: World, beginning: &Beginning) -> Result<Session, SessionError> {
        let beginning = Beginning { name: storage::clean_name(&beginning.name)?, ..beginning.clone() };
        let data = world.data.clone();
        let (mut game, mut events) = Game::begin_in(world.into(), &beginning);
        let lives = home.hall().into_iter().filter(|life| life.seed == beginning.world.seed.0);
        for (life, remains) in
            lives.filter_map(|mut life| life.remains.take().map(|it| (life, it))).take(MOST_GRAVES)
        {
            let epitaph = format!("Here lies {}, {}. {}", life.name, life.calling, life.fate);
            events.extend(game.lay_grave(&epitaph, &remains));
        }
        let welcome = game.view().narrator().narrate(events);
        let mut session = Session::new(data, Some(GameFiles::create(home, &game)?), game);
        session.add_events(welcome);
        Ok(session)
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    /// The names that a stream's viewers have lent.
    pub fn lent_names(&self) -> &[LentName] {
        self.view().lent_names()
    }

    pub fn set_lent_names(&mut self, names: Vec<LentName>) {
        if let Some(Err(error)) = self.files.as_ref().map(|files| files.save_lent_names(&names)) {
            self.say(Tone::Danger, format!("Chat's names hold only until you quit: {error}."));
        }
        self.game.set_lent_names(names);
    }

    /// The summary of the game so far.
    pub fn life(&self) -> Life {
        record::life(self.view())
    }
}

impl SessionMode for Game {
    fn log_line(message: &Message) -> Option<(Tone, &str)> {
        if let Message::Line(tone, text) = message { Some((*tone, text)) } else { None }
    }

    fn log_event(tone: Tone, text: String) -> Message {
        Message::Line(tone, text)
    }

    fn autosave_key(&self) -> impl PartialEq + use<> {
        (self.view().floor(), self.view().ending().is_some(), self.view().posting())
    }

    fn has_ended(&self) -> bool {
        self.view().ending().is_some()
    }

    fn milestones(&self) -> Vec<String> {
        let view = self.view();
        let levels = (5..=view.sheet.level).step_by(5).map(|level| format!("Level {level}"));
        let depths = (10..=view.greatest_depth()).step_by(10).map(|depth| format!("Depth {depth}"));
        let keepers = view.deeds().filter_map(|deed| match deed {
            Landmark::Mouth(mouth) => Some(view.dungeon(mouth).name.clone()),
            Landmark::Place(_) => None,
        });
        let mut milestones: Vec<String> = levels.chain(depths).chain(keepers).collect();
        if view.ending() == Some(&Ending::Won) {
            milestones.push("Victory".into());
        }
        milestones
    }

    fn mark_kinds(&self) -> Vec<MarkKind> {
        let view = self.view();
        let floor = view.floor().map(|floor| MarkKind::Floor {
            dungeon: view.dungeon(floor.mouth).name.clone(),
            depth: floor.depth,
        });
        let near_death =
            (view.health < view.sheet.max_health / NEAR_DEATH_PARTS).then_some(MarkKind::NearDeath);
        [Some(MarkKind::Day(view.clock.day())), floor, near_death].into_iter().flatten().collect()
    }

    fn reopen(session: &mut Session) {
        session.game.set_lent_names(session.files.as_ref().map(GameFiles::lent_names).unwrap_or_default());
    }

    /// The text record, and the place in the hall of fame.
    fn write_final_records(session: &Session, home: &Home, origin: &Origin) -> Result<(), StorageError> {
        let view = session.view();
        if view.ending().is_none() {
            return Ok(());
        }
        let life = Life { mods: origin.mods_ever.iter().cloned().collect(), ..session.life() };
        if !view.is_wizard() {
            home.enter_hall(&life)?;
        }
        let log = session.log();
        let last_messages = log.iter().skip(log.len().saturating_sub(LAST_MESSAGES));
        home.write_record(&life, &record::text(view, &life, last_messages))
    }
}
