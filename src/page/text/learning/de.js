// What a pupil reads while they learn their words, in German.

/** @type {Texts} */
export default {
  stage_look: "Schau dir das Wort an",
  stage_write: "Schreib das Wort",
  stage_right: "Richtig!",
  stage_wrong: "Gut versucht!",
  do_look: "Schau dir das Wort an und sag es. Drück dann den blauen Knopf, um es abzudecken.",
  do_right: "Richtig! Drück den blauen Knopf.",
  do_wrong: "Gut versucht. Schau dir das Wort noch mal an. Drück dann den blauen Knopf und schreib es.",
  do_choose_game: "Drück auf ein Spiel.",
  cover_it: "Abdecken",
  now_practise: "Jetzt üben",
  learn_words: "Wörter lernen",
  practise_words: "Üben",
  games: "Spiele",
  play_with_words: "Spiel mit deinen Wörtern",
  another_word: "Noch mal spielen",
  error_no_learning: "Deine Lehrkraft hat das ausgeschaltet.",
  error_nothing_asked: "Üb zuerst ein Wort.",
};
