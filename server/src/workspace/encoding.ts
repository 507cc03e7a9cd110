import { isUtf8 } from "node:buffer";
import type { FileText } from "./workspace";

const BOM = "\ufeff";

export function decode(bytes: Buffer): FileText {
  const text = bytes.toString("utf8");
  if (isUtf8(bytes))
    return text.startsWith(BOM) ? { text: text.slice(1), encoding: "utf-8-bom" } : { text, encoding: "utf-8" };
  const mark = bytes.toString("hex", 0, 2);
  return { text, encoding: mark === "fffe" || mark === "feff" ? "utf-16" : "unknown" };
}

export function encode({ text, encoding }: FileText): Buffer {
  return Buffer.from(encoding === "utf-8-bom" ? BOM + text : text);
}

/** Whether the text stands for every byte of its file, so that it can be edited and written back. */
export const isLossless = ({ encoding }: FileText): boolean => encoding === "utf-8" || encoding === "utf-8-bom";
