import type { VNode } from "preact";
import type { Call } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { counted } from "../../../shared/tables/names.ts";
import { Spoken } from "../parts/layout.tsx";
import { capitalised, listed, nameOf, number } from "../words.ts";
import { MAX_ROOMY_SKILLS } from "./call-grid.tsx";
import { CallSymbol, masteryChance } from "./calls.tsx";
import { type AnsweringStudent, type ReportItem, skillsCalled } from "./class-summary.ts";
import { creditOn, fraction, type Score, scoreOf } from "./scores.ts";

const SUMMARIES: readonly (readonly [Call, string])[] = [
  ["mastered", "Has mastered"],
  ["not yet", "Should work next on"],
  ["uncertain", "Too close to call"],
  ["no evidence", "Not tested on"],
];

/** Skills and quoted items share the one page, so more of the first leave room for fewer of the second. */
const MAX_ROWS = 14;

/** A longer name is the question itself, and is cut short beside its skill. */
const MAX_CHIP_LETTERS = 24;

interface Props {
  readonly student: AnsweringStudent;
  readonly skills: readonly string[];
  readonly items: readonly ReportItem[];
  /** What the report is of, such as the dataset's name. */
  readonly subject?: string;
  readonly date?: string;
  readonly id?: string;
}

interface AnsweredItem extends ReportItem {
  readonly credit: number;
  readonly isBlank: boolean;
  readonly option?: string | null;
}

/** One page to hand to a student or a parent. It names no other student. */
export function StudentReport({ student, skills, items, subject, date, id }: Props): VNode {
  const total = scoreOf(student, items);
  const answered = items.flatMap((item, at): AnsweredItem[] => {
    const credit = creditOn(student, at);
    if (credit === null || total.possible === 0) return [];
    return [{ ...item, credit, isBlank: student.answers?.[at] === null, option: student.options?.[at] }];
  });
  answered.sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const blank = answered.filter(({ isBlank }) => isBlank).length;
  const areNamesQuestions = items.some(({ name }) => name.length > MAX_CHIP_LETTERS);
  return (
    <article id={id} class={skills.length > MAX_ROOMY_SKILLS ? "student dense" : "student"}>
      <header>
        <p class="eyebrow">{[subject, student.group, date].filter(Boolean).join(" · ")}</p>
        <h2 tabIndex={-1}>{nameOf(student)}</h2>
        <p class="note">
          {student.name && `${student.id} · `}
          {inPoints(total) || (items.length > 0 && "No answers.")}
          {blank > 0 && ` ${counted(blank, "item")} not answered.`}
        </p>
      </header>
      <InShort student={student} skills={skills} />
      <h3>Skill by skill</h3>
      {skills.map((name, skill) => (
        <SkillEvidence
          name={name}
          student={student}
          skill={skill}
          score={scoreOf(student, items, skill)}
          items={answered.filter((item) => item.skills.includes(skill))}
        />
      ))}
      <WrongItems
        room={Math.max(0, MAX_ROWS - skills.length)}
        items={answered.filter(
          ({ credit, text, option }) => credit < 1 && (text || option || areNamesQuestions),
        )}
      />
      <footer class="note">
        Each call weighs all the answers together: a right answer can be a guess, a wrong one a slip, and an
        item can need several skills. It rests on this one test, so weigh it with what else you know.
      </footer>
    </article>
  );
}

function inPoints({ earned, possible }: Score): string {
  return possible === 0
    ? ""
    : `Earned ${number(earned)} of ${number(possible)} ${possible === 1 ? "point" : "points"}.`;
}

function InShort({ student, skills }: Pick<Props, "student" | "skills">): VNode {
  return (
    <ul class="in-short">
      {SUMMARIES.map(([call, words]) => {
        const names = skillsCalled(student, call).map((skill) => skills[skill]);
        if (names.length === 0) return null;
        return (
          <li>
            <CallSymbol call={call} />
            <span>
              {words}: <strong>{listed(names)}</strong>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

interface EvidenceProps {
  readonly name: string;
  readonly student: AnsweringStudent;
  readonly skill: number;
  readonly score: Score;
  readonly items: readonly AnsweredItem[];
}

function SkillEvidence({ name, student, skill, score, items }: EvidenceProps): VNode {
  const call = student.status[skill];
  const basis = inPoints(score) || `From ${counted(student.evidence[skill], "item")}.`;
  return (
    <div class="evidence">
      <h4>
        <CallSymbol call={call} /> <span>{name}</span>
      </h4>
      <div>
        <p>
          <strong>{capitalised(call)}.</strong>{" "}
          {call === "no evidence"
            ? "No item that needs this skill was answered."
            : `${basis} The chance of mastery is ${masteryChance(student.mastery[skill])}.`}
          {call === "mastered" && student.status.length <= MAX_ROOMY_SKILLS && explainMisses(student, items)}
        </p>
        <ul class="answers">
          {items.map((item) => (
            <Answer item={item} />
          ))}
        </ul>
      </div>
    </div>
  );
}

function Answer({ item: { name, text, points = 1, credit, isBlank } }: { item: AnsweredItem }): VNode {
  const part = fraction({ earned: Math.round(credit * points * 100) / 100, possible: points });
  const [symbol, word] = isBlank
    ? ["–", "blank"]
    : credit === 1
      ? ["✓", "right"]
      : credit === 0
        ? ["✗", "wrong"]
        : [part, part];
  return (
    <li class={credit === 0 ? "wrong" : undefined} title={text ?? name}>
      <strong aria-hidden="true">{symbol}</strong> {name}
      <Spoken> {word}</Spoken>
    </li>
  );
}

/** Why a skill can be mastered in spite of wrong answers. */
function explainMisses({ status }: AnsweringStudent, items: readonly AnsweredItem[]): string {
  const { length } = items.filter(
    ({ credit, skills }) => credit < 1 && skills.some((skill) => status[skill] === "not yet"),
  );
  if (length === 0) return "";
  return ` ${counted(length, "missed item")} also needed a skill that is not yet mastered.`;
}

function WrongItems({ items, room }: { items: readonly AnsweredItem[]; room: number }): VNode | null {
  if (items.length === 0 || room === 0) return null;
  const rest = items.slice(room).map(({ name }) => name);
  return (
    <>
      <h3>Items to look at again</h3>
      <dl class="wrong-items">
        {items.slice(0, room).map(({ name, text, option }) => (
          <div class={(text ?? name) === name ? "titled" : undefined}>
            <dt>{name}</dt>
            <dd>
              {text !== name && text} {option && <small>Answered: {option}</small>}
            </dd>
          </div>
        ))}
      </dl>
      {rest.length > 0 && <p class="note">Also {listed(rest)}.</p>}
    </>
  );
}
