// What is read only when playing alone, and after the daily puzzle, in Spanish.

/** @type {Texts} */
export default {
  share: "Comparte tu resultado",
  challenge: "Retar",
  challenge_link: "Envía este reto a alguien",
  hint: "Ayuda",
  daily_played: "Jugadas",
  daily_won: "Ganadas",
  daily_run: "Racha",
  daily_best: "Mejor racha",
  daily_chart: "Victorias, por número de fallos",
  daily_today: "hoy",
  daily_next: "Próximo reto en {time}",
  daily_new: "Jugar el reto de hoy",
};
