// What only a pupil with homework reads, in French.

/** @type {Texts} */
export default {
  homework: "Devoir",
  hello: "Bonjour, {name}.",
  due_on: "À rendre : {due}",
  learned_of: "Appris : {learned} sur {words}",
  remember_me: "Cet appareil doit-il se souvenir de toi ?",
  remember_yes: "Oui, se souvenir de moi",
  remember_no: "Non, d’autres s’en servent",
  remember_note: "Sinon, il te faut ton lien pour continuer plus tard. Ton professeur l’a aussi.",
  other_device: "Continuer plus tard, ou sur un autre appareil",
  own_link: "Ton lien. Garde-le secret.",
  stop_for_now: "Arrêter pour l’instant",
  see_results: "Voir mon résultat",
  homework_done: "Tu as fini !",
  at_once: "Réussis du premier coup",
  now_learned: "Appris maintenant",
  to_practise: "À revoir",
  error_no_words: "Il n’y a pas encore de mots. Réessaie plus tard.",
};
