//! Random commands for an adventure. Most make no sense, but enough do to reach every part of it.

use crate::adventure::{
    Command, Dilemma, KnownPiece, Order, Slot, TalentView, Talk, Target, View, WarView, Wizard,
};
use crate::base::{Dir, GridPos, Random};
use crate::data::{Entry, Table};
use crate::world::{MouthId, World};

fn any_id<T: Entry>(table: &Table<T>, random: &mut Random) -> String {
    table.iter().nth(random.below(table.len())).map(|(_, it)| it.id().into()).unwrap()
}

fn random_wizard_command(view: View, world: &World, random: &mut Random) -> Wizard {
    let data = view.data;
    match random.below(60) {
        0..12 => Wizard::Give(any_id(&data.items, random), random.below(30) as u32),
        12 => Wizard::Give(any_id(&data.artifacts, random), 1),
        13..22 => Wizard::Spawn(any_id(&data.species, random)),
        22..26 => {
            let doors: Vec<GridPos> =
                world.places.iter().flat_map(|it| it.doors()).map(|(_, door)| door).collect();
            Wizard::Goto(random.pick(&doors).unwrap().step(Dir::S))
        }
        26..28 => Wizard::Goto(random.pick(&world.settlements).unwrap().rect.centre()),
        28 => Wizard::Goto(GridPos::new(random.between(-9, 2070), random.between(-9, 2070))),
        29..32 => {
            let dungeon = world.dungeon(MouthId(random.below(world.mouths.len()) as u8));
            Wizard::Delve(
                dungeon.id.clone(),
                random.between(dungeon.depths.min.into(), dungeon.depths.max.into()) as u8,
            )
        }
        32..34 => Wizard::Gold(*random.pick(&[0, 50, 9000, 500_000, u32::MAX]).unwrap()),
        34 => Wizard::Time(random.below(1500) as u16),
        35..38 => Wizard::Level(random.between(10, 60) as u8),
        38 => Wizard::Mutate,
        39 => Wizard::Reveal,
        40..44 => Wizard::Days(random.between(1, 6) as u16),
        44..48 => match random.pick(WarView::of(view).sieges()) {
            Some(siege) => Wizard::Goto(if random.percent(50.0) { siege.post } else { siege.camp }),
            None => Wizard::Goto(random.pick(&world.places).unwrap().rect.centre()),
        },
        48..55 => Wizard::Piece(any_id(&data.set_pieces, random)),
        55 => Wizard::Weather(any_id(&data.weather, random)),
        roll => {
            let id = if roll % 2 == 0 { any_id(&data.hazards, random) } else { any_id(&data.props, random) };
            Wizard::Hazard(id, view.pos.offset(random.between(-3, 3), random.between(-3, 3)))
        }
    }
}

/// Any command, weighted so that the hero mostly stays alive and gets about.
pub fn random_command(view: View, world: &World, random: &mut Random) -> Command {
    let slot = Slot(random.below(view.hero.pack.iter().count() + 1));
    let dir = Dir::ALL[random.below(8)];
    let near = view.pos.offset(random.between(-6, 6), random.between(-6, 6));
    let aim = view.creatures().next().filter(|_| random.percent(70.0)).map_or(near, |it| it.pos);
    let targets = [
        Target::Nothing,
        Target::Grid(aim),
        Target::Item(Slot(random.below(30))),
        Target::Dungeon(MouthId(random.below(15) as u8)),
    ];
    let target = targets[random.below(4)];
    let count = *random.pick(&[0, 1, 1, 1, 2, 7, u32::MAX]).unwrap();
    if view.health * 2 < view.sheet.max_health && random.percent(90.0) {
        return Command::Wizard(Wizard::Heal);
    }
    if view.is_indoors() && random.percent(85.0) {
        return Command::Trade(random.below(view.dialog().map_or(0, |it| it.options.len()) + 1), count);
    }
    if (Dilemma::open(view).is_some() || Talk::open(view).is_some()) && random.percent(85.0) {
        return Command::Choose(random.below(5));
    }
    let command = match random.below(100) {
        0..14 => Command::Step(dir),
        14..24 => {
            let part =
                KnownPiece::all(view).flat_map(KnownPiece::parts).min_by_key(|it| it.steps_to(view.pos));
            Command::Step(part.map_or(dir, |it| Dir::nearest(it.vec() - view.pos.vec())))
        }
        24..26 => Command::Kick(view.pos.step(dir)),
        26 => Command::Creep(dir),
        27 => {
            let orders =
                [Order::Follow, Order::Hold(Some(near)), Order::Attack(Some(aim)), Order::Attack(None)];
            Command::Order(orders[random.below(orders.len())], None)
        }
        28..30 => {
            let offered =
                random.pick(&TalentView::of(view).offer()).map(|&it| view.data.talents[it].id.clone());
            Command::Learn(offered.unwrap_or_default())
        }
        30..36 => {
            let known = random.pick(&view.sheet.talents).map(|&it| view.data.talents[it].id.clone());
            Command::Perform(known.unwrap_or_default(), target)
        }
        36..46 => Command::Step(view.pos.dir_to(aim).unwrap_or(Dir::N)),
        46..50 => Command::Wait,
        50..53 => Command::PickUp,
        53..55 => Command::Descend,
        55..57 => Command::Ascend,
        57..61 => Command::Drop(slot, count),
        61..65 => Command::Wear(slot),
        65 => Command::Remove(slot),
        66..76 => Command::Use(slot, target),
        76..78 => Command::Throw(slot, aim),
        78..81 => Command::Fire(aim),
        81..90 => {
            let known = random.pick(&view.hero.spells(view.data)).map(|&it| view.data.spells[it].id.clone());
            Command::Cast(known.unwrap_or_default(), target)
        }
        90..92 => Command::Talk(aim),
        92 => random
            .pick(&[Command::Abandon(slot.0 / 4), Command::Leave, Command::Return(None)])
            .unwrap()
            .clone(),
        _ => Command::Wizard(random_wizard_command(view, world, random)),
    };
    if random.percent(10.0) { Command::Insist(command.into()) } else { command }
}
