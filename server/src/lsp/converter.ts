import { DiagnosticSeverity, type Diagnostic as LspDiagnostic, type Location, type Range } from "vscode-languageserver";
import type { Diagnostic } from "../analysis";
import { LineIndex } from "../base/line-index";
import { memoize } from "../base/memo";
import { FILE_START, type Span } from "../base/span";
import { documentOf } from "../syntax/document";
import type { Workspace } from "../workspace/workspace";
import type { ClientSupport } from "./client-support";
import type { EditorFiles } from "./editor-files";

export const SOURCE = "rulelens";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Between our paths and spans and the protocol's URIs and ranges, for one state of the files. */
export class Converter {
  constructor(
    private readonly workspace: Workspace,
    readonly editor: EditorFiles,
  ) {}

  readonly linesOf = memoize((path: string): LineIndex => {
    const file = this.workspace.read(path);
    return "text" in file ? documentOf(file).lines() : new LineIndex("");
  });

  range(path: string, span: Span): Range {
    return rangeIn(this.linesOf(path), span);
  }

  span(path: string, { start, end }: Range): Span {
    const lines = this.linesOf(path);
    return { start: lines.offsetAt(start), end: lines.offsetAt(end) };
  }

  location({ path, span = FILE_START }: { readonly path: string; readonly span?: Span }): Location {
    return { uri: this.editor.uriOf(path), range: this.range(path, span) };
  }

  diagnostic({ check, severity, path, span, message, related }: Diagnostic, supports: ClientSupport): LspDiagnostic {
    return {
      source: SOURCE,
      code: check,
      severity: SEVERITIES[severity],
      message,
      // A finding about the whole file would be hard to see, and to point at, on no text at all.
      range: this.range(path, span.end === 0 ? this.linesOf(path).spanOf(0) : span),
      ...(related.length > 0 &&
        supports.relatedInformation && {
          relatedInformation: related.map((other) => ({ location: this.location(other), message: other.message })),
        }),
    };
  }
}

export function rangeIn(lines: LineIndex, { start, end }: Span): Range {
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

/** Our messages mark code with backticks and have no other markup, so all else in them is escaped. */
export function asMarkdown(message: string): string {
  return message.replace(/`[^`\r\n]+`(?!`)|[!-/:-@[-`{-~]|[\r\n]/g, (part) =>
    part.length > 1 ? part : /\s/.test(part) ? " " : `\\${part}`,
  );
}
