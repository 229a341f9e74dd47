// What only a pupil with homework reads, in English.

/** @type {Texts} */
export default {
  homework: "Homework",
  hello: "Hello, {name}.",
  due_on: "Due: {due}",
  learned_of: "Learned: {learned} of {words}",
  remember_me: "Should this device remember you?",
  remember_yes: "Yes, remember me",
  remember_no: "No, others use it",
  remember_note: "If not, you need your own link to carry on later. Your teacher has it too.",
  other_device: "Carry on later, or on another device",
  own_link: "Your own link. Keep it secret.",
  stop_for_now: "Stop for now",
  see_results: "See how I did",
  homework_done: "You have finished!",
  at_once: "Right at once",
  now_learned: "Now learned",
  to_practise: "To practise",
  error_no_words: "There are no words yet. Try again later.",
};
