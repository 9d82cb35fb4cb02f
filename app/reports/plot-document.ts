import { parseHTML } from "linkedom";

/** A document for Plot to draw in, outside a browser. */
export function plotDocument(): Document {
  return parseHTML("<!doctype html><html><body></body></html>").document;
}
