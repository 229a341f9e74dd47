// What is read after the daily puzzle, in English.

/** @type {Texts} */
export default {
  daily_played: "Played",
  daily_won: "Won",
  daily_run: "Streak",
  daily_best: "Best streak",
  daily_chart: "Wins, by number of misses",
  daily_today: "today",
  daily_next: "Next puzzle in {time}",
  daily_new: "Play today’s puzzle",
};
