import { awsContext } from "../wiring/context.ts";
import { createGatewayHandler } from "./gateway.ts";

export const handler = createGatewayHandler(awsContext("api", process.env).services);
