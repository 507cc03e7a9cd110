import { isUtf8 } from "node:buffer";
import type { FileText } from "./workspace";

const BOM = "\ufeff";

/** In hexadecimal: a byte order mark, or Latin text, in which every other byte is zero. */
const LITTLE_ENDIAN = /^(?:fffe|(?:(?!00)..00){3})/;
const BIG_ENDIAN = /^(?:feff|(?:00(?!00)..){3})/;

export function decode(bytes: Buffer): FileText {
  const text = bytes.toString("utf8");
  const intended = fromUtf16(bytes);
  if (intended !== undefined) return { text, encoding: isUtf8(bytes) ? "utf-8" : "utf-16", intended };
  if (!isUtf8(bytes)) return { text, encoding: "unknown" };
  return text.startsWith(BOM) ? { text: text.slice(1), encoding: "utf-8-bom" } : { text, encoding: "utf-8" };
}

function fromUtf16(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 6);
  if (LITTLE_ENDIAN.test(start)) return new TextDecoder("utf-16le").decode(bytes);
  return BIG_ENDIAN.test(start) ? new TextDecoder("utf-16be").decode(bytes) : undefined;
}

export function encode({ text, encoding }: FileText): Buffer {
  return Buffer.from(encoding === "utf-8-bom" ? BOM + text : text);
}

/** Whether the text stands for every byte of its file, so that it can be edited and written back. */
export const isLossless = ({ encoding }: FileText): boolean => encoding === "utf-8" || encoding === "utf-8-bom";
