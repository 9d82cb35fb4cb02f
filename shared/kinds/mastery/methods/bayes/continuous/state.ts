import { MASTERED, NOT_JUDGED } from "../../../../../contracts/responses.ts";
import { logit, sigmoid } from "../../../../../numerics/probability.ts";
import { range } from "../../../../../numerics/statistics.ts";
import { groupBy, listResponses, type ResponseList, type WeightedExam } from "../../../model/evidence.ts";
import { likelihoodOf } from "../evidence.ts";

/** Where the sampler stands, with each response's likelihood there. Labels follow the items, one per skill. */
export class DegreeState {
  readonly itemSkills: readonly (readonly number[])[];
  readonly list: ResponseList;
  /** Positions in `list`: all, and those that bear on a student, on a student's skill, and on an item. */
  readonly all: Int32Array;
  readonly byStudent: Int32Array[];
  readonly byStudentSkill: Int32Array[];
  readonly byItem: Int32Array[];

  /** Students × skills: z. */
  readonly degrees: Float64Array;
  readonly slopes: Float64Array;
  readonly intercepts: Float64Array;
  /** The logits of the guess and the slip, then of the same two errors in labels. */
  readonly errors = new Float64Array(4);

  private readonly fits: Float64Array;
  private readonly proposed: Float64Array;
  private readonly rates = new Float64Array(4);

  constructor(
    readonly exam: WeightedExam,
    useLabels: boolean,
  ) {
    const { skillCount, studentCount } = exam;
    this.list = useLabels ? withLabelResponses(exam) : listResponses(exam);
    this.itemSkills = [...exam.itemSkills, ...range(useLabels ? skillCount : 0).map((skill) => [skill])];
    const { students, items, right, wrong } = this.list;
    this.all = items.map((_, at) => at);
    this.byStudent = groupBy(students, studentCount);
    this.byItem = groupBy(items, this.itemSkills.length);
    this.byStudentSkill = this.byStudent.flatMap((own) => {
      const bySkill = range(skillCount).map((): number[] => []);
      for (const at of own) for (const skill of this.itemSkills[items[at]]) bySkill[skill].push(at);
      return bySkill.map((positions) => Int32Array.from(positions));
    });
    this.degrees = new Float64Array(studentCount * skillCount);
    this.slopes = new Float64Array(this.itemSkills.length).fill(1.2);
    this.intercepts = Float64Array.from(this.byItem, (own) => {
      const total = (counts: Float32Array): number => own.reduce((sum, at) => sum + counts[at], 1);
      return logit(total(right) / (total(right) + total(wrong)));
    });
    [this.fits, this.proposed] = [0, 1].map(() => new Float64Array(items.length).fill(1));
  }

  /** Brings the rates into line with `errors`. */
  updateRates(): void {
    for (let at = 0; at < 4; at++) this.rates[at] = sigmoid(this.errors[at]);
  }

  chanceOf(student: number, item: number): number {
    const skills = this.itemSkills[item];
    const first = student * this.exam.skillCount;
    let degree = this.degrees[first + skills[0]];
    for (let i = 1; i < skills.length; i++) degree += this.degrees[first + skills[i]];
    const kind = item < this.exam.itemSkills.length ? 0 : 2;
    const floor = this.rates[kind];
    const odds = Math.exp(-(this.slopes[item] * degree) / skills.length - this.intercepts[item]);
    return floor + (1 - floor - this.rates[kind + 1]) / (1 + odds);
  }

  /** The change in these responses' log likelihood since it was last kept. */
  gain(positions: Int32Array): number {
    const { students, items, right, wrong } = this.list;
    const { fits, proposed } = this;
    // Ratios are multiplied up, since a logarithm for each would take half of the time.
    let gain = 0;
    let ratio = 1;
    for (let i = 0; i < positions.length; i++) {
      const at = positions[i];
      proposed[at] = likelihoodOf(this.chanceOf(students[at], items[at]), right[at], wrong[at]);
      ratio *= proposed[at] / fits[at];
      if (ratio > 1e-100 && ratio < 1e100) continue;
      gain += Math.log(ratio);
      ratio = 1;
    }
    return gain + Math.log(ratio);
  }

  /** Keeps what `gain` has just worked out. */
  keep(positions: Int32Array): void {
    for (let i = 0; i < positions.length; i++) this.fits[positions[i]] = this.proposed[positions[i]];
  }
}

function withLabelResponses(exam: WeightedExam): ResponseList {
  const { labels, skillCount, itemSkills } = exam;
  const judged = range(labels.length).filter((cell) => labels[cell] !== NOT_JUDGED);
  const { students, items, right, wrong } = listResponses(exam);
  return {
    students: Int32Array.from([...students, ...judged.map((cell) => Math.floor(cell / skillCount))]),
    items: Int32Array.from([...items, ...judged.map((cell) => itemSkills.length + (cell % skillCount))]),
    right: Float32Array.from([...right, ...judged.map((cell) => Number(labels[cell] === MASTERED))]),
    wrong: Float32Array.from([...wrong, ...judged.map((cell) => Number(labels[cell] !== MASTERED))]),
  };
}
