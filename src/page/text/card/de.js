// What only a child with a card reads, in German.

/** @type {Texts} */
export default {
  hello_child: "Hallo, {name}!",
  todays_lesson: "Die Stunde heute",
  my_homework: "Meine Hausaufgabe",
  words_left: { one: "Noch {n} Wort", other: "Noch {n} Wörter" },
  finished: "Fertig",
  nothing_set: "Gerade gibt es nichts zu tun.",
  goodbye: "Ich bin fertig",
  error_kept_out: "Deine Lehrkraft hat dich aus dieser Stunde genommen.",
  error_unknown_work: "Das ist nicht mehr auf.",
  my_test: "Test",
  my_marks: "Mein Ergebnis ansehen",
  my_review: "Wörter zum Wiederholen",
  do_choose: "Drück den großen bunten Knopf.",
  what_to_do: "Was soll ich tun?",
  space: "Leerzeichen",
  rub_out: "Löschen",
};
