// What a pupil reads while they learn their words, in English.

/** @type {Texts} */
export default {
  stage_look: "Look at the word",
  stage_write: "Write the word",
  stage_right: "That is right!",
  stage_wrong: "Good try!",
  do_look: "Look at the word, and say it. Then press the blue button to cover it.",
  do_right: "That is right! Press the blue button.",
  do_wrong: "Good try. Look at the word again. Then press the blue button, and write it.",
  do_choose_game: "Press a game.",
  cover_it: "Cover it",
  now_practise: "Now practise",
  learn_words: "Learn the words",
  practise_words: "Practise",
  games: "Games",
  play_with_words: "Play with your words",
  another_word: "Play again",
  error_no_learning: "Your teacher has turned that off.",
  error_nothing_asked: "Practise a word first.",
};
