//! The headings that schools' exports have over the columns which a roster takes. No other is ever read.

use deunicode::deunicode;

/// Each list is in order of preference. Case, accents, spaces and signs do not count.
const FIRST_NAME: &str = "preferred forename, preferred first name, first name, first names, first, given name, given names, forename, forenames, legal forename, student first name, Vorname, Rufname, prénom, primer nombre, الاسم الأول";
const LAST_NAME: &str = "preferred surname, preferred last name, last name, last, surname, family name, legal surname, student last name, Nachname, Familienname, nom de famille, apellidos, apellido, primer apellido, اسم العائلة, اللقب";
/// Beside a column for one part of the name, it is the other part.
const NAME: &str = "full name, student name, pupil name, name, names, student, students, pupil, pupils, child, children, nom, nom complet, élève, élèves, nombre, nombre completo, alumno, alumnos, alumno/a, Schüler, Schüler/in, الاسم, اسم الطالب";
const ID: &str = "sourced id, student id, pupil id, sis id, id, id number, student number, org defined id, UPN, admission number, adno, identifiant, NIA, Schülernummer, رقم الطالب, username";
const ROLE: &str = "role, rôle, Rolle, rol";
const PUPILS_ROLES: &str = "student, pupil, learner, élève, étudiant, Schüler, Schülerin, alumno, alumna, estudiante, طالب";

/// Which columns hold what.
pub struct Columns {
    /// The whole name, or its first part and its last.
    pub name: (usize, Option<usize>),
    pub id: Option<usize>,
    pub role: Option<usize>,
}

impl Columns {
    /// The columns under these `cells`, if they are headings and one is for a name.
    pub fn under(cells: &[String]) -> Option<Self> {
        let cells = Vec::from_iter(cells.iter().map(|cell| bare(cell)));
        let find = |headings: &str| {
            let mut headings = headings.split(',').map(bare);
            headings.find_map(|heading| cells.iter().position(|cell| *cell == heading))
        };
        let name = match (find(FIRST_NAME), find(LAST_NAME), find(NAME)) {
            (Some(first), last, other) => (first, last.or(other)),
            (None, last, Some(other)) => (other, last),
            (None, _, None) => return None,
        };
        Some(Self {
            name,
            id: find(ID),
            role: find(ROLE),
        })
    }

    /// How many it has found.
    pub fn count(&self) -> usize {
        1 + [self.name.1, self.id, self.role].iter().flatten().count()
    }
}

/// Whether someone with this `role`, which may be empty, is a pupil.
pub fn is_pupils_role(role: &str) -> bool {
    let role = bare(role);
    role.is_empty() || PUPILS_ROLES.split(',').any(|own| bare(own) == role)
}

/// `text` in plain small letters and digits.
fn bare(text: &str) -> String {
    let mut plain = deunicode(text).to_ascii_lowercase();
    plain.retain(|c| c.is_ascii_alphanumeric());
    plain
}
