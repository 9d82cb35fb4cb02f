import AdmZip from "adm-zip";
import readWorkbook, { type Sheet } from "read-excel-file/node";

export interface Part {
  readonly name: string;
  /** As the archive declares it. Unpacking never gives more. */
  readonly size: number;
  unpack(): Buffer;
}

export interface Archive {
  /** Known before the parts are listed. */
  readonly partCount: number;
  parts(): Part[];
}

/** The zip method that does not compress. */
const STORED = 0;

/** A workbook's zip file, through Node's zlib. The browser's build takes `archive.web.ts` instead. */
export function openArchive(bytes: Uint8Array): Archive {
  const archive = new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return {
    partCount: archive.getEntryCount(),
    parts: () =>
      archive.getEntries().map((entry) => ({
        name: entry.entryName,
        size: Math.max(entry.header.size, entry.header.compressedSize),
        unpack: () => entry.getData(),
      })),
  };
}

export function readParts(
  parts: ReadonlyMap<string, Buffer>,
  parseNumber: (stored: string) => string,
): Promise<Sheet<string>[]> {
  const archive = new AdmZip();
  for (const [name, bytes] of parts) archive.addFile(name, bytes).header.method = STORED;
  return readWorkbook(archive.toBuffer(), { parseNumber });
}
