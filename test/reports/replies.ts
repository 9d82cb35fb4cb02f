import { callOf } from "../../shared/kinds/mastery/model/diagnosis.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { range } from "../../shared/numerics/statistics.ts";

/** A mastery reply with its detail, made up at random. `name` turns each plain name into the one to use. */
export function masteryReply({ students = 12, skills = 4, items = 20, name = (plain) => plain } = {}) {
  const random = seededRandom(1);
  const listed = range(items).map((item) => ({
    name: name(`Q${item + 1}`),
    text: name(`What is ${item} + 1?`),
    skills: [...new Set([item % skills, (item * item) % skills])],
  }));
  return {
    kind: "mastery",
    dataset: name("quiz"),
    release: 1,
    method: "bayes",
    notices: [{ code: "note", message: name("A notice") }],
    skills: range(skills).map((skill) => name(`Skill ${skill + 1}`)),
    items: listed,
    students: range(students).map((student) => {
      const mastery = range(skills).map(() => Math.round(random() * 1000) / 1000);
      const answers = listed.map((item) =>
        random() < 0.1 ? null : Number(random() < mastery[item.skills[0]]),
      );
      const evidence = range(skills).map(
        (skill) =>
          listed.filter((item, index) => answers[index] !== null && item.skills.includes(skill)).length,
      );
      return {
        id: name(`S${student + 1}`),
        mastery,
        status: mastery.map((chance, skill) => callOf(chance, evidence[skill])),
        profile: mastery.map(Math.round),
        confidence: 0.5,
        evidence,
        answers,
      };
    }),
  };
}

/** Ends every element that a name could stand in, then adds one of its own. */
export const MARKUP = `</title></style></script></text></svg><!--"'><img class="planted" src=x>&amp;$&`;
