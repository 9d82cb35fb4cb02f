import * as z from "zod";

/** Intl also takes offsets, abbreviations and any case, where the scheduler wants a name of the IANA database. */
function isTimeZone(name: string): boolean {
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    const differsInCase = timeZone !== name && timeZone.toLowerCase() === name.toLowerCase();
    return /^(UTC|GMT|[A-Z]\w+(\/[A-Z][\w+-]+)+)$/.test(name) && !differsInCase;
  } catch {
    return false;
  }
}

/** A browser's Origin header must equal it letter for letter, so a path or a final slash would let no page in. */
function isOrigin(text: string): boolean {
  return /^https?:\/\/(\*|[^*]+)$/.test(text) && URL.canParse(text) && new URL(text).origin === text;
}

/** The `skillscope` object in cdk.json. A misspelt option is refused, since it may be a safeguard. */
export const stackOptionsSchema = z.strictObject({
  stackName: z.string().default("Skillscope"),
  alarmEmail: z.email().optional(),
  existingBucket: z.string().optional(),
  retrainSchedule: z
    .string()
    .regex(/^(cron|rate)\(.+\)$/, 'expected "cron(...)", "rate(...)" or null')
    .nullable()
    .default("cron(0 3 * * ? *)"),
  timeZone: z
    .string()
    .refine(isTimeZone, 'expected a time zone such as "Europe/Paris" or "UTC"')
    .default("UTC"),
  // The defaults fit the quotas that new accounts commonly get: 3,008 MB and ten functions at once.
  // Requests, batches and dead letters take up to two each, so three trainers always leave the API one.
  trainMemory: z.int().min(1769).max(10_240).default(3008),
  trainers: z.int().min(2).max(1000).default(3),
  trainerPackage: z.enum(["image", "zip"]).default("image"),
  requestsPerSecond: z.int().min(1).default(100),
  jwt: z
    .strictObject({
      issuer: z.url({ protocol: /^https$/ }),
      audience: z.array(z.string()).min(1),
      scopes: z.array(z.string()).min(1).optional(),
    })
    .optional(),
  allowedOrigins: z
    .array(
      z
        .string()
        .refine(
          isOrigin,
          'expected an origin such as "https://class.example.org", in lower case and with no path or final slash',
        ),
    )
    .default([]),
});

export type StackOptions = z.infer<typeof stackOptionsSchema>;
