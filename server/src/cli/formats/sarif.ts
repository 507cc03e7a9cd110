import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import { isAbsolute } from "../../base/paths";
import { CHECKS } from "../../checks";
import type { Report, ReportedLocation } from "../report";
import { printableJson } from "../style";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" };

export function asSarif(reports: readonly Report[]): string {
  const rules = CHECKS.map(({ id, severity, summary, explanation }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary} ${firstParagraphOf(explanation)}` },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = reports.map((report) => ({
    ruleId: report.check,
    ruleIndex: rules.findIndex(({ id }) => id === report.check),
    level: LEVELS[report.severity],
    message: plain(report.message),
    locations: [locationOf(report)],
    partialFingerprints: { "rulelens/v1": report.fingerprint },
    relatedLocations: report.related.map((other, id) => ({ id, ...locationOf(other), message: plain(other.message) })),
  }));
  const run = { tool: { driver: { name: "Rulelens", version, rules } }, columnKind: "utf16CodeUnits", results };
  return printableJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

/** GitHub takes 1,024 characters of a description. The help has the rest. */
const firstParagraphOf = (markdown: string): string => markdown.replace(/\n\n.*/s, "").replaceAll("\n", " ");

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plain = (text: string) => ({ text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") });

function locationOf({ file, line, column, endLine, endColumn }: ReportedLocation) {
  const artifactLocation = isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
  return {
    physicalLocation: {
      artifactLocation,
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
