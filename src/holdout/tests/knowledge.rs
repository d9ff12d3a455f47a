//! A seat's view hides what the seat cannot know.

use super::harness::*;

/// All that a view says of the others and of the desert.
fn everything(view: View) -> String {
    let roll = view.roll().map(|it| {
        let deeds = (it.given, it.taken, it.standing, it.complaints, it.seen_stealing, it.complained_of);
        format!(
            "{:?}",
            (it.is_inside, it.is_hurt, it.is_shunned, it.death, it.house, it.pos, it.leader, deeds)
        )
    });
    let zones =
        (0..view.side().pow(2)).map(|it| BlockPos::new(it % view.side(), it / view.side())).map(|zone| {
            let note = ron::to_string(&view.note(zone)).unwrap();
            format!("{note}{}{}", view.landmark(zone).is_some(), view.rooms(zone).len())
        });
    let town = ron::to_string(&(view.town, view.at_hand())).unwrap();
    roll.chain(zones)
        .chain([town, format!("{:?}", (view.estimate(), view.defences(), view.control()))])
        .collect()
}

/// Changes all that this seat has no way of seeing.
fn change_secrets(game: &mut Game, seat: Seat) {
    let here = game.view(seat).zone();
    for other in game.state.seats().filter(|&it| it != seat) {
        game.state[other].ghoul = Some(50);
        game.state[other].thirst = Thirst::Dehydrated;
        game.state[other].chest.0.clear();
        game.hand(other, "wood");
        if let Place::Desert(zone) = game.state[other].place
            && zone != here
        {
            game.state[other].place =
                Place::Desert(if here == BlockPos::new(0, 0) { zone } else { BlockPos::new(0, 0) });
        }
    }
    for zone in game.state.all_zones().filter(|&zone| zone != here) {
        let it = &mut game.state[zone];
        (it.zombies, it.finds, it.hidden, it.lying) = (it.zombies + 7, 0, Heap::default(), Heap::default());
    }
    if game.view(seat).estimate().is_none() {
        game.state.attack += 5;
    }
}

#[test]
fn secrets_change_neither_a_view_nor_what_a_citizen_decides() {
    let mut game = lively(Distant, 3);
    let mut outside = 0;
    for _ in 0..8 {
        game.apply(ME, &Wait(250)).unwrap();
        for seat in game.state.living(|_| true).into_iter().skip(1).step_by(3) {
            let mut changed = game.clone();
            change_secrets(&mut changed, seat);
            assert_ne!(changed.hash(), game.hash());
            assert!(everything(changed.view(seat)) == everything(game.view(seat)), "{seat:?} sees a secret");
            let decide = |game: &Game| game.state[seat].mind.clone().unwrap().decide(game.view(seat));
            assert_eq!(decide(&changed), decide(&game));
            outside += u32::from(game.state[seat].place != Place::Town);
        }
    }
    assert!(outside > 10);
}

#[test]
fn what_one_sees_reaches_the_towns_map_only_on_coming_home() {
    let mut game = town(Distant);
    let zone = game.strand(&[], 1, 2);
    [Gate, Leave, Go(Dir::E), Go(Dir::W)].into_iter().for_each(|command| game.does(ANN, command));
    assert!(game.view(ANN).note(zone).is_some() && game.me().note(zone).is_none());
    game.does(ANN, Enter);
    game.state[zone].zombies = 9;
    assert_eq!(game.me().note(zone).map(|it| it.zombies), Some(2));
}

#[test]
fn far_ruins_and_far_citizens_are_unseen() {
    let mut game = town(Distant);
    game.strand(&[ANN], 2, 0);
    let view = game.me();
    assert_eq!(game.state.all_zones().filter(|&zone| view.landmark(zone).is_some()).count(), 1);
    assert!(view.neighbour(ANN).pos.is_none() && view.neighbour(BOB).pos.is_some());
}
