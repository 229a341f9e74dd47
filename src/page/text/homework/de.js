// What only a pupil with homework reads, in German.

/** @type {Texts} */
export default {
  homework: "Hausaufgabe",
  hello: "Hallo, {name}.",
  due_on: "Abgabe: {due}",
  learned_of: "Gelernt: {learned} von {words}",
  remember_me: "Soll sich dieses Gerät an dich erinnern?",
  remember_yes: "Ja, merken",
  remember_no: "Nein, andere nutzen es",
  remember_note: "Sonst brauchst du später deinen eigenen Link. Deine Lehrkraft hat ihn auch.",
  other_device: "Später oder auf einem anderen Gerät weitermachen",
  own_link: "Dein Link. Halte ihn geheim.",
  stop_for_now: "Für jetzt aufhören",
  see_results: "Mein Ergebnis ansehen",
  homework_done: "Du bist fertig!",
  at_once: "Sofort richtig",
  now_learned: "Jetzt gelernt",
  to_practise: "Zum Üben",
  error_no_words: "Es gibt noch keine Wörter. Versuch es später.",
};
