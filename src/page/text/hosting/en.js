// What teachers and the members of a friends' room read, and pupils do not, in English.

/** @type {Texts} */
export default {
  players: "Players",
  away: "away",
  stop_round: "Show the answer",
  pass_turn: "Pass the turn on",
  remove: "Remove {name}",
  not_remove: "Keep",
  really_remove: "Yes, remove {name}",
  sweep: "Remove {n} who left without playing",
  go_to: "Go to",
  and_type: "and type the code",
  qr_code: "QR code that joins this game",
  join_link: "Link for friends",
  other_address: "If that does not open, try another address",
  only_here: "Only this computer can connect. To let others in, start the server again with --lan.",
  only_this_network: "This address works only on this network, not from home.",
  and_use_card: "and type the code on your card, or scan it",
  with_no_card: "With no card, type",
};
