import type { VNode } from "preact";
import type { Call } from "../../../shared/kinds/mastery/model/diagnosis.ts";
import { counted } from "../../../shared/tables/names.ts";
import { Spoken } from "../parts/layout.tsx";
import { capitalised, listed } from "../words.ts";
import { CallSymbol, masteryChance } from "./calls.tsx";
import { type CalledStudent, type ReportItem, skillsCalled } from "./class-summary.ts";
import { MAX_ROOMY_SKILLS } from "./student-grid.tsx";

const SUMMARIES: readonly (readonly [Call, string])[] = [
  ["mastered", "Has mastered"],
  ["not yet", "Should work next on"],
  ["uncertain", "Too close to call"],
  ["no evidence", "Not tested on"],
];

/** Skills and quoted items share the one page, so more of the first leave room for fewer of the second. */
const MAX_ROWS = 14;

interface Props {
  readonly student: CalledStudent;
  readonly skills: readonly string[];
  readonly items: readonly ReportItem[];
  /** What the report is of, such as the dataset's name. */
  readonly subject: string;
  readonly id?: string;
}

interface AnsweredItem extends ReportItem {
  readonly right: boolean;
}

/** One page to hand to a student or a parent. It names no other student. */
export function StudentReport({ student, skills, items, subject, id }: Props): VNode {
  const answered = items.flatMap((item, index): AnsweredItem[] => {
    const answer = student.answers?.[index] ?? null;
    return answer === null ? [] : [{ ...item, right: answer === 1 }];
  });
  const blank = items.length - answered.length;
  return (
    <article id={id} class={skills.length > MAX_ROOMY_SKILLS ? "student dense" : "student"}>
      <header>
        <p class="eyebrow">Student report · {subject}</p>
        <h2 tabIndex={-1}>{student.id}</h2>
        {items.length > 0 && (
          <p class="note">
            {rightOf(answered)}
            {blank > 0 && ` ${counted(blank, "item")} not answered.`}
          </p>
        )}
      </header>
      <InShort student={student} skills={skills} />
      <h3>Skill by skill</h3>
      {skills.map((name, skill) => (
        <SkillEvidence
          name={name}
          student={student}
          skill={skill}
          items={answered.filter((item) => item.skills.includes(skill))}
        />
      ))}
      <WrongItems
        room={Math.max(0, MAX_ROWS - skills.length)}
        items={answered.filter(({ right, text }) => !right && text)}
      />
      <footer class="note">
        Each call weighs all the answers together: a right answer can be a guess, a wrong one a slip, and an
        item can need several skills. It rests on this one test, so set it beside what else you know.
      </footer>
    </article>
  );
}

function rightOf(items: readonly AnsweredItem[]): string {
  if (items.length === 0) return "";
  return `Right on ${items.filter(({ right }) => right).length} of ${counted(items.length, "item")}.`;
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
  readonly student: CalledStudent;
  readonly skill: number;
  readonly items: readonly AnsweredItem[];
}

function SkillEvidence({ name, student, skill, items }: EvidenceProps): VNode {
  const call = student.calls[skill];
  const basis = rightOf(items) || `From ${counted(student.evidence[skill], "item")}.`;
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
          {call === "mastered" && student.calls.length <= MAX_ROOMY_SKILLS && excuse(student, items)}
        </p>
        <ul class="answers">
          {items.map(({ name, text, right }) => (
            <li class={right ? "right" : "wrong"} title={text ?? name}>
              <span aria-hidden="true">{right ? "✓" : "✗"}</span> {name}
              <Spoken>{right ? " right" : " wrong"}</Spoken>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

/** Why a skill can be mastered in spite of wrong answers. */
function excuse({ calls }: CalledStudent, items: readonly AnsweredItem[]): string {
  const { length } = items.filter(
    ({ right, skills }) => !right && skills.some((skill) => calls[skill] === "not yet"),
  );
  if (length === 0) return "";
  return ` ${counted(length, "missed item")} also needed a skill that is not there yet.`;
}

function WrongItems({ items, room }: { items: readonly AnsweredItem[]; room: number }): VNode | null {
  if (items.length === 0 || room === 0) return null;
  const rest = items.slice(room).map(({ name }) => name);
  return (
    <>
      <h3>Items to look at again</h3>
      <dl class="wrong-items">
        {items.slice(0, room).map(({ name, text }) => (
          <div>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {rest.length > 0 && <p class="note">Also {listed(rest)}.</p>}
    </>
  );
}
