//! The decisions that are waiting for the player, as buttons in a corner of the scene.

use super::action::UiAction;
use crate::data::Minutes;
use crate::holdout::SeatView;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// How long before the attack the night's decisions are brought up.
const EVENING: Minutes = Minutes(300);
const ROW: f32 = 32.0;
/// Long messages run the width of the scene, along its foot.
const ABOVE_LOG: f32 = 124.0;

fn pending(view: &SeatView) -> Vec<(Action, String)> {
    let today = &view.me.today;
    let vote = view.open_event().filter(|_| today.choice.is_none());
    let can_upgrade = view.has_upgradable_site();
    let is_evening = view.me.is_in_town() && view.time_left() < EVENING;
    let all = [
        vote.map(|(_, event)| (Action::Vote, format!("Vote by {}: {}", view.poll_closes, event.name))),
        view.scene().map(|scene| (Action::Deeds, scene.name.clone())),
        // The second is kept for the end of the day.
        (view.caller.as_ref().and_then(|it| it.follower))
            .filter(|_| is_evening || view.me.life.callers_answered == 0)
            .map(|who| (Action::Deeds, format!("{} wants a word", view.name(who)))),
        (view.skill_picks() > 0).then(|| (Action::Skills, "Pick a hero's skill".into())),
        (is_evening && can_upgrade && today.upgrade.is_none())
            .then(|| (Action::EndDay, "Tonight's watch and upgrade".into())),
    ];
    all.into_iter().flatten().collect()
}

pub fn show(ui: &mut Ui, scene: Area, view: &SeatView) -> Option<UiAction> {
    let mut corner = scene.inset(8.0, 8.0);
    corner.cut_bottom(ABOVE_LOG);
    let mut pressed = None;
    for (action, text) in pending(view) {
        let label = format!("{}   {text}", ui.settings.keys.key(action));
        let style = theme::KEY.sized(14.0);
        let button = corner.cut_bottom(ROW).cut_right(ui.width(&label, style) + 22.0).inset(0.0, 2.0);
        ui.kept_clear.push(button);
        ui.rounded(button, if ui.hovers(button) { theme::HOVER } else { theme::PANEL });
        ui.outline(button, theme::GOLD);
        ui.label(button.inset(11.0, 0.0), &label, style);
        if ui.clicked(button) {
            pressed = Some(if action == Action::Deeds { UiAction::Meet } else { action.into() });
        }
    }
    pressed
}
