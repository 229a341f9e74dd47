// What a teacher reads about their desk and its classes, in French.

/** @type {Texts} */
export default {
  your_desk: "Votre bureau",
  new_class: "Nouvelle classe",
  make_class: "Créer la classe",
  quick_lesson: "Une séance rapide, sans liste d’élèves",
  class_name: "Nom de la classe",
  numbered_class: "Classe {n}",
  for_own_class: "Est-ce pour une de vos classes ?",
  open_lesson: "Ouvrir la séance",
  class_page: "Plus",
  lessons_report: "Bilan des séances",
  started_by: "Ont commencé : {n}",
  desk_link: "Le lien de votre bureau",
  keep_link_title: "Gardez le lien de votre bureau",
  desk_link_note:
    "Ce lien ouvre toutes vos listes, vos classes et vos notes, sur n’importe quel ordinateur. Il n’y a pas de mot de passe, et un navigateur peut l’oublier pendant les vacances. Envoyez-le-vous ou imprimez-le, et ne le montrez à personne.",
  have_kept_link: "Je l’ai gardé",
  new_desk_note: "Vos listes sont sur votre nouveau bureau, que seul son lien ouvre.",
  keep_link: "Garder son lien",
  desk_listed_here: "Se souvenir de mon bureau sur cet ordinateur",
  replace_desk_note: "Le lien de chaque classe et les cartes ne changent pas.",
  close_desk: "Fermer mon bureau sur cet ordinateur",
  not_close_desk: "Le laisser ouvert",
  really_close_desk: "Oui, j’ai son lien",
  open_here_desk: "Ouvrir votre bureau sur cet ordinateur",
  open_here_note_desk:
    "S’il se souvient de votre bureau, quiconque utilise ce navigateur peut lire vos notes. Ne le choisissez que sur votre ordinateur.",
  desk_gone:
    "Le lien que garde ce navigateur n’ouvre plus votre bureau. Si vous l’avez remplacé, ouvrez le nouveau.",
  offer_note:
    "Une partie de votre travail n’est que dans ce navigateur, qui peut l’effacer. Sur votre bureau, il est à l’abri et s’ouvre partout.",
  offer_counts: "Listes : {lists}. Classes et devoirs : {classes}.",
  move_to_desk: "Le mettre sur mon bureau",
  leave_here: "Le laisser ici",
  move_to_desk_later: "Mettre sur mon bureau ce que garde ce navigateur",
  list_name_on_desk: "Garder cette liste sur mon bureau sous le nom",
  lists_note_on_desk: "Les nouvelles listes sont gardées sur votre bureau, et s’ouvrent partout.",
  not_on_desk: "« {name} » n’est pas encore sur votre bureau.",
  error_no_desk: "Ce lien n’ouvre aucun bureau sur ce serveur. Il a pu être coupé ou remplacé.",
  error_unknown_secret: "Le lien de ce navigateur ne marche plus. S’il a été remplacé, ouvrez le nouveau.",
  error_not_yours: "Seul le lien du bureau le permet.",
  error_desk_full: "Votre bureau est plein. Supprimez d’abord une ancienne classe ou liste.",
  error_stale: "Cela a été modifié ailleurs entre-temps. Vérifiez, puis réessayez.",
  error_not_all_moved:
    "Certaines classes restent dans ce navigateur. Elles sont sur un autre bureau, ou ne s’ouvrent pas.",
  error_bad_class_name: "Donnez à la classe un nom de 100 caractères ordinaires au plus.",
  name_class: "Nommez la classe",
  whom_to_ask: "Pour de l’aide ou un lien perdu, adressez-vous à :",
  backup: "Sauvegarde",
  backup_note:
    "Vos classes ne sont que sur cet ordinateur. Une sauvegarde est un fichier qui les contient toutes, avec vos listes, vos notes et vos enregistrements. Gardez-la ailleurs, et pour vous : elle contient les noms et les cartes de vos élèves.",
  download_backup: "Télécharger une sauvegarde",
  backup_downloaded: "La sauvegarde est dans vos téléchargements.",
  restore_backup: "Restaurer une sauvegarde",
  new_computer: "Vous venez d’un autre ordinateur ?",
  choose_backup: "Choisissez votre sauvegarde, ou déposez-la ici",
  backup_file_note: "Son nom se termine par .db",
  restore_note:
    "Toutes les classes, listes et notes de cet ordinateur seront remplacées par celles de la sauvegarde. Ce qui est plus récent disparaît, et les élèves effacés depuis reviennent.",
  really_restore: "Oui, tout remplacer",
  error_bad_backup:
    "Ce fichier n’est pas une sauvegarde complète, ou vient d’une version plus récente du programme. Rien n’a changé.",
  error_backup_failed:
    "Cela n’a pas marché, et rien n’a changé. Vérifiez que le disque n’est pas plein, puis réessayez.",
};
