import { Duration, Stack } from "aws-cdk-lib";
import { type IMetric, MathExpression, type Metric } from "aws-cdk-lib/aws-cloudwatch";
import { FilterPattern } from "aws-cdk-lib/aws-logs";
import { QUEUE_NAMES } from "../shared/pipeline/deployment.ts";
import type { DiagnosisApi } from "./diagnosis-api.ts";
import { FUNCTION_NAMES, FUNCTIONS } from "./functions.ts";
import type { Pipeline } from "./pipeline.ts";

const PERIOD = Duration.minutes(5);

/**
 * Lambda stamps an error with its invocation's start, so a timeout lands as far back as the function may run.
 * Alarms look back that far, and two periods more: the one under way, and one for metrics that come late.
 */
export const PERIODS_WATCHED = Math.ceil(FUNCTIONS.train.seconds / PERIOD.toSeconds()) + 2;

/** Something that an operator must hear of. Its name is a heading in docs/operating.md. */
export interface Signal {
  readonly name: string;
  readonly meaning: string;
  readonly metric: IMetric;
  /** The alarm rings at or above this, in so many of the periods watched. */
  readonly threshold: number;
  readonly periods: number;
}

export function perFunction({ functions }: Pipeline, metricName: string, statistic = "Sum"): Metric[] {
  return FUNCTION_NAMES.map((label) =>
    functions[label].metric(metricName, { statistic, label, period: PERIOD }),
  );
}

export function signals(pipeline: Pipeline, { http }: DiagnosisApi): Signal[] {
  const { queues, deadLetters } = pipeline.resources;
  const ages = QUEUE_NAMES.map((name) => queues[name].metricApproximateAgeOfOldestMessage());
  // Counted, since the age leaves out a message that was received three times. One being retried is mostly hidden.
  const unrecorded = [
    deadLetters.metricApproximateNumberOfMessagesVisible(),
    deadLetters.metricApproximateNumberOfMessagesNotVisible(),
  ];
  const overFunctions = (metricName: string): IMetric => combined("SUM", perFunction(pipeline, metricName));
  return [
    signal("RunFailed", "A training run ended without a model", loggedEvents(pipeline, "run-failed")),
    // The dead-letter queue is emptied as it fills, so its depth would seldom show an arrival.
    signal("DeadLetters", "A message failed every delivery", deadLetters.metricNumberOfMessagesReceived()),
    signal("DeadLetterStuck", "A failure has gone unrecorded for 15 minutes", combined("SUM", unrecorded), {
      periods: 3,
    }),
    signal("Backlog", "A message has waited for two hours", combined("MAX", ages), { threshold: 7200 }),
    signal("FunctionErrors", "A function crashed or ran out of time or memory", overFunctions("Errors")),
    signal("Throttles", "Lambda has refused to start functions for 15 minutes", overFunctions("Throttles"), {
      periods: 3,
    }),
    signal("LoopStopped", "Lambda cut a chain of invocations", overFunctions("RecursiveInvocationsDropped")),
    signal("ApiErrors", "The API answered with a 5xx status", http.metricServerError({ period: PERIOD })),
  ];
}

function signal(name: string, meaning: string, metric: IMetric, { threshold = 1, periods = 1 } = {}): Signal {
  return { name, meaning, metric, threshold, periods };
}

function combined(operation: "SUM" | "MAX", metrics: readonly IMetric[]): IMetric {
  const usingMetrics = Object.fromEntries(metrics.map((metric, index) => [`m${index}`, metric]));
  // A quiet queue or function reports nothing at all, which must count as zero.
  const terms = Object.keys(usingMetrics).map((id) => `FILL(${id}, 0)`);
  return new MathExpression({
    expression: `${operation}([${terms.join(", ")}])`,
    usingMetrics,
    period: PERIOD,
  });
}

/** How often the functions logged an event. */
function loggedEvents({ logGroup }: Pipeline, event: string): Metric {
  const filter = logGroup.addMetricFilter(event, {
    filterPattern: FilterPattern.stringValue("$.message", "=", event),
    metricNamespace: Stack.of(logGroup).stackName,
    metricName: event,
  });
  return filter.metric({ statistic: "Sum", period: PERIOD });
}
