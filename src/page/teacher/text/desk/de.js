// What a teacher reads about their desk and its classes, in German.

/** @type {Texts} */
export default {
  your_desk: "Ihr Schreibtisch",
  new_class: "Neue Klasse",
  make_class: "Klasse anlegen",
  quick_lesson: "Eine schnelle Stunde ohne Namensliste",
  class_name: "Name der Klasse",
  numbered_class: "Klasse {n}",
  for_own_class: "Ist es für eine Ihrer Klassen?",
  open_lesson: "Stunde öffnen",
  class_page: "Mehr",
  lessons_report: "Bericht über die Stunden",
  started_by: "Begonnen: {n}",
  desk_link: "Der Link zu Ihrem Schreibtisch",
  keep_link_title: "Bewahren Sie den Link zu Ihrem Schreibtisch auf",
  desk_link_note:
    "Dieser eine Link öffnet alle Ihre Listen, Klassen und Ergebnisse auf jedem Computer. Es gibt kein Passwort, und ein Browser kann ihn über die Ferien vergessen. Schicken Sie ihn sich selbst oder drucken Sie ihn aus, und zeigen Sie ihn niemandem.",
  have_kept_link: "Ich habe ihn aufbewahrt",
  new_desk_note: "Ihre Listen liegen auf Ihrem neuen Schreibtisch, den nur sein Link öffnet.",
  keep_link: "Seinen Link aufbewahren",
  desk_listed_here: "Meinen Schreibtisch auf diesem Computer merken",
  replace_desk_note: "Die Links der Klassen und die Karten bleiben, wie sie sind.",
  close_desk: "Meinen Schreibtisch auf diesem Computer schließen",
  not_close_desk: "Offen lassen",
  really_close_desk: "Ja, ich habe den Link",
  open_here_desk: "Ihren Schreibtisch auf diesem Computer öffnen",
  open_here_note_desk:
    "Merkt er sich den Schreibtisch, kann jeder an diesem Browser die Ergebnisse lesen. Wählen Sie das nur am eigenen Computer.",
  desk_gone:
    "Der Link in diesem Browser öffnet Ihren Schreibtisch nicht mehr. Wenn Sie ihn ersetzt haben, öffnen Sie den neuen.",
  offer_note:
    "Ein Teil Ihrer Arbeit liegt nur in diesem Browser, der ihn löschen kann. Auf Ihrem Schreibtisch ist er sicher und öffnet sich überall.",
  offer_counts: "Listen: {lists}. Klassen und Hausaufgaben: {classes}.",
  move_to_desk: "Auf meinen Schreibtisch legen",
  leave_here: "Hier lassen",
  move_to_desk_later: "Was dieser Browser hat, auf meinen Schreibtisch legen",
  list_name_on_desk: "Diese Liste auf meinem Schreibtisch ablegen als",
  lists_note_on_desk: "Neue Listen liegen auf Ihrem Schreibtisch und öffnen sich auf jedem Computer.",
  not_on_desk: "„{name}“ liegt noch nicht auf Ihrem Schreibtisch.",
  error_no_desk:
    "Dieser Link öffnet auf diesem Server keinen Schreibtisch. Vielleicht ist er unvollständig oder wurde ersetzt.",
  error_unknown_secret: "Der Link in diesem Browser geht nicht mehr. Wurde er ersetzt, öffnen Sie den neuen.",
  error_not_yours: "Das geht nur mit dem Link zum Schreibtisch.",
  error_desk_full: "Ihr Schreibtisch ist voll. Löschen Sie zuerst eine alte Klasse oder Liste.",
  error_stale: "Das wurde inzwischen anderswo geändert. Prüfen Sie es und versuchen Sie es erneut.",
  error_not_all_moved:
    "Einige Klassen bleiben in diesem Browser. Sie liegen auf einem anderen Schreibtisch oder lassen sich nicht öffnen.",
  error_bad_class_name: "Geben Sie der Klasse einen Namen aus höchstens 100 gewöhnlichen Zeichen.",
  name_class: "Der Klasse einen Namen geben",
  whom_to_ask: "Bei Fragen oder einem verlorenen Link hilft:",
  backup: "Sicherung",
  backup_note:
    "Ihre Klassen liegen nur auf diesem Computer. Eine Sicherung ist eine Datei mit allen Klassen, Listen, Ergebnissen und Aufnahmen. Bewahren Sie sie woanders und vertraulich auf: Sie enthält die Namen und Karten der Kinder.",
  download_backup: "Sicherung herunterladen",
  backup_downloaded: "Die Sicherung liegt in Ihren Downloads.",
  restore_backup: "Sicherung wiederherstellen",
  new_computer: "Kommen Sie von einem anderen Computer?",
  choose_backup: "Sicherung auswählen oder hier ablegen",
  backup_file_note: "Ihr Name endet auf .db",
  restore_note:
    "Alle Klassen, Listen und Ergebnisse auf diesem Computer werden durch die der Sicherung ersetzt. Neueres verschwindet, und seither gelöschte Kinder sind wieder da.",
  really_restore: "Ja, alles ersetzen",
  error_bad_backup:
    "Diese Datei ist keine vollständige Sicherung oder stammt aus einer neueren Programmversion. Nichts wurde geändert.",
  error_backup_failed:
    "Das hat nicht geklappt, und nichts wurde geändert. Prüfen Sie, ob die Festplatte voll ist, und versuchen Sie es erneut.",
};
