import { parseNumber } from "./cells.ts";
import { titleKey } from "./names.ts";

const keysOf = (titles: string): string[] => titles.split(",").map(titleKey);

/** In order of preference. A school's own id comes before a platform's. */
const IDS = keysOf(
  "id,sis id,sis user id,custom id,external id,student id,sid,student number,student no,student #,student code," +
    "id number,user id,pupil id,learner id,candidate id,candidate number,examinee id,person id,respondent id," +
    "participant id,zipgrade id,roll number,roll no,matrikelnummer,matricule,matrícula,identifiant,studentnummer",
);
const LOGINS = keysOf("username,user name,login,user,benutzername,usuario");
const EMAILS = keysOf(
  "email,email address,student email,mail,e-mail-adresse,adresse e-mail,courriel,correo,correo electrónico",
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
  "last name,surname,family name,last,nachname,apellido,apellidos,cognome,achternaam",
);
const ATTEMPTS = keysOf("attempt,attempt number,attempt #,versuch,tentative,intento");
const GROUPS = keysOf(
  "group,section,sections,class,classroom,quiz class,period,cohort,gruppe,groupe,grupo,klasse,classe,clase",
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

/** Titles that can name a student, best first. They also help to find a header. */
export const ID_TITLES: readonly string[] = [IDS, PEOPLE, LOGINS, EMAILS, FULL_NAMES].flat();
export const STUDENT_TITLES: readonly string[] = [ID_TITLES, GIVEN_NAMES, FAMILY_NAMES].flat();
export const ATTEMPT_TITLES: readonly string[] = ATTEMPTS;
export const ITEM_TITLES: readonly string[] = keysOf(
  "item,items,item id,item name,item number,question id,question number,question no,question,questions,task,problem," +
    "aufgabe,frage,pregunta,vraag",
);

/** What an item's question and its right answer may be called. */
export const TEXT_TITLES: readonly string[] = keysOf(
  "text,question text,item text,stem,prompt,question,description",
);
export const KEY_TITLES: readonly string[] = keysOf("key,answer key,correct answer,right answer,answer");

/** Whether a title names a fact about the student or a total, such as `Class` or `Total (out of 20)`. */
export function isDescriptive(title: string): boolean {
  const key = titleKey(title.replace(/\([^()]*\)\s*$|(?:\/|out of)\s*[\d.,]+\s*$/i, ""));
  return DESCRIPTIVE.has(key) || TOTAL.test(key);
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
  return [...ids.map((column) => [column]), ...personalNameColumns(header)];
}

export function personalNameColumns(header: readonly string[]): number[][] {
  // Beside a given name, "Name" is the family name. Beside a family name, it is the given one.
  const [[given], [family], [plain]] = [GIVEN_NAMES, FAMILY_NAMES, NAMES].map((titles) =>
    findTitles(header, titles),
  );
  const parts = given === undefined && family === undefined ? [] : [given ?? plain, family ?? plain];
  const ways = [
    parts.filter((column) => column !== undefined),
    ...findTitles(header, FULL_NAMES).map((column) => [column]),
  ];
  return ways.filter((columns) => columns.length > 0);
}

export function groupColumns(header: readonly string[]): number[] {
  return findTitles(header, GROUPS).slice(0, 1);
}

const NUMBER = String.raw`(\d*[.,]?\d+)`;
const UNIT = String.raw`(?:pts?|points?|marks?|punkte?|puntos?|p)\.?`;
const STATED_POINTS = [
  String.raw`[([] *(?:max\.?:?|out of|of|\/) *${NUMBER} *(?:${UNIT})? *[)\]]`,
  String.raw`[([] *${NUMBER} *${UNIT}(?: possible)? *[)\]]`,
  String.raw`[([] *points possible:? *${NUMBER} *[)\]]`,
  String.raw`\[total pts: ${NUMBER}[^\]]*\](?: ?\|\d+)?`,
  String.raw`(?:(?<= )\/| out of) ?${NUMBER}$`,
].map((pattern) => new RegExp(pattern, "i"));

/** A title like `Q4 (2 pts)`, `Q4 /2` or `Q4 (out of 2)` as its name and its full marks. */
export function splitPoints(title: string): { name: string; points?: number } {
  const text = title.length < 1000 ? title.replace(/\s/g, " ") : "";
  const match = STATED_POINTS.map((pattern) => pattern.exec(text)).find((found) => found !== null);
  const name = match && text.replace(match[0], "").trim();
  return match && name ? { name, points: parseNumber(match[1]) || undefined } : { name: title };
}

/** The label of a row that gives full marks. */
export const POINTS_ROW =
  /^(?:max(?:imum|\.)? (?:points|marks?|score)|points|points? possible|possible points|full marks?|out of):?$/i;
