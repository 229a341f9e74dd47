// What a pupil reads while they learn their words, in Arabic.

/** @type {Texts} */
export default {
  stage_look: "انظر إلى الكلمة",
  stage_write: "اكتب الكلمة",
  stage_right: "صحيح!",
  stage_wrong: "محاولة جيدة!",
  do_look: "انظر إلى الكلمة وانطقها، ثم اضغط الزر الأزرق لتغطيتها.",
  do_right: "صحيح! اضغط الزر الأزرق.",
  do_wrong: "محاولة جيدة. انظر إلى الكلمة مجددًا، ثم اضغط الزر الأزرق واكتبها.",
  do_choose_game: "اضغط على لعبة.",
  cover_it: "غطِّها",
  now_practise: "تدرّب الآن",
  learn_words: "تعلّم الكلمات",
  practise_words: "تدرّب",
  games: "ألعاب",
  play_with_words: "العب بكلماتك",
  another_word: "العب مجددًا",
  error_no_learning: "أوقف معلمك ذلك.",
  error_nothing_asked: "تدرّب على كلمة أولًا.",
};
