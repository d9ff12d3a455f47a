//! A stream's chat in the window: it follows the settings, serves the game in play, and has a panel.

use super::screen::Screen;
use crate::net::{ChatState, Network};
use crate::storage::Home;
use crate::together::chat::Chat;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

/// A channel's name must stand for this many seconds, so that none is read while it is half typed.
const TYPING_SECONDS: f64 = 1.5;
const WIDTH: f32 = 240.0;
const MOST_OPTIONS: usize = 6;
const HOLDOUT_COMMANDS: &str = "!join, then !scavenge, !build, !watch, !home or !accuse NAME";

pub struct ChatPanel {
    pub chat: Chat,
    /// The channel in the settings, and when it last changed.
    typed: (String, f64),
}

impl ChatPanel {
    pub fn new(home: &Home) -> ChatPanel {
        ChatPanel { chat: Chat::new(home), typed: (String::new(), f64::MIN) }
    }

    pub fn update(&mut self, ui: &Ui, network: &dyn Network, screen: &mut Screen) {
        if self.typed.0 != ui.settings.twitch {
            self.typed = (ui.settings.twitch.clone(), ui.seconds);
        }
        let is_settled = ui.seconds >= self.typed.1 + TYPING_SECONDS;
        self.chat.set_channel(network, self.typed.0.parse().ok().filter(|_| is_settled));
        self.chat.listen(ui.seconds);
        if !self.chat.is_live() {
            return;
        }
        match screen {
            Screen::Adventure(shell) => self.chat.serve_hero(&mut shell.mode.session),
            Screen::Holdout(shell) => self.chat.serve_town(&mut shell.mode.client.session),
            Screen::Shared(shared) => {
                if let Some(hosting) = shared.guest().and_then(|guest| guest.hosting.as_ref()) {
                    hosting.with_town_if_free(|town| self.chat.serve_town(&mut town.session));
                }
            }
            _ => {}
        }
    }

    /// The state of the link, in words. Empty with no channel.
    pub fn status(&self) -> String {
        self.chat.channel().map(|(channel, state)| format!("{channel}: {state}")).unwrap_or_default()
    }

    /// It lies at the scene's right edge, or over the sidebar while a dialog has the scene and there is a vote.
    pub fn show(&self, ui: &mut Ui, screen: &Screen) {
        let (is_covered, commands) = match screen {
            Screen::Adventure(shell) => (!shell.is_clear(), "!join to name an ally or a captain"),
            Screen::Holdout(shell) => (!shell.is_clear(), HOLDOUT_COMMANDS),
            Screen::Shared(shared) => match shared.playing().filter(|it| it.mode.client.hosting.is_some()) {
                Some(shell) => (!shell.is_clear() || shared.has_dialog(), HOLDOUT_COMMANDS),
                None => return,
            },
            _ => return,
        };
        let has_choice = self.chat.poll().is_some() && matches!(screen, Screen::Adventure(_));
        if !self.chat.is_live() || (is_covered && !has_choice) {
            return;
        }
        let is_reading = self.chat.channel().is_none_or(|(_, state)| state == ChatState::Reading);
        let heading = Some(self.status()).filter(|it| !it.is_empty()).unwrap_or("Chat".into());
        let mut lines: Vec<Line> = vec![
            (heading, theme::KEY.coloured(if is_reading { theme::PURPLE } else { theme::ORANGE })),
            (commands.into(), theme::SMALL),
        ];
        if self.chat.queue().len() > 0 {
            lines.push((format!("{} in the queue", self.chat.queue().len()), theme::SMALL));
        }
        lines.extend(self.chat.poll().map(|poll| (format!("!vote: {}", poll.question), theme::BODY)));
        let options = self.chat.poll().map_or(0, |poll| poll.options.len().min(MOST_OPTIONS));
        let height = ui.height_of(&lines, WIDTH - 24.0) + options as f32 * 22.0 + 20.0;
        let Layout { scene, sidebar, .. } = Layout::of(ui);
        let top = if is_covered {
            sidebar
        } else {
            Area { x: scene.right() - WIDTH - 4.0, y: scene.centre().y - 110.0, ..scene }
        };
        let panel = Area { w: WIDTH, h: height, ..top };
        ui.panel(panel);
        let mut rest = panel.inset(12.0, 9.0);
        ui.lines(&mut rest, &lines);
        let Some(poll) = self.chat.poll() else { return };
        let total: u32 = poll.tally().map(|(_, votes)| votes).sum();
        for (number, (option, votes)) in (1..).zip(poll.tally().take(MOST_OPTIONS)) {
            let share = votes as f32 / total.max(1) as f32;
            let row = rest.cut_top(22.0).inset(0.0, 1.0);
            ui.bar(row, share, theme::HOVER, &format!("{number}  {option}"), &votes.to_string());
        }
    }
}
