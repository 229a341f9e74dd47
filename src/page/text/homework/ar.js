// What only a pupil with homework reads, in Arabic.

/** @type {Texts} */
export default {
  homework: "واجب",
  hello: "مرحبًا يا {name}.",
  due_on: "موعد التسليم: {due}",
  learned_of: "تعلّمت {learned} من {words}",
  remember_me: "هل يتذكّرك هذا الجهاز؟",
  remember_yes: "نعم، تذكّرني",
  remember_no: "لا، يستعمله غيري",
  remember_note: "وإلا فستحتاج إلى رابطك لتكمل لاحقًا. وهو عند معلّمك أيضًا.",
  other_device: "أكمل لاحقًا أو على جهاز آخر",
  own_link: "رابطك الخاص. لا تعطه أحدًا.",
  stop_for_now: "توقّف الآن",
  see_results: "شاهد نتيجتي",
  homework_done: "لقد انتهيت!",
  at_once: "صحيحة من أول مرة",
  now_learned: "تعلّمتها الآن",
  to_practise: "للتدريب",
  error_no_words: "لا توجد كلمات بعد. حاول لاحقًا.",
};
