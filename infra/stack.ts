import { type App, CfnOutput, Stack, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { ROUTES } from "../functions/api/routes.ts";
import { recordDeployment } from "./deployment-record.ts";
import { DiagnosisApi } from "./diagnosis-api.ts";
import { Monitoring } from "./monitoring.ts";
import type { StackOptions } from "./options.ts";
import { People } from "./people.ts";
import { Pipeline } from "./pipeline.ts";

export class SkillscopeStack extends Stack {
  /** `staged` is the folder that holds the staged bundles. */
  constructor(app: App, options: StackOptions, staged: string, routes = ROUTES) {
    super(app, options.stackName, {
      description: "Skillscope: trains on uploaded exams and diagnoses students",
    });
    const pipeline = new Pipeline(this, options, staged);
    const api = new DiagnosisApi(this, pipeline.functions.api, options, routes);
    const people = new People(this, pipeline.resources, api);
    const monitoring = new Monitoring(this, pipeline, api, options.alarmEmail);
    recordDeployment(this, pipeline);

    const outputs = {
      Store: pipeline.resources.bucket.s3UrlForObject(),
      ApiUrl: api.url,
      OperatorPolicy: people.operator.managedPolicyArn,
      CallerPolicy: people.caller.managedPolicyArn,
      AlarmTopic: monitoring.topic.topicArn,
      Dashboard: monitoring.dashboard.dashboardName,
      LogGroup: pipeline.logGroup.logGroupName,
    };
    for (const [name, value] of Object.entries(outputs)) new CfnOutput(this, name, { value });
    this.acknowledgeCdkHelpers();
    Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  }

  /** CDK adds two functions of its own, to set the bucket's notifications and to write the record. */
  private acknowledgeCdkHelpers(): void {
    const reason = "CDK defines this helper, which runs only while the stack changes.";
    for (const helper of this.node.children.filter(({ node }) =>
      /^(BucketNotifications|AWS679f)/.test(node.id),
    )) {
      Validations.of(helper).acknowledge(
        { id: "AwsSolutions-IAM4", reason },
        { id: "AwsSolutions-L1", reason },
      );
    }
  }
}
