// What a pupil reads while they learn their words, in Spanish.

/** @type {Texts} */
export default {
  stage_look: "Mira la palabra",
  stage_write: "Escribe la palabra",
  stage_right: "¡Muy bien!",
  stage_wrong: "¡Buen intento!",
  do_look: "Mira la palabra y dila. Luego pulsa el botón azul para taparla.",
  do_right: "¡Muy bien! Pulsa el botón azul.",
  do_wrong: "Buen intento. Mira otra vez la palabra. Luego pulsa el botón azul y escríbela.",
  do_choose_game: "Pulsa un juego.",
  cover_it: "Taparla",
  now_practise: "Ahora, a practicar",
  learn_words: "Aprender las palabras",
  practise_words: "Practicar",
  games: "Juegos",
  play_with_words: "Juega con tus palabras",
  another_word: "Jugar otra vez",
  error_no_learning: "Tu profe lo ha desactivado.",
  error_nothing_asked: "Practica antes una palabra.",
};
