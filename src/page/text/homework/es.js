// What only a pupil with homework reads, in Spanish.

/** @type {Texts} */
export default {
  homework: "Deberes",
  hello: "Hola, {name}.",
  due_on: "Entrega: {due}",
  learned_of: "Aprendidas: {learned} de {words}",
  remember_me: "¿Quieres que este dispositivo te recuerde?",
  remember_yes: "Sí, recuérdame",
  remember_no: "No, lo usan otros",
  remember_note: "Si no, necesitas tu enlace para seguir después. Tu profe también lo tiene.",
  other_device: "Seguir después, o en otro dispositivo",
  own_link: "Tu enlace. No lo compartas.",
  stop_for_now: "Parar por ahora",
  see_results: "Ver cómo me fue",
  homework_done: "¡Has terminado!",
  at_once: "Bien a la primera",
  now_learned: "Ya aprendidas",
  to_practise: "Para practicar",
  error_no_words: "Aún no hay palabras. Prueba más tarde.",
};
