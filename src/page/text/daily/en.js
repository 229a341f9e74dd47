// What is read only when playing alone, and after the daily puzzle, in English.

/** @type {Texts} */
export default {
  share: "Share your result",
  challenge: "Challenge",
  challenge_link: "Send this puzzle to a friend",
  hint: "Hint",
  daily_played: "Played",
  daily_won: "Won",
  daily_run: "Streak",
  daily_best: "Best streak",
  daily_chart: "Wins, by number of misses",
  daily_today: "today",
  daily_next: "Next puzzle in {time}",
  daily_new: "Play today’s puzzle",
};
