"""The headings under which files name people, in the commonest languages of Moodle and the forms."""

from ..tables.layouts import Patterns

_STUDENT = "student|pupil|learner|participant|candidate|alumno|estudiante|élève|étudiant|schüler(in)?|aluno"
_ASKED = "(what is |enter |please enter )?(your )?"

ACCOUNT: Patterns = {
    "student": (
        rf"{_ASKED}(({_STUDENT}) ?(id|number|no\.?|#|code)|id ?number|sis ?(user )?id)\??|matriculation( number)?"
        r"|roll (no\.?|number)|número de (id|identificação)|id-nummer|matrikelnummer|numéro d.identification"
        "|codice identificativo|matr[ií]c[ou]la",
        "id",
        _STUDENT,
    ),
    "email": rf"{_ASKED}(student )?e-?mail([ -]address)?\??|dirección de correo( electrónico)?|correo( electrónico)?"
    "|e-mail-adresse|adresse (de courriel|e-mail)|endereço de e-?mail|indirizzo e-?mail",
    "login": "user ?name|user ?id|user|login( id)?|sis login id|net ?id|nombre de usuario|anmeldename|benutzername"
    "|nom d.utilisateur",
}
# In a log, a plain "id" or "name" is more likely the event's than the student's, and "pupil" an eye's.
ACTOR: Patterns = {**ACCOUNT, "student": (ACCOUNT["student"][0], "student|learner|participant")}
PERSON: Patterns = {
    **ACCOUNT,
    "last_name": "last ?name|surname|family name|apellidos?|apellido\\(s\\)|nachname|nom de famille|sobrenome"
    "|cognome|achternaam",
    "first_name": "first ?name|given name|forename|vorname|prénom|voornaam",
    "name": (
        rf"{_ASKED}(full|student'?s?|pupil) ?name\??|nombre completo|vollständiger name|nom complet|nome completo",
        rf"{_ASKED}name\??|nombre|nom|nome|naam",
        _STUDENT,
    ),
    "section": "sections?( ?names?)?|class|groups?|form|tutor group|grupos?|gruppen?|groupes?|klasse|classe|turma",
}
SOMEBODY = "student|email|login|name|last_name|first_name"
