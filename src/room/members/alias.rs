//! Friendly made-up names, none of which a class could turn into a taunt.

use crate::school::Name;

const ADJECTIVES: [&str; 32] = [
    "Agile", "Amber", "Bold", "Brave", "Bright", "Calm", "Cheery", "Clever", "Cosmic", "Daring",
    "Eager", "Gentle", "Golden", "Happy", "Honest", "Jolly", "Keen", "Kind", "Lively", "Loyal",
    "Lucky", "Merry", "Mighty", "Nimble", "Noble", "Polite", "Quick", "Silver", "Snowy", "Sunny",
    "Swift", "Wise",
];
const ANIMALS: [&str; 32] = [
    "Badger", "Bison", "Cheetah", "Condor", "Crane", "Dolphin", "Dove", "Eagle", "Falcon", "Finch",
    "Fox", "Gazelle", "Gecko", "Hare", "Heron", "Jaguar", "Koala", "Lark", "Leopard", "Lion",
    "Lynx", "Ocelot", "Orca", "Otter", "Owl", "Panther", "Penguin", "Puffin", "Robin", "Swan",
    "Tiger", "Zebra",
];

/// Changes both words at each step, and is odd, so that every pair comes before any comes again.
const STRIDE: usize = 5 * (ANIMALS.len() + 1);

/// The alias after the one at `last`, which moves on to it.
pub fn next(last: &mut u16) -> Name {
    let index = (usize::from(*last) + STRIDE) % (ADJECTIVES.len() * ANIMALS.len());
    *last = index as u16;
    Name::unchecked(format!(
        "{} {}",
        ADJECTIVES[index / ANIMALS.len()],
        ANIMALS[index % ANIMALS.len()]
    ))
}
