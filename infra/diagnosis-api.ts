import { Duration } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  CorsHttpMethod,
  type CorsPreflightOptions,
  HttpApi,
  HttpMethod,
  HttpStage,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpIamAuthorizer, HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import type { StackOptions } from "./options.ts";
import { keptLogs } from "./stage-function.ts";

/** The routes that store nothing and show nothing stored. Every other route is for operators. */
export const CALLER_ROUTES = [
  ...["diagnose", "grade", "bloom", "next"].map((action) => ({
    method: HttpMethod.POST,
    path: `/v1/datasets/{name}/${action}`,
  })),
  { method: HttpMethod.POST, path: "/v1/bloom" },
  { method: HttpMethod.GET, path: "/openapi.json" },
];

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

export class DiagnosisApi extends Construct {
  readonly http: HttpApi;
  readonly url: string;

  constructor(
    scope: Construct,
    handler: IFunction,
    { jwt, allowedOrigins, requestsPerSecond }: StackOptions,
  ) {
    super(scope, "Api");
    this.http = new HttpApi(this, "Http", {
      apiName: this.node.path.replace("/", "-"),
      createDefaultStage: false,
      defaultAuthorizer: new HttpIamAuthorizer(),
      corsPreflight: crossOrigin(allowedOrigins),
    });
    this.url = this.http.apiEndpoint;
    new HttpStage(this, "Stage", {
      httpApi: this.http,
      autoDeploy: true,
      throttle: { rateLimit: requestsPerSecond, burstLimit: 2 * requestsPerSecond },
      accessLogSettings: {
        destination: new LogGroupLogDestination(keptLogs(this, "AccessLogs")),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });

    const integration = new HttpLambdaIntegration("Function", handler, { scopePermissionToRoute: false });
    // A token opens the callers' routes alone: whoever can sign in must not be able to replace a dataset.
    const authorizer = jwt && new HttpJwtAuthorizer("Jwt", jwt.issuer, { jwtAudience: jwt.audience });
    for (const { method, path } of CALLER_ROUTES) {
      this.http.addRoutes({
        path,
        methods: [method],
        integration,
        authorizer,
        authorizationScopes: jwt?.scopes,
      });
    }
    // Not ANY, which would catch a browser's unsigned preflight request and refuse it.
    const methods = [HttpMethod.GET, HttpMethod.PUT, HttpMethod.POST, HttpMethod.DELETE];
    this.http.addRoutes({ path: "/v1/{rest+}", methods, integration });
  }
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
