// What a teacher reads about their desk and its classes, in Spanish.

/** @type {Texts} */
export default {
  your_desk: "Tu mesa",
  new_class: "Nueva clase",
  make_class: "Crear la clase",
  quick_lesson: "Una lección rápida, sin lista",
  class_name: "Nombre de la clase",
  numbered_class: "Clase {n}",
  for_own_class: "¿Es para una de tus clases?",
  open_lesson: "Abrir la lección",
  class_page: "Más",
  lessons_report: "Informe de las lecciones",
  started_by: "Han empezado: {n}",
  desk_link: "El enlace de tu mesa",
  keep_link_title: "Guarda el enlace de tu mesa",
  desk_link_note:
    "Este enlace abre todas tus listas, clases y notas en cualquier ordenador. No hay contraseña, y el navegador puede olvidarlo durante las vacaciones. Envíatelo o imprímelo, y no se lo enseñes a nadie.",
  have_kept_link: "Ya lo he guardado",
  new_desk_note: "Tus listas están en tu nueva mesa, que solo se abre con su enlace.",
  keep_link: "Guardar su enlace",
  desk_listed_here: "Recordar mi mesa en este ordenador",
  replace_desk_note: "El enlace de cada clase y las tarjetas no cambian.",
  close_desk: "Cerrar mi mesa en este ordenador",
  not_close_desk: "Dejarla abierta",
  really_close_desk: "Sí, tengo su enlace",
  open_here_desk: "Abrir tu mesa en este ordenador",
  open_here_note_desk:
    "Si recuerda tu mesa, cualquiera que use este navegador podrá ver las notas. Elígelo solo en tu propio ordenador.",
  desk_gone: "El enlace que tiene este navegador ya no abre tu mesa. Si lo has cambiado, abre el nuevo.",
  offer_note:
    "Parte de tu trabajo está solo en este navegador, que puede borrarlo. En tu mesa está a salvo y se abre en cualquier ordenador.",
  offer_counts: "Listas: {lists}. Clases y deberes: {classes}.",
  move_to_desk: "Ponerlo en mi mesa",
  leave_here: "Dejarlo aquí",
  move_to_desk_later: "Poner en mi mesa lo que guarda este navegador",
  list_name_on_desk: "Guardar esta lista en mi mesa como",
  lists_note_on_desk: "Las listas nuevas se guardan en tu mesa y se abren en cualquier ordenador.",
  not_on_desk: "«{name}» aún no está en tu mesa.",
  error_no_desk:
    "Ese enlace no abre ninguna mesa en este servidor. Puede que esté incompleto o se haya cambiado.",
  error_unknown_secret: "El enlace de este navegador ya no funciona. Si se ha cambiado, abre el nuevo.",
  error_not_yours: "Eso solo se puede hacer con el enlace de la mesa.",
  error_desk_full: "Tu mesa está llena. Elimina antes una clase o una lista antigua.",
  error_stale: "Se ha cambiado en otro sitio mientras tanto. Revísalo e inténtalo de nuevo.",
  error_not_all_moved: "Algunas clases se quedan en este navegador. Están en otra mesa o no se pueden abrir.",
  error_bad_class_name: "Pon a la clase un nombre de hasta 100 caracteres normales.",
  name_class: "Pon nombre a la clase",
  whom_to_ask: "Si necesitas ayuda o has perdido un enlace, pregunta a:",
  backup: "Copia de seguridad",
  backup_note:
    "Tus clases solo están en este ordenador. Una copia de seguridad es un archivo con todas ellas, y con tus listas, notas y grabaciones. Guárdala en otro sitio y no la compartas: tiene los nombres y las tarjetas de tus alumnos.",
  download_backup: "Descargar una copia",
  backup_downloaded: "La copia está en tus descargas.",
  restore_backup: "Restaurar una copia",
  new_computer: "¿Vienes de otro ordenador?",
  choose_backup: "Elige tu copia o suéltala aquí",
  backup_file_note: "Su nombre termina en .db",
  restore_note:
    "Esto sustituye todas las clases, listas y notas de este ordenador por las de la copia. Lo más reciente desaparece, y vuelven los alumnos que hayas borrado desde entonces.",
  really_restore: "Sí, sustituirlo todo",
  error_bad_backup:
    "Ese archivo no es una copia completa, o es de una versión más nueva del programa. No ha cambiado nada.",
  error_backup_failed:
    "No ha funcionado, y no ha cambiado nada. Comprueba que el disco no esté lleno y vuelve a intentarlo.",
};
