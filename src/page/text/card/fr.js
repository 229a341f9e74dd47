// What only a child with a card reads, in French.

/** @type {Texts} */
export default {
  hello_child: "Bonjour, {name} !",
  todays_lesson: "La séance du jour",
  my_homework: "Mon devoir",
  words_left: { one: "{n} mot à faire", other: "{n} mots à faire" },
  finished: "Terminé",
  nothing_set: "Il n’y a rien à faire pour l’instant.",
  goodbye: "J’ai fini",
  error_kept_out: "On t’a fait sortir de cette séance.",
  error_unknown_work: "Ce n’est plus à faire.",
  my_test: "Test",
  my_marks: "Voir mon résultat",
  my_review: "Mots à revoir",
  do_choose: "Appuie sur le grand bouton coloré.",
  what_to_do: "Que dois-je faire ?",
  space: "Espace",
  rub_out: "Effacer",
};
