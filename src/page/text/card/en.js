// What only a child with a card reads, in English.

/** @type {Texts} */
export default {
  hello_child: "Hello, {name}!",
  todays_lesson: "Today’s lesson",
  my_homework: "My homework",
  words_left: { one: "{n} word to do", other: "{n} words to do" },
  finished: "Finished",
  nothing_set: "There is nothing to do just now.",
  goodbye: "I have finished",
  error_kept_out: "Your teacher has taken you out of this lesson.",
  error_unknown_work: "That is not set any more.",
  my_test: "Test",
  my_marks: "See how I did",
  my_review: "Words to try again",
  do_choose: "Press the big coloured button.",
  what_to_do: "What do I do?",
  space: "Space",
  rub_out: "Rub out",
};
