import type { FileText } from "./workspace";

/** With a byte order mark, or without one, where every other byte of Latin text is zero. */
export const isUtf16 = ({ text, encoding }: FileText): boolean =>
  encoding === "utf-16" || /^(?:[^\0]\0){3}|^(?:\0[^\0]){3}/.test(text);

/** The text of a UTF-16 file that was read as UTF-8. Undefined if that reading lost any byte. */
export function fromUtf16({ text }: FileText): string | undefined {
  const body = text.replace(/^\ufffd{2}/, "");
  const bytes = Buffer.from(body);
  if (body.includes("\ufffd") || !body.includes("\0") || bytes.length % 2 !== 0) return undefined;
  const isBigEndian = body.indexOf("\0") % 2 === 0;
  return (isBigEndian ? bytes.swap16() : bytes).toString("utf16le");
}
