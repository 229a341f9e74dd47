// What a teacher reads about their desk and its classes, in English.

/** @type {Texts} */
export default {
  your_desk: "Your desk",
  new_class: "New class",
  make_class: "Make the class",
  quick_lesson: "A quick lesson, with no names",
  class_name: "Name of the class",
  numbered_class: "Class {n}",
  for_own_class: "Is it for a class that you have?",
  open_lesson: "Open the lesson",
  class_page: "More",
  lessons_report: "Report on the lessons",
  started_by: "Started: {n}",
  desk_link: "Your desk’s link",
  keep_link_title: "Keep the link to your desk",
  desk_link_note:
    "This one link opens all your lists, classes and marks, on any computer. There is no password, and a browser may forget it over a holiday. Send it to yourself, or print it, and show it to nobody else.",
  have_kept_link: "I have kept it",
  new_desk_note: "Your lists are on your new desk, which only its link opens.",
  keep_link: "Keep its link",
  desk_listed_here: "Remember my desk on this computer",
  replace_desk_note: "Each class’s own link, and the cards, stay as they are.",
  close_desk: "Close my desk on this computer",
  not_close_desk: "Keep it open",
  really_close_desk: "Yes, I have its link",
  open_here_desk: "Open your desk on this computer",
  open_here_note_desk:
    "If it remembers your desk, anyone who uses this browser can read your marks. Choose that only on your own computer.",
  desk_gone:
    "The link that this browser has no longer opens your desk. If you have replaced it, open the new one.",
  offer_note:
    "Some of your work is only in this browser, which may erase it. On your desk it is safe, and opens on any computer.",
  offer_counts: "Lists: {lists}. Classes and homework: {classes}.",
  move_to_desk: "Put it on my desk",
  leave_here: "Leave it here",
  move_to_desk_later: "Put what this browser holds on my desk",
  list_name_on_desk: "Keep this list on my desk as",
  lists_note_on_desk: "New lists are kept on your desk, and open on any computer.",
  not_on_desk: "“{name}” is not on your desk yet.",
  error_no_desk: "That link opens no desk on this server. It may have been cut short, or replaced.",
  error_unknown_secret: "This browser’s link no longer works. If it has been replaced, open the new one.",
  error_not_yours: "Only the desk’s link can do that.",
  error_desk_full: "Your desk is full. Delete an old class or list first.",
  error_stale: "That was changed somewhere else meanwhile. Check it, and try again.",
  error_not_all_moved: "Some classes stay in this browser. They are on another desk, or cannot be opened.",
  error_bad_class_name: "Give the class a name of up to 100 ordinary characters.",
  name_class: "Give the class a name",
  whom_to_ask: "For help, or a lost link, ask:",
  backup: "Backup",
  backup_note:
    "Your classes are only on this computer. A backup is one file with all of them, and with your lists, marks and recordings. Keep it somewhere else, and keep it private: it has your pupils’ names and cards.",
  download_backup: "Download a backup",
  backup_downloaded: "The backup is in your downloads.",
  restore_backup: "Restore a backup",
  new_computer: "Have you come from another computer?",
  choose_backup: "Choose your backup, or drop it here",
  backup_file_note: "Its name ends in .db",
  restore_note:
    "This replaces all the classes, lists and marks on this computer with those in the backup. Anything newer goes, and pupils whom you have erased since then come back.",
  really_restore: "Yes, replace everything",
  error_bad_backup:
    "That file is not a whole backup, or is from a newer version of the program. Nothing has changed.",
  error_backup_failed:
    "That did not work, and nothing has changed. Check that the disk is not full, and try again.",
};
