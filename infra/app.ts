import { App } from "aws-cdk-lib";
import { parseInput } from "../shared/contracts/errors.ts";
import { stackOptionsSchema } from "./options.ts";
import { SkillscopeStack } from "./stack.ts";

const app = new App();
const given: unknown = app.node.tryGetContext("skillscope") ?? {};
const options = parseInput(stackOptionsSchema, given, "bad-option", { file: "cdk.json" });
new SkillscopeStack(app, options, app.node.getContext("stagedBundles"));
