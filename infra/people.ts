import { Stack, Validations } from "aws-cdk-lib";
import { ManagedPolicy, PolicyStatement } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import { DEPLOYMENT_KEY } from "../shared/pipeline/deployment.ts";
import { accessStatements, type Resources } from "./access.ts";
import type { DiagnosisApi } from "./diagnosis-api.ts";
import { OPERATOR } from "./functions.ts";

/** Policies to attach to people and to other systems. The stack attaches them to nobody. */
export class People extends Construct {
  readonly operator: ManagedPolicy;
  readonly caller: ManagedPolicy;

  constructor(scope: Construct, resources: Resources, { http, routes }: DiagnosisApi) {
    super(scope, "People");
    const invoke = (patterns: readonly string[]): PolicyStatement =>
      new PolicyStatement({
        actions: ["execute-api:Invoke"],
        resources: patterns.map((pattern) =>
          Stack.of(this).formatArn({
            service: "execute-api",
            resource: http.apiId,
            resourceName: `$default/${pattern}`,
          }),
        ),
      });
    const forCallers = routes
      .filter(({ audience }) => audience === "caller")
      .map(({ method, path }) => method.toUpperCase() + path.replace(/\{.*?\}/g, "*"));
    this.caller = new ManagedPolicy(this, "Caller", {
      description: "Ask Skillscope for answers. Reads and changes nothing that is stored.",
      statements: [invoke(forCallers)],
    });
    this.operator = new ManagedPolicy(this, "Operator", {
      description: "Use every Skillscope command and route, on every dataset.",
      statements: [
        ...accessStatements(resources, OPERATOR),
        new PolicyStatement({
          actions: ["s3:GetObject"],
          resources: [resources.bucket.arnForObjects(DEPLOYMENT_KEY)],
        }),
        invoke(["*"]),
      ],
    });
    Validations.of(this).acknowledge({
      id: "AwsSolutions-IAM5",
      reason: "Datasets are named by their users.",
    });
  }
}
