// What is read only when playing alone, and after the daily puzzle, in French.

/** @type {Texts} */
export default {
  share: "Partage ton résultat",
  challenge: "Défier",
  challenge_link: "Envoie cette énigme à quelqu’un",
  hint: "Aide",
  daily_played: "Parties",
  daily_won: "Gagnées",
  daily_run: "Série",
  daily_best: "Meilleure série",
  daily_chart: "Victoires, par nombre d’erreurs",
  daily_today: "aujourd’hui",
  daily_next: "Prochaine énigme dans {time}",
  daily_new: "Jouer l’énigme du jour",
};
