// What only a child with a card reads, in Arabic.

/** @type {Texts} */
export default {
  hello_child: "مرحبًا يا {name}!",
  todays_lesson: "درس اليوم",
  my_homework: "واجبي",
  words_left: {
    zero: "بقيت {n} كلمة",
    one: "بقيت كلمة واحدة",
    two: "بقيت كلمتان",
    few: "بقيت {n} كلمات",
    many: "بقيت {n} كلمة",
    other: "بقيت {n} كلمة",
  },
  finished: "انتهى",
  nothing_set: "لا شيء مطلوب الآن.",
  goodbye: "لقد انتهيت",
  error_kept_out: "أخرجك معلّمك من هذا الدرس.",
  error_unknown_work: "لم يعد هذا مطلوبًا.",
  my_test: "اختبار",
  my_marks: "أرى نتيجتي",
  my_review: "كلمات للمراجعة",
  do_choose: "اضغط الزر الكبير الملوّن.",
  what_to_do: "ماذا أفعل؟",
  space: "مسافة",
  rub_out: "امسح",
};
