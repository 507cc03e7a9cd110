import type { Report } from "../report";
import { printableJson } from "../style";
import { asGitHubAnnotations } from "./github";
import { asSarif } from "./sarif";
import { asText, type Run } from "./text";

export const FORMAT_NAMES = ["text", "json", "sarif", "github"] as const;

const asJson = (reports: readonly Report[]): string => printableJson({ version: 1, diagnostics: reports });

interface Format {
  readonly print: (reports: readonly Report[], run: Run) => string;
  /** A code host looks for files from the repository's root. A path outside the repository is then absolute. */
  readonly pathsFrom: "cwd" | "repository";
}

export const FORMATS: Record<(typeof FORMAT_NAMES)[number], Format> = {
  text: { print: asText, pathsFrom: "cwd" },
  json: { print: asJson, pathsFrom: "cwd" },
  sarif: { print: asSarif, pathsFrom: "repository" },
  github: { print: asGitHubAnnotations, pathsFrom: "repository" },
};
