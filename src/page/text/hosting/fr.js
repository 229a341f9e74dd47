// What teachers and the members of a friends' room read, and pupils do not, in French.

/** @type {Texts} */
export default {
  players: "Participants",
  away: "hors ligne",
  stop_round: "Montrer la réponse",
  pass_turn: "Passer le tour",
  remove: "Retirer {name}",
  not_remove: "Garder",
  really_remove: "Oui, retirer {name}",
  sweep: "Retirer les absents qui n’ont pas joué ({n})",
  go_to: "Va sur",
  and_type: "et tape le code",
  qr_code: "Code QR pour rejoindre la partie",
  join_link: "Lien pour les amis",
  other_address: "Si cela ne s’ouvre pas, essayez une autre adresse",
  only_here: "Seul cet ordinateur peut se connecter. Pour les autres, relancez le serveur avec --lan.",
  only_this_network: "Cette adresse ne marche que sur ce réseau, pas depuis la maison.",
  and_use_card: "et tape le code de ta carte, ou scanne-la",
  with_no_card: "Sans carte, tape",
};
