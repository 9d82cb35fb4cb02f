import { readFileSync } from "node:fs";
import { App, type Stack } from "aws-cdk-lib";
import type { Route } from "../../functions/api/route.ts";
import { BUNDLES } from "../../infra/functions.ts";
import { stackOptionsSchema } from "../../infra/options.ts";
import { SkillscopeStack } from "../../infra/stack.ts";
import { scratchFolder } from "../support/cli.ts";

// biome-ignore lint/suspicious/noExplicitAny: CloudFormation's properties are free-form JSON
export type Json = any;

export interface Statement {
  readonly Effect: string;
  readonly Action: string | string[];
  readonly Resource: string | string[];
}

/** The account that fauxqs puts in its names. */
const ACCOUNT = "000000000000";
const PSEUDO: Record<string, string> = {
  "AWS::AccountId": ACCOUNT,
  "AWS::Region": "us-east-1",
  "AWS::Partition": "aws",
  "AWS::URLSuffix": "example.invalid",
};

/** A synthesised stack with its references filled in, as if each resource were named after its logical id. */
export class Template {
  constructor(private readonly json: Json) {}

  /** The properties of each resource of a type, with its `id`, `name`, `arn` and `deletion` policy. */
  all(type: string): Json[] {
    return Object.entries<Json>(this.json.Resources)
      .filter(([, { Type }]) => Type === type)
      .map(([id, { Properties = {}, DeletionPolicy }]) => ({
        ...{ id, name: this.#name(id), arn: this.#arn(id), deletion: DeletionPolicy },
        ...this.#resolve(Properties),
      }));
  }

  output(name: string): string {
    return this.#resolve(this.json.Outputs[name].Value);
  }

  /** Our own functions, without CDK's helpers, each with its `stage`, `handler` and role's `statements`. */
  get functions(): Json[] {
    return this.all("AWS::Lambda::Function")
      .filter(({ Environment }) => Environment?.Variables.SKILLSCOPE_DEPLOYMENT)
      .map((lambda) => {
        const handler = lambda.Handler ?? lambda.ImageConfig.Command[0];
        const policies = this.all("AWS::IAM::Policy").filter(({ Roles }) =>
          lambda.Role.endsWith(`:${Roles[0]}`),
        );
        const statements = policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
        return { ...lambda, handler, statements, stage: handler.replace("index.", "").replace("_", "-") };
      });
  }

  get notifications(): Json[] {
    return this.all("Custom::S3BucketNotifications")[0].NotificationConfiguration.QueueConfigurations;
  }

  statementsOf(policyOutput: string): Statement[] {
    const name = this.output(policyOutput);
    return this.all("AWS::IAM::ManagedPolicy").find((policy) => policy.name === name).PolicyDocument
      .Statement;
  }

  #name(id: string) {
    return id.toLowerCase();
  }

  #arn(id: string) {
    const { Type } = this.json.Resources[id];
    if (Type === "AWS::S3::Bucket") return `arn:aws:s3:::${this.#name(id)}`;
    return `arn:aws:${Type.split("::")[1].toLowerCase()}:us-east-1:${ACCOUNT}:${this.#name(id)}`;
  }

  #resolve(value: Json): Json {
    if (Array.isArray(value)) return value.map((entry) => this.#resolve(entry));
    if (typeof value !== "object" || value === null) return value;
    if (value["Fn::Join"]) return this.#resolve(value["Fn::Join"][1]).join(value["Fn::Join"][0]);
    if (value["Fn::GetAtt"]) {
      const [id, attribute] = value["Fn::GetAtt"];
      return attribute === "Arn" ? this.#arn(id) : this.#name(id);
    }
    if (value.Ref) {
      const isQueue = this.json.Resources[value.Ref]?.Type === "AWS::SQS::Queue";
      return PSEUDO[value.Ref] ?? (isQueue ? `http://127.0.0.1/${ACCOUNT}/` : "") + this.#name(value.Ref);
    }
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, this.#resolve(entry)]));
  }
}

/** Synthesises with cdk.json's flags and empty bundles. `findings` are those of CDK's validator and cdk-nag. */
export function synthesise(options: object = {}, tamper?: (stack: Stack) => void, routes?: readonly Route[]) {
  const scratch = scratchFolder();
  try {
    for (const bundle of BUNDLES) scratch.write(bundle, { Dockerfile: bundle });
    const { context } = JSON.parse(readFileSync("cdk.json", "utf8"));
    // The flag has CDK leave its findings in the report, as it does for its own command line.
    const app = new App({
      context: { ...context, "@aws-cdk/core:failSynthOnValidationErrors": false },
      outdir: scratch.path("out"),
    });
    const stack = new SkillscopeStack(app, stackOptionsSchema.parse(options), scratch.path(), routes);
    tamper?.(stack);
    const artifact = app.synth().getStackByName(stack.stackName);
    const report = JSON.parse(readFileSync(scratch.path("out/validation-report.json"), "utf8"));
    const findings: string[] = [
      ...report.pluginReports.flatMap(({ violations }: Json) =>
        violations.map(({ ruleName }: Json) => ruleName),
      ),
      ...artifact.messages.filter(({ level }) => level !== "info").map(({ entry }) => String(entry.data)),
    ];
    return { template: new Template(artifact.template), findings };
  } finally {
    scratch.remove();
  }
}

export function allows(statements: readonly Statement[], action: string, resource: string): boolean {
  const matches = (patterns: string | string[], text: string) =>
    [patterns].flat().some((pattern) => {
      const literal = pattern.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
      return new RegExp(`^${literal.replaceAll("*", ".*")}$`, "s").test(text);
    });
  return statements.some(
    ({ Effect, Action, Resource }) =>
      Effect === "Allow" && matches(Action, action) && matches(Resource, resource),
  );
}
