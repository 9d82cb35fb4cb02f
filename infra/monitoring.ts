import { Stack } from "aws-cdk-lib";
import {
  Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  Dashboard,
  GraphWidget,
  type IMetric,
  type IWidget,
  LogQueryWidget,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { QUEUE_NAMES } from "../shared/pipeline/deployment.ts";
import type { DiagnosisApi } from "./diagnosis-api.ts";
import type { Pipeline } from "./pipeline.ts";
import { PERIODS_WATCHED, perFunction, type Signal, signals } from "./signals.ts";

/** The alarms, the topic that they ring, and the dashboard. */
export class Monitoring extends Construct {
  readonly topic: Topic;
  readonly dashboard: Dashboard;

  constructor(scope: Construct, pipeline: Pipeline, api: DiagnosisApi, email: string | undefined) {
    super(scope, "Monitoring");
    this.topic = new Topic(this, "Alarms", { enforceSSL: true });
    // Requiring TLS replaces the topic's default policy, which is what let alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Stack.of(this).account } },
      }),
    );
    if (email !== undefined) this.topic.addSubscription(new EmailSubscription(email));
    const alarms = signals(pipeline, api).map((signal) => this.alarm(signal));
    this.dashboard = new Dashboard(this, "Dashboard", {
      widgets: [[new AlarmStatusWidget({ title: "Alarms", alarms, width: 24 })], ...panels(pipeline, api)],
    });
  }

  private alarm({ name, meaning, metric, threshold, periods }: Signal): Alarm {
    const alarm = new Alarm(this, name, {
      alarmName: `${Stack.of(this).stackName}-${name}`,
      alarmDescription: `${meaning}. See "${name}" in Skillscope's docs/operating.md.`,
      metric,
      threshold,
      evaluationPeriods: PERIODS_WATCHED,
      datapointsToAlarm: periods,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }
}

function panels(pipeline: Pipeline, { http }: DiagnosisApi): IWidget[][] {
  const graph = (title: string, left: IMetric[]): IWidget => new GraphWidget({ title, left, width: 8 });
  const waiting = QUEUE_NAMES.map((label) =>
    pipeline.resources.queues[label].metricApproximateNumberOfMessagesVisible({ label }),
  );
  const problems = new LogQueryWidget({
    title: "Latest problems",
    logGroupNames: [pipeline.logGroup.logGroupName],
    queryLines: [
      'filter level in ["WARN", "ERROR"]',
      "fields @timestamp, service, message, dataset, code",
      "sort @timestamp desc",
      "limit 50",
    ],
    width: 24,
  });
  return [
    [
      graph("API requests", [http.metricCount(), http.metricClientError(), http.metricServerError()]),
      graph(
        "API latency",
        ["p50", "p99"].map((statistic) => http.metricLatency({ statistic, label: statistic })),
      ),
      graph("Messages waiting", waiting),
    ],
    [
      graph("Invocations", perFunction(pipeline, "Invocations")),
      graph("Longest invocation", perFunction(pipeline, "Duration", "Maximum")),
      graph("Crashes and timeouts", perFunction(pipeline, "Errors")),
    ],
    [problems],
  ];
}
