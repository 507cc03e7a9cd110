import { isUtf8 } from "node:buffer";
import type { FileText } from "./workspace";

const BOM = "\ufeff";

/** In hexadecimal: a byte order mark other than that of UTF-32, or Latin text, in which every other byte is zero. */
const LITTLE_ENDIAN = /^(?:fffe(?!0000)|(?:(?!00)..00){3})/;
const BIG_ENDIAN = /^(?:feff|(?:00(?!00)..){3})/;

/** The text of a file that is neither UTF-8 nor UTF-16. */
interface InvalidText extends FileText {
  readonly firstInvalid: number;
}

export function decode(bytes: Buffer): FileText | InvalidText {
  const text = bytes.toString("utf8");
  const intended = fromUtf16(bytes);
  if (intended !== undefined) return { text, encoding: isUtf8(bytes) ? "utf-8" : "utf-16", intended };
  const shown = text.startsWith(BOM) ? text.slice(1) : text;
  if (!isUtf8(bytes)) return { text: shown, encoding: "unknown", firstInvalid: validLengthOf(bytes, text) };
  return { text: shown, encoding: shown === text ? "utf-8" : "utf-8-bom" };
}

/** The first U+FFFD may be the author's own, so look for the first byte that does not come back. */
function validLengthOf(bytes: Buffer, text: string): number {
  const changed = Buffer.from(text).findIndex((byte, at) => byte !== bytes[at]);
  return new TextDecoder().decode(bytes.subarray(0, changed), { stream: true }).length;
}

/** The offset of the character that stands for the first invalid byte. Unknown for text that is not saved. */
export const firstInvalidOf = (file: FileText | InvalidText): number | undefined =>
  "firstInvalid" in file ? file.firstInvalid : undefined;

function fromUtf16(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 6);
  if (LITTLE_ENDIAN.test(start)) return new TextDecoder("utf-16le").decode(bytes);
  return BIG_ENDIAN.test(start) ? new TextDecoder("utf-16be").decode(bytes) : undefined;
}

export function encode({ text, encoding }: FileText): Buffer {
  return Buffer.from(encoding === "utf-8-bom" ? BOM + text : text);
}

/** Whether the text is what its author wrote, byte for byte, so that it can be edited and written back. */
export const isLossless = ({ encoding, intended }: FileText): boolean =>
  (encoding === "utf-8" || encoding === "utf-8-bom") && intended === undefined;
