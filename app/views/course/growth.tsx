import type { VNode } from "preact";
import { INK, MUTED, SERIES } from "../palette.ts";
import { DataTable, numberColumn, textColumn } from "../parts/data-table.tsx";
import { type Cohort, cohortsOf } from "../parts/groups.tsx";
import { Disclosure, Section } from "../parts/layout.tsx";
import { percent, shortened } from "../words.ts";
import { growthOf, type Learner, type Term, testedAt } from "./term.ts";

export interface Line {
  readonly colour: string;
  readonly dash?: string;
  readonly values: readonly (number | null)[];
  /** The quizzes that get a dot. */
  readonly dots: ReadonlySet<number>;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [240, 124, 36, 8, 8, 22];
const MAX_LETTERS = 14;

/** Shares from 0 to 1 over the quizzes. It is drawn here, since a plotting library would triple every report's size. */
export function Trend({
  title,
  label,
  quizzes,
  lines,
}: {
  title: string;
  label: string;
  quizzes: readonly string[];
  lines: readonly Line[];
}): VNode {
  const x = (quiz: number): number =>
    Math.round(LEFT + 6 + ((WIDTH - LEFT - RIGHT - 6) * quiz) / Math.max(1, quizzes.length - 1));
  const y = (share: number): number => Math.round(TOP + (HEIGHT - TOP - BOTTOM) * (1 - share));
  return (
    <figure class="trend">
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label} font-size="11" fill={MUTED}>
        {[0, 0.5, 1].map((share) => (
          <g>
            <line
              x1={LEFT}
              x2={WIDTH - RIGHT}
              y1={y(share)}
              y2={y(share)}
              stroke={MUTED}
              stroke-opacity="0.25"
            />
            <text x={LEFT - 4} y={y(share) + 4} text-anchor="end">
              {percent(share)}
            </text>
          </g>
        ))}
        <text x={LEFT} y={HEIGHT - 4}>
          {shortened(quizzes[0], MAX_LETTERS)}
        </text>
        {quizzes.length > 1 && (
          <text x={WIDTH - RIGHT} y={HEIGHT - 4} text-anchor="end">
            {shortened(quizzes[quizzes.length - 1], MAX_LETTERS)}
          </text>
        )}
        {lines.map(({ colour, dash, values, dots }) => (
          <g fill={colour}>
            <polyline
              points={values
                .flatMap((share, quiz) => (share === null ? [] : `${x(quiz)},${y(share)}`))
                .join(" ")}
              fill="none"
              stroke={colour}
              stroke-width="2"
              stroke-dasharray={dash}
            />
            {values.map(
              (share, quiz) =>
                share !== null && dots.has(quiz) && <circle cx={x(quiz)} cy={y(share)} r="3" />,
            )}
          </g>
        ))}
      </svg>
    </figure>
  );
}

const DASHES = [undefined, "6 3", "2 3"];

/** A line for each group, or one for all where there are no groups or too many to tell apart. */
function seriesOf(students: readonly Learner[]): Cohort<Learner>[] {
  const cohorts = cohortsOf(students);
  return cohorts.length < 2 || cohorts.length > SERIES.length ? [{ name: "All", students }] : cohorts;
}

export function Growth({
  term: { skills, quizzes },
  students,
}: {
  term: Term;
  students: readonly Learner[];
}): VNode {
  const series = seriesOf(students);
  const styleOf = (at: number): Pick<Line, "colour" | "dash"> => ({
    colour: series.length > 1 ? SERIES[at] : INK,
    dash: DASHES[at % DASHES.length],
  });
  const panels = skills
    .map((title, skill) => ({
      title,
      lines: series.map(({ name, students: own }, at) => ({
        ...styleOf(at),
        name,
        title,
        values: growthOf(own, skill, quizzes.length),
        dots: new Set(own.flatMap((student) => testedAt(student, skill))),
      })),
    }))
    .filter(({ lines }) => lines.some(({ dots }) => dots.size > 0));
  type Row = (typeof panels)[number]["lines"][number];
  return (
    <Section
      id="growth"
      title="Growth"
      lead={
        <>
          The share who have mastered each skill, quiz by quiz.
          <span class="picture-note"> A dot marks a quiz that tested it.</span>
        </>
      }
    >
      {series.length > 1 && (
        <ul class="legend picture" aria-label="Groups">
          {series.map(({ name }, at) => (
            <li>
              <svg width="26" height="8" aria-hidden="true">
                <line
                  x2="26"
                  y1="4"
                  y2="4"
                  stroke={styleOf(at).colour}
                  stroke-width="2"
                  stroke-dasharray={styleOf(at).dash}
                />
              </svg>{" "}
              {name}
            </li>
          ))}
        </ul>
      )}
      <div class="trends">
        {panels.map(({ title, lines }) => (
          <Trend
            title={title}
            label={`Share who have mastered ${title}, by quiz`}
            quizzes={quizzes}
            lines={lines}
          />
        ))}
      </div>
      <Disclosure summary="The same as a table">
        <DataTable<Row>
          label="Share mastered by quiz"
          rows={panels.flatMap(({ lines }) => lines.filter(({ dots }) => dots.size > 0))}
          columns={[
            textColumn("Skill", ({ title }) => title),
            ...(series.length > 1 ? [textColumn<Row>("Group", ({ name }) => name)] : []),
            ...quizzes.map((name, quiz) => numberColumn<Row>(name, ({ values }) => values[quiz], percent)),
          ]}
        />
      </Disclosure>
    </Section>
  );
}
