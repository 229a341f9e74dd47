// What is read only when playing alone, and after the daily puzzle, in Arabic.

/** @type {Texts} */
export default {
  share: "شارك نتيجتك",
  challenge: "تحدَّ",
  challenge_link: "أرسل هذا اللغز إلى صديق",
  hint: "تلميح",
  daily_played: "مرات اللعب",
  daily_won: "نسبة الفوز",
  daily_run: "السلسلة",
  daily_best: "أطول سلسلة",
  daily_chart: "مرات الفوز بحسب عدد الأخطاء",
  daily_today: "اليوم",
  daily_next: "اللغز التالي بعد {time}",
  daily_new: "العب لغز اليوم",
};
