//! The headings that schools' exports have over the columns which a roster takes. No other is ever read.

use crate::school::cells::bare;

/// Each list is in order of preference. Case, accents, spaces and signs do not count.
const FIRST_NAME: &str = "preferred forename, preferred first name, first name, first names, first, given name, given names, forename, forenames, legal forename, student first name, Vorname, Rufname, prénom, primer nombre, الاسم الأول";
const LAST_NAME: &str = "preferred surname, preferred last name, last name, last, surname, family name, legal surname, student last name, Nachname, Familienname, nom de famille, apellidos, apellido, primer apellido, اسم العائلة, اللقب";
/// Beside this, columns for both parts of a name may be a parent's.
const PUPILS_NAME: &str = "student name, pupil name, child name, child's name";
/// Beside a column for one part of the name, it is the other part.
const NAME: &str = "full name, student name, pupil name, child name, child's name, name, names, student, students, pupil, pupils, child, children, nom, nom complet, élève, élèves, nombre, nombre completo, alumno, alumnos, alumno/a, Schüler, Schüler/in, الاسم, اسم الطالب";
const ID: &str = "sourced id, student id, pupil id, sis id, id, id number, student number, org defined id, UPN, admission number, adno, identifiant, NIA, Schülernummer, رقم الطالب, username";
const ROLE: &str = "role, rôle, Rolle, rol";
const PUPILS_ROLES: &str = "student, pupil, learner, élève, étudiant, Schüler, Schülerin, alumno, alumna, estudiante, طالب";

/// Which columns hold what.
pub struct Columns {
    /// Those for the whole name or its first part, and for any last part. Of each, the first that is filled
    /// counts.
    pub name: [Vec<usize>; 2],
    pub id: Option<usize>,
    pub role: Option<usize>,
}

impl Columns {
    /// The columns under these `cells`, if they are headings and one is for a name.
    pub fn under(cells: &[String]) -> Option<Self> {
        let cells: Vec<_> = cells.iter().map(|cell| bare(cell)).collect();
        let find = |headings: &str| {
            let column = |heading: String| cells.iter().position(|cell| *cell == heading);
            headings
                .split(',')
                .map(bare)
                .filter_map(column)
                .collect::<Vec<_>>()
        };
        let [first, last, pupils, other] = [FIRST_NAME, LAST_NAME, PUPILS_NAME, NAME].map(find);
        let name = match (first.is_empty(), last.is_empty()) {
            (false, false) if !pupils.is_empty() => [pupils, Vec::new()],
            (false, false) => [first, last],
            (false, true) => [first, other],
            (true, _) if other.is_empty() => return None,
            (true, _) => [other, last],
        };
        Some(Self {
            name,
            id: find(ID).first().copied(),
            role: find(ROLE).first().copied(),
        })
    }

    /// How many it has found.
    pub fn count(&self) -> usize {
        let last = self.name[1].first().copied();
        1 + [last, self.id, self.role].iter().flatten().count()
    }
}

/// Whether someone with this `role`, which may be empty, is a pupil.
pub fn is_pupils_role(role: &str) -> bool {
    let role = bare(role);
    role.is_empty() || PUPILS_ROLES.split(',').any(|known| bare(known) == role)
}
