// What only a child with a card reads, in Spanish.

/** @type {Texts} */
export default {
  hello_child: "¡Hola, {name}!",
  todays_lesson: "La lección de hoy",
  my_homework: "Mis deberes",
  words_left: { one: "Queda {n} palabra", other: "Quedan {n} palabras" },
  finished: "Terminado",
  nothing_set: "Ahora no hay nada que hacer.",
  goodbye: "He terminado",
  error_kept_out: "Tu docente te ha sacado de esta lección.",
  error_unknown_work: "Eso ya no hay que hacerlo.",
  my_test: "Prueba",
  my_marks: "Ver cómo me fue",
  my_review: "Palabras para repasar",
  do_choose: "Pulsa el botón grande de color.",
  what_to_do: "¿Qué hago?",
  space: "Espacio",
  rub_out: "Borrar",
};
