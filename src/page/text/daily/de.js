// What is read only when playing alone, and after the daily puzzle, in German.

/** @type {Texts} */
export default {
  share: "Teile dein Ergebnis",
  challenge: "Teilen",
  challenge_link: "Schicke jemandem dieses Rätsel",
  hint: "Tipp",
  daily_played: "Gespielt",
  daily_won: "Gewonnen",
  daily_run: "Serie",
  daily_best: "Beste Serie",
  daily_chart: "Siege nach Zahl der Fehler",
  daily_today: "heute",
  daily_next: "Nächstes Rätsel in {time}",
  daily_new: "Das heutige Rätsel spielen",
};
