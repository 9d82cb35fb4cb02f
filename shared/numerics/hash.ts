/** Murmur3's finaliser: every input bit reaches every output bit. */
export function mix32(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

/** One step of FNV-1a. */
export function hashStep(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193);
}

/** A 32-bit FNV-1a hash of text, mixed. For seeds and splits, not for secrets. */
export function hashText(text: string, salt = 0): number {
  let h = 0x811c9dc5 ^ mix32(salt);
  for (let i = 0; i < text.length; i++) h = hashStep(h, text.charCodeAt(i));
  return mix32(h);
}

/** A 64-bit key that stands for a held-out unit's id and content without storing either. */
export function unitKey(...parts: readonly (string | number)[]): string {
  const text = parts.join("\u001f");
  return `${hashText(text, 1).toString(36)}-${hashText(text, 2).toString(36)}`;
}
