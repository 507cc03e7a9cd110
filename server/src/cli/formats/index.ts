import type { Report } from "../report";
import { printableJson } from "../style";
import { asGitHubAnnotations } from "./github";
import { asSarif } from "./sarif";
import { asText, type Run } from "./text";

export const FORMAT_NAMES = ["text", "json", "sarif", "github"] as const;

const asJson = (reports: readonly Report[]): string => printableJson({ version: 1, diagnostics: reports });

export const FORMATS: Record<(typeof FORMAT_NAMES)[number], (reports: readonly Report[], run: Run) => string> = {
  text: asText,
  json: asJson,
  sarif: asSarif,
  github: asGitHubAnnotations,
};
