// What a teacher reads about learning, review, aids and recordings, in German.

/** @type {Texts} */
export default {
  set_learn: "Die Wörter zuerst lernen lassen: ansehen, anhören, abdecken, schreiben, prüfen",
  set_rescue: "Nach einem falschen Versuch",
  rescue_hangman: "Die Buchstaben suchen",
  rescue_copy: "Ansehen und neu schreiben",
  head_studied: "Lernschritt genutzt",
  used_learning: "Lernschritt genutzt",
  did_study: "Ja",
  did_not_study: "Nein",
  set_review: "Jedem Kind seine falschen Wörter wieder vorlegen, höchstens fünf pro Woche",
  in_review: "In der Wiederholung",
  review_note:
    "Ein falsches Wort kommt nach einer Woche wieder, dann nach zwei und dann nach vier. Nach drei richtigen Antworten ist es gelernt.",
  review_is_off: "Die Wiederholung ist für diese Klasse aus, daher werden sie nicht abgefragt.",
  review_state: "{rights} von 3 richtig · wieder ab {date}",
  drop_word: "{word} aus der Wiederholung nehmen",
  keep_word: "Behalten",
  really_drop_word: "Herausnehmen",
  learned_in_review: "In der Wiederholung gelernt",
  give_aids: "Lesehilfen",
  aids_of: "Lesehilfen in {name}",
  aids_note:
    "Sie folgen der Karte des Kindes auf jedes Gerät, und kein anderes Kind erfährt davon. Ein Kind mit weniger Wörtern bekommt die ersten jeder Liste und wird nur daran gemessen. Ein Kind ohne Uhr sieht in der Stunde keine, und ein Wort, bei dem die Zeit abläuft, zählt für es nicht.",
  each_child: "Jedes Kind",
  aid_large: "Größere Schrift",
  aid_tint: "Getönte Seite",
  aid_no_clock: "Keine Uhr",
  aid_words: "Abgefragte Wörter",
  aid_keys: "Tasten",
  all_words: "Alle",
  keys_for_all: "Tasten für die ganze Klasse",
  keys_own: "Die des Geräts",
  keys_alphabet: "Groß, wie das Alphabet",
  keys_keyboard: "Groß, wie eine Tastatur",
  record_words: "Eigene Stimme aufnehmen",
  recorder_note:
    "Drücken Sie die Leertaste, um zu beginnen. Sagen Sie das Wort, gegebenenfalls seinen Satz und noch einmal das Wort, in höchstens {n} Sekunden. Mit der Leertaste geht es zum nächsten Wort. Nehmen Sie dort auf, wo kein Kind zu hören ist.",
  recordings_note:
    "Die Kinder hören Ihre Aufnahme überall, wo dieses Wort mit diesem Hinweis zu schreiben ist: beim Üben, im Test, in der Wiederholung und am Beamer. Ändern Sie Wort oder Hinweis, nehmen Sie es neu auf.",
  word_n_of: "Wort {n} von {words}",
  say_it_now: "● Aufnahme läuft. Sprechen Sie jetzt.",
  start_recording: "Aufnahme starten",
  keep_and_next: "Behalten und nächstes aufnehmen",
  keep_take: "Behalten und beenden",
  stop_recording: "Ohne dieses beenden",
  recorded: "Aufgenommen",
  recorded_of: "Aufgenommen: {n} von {words}",
  listen: "Anhören",
  record_one: "Aufnehmen",
  record_again: "Neu aufnehmen",
  delete_recording: "Löschen",
  take_not_kept: "Diese Aufnahme ist nicht gespeichert.",
  error_silent: "Es war nichts zu hören. Prüfen Sie, ob das Mikrofon stumm ist.",
  error_sound_too_long: "Eine Aufnahme dauert höchstens 15 Sekunden.",
  error_no_recording: "Diese Aufnahme wurde gelöscht.",
  error_microphone_insecure:
    "Ein Browser erlaubt das Mikrofon nur unter einer Adresse mit https oder unter localhost auf dem Computer des Servers. Öffnen Sie die Seite so, oder bitten Sie die Serververwaltung um https.",
  error_microphone_unsupported: "Dieser Browser kann nicht aufnehmen. Nehmen Sie einen anderen.",
  error_microphone_denied:
    "Der Browser darf das Mikrofon nicht verwenden. Erlauben Sie es neben der Adresse und versuchen Sie es erneut.",
  error_microphone_missing:
    "Es wurde kein Mikrofon gefunden. Schließen Sie eines an und versuchen Sie es erneut.",
  error_microphone_busy:
    "Das Mikrofon ließ sich nicht starten. Vielleicht verwendet es ein anderes Programm.",
};
