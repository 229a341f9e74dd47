// What teachers and the members of a friends' room read, and pupils do not, in German.

/** @type {Texts} */
export default {
  players: "Mitspielende",
  away: "offline",
  stop_round: "Lösung zeigen",
  pass_turn: "Zug weitergeben",
  remove: "{name} entfernen",
  not_remove: "Behalten",
  really_remove: "Ja, {name} entfernen",
  sweep: "Abwesende ohne Spiel entfernen ({n})",
  go_to: "Öffne",
  and_type: "und gib den Code ein",
  qr_code: "QR-Code zum Beitreten",
  join_link: "Link für Freunde",
  other_address: "Falls das nicht klappt: andere Adresse",
  only_here: "Nur dieser Computer kann sich verbinden. Für andere den Server mit --lan neu starten.",
  only_this_network: "Diese Adresse geht nur in diesem Netz, nicht von zu Hause.",
  and_use_card: "und gib den Code auf deiner Karte ein oder scanne sie",
  with_no_card: "Ohne Karte:",
};
