// What teachers and the members of a friends' room read, and pupils do not, in Arabic.

/** @type {Texts} */
export default {
  players: "اللاعبون",
  away: "غائب",
  stop_round: "أظهر الإجابة",
  pass_turn: "مرّر الدور",
  remove: "أخرج {name}",
  not_remove: "إبقاء",
  really_remove: "نعم، أزل {name}",
  sweep: "أزل من غادروا دون لعب ({n})",
  go_to: "اذهب إلى",
  and_type: "واكتب الرمز",
  qr_code: "رمز QR للانضمام",
  join_link: "رابط للأصدقاء",
  other_address: "إن لم يُفتح فجرّب عنوانًا آخر",
  only_here: "لا يتصل إلا هذا الحاسوب. للسماح للآخرين أعد تشغيل الخادم مع ‎--lan‎.",
  only_this_network: "يعمل هذا العنوان على هذه الشبكة فقط، لا من المنزل.",
  and_use_card: "واكتب الرمز الذي على بطاقتك أو امسحها ضوئيًا",
  with_no_card: "بلا بطاقة اكتب",
};
