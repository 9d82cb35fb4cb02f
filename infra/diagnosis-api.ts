import { Duration, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  type AddRoutesOptions,
  type CfnStage,
  CorsHttpMethod,
  type CorsPreflightOptions,
  HttpApi,
  type HttpMethod,
  HttpNoneAuthorizer,
  type HttpRoute,
  HttpStage,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpIamAuthorizer, HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import { type Audience, BURST_SECONDS, type Route, routeKey } from "../functions/api/route.ts";
import type { StackOptions } from "./options.ts";
import { keptLogs } from "./stage-function.ts";

/** The route's pattern is logged and not the path, because a file's name can be a student's. */
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTime",
  route: "$context.routeKey",
  status: "$context.status",
  milliseconds: "$context.responseLatency",
  caller: "$context.identity.userArn",
  error: "$context.error.responseType",
};

/** A gateway route for each route of the app, so that the function can tell which one was authorised. */
export class DiagnosisApi extends Construct {
  readonly http: HttpApi;
  readonly url: string;

  constructor(
    scope: Construct,
    handler: IFunction,
    { jwt, allowedOrigins, requestsPerSecond }: StackOptions,
    readonly routes: readonly Route[],
  ) {
    super(scope, "Api");
    this.http = new HttpApi(this, "Http", {
      apiName: this.node.path.replace("/", "-"),
      createDefaultStage: false,
      defaultAuthorizer: new HttpIamAuthorizer(),
      corsPreflight: crossOrigin(allowedOrigins),
    });
    this.url = this.http.apiEndpoint;
    const stage = new HttpStage(this, "Stage", {
      httpApi: this.http,
      autoDeploy: true,
      throttle: { rateLimit: requestsPerSecond, burstLimit: BURST_SECONDS * requestsPerSecond },
      accessLogSettings: {
        destination: new LogGroupLogDestination(keptLogs(this, "AccessLogs")),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });

    const integration = new HttpLambdaIntegration("Function", handler, { scopePermissionToRoute: false });
    const byToken = jwt && new HttpJwtAuthorizer("Jwt", jwt.issuer, { jwtAudience: jwt.audience });
    const gates: Record<Audience, Partial<AddRoutesOptions>> = {
      operator: {},
      // A token opens the callers' routes alone: whoever can sign in must not be able to replace a dataset.
      caller: { authorizer: byToken, authorizationScopes: jwt?.scopes },
      public: { authorizer: new HttpNoneAuthorizer() },
    };
    for (const route of routes) {
      const { method, path, audience = "operator" } = route;
      const methods = [method.toUpperCase() as HttpMethod];
      const [added] = this.http.addRoutes({ ...gates[audience], path, methods, integration });
      if (route.requestsPerSecond !== undefined)
        throttle(stage, added, routeKey(route), route.requestsPerSecond);
      else if (audience === "public") throw new Error(`${routeKey(route)} is public, and needs a throttle`);
      if (audience === "public")
        Validations.of(added).acknowledge({
          id: "AwsSolutions-APIG4",
          reason: "Students have no AWS identity, so their code is checked instead.",
        });
    }
  }
}

function throttle(stage: HttpStage, route: HttpRoute, key: string, requestsPerSecond: number): void {
  const resource = stage.node.defaultChild as CfnStage;
  const limits = {
    ThrottlingRateLimit: requestsPerSecond,
    ThrottlingBurstLimit: BURST_SECONDS * requestsPerSecond,
  };
  resource.routeSettings = { ...resource.routeSettings, [key]: limits };
  // A stage cannot hold settings for a route that is not there yet.
  resource.node.addDependency(route);
}

function crossOrigin(allowOrigins: string[]): CorsPreflightOptions | undefined {
  if (allowOrigins.length === 0) return undefined;
  return {
    allowOrigins,
    allowMethods: [CorsHttpMethod.GET, CorsHttpMethod.POST],
    allowHeaders: [
      "authorization",
      "content-type",
      "x-amz-date",
      "x-amz-security-token",
      "x-amz-content-sha256",
    ],
    maxAge: Duration.hours(1),
  };
}
