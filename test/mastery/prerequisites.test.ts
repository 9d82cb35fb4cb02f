import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { beliefReader } from "../../shared/kinds/mastery/adaptive/belief.ts";
import { checkModel } from "../../shared/kinds/mastery/checks/review.ts";
import { readPrerequisites } from "../../shared/kinds/mastery/data/prerequisites.ts";
import { directPrerequisites, selectPrerequisites } from "../../shared/kinds/mastery/data/qmatrix.ts";
import { plainNames } from "../../shared/kinds/mastery/data/sheets.ts";
import { methodNamed } from "../../shared/kinds/mastery/methods/methods.ts";
import { runDiagnoses } from "../../shared/kinds/mastery/model/diagnosis.ts";
import { canList, profileSpace } from "../../shared/kinds/mastery/model/profiles.ts";
import { drawClassroom } from "../../shared/kinds/mastery/simulation/classroom.ts";
import { drawQMatrix } from "../../shared/kinds/mastery/simulation/qmatrix.ts";
import { openSession } from "../../shared/network/session.ts";
import { seededRandom } from "../../shared/numerics/random.ts";
import { mean, range } from "../../shared/numerics/statistics.ts";

const SKILLS = ["Count", "Add, subtract", "Mean", "Variance"];
const read = async (text, skills = SKILLS) =>
  (await readPrerequisites({ name: "prerequisites.csv", bytes: new TextEncoder().encode(text) }, skills))
    .prerequisites;

describe("the prerequisites table", () => {
  it("follows chains, whatever the case, and takes lists and skills that require nothing", async () => {
    const text =
      'Skill,Requires\ncount,\n"add, subtract",Count\nVariance,mean; COUNT\nMean,"Add, subtract"\n';
    expect(await read(text)).toEqual([[], [0], [0, 1], [0, 1, 2]]);
    expect(await read("skill,requires\n")).toEqual([[], [], [], []]);
  });

  it.each([
    [
      "Mean,Count\nVariance,Mean\nCount,Variance",
      /row 4.*"Count" requires "Variance", which requires "Mean", which requires "Count"/,
    ],
    ["Mean,Mean", /"Mean" requires itself/],
    ["Mean,Cuont", /row 2, column "requires".*no skill "Cuont"/],
    [",Count", /row 2, column "skill".*empty/],
  ])("refuses %j by name", (rows, message) =>
    expect(read(`skill,requires\n${rows}\n`)).rejects.toThrow(message),
  );

  it("keeps a chain through a skill that no item measures", () => {
    expect(selectPrerequisites([[], [0], [0, 1]], [0, 2])).toEqual({ prerequisites: [[], [0]] });
    expect(selectPrerequisites([[], [0], []], [1, 2])).toEqual({});
  });
});

it("lists exactly the profiles that break no stated pair", async () => {
  const pairs = fc.array(
    fc.tuple(fc.nat(5), fc.nat(5)).filter(([a, b]) => a > b),
    { maxLength: 8 },
  );
  const order = fc.shuffledSubarray(range(6), { minLength: 6 });
  const property = fc.asyncProperty(pairs, order, async (drawn, names) => {
    const stated = drawn.map((pair) => pair.map((at) => names[at]));
    const text = ["skill,requires", ...stated.map(([a, b]) => `k${a},k${b}`)].join("\n");
    const space = profileSpace({
      skillCount: 6,
      prerequisites: await read(
        text,
        range(6).map((k) => `k${k}`),
      ),
    });
    const allowed = range(64)
      .map((code) => range(6).map((k) => (code >> k) & 1))
      .filter((profile) => stated.every(([a, b]) => profile[a] <= profile[b]));
    expect([...space.bits]).toEqual(allowed.flat());
    expect(allowed.map((profile) => space.indexOf(profile))).toEqual(range(space.size));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

function classroom(skillCount, chainLength, studentCount) {
  const random = seededRandom("prerequisites", skillCount);
  const prerequisites = range(skillCount).map((k) => range(k).slice(k - (k % chainLength)));
  const qMatrix = {
    ...drawQMatrix(random, { itemCount: 3 * skillCount, skillCount, maxSkills: 2 }),
    prerequisites,
  };
  const recipe = {
    qMatrix,
    studentCount,
    labelled: 60,
    rule: "acdm",
    slipAndGuess: [0.05, 0.2],
    correlation: 0.4,
  };
  return { random, ...drawClassroom(random, recipe) };
}

function breaches(values, { skillCount, prerequisites }) {
  const pairs = directPrerequisites(prerequisites);
  return range(values.length / skillCount).filter((row) =>
    pairs.some(
      ({ skill, requires }) => values[row * skillCount + skill] > values[row * skillCount + requires] + 1e-6,
    ),
  );
}

it.each([
  ["gdina", 36, 18],
  ["dina", 4, 3],
  ["sdcm-da-svm", 4, 4],
  ["sdcm-da-nn", 4, 2],
  ["bi-qnn", 4, 2],
])(
  "%s never gives a skill without its prerequisite, among %i skills",
  async (name, skillCount, chainLength) => {
    const { exam, profiles, random } = classroom(skillCount, chainLength, 200);
    const method = methodNamed(name);
    expect(method.obstacle(exam)).toBeUndefined();
    const fit = await method.fit(exam, { random, engine: "onnx", monotone: false });
    const session = await openSession(fit.graph);
    const diagnoses = await runDiagnoses(session, exam.responses, skillCount);
    await session.close();
    for (const values of [profiles, diagnoses.profile, diagnoses.mastery])
      expect(breaches(values, exam)).toEqual([]);
    expect(
      mean(Array.from(profiles, (truth, at) => Number(truth > 0 === diagnoses.profile[at] > 0))),
    ).toBeGreaterThan(0.85);
    const { checks } = await checkModel({
      exam,
      responses: exam.responses,
      ...plainNames(exam),
      fit,
      diagnoses,
      random,
    });
    expect(
      breaches(
        checks.profiles.flatMap(({ profile }) => profile),
        exam,
      ),
    ).toEqual([]);
  },
);

it("holds in the simulator and in a test's belief when profiles are too many to list", () => {
  const { exam, truth, profiles } = classroom(20, 2, 100);
  expect([canList(exam), truth.population.form]).toEqual([false, "ability"]);
  expect(breaches(profiles, exam)).toEqual([]);
  const belief = beliefReader(truth)(exam.answers.slice(0, 60).fill(0, 30));
  const shares = new Float64Array(2);
  const mastery = range(20).map((skill) => {
    belief.patternShares([skill], shares);
    return shares[1] - 0.01 * (skill % 2);
  });
  expect(breaches(mastery, exam)).toEqual([]);
});
