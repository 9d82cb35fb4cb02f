import { config } from "zod";

// As soon as a schema is made, zod tries whether it may compile code, which the page's policy reports as a breach.
config({ jitless: true });
