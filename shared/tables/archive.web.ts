import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type * as node from "./archive.ts";

export const openArchive: typeof node.openArchive = (bytes) => {
  const parts: node.Part[] = [];
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      const unpack = (): Buffer =>
        Buffer.from(unzipSync(bytes, { filter: (part) => part.name === name })[name]);
      parts.push({ name, size: Math.max(size, originalSize), unpack });
      return false;
    },
  });
  return { partCount: parts.length, parts: () => parts };
};

export const readParts: typeof node.readParts = (parts, parseNumber) =>
  readWorkbook(zipSync(Object.fromEntries(parts), { level: 0 }), { parseNumber });
