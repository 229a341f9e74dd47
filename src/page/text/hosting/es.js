// What teachers and the members of a friends' room read, and pupils do not, in Spanish.

/** @type {Texts} */
export default {
  players: "Participantes",
  away: "ausente",
  stop_round: "Mostrar la respuesta",
  pass_turn: "Pasar el turno",
  remove: "Expulsar a {name}",
  not_remove: "Mantener",
  really_remove: "Sí, quitar a {name}",
  sweep: "Quitar ausentes que no jugaron ({n})",
  go_to: "Entra en",
  and_type: "y escribe el código",
  qr_code: "Código QR para unirse",
  join_link: "Enlace para amigos",
  other_address: "Si no se abre, prueba otra dirección",
  only_here: "Solo este ordenador puede conectarse. Para admitir a otros, reinicia el servidor con --lan.",
  only_this_network: "Esta dirección solo funciona en esta red, no desde casa.",
  and_use_card: "y escribe el código de tu tarjeta, o escanéala",
  with_no_card: "Sin tarjeta, escribe",
};
