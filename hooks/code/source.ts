/** One file's text, as all rules read it. */
import type { Language } from "./languages";
import { scan, type Scan } from "./scanner";

/** Offsets into the text of a `Source`. */
export interface Match {
  readonly start: number;
  readonly end: number;
}

export interface Source {
  readonly file: string;
  readonly language: Language;
  /** With plain line endings. Of a notebook, this is the code of its cells. */
  readonly text: string;
  /** Most files hold nothing that a rule looks for, so the scan waits until it is needed. */
  scan(): Scan;
  /** The line of the file, from 1, that holds a line of `text`, from 0. */
  lineInFile(index: number): number;
}

export function sourceOf(file: string, language: Language, content: string): Source {
  const plain = content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const cells = file.endsWith(".ipynb") ? codeOfNotebook(plain) : undefined;
  const text = cells?.map(({ code }) => code).join("\n") ?? plain;
  let scanned: Scan | undefined;
  return {
    file,
    language,
    text,
    scan: () => (scanned ??= scan(text, language)),
    lineInFile: (index) => cells?.[index]?.line ?? index + 1,
  };
}

/** Each line of each code cell, with the line of the notebook that holds it. A broken notebook has none. */
function codeOfNotebook(json: string): { code: string; line: number }[] {
  let [at, line] = [0, 1];
  function moveTo(text: string) {
    const found = Math.max(json.indexOf(text, at), at);
    line += json.slice(at, found).split("\n").length - 1;
    at = json.startsWith(text, found) ? found + text.length : found;
  }
  try {
    const { cells } = JSON.parse(json) as { cells: { cell_type: string; source: string | string[] }[] };
    return cells.flatMap(({ cell_type, source }) => {
      moveTo('"source":');
      return [source].flat().flatMap((part) => {
        // What follows the first character outside ASCII may be written with escapes.
        moveTo(JSON.stringify(part.replace(/[^ -~][^]*/, "")).slice(0, -1));
        const lines = cell_type === "code" ? part.replace(/\r?\n$/, "").split(/\r?\n/) : [];
        return lines.map((code) => ({ code, line }));
      });
    });
  } catch {
    return [];
  }
}
