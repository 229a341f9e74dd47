// What a pupil reads while they learn their words, in French.

/** @type {Texts} */
export default {
  stage_look: "Regarde le mot",
  stage_write: "Écris le mot",
  stage_right: "C’est juste !",
  stage_wrong: "Bien essayé !",
  do_look: "Regarde le mot et dis-le. Puis appuie sur le bouton bleu pour le cacher.",
  do_right: "C’est juste ! Appuie sur le bouton bleu.",
  do_wrong: "Bien essayé. Regarde encore le mot. Puis appuie sur le bouton bleu et écris-le.",
  do_choose_game: "Appuie sur un jeu.",
  cover_it: "Le cacher",
  now_practise: "Maintenant, je m’entraîne",
  learn_words: "Apprendre les mots",
  practise_words: "S’entraîner",
  games: "Jeux",
  play_with_words: "Joue avec tes mots",
  another_word: "Rejouer",
  error_no_learning: "Ton professeur a désactivé cela.",
  error_nothing_asked: "Entraîne-toi d’abord sur un mot.",
};
