import { titleKey } from "./names.ts";

const keysOf = (titles: string): string[] => titles.split(",").map(titleKey);

/** In order of preference. A school's own id comes before a platform's. */
const IDS = keysOf(
  "id,sis id,sis user id,custom id,external id,student id,sid,student number,student no,student #,student code," +
    "id number,student id number,org defined id,user id,pupil id,learner id,candidate id,candidate number,examinee id,person id,respondent id," +
    "participant id,zipgrade id,roll number,roll no,id nummer,matrikelnummer,matricule,matrícula,número de id,identifiant,studentnummer",
);
const LOGINS = keysOf("username,user name,login,login id,sis login id,user,benutzername,usuario");
const EMAILS = keysOf(
  "email,email address,student email,mail,e-mail-adresse,adresse e-mail,courriel,adresse de courriel,correo,correo electrónico,dirección de correo",
);
const PEOPLE = keysOf(
  "student,students,pupil,learner,candidate,examinee,person,respondent,participant,schüler,schülerin,élève," +
    "étudiant,alumno,estudiante,aluno,studente,leerling",
);
const NAMES = keysOf("name,nom,nombre,nome,naam");
const FULL_NAMES = [
  ...keysOf("student name,pupil name,learner name,candidate name,full name,your name,names"),
  ...NAMES,
];
const GIVEN_NAMES = keysOf("first name,given name,forename,first,vorname,prénom,voornaam");
const FAMILY_NAMES = keysOf(
  "last name,surname,family name,last,nachname,nom de famille,apellido,apellidos,apellido(s),sobrenome,cognome,achternaam",
);
const ATTEMPTS = keysOf("attempt,attempt number,attempt #,versuch,tentative,intento");
const GROUPS = keysOf(
  "group,section,sections,section names,section name,class,classroom,quiz class,period,cohort,cohort name,groups,gruppe,groupe,grupo,klasse,classe,clase",
);
const OTHERS = keysOf(
  "#,no,nr,number,row,index,year,form,course,school,teacher," +
    "institution,department,gender,sex,age,date,test date,exam date,date of birth,time,timestamp,start time,started," +
    "started on,end time,completion time,completed,submitted,time taken,duration,seconds,state,status,comment," +
    "comments,note,notes,remarks,feedback,quiz name,quiz created,data exported,key version,version,booklet," +
    "datum,fecha,data",
);
const DESCRIPTIVE = new Set(
  [IDS, PEOPLE, LOGINS, EMAILS, FULL_NAMES, GIVEN_NAMES, FAMILY_NAMES, ATTEMPTS, GROUPS, OTHERS].flat(),
);
const TOTAL =
  /^(?:total|raw|final|overall|earned|possible|max|percent|num|n|gesamt|%|#)?(?:(?:sub)?total|sum|score|marks?|points?|pts|grade|result|percent(?:age)?|%|correct|incorrect|average|mean|rank|summe|gesamt|punkte|punktzahl|prozent|pourcentage|porcentaje|percentuale|somme|suma|totale|totaal|nota)%?$/;
const SUM = /^(?:total|raw|earned|overall|gesamt)?(?:total|sum|score|points|marks|punkte|punktzahl|summe)$/;

/** Titles that can name a student, best first. They also help to find a header. */
export const ID_TITLES: readonly string[] = [IDS, PEOPLE, LOGINS, EMAILS, FULL_NAMES].flat();
export const STUDENT_TITLES: readonly string[] = [ID_TITLES, GIVEN_NAMES, FAMILY_NAMES].flat();
export const ATTEMPT_TITLES: readonly string[] = ATTEMPTS;
export const ITEM_TITLES: readonly string[] = keysOf(
  "item,items,item id,item name,item number,question id,question number,question no,question,questions,task,problem," +
    "problem id,exercise id,exer id,aufgabe,frage,pregunta,vraag",
);

/** Titles that help to find the header of a responses file, and of a table whose kind is not known. */
export const RESPONSES_TITLES: readonly string[] = [...STUDENT_TITLES, ...ITEM_TITLES, "timestamp"];
export const ANY_TABLE_TITLES: readonly string[] = [...STUDENT_TITLES, ...ITEM_TITLES, "text", "final"];

/** What an item's question and its right answer may be called. */
export const TEXT_TITLES: readonly string[] = keysOf(
  "text,question text,item text,stem,prompt,question,description",
);
export const KEY_TITLES: readonly string[] = keysOf("key,answer key,correct answer,right answer,answer");

/** Whether a title names a fact about the student or a total, such as `Class` or `Total (out of 20)`. */
export function isDescriptive(title: string): boolean {
  const key = bareKey(title);
  return DESCRIPTIVE.has(key) || TOTAL.test(key);
}

/** Whether a title names a number or a login, which no two students share. */
export function holdsIds(title: string): boolean {
  return [IDS, LOGINS].some((titles) => titles.includes(titleKey(title)));
}

/** Whether a title names the sum of a student's points. */
export function isSum(title: string): boolean {
  return SUM.test(bareKey(title));
}

function bareKey(title: string): string {
  return titleKey(title.replace(/\([^()]*\)\s*$|(?:\/|out of)\s*[\d.,]+\s*$/i, ""));
}

/** The column that names the students best. */
export function findIdColumn(header: readonly string[]): number | undefined {
  return namingColumns(header)[0]?.[0];
}

function findTitles(header: readonly string[], titles: readonly string[]): number[] {
  const keys = header.map(titleKey);
  return titles.map((title) => keys.indexOf(title)).filter((column) => column !== -1);
}

/** The ways to name a student, best first. Each is one column, or a given and a family name. */
export function namingColumns(header: readonly string[]): number[][] {
  const ids = findTitles(header, [...IDS, ...PEOPLE, ...LOGINS, ...EMAILS]);
  return [...ids.map((column) => [column]), ...personalNameColumns(header, ids)];
}

export function loginColumns(header: readonly string[]): number[][] {
  return findTitles(header, [...EMAILS, ...LOGINS]).map((column) => [column]);
}

/** A column such as "Student" holds the name, unless it is one of the `ids`. */
export function personalNameColumns(header: readonly string[], ids: readonly number[] = []): number[][] {
  // Beside a given name, "Name" is the family name. Beside a family name, it is the given one.
  const [[given], [family], [plain]] = [GIVEN_NAMES, FAMILY_NAMES, NAMES].map((titles) =>
    findTitles(header, titles),
  );
  const parts = given === undefined && family === undefined ? [] : [given ?? plain, family ?? plain];
  const ways = [
    parts.filter((column) => column !== undefined),
    ...findTitles(header, FULL_NAMES).map((column) => [column]),
    ...findTitles(header, PEOPLE).map((column) => (ids.includes(column) ? [] : [column])),
  ];
  return ways.filter((columns) => columns.length > 0);
}

export function groupColumns(header: readonly string[]): number[] {
  return findTitles(header, GROUPS).slice(0, 1);
}
