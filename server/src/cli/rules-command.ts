import { groupBy } from "../base/collections";
import { join } from "../base/paths";
import { counted, listed, shortened } from "../base/wording";
import { loadingOf, plainSentenceOf } from "../ide/rules";
import { searchCode, type CodeSearch } from "../project/code-search";
import { orphanedCodeRules } from "../refactors/enforcement/code/confirmed";
import { countOf, describeCodeRule, sampleOf, samplesOf } from "../refactors/enforcement/code/wording";
import { enforcingCommandOf, flagged } from "../refactors/enforcement/enforcing-command";
import { lineOf, listRules, type ListedRule } from "../refactors/enforcement/rule-list";
import type { Snapshot } from "../snapshot/snapshot";
import { EXIT, LAUNCH_FLAGS, type Call, type Command } from "./command";
import { selectionOf } from "./selection";
import { painter, printable, printableJson } from "./style";

const FORMATS = ["text", "json"] as const;
const MAX_TEXT_LENGTH = 400;

/** A rule of the list, with how the code follows it. */
interface CountedRule {
  readonly rule: ListedRule;
  readonly search?: CodeSearch;
}

export const rulesCommand: Command = {
  name: "rules",
  operands: "[PATH...]",
  summary: "List the rules that a program could check, whether one does, and how often the code breaks them",
  flags: {
    format: { takes: FORMATS, help: "How to print the rules (default text)" },
    user: { help: "Include your own files and settings" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    const isJson = call.choice("format", FORMATS) === "json";
    const named = call.operands.length > 0 ? call.operands.map((path) => call.existingPath(path)) : [call.cwd];
    const projects: { snapshot: Snapshot; rules: CountedRule[] }[] = [];
    for (const [root, paths] of groupBy(named, (path) => call.rootFor(path))) {
      const analysis = await call.analyse(root, call.has("user") || paths.some((path) => call.isUsersOwn(path)));
      const { snapshot } = analysis;
      const isWanted = selectionOf(paths, analysis, call);
      projects.push({
        snapshot,
        rules: withCounts(
          listRules(snapshot).filter(({ file }) => isWanted(file.path)),
          snapshot,
          call,
        ),
      });
    }
    for (const { snapshot } of projects) reportOrphans(snapshot, call);
    if (isJson) {
      const rules = projects.flatMap(({ snapshot, rules }) => rules.map((rule) => jsonOf(rule, snapshot, call)));
      call.terminal.out(printableJson({ version: 1, rules }));
    } else {
      const rows = projects.flatMap(({ snapshot, rules }) => rules.map((rule) => textOf(rule, snapshot, call)));
      call.terminal.out([...rows, `${summaryOf(projects.flatMap(({ rules }) => rules))}\n`].join("\n"));
    }
    return EXIT.clean;
  },
};

/** The rules as the list shows them, for a command that stops at a proposal. */
export const describeRules = (rules: readonly ListedRule[], snapshot: Snapshot, call: Call): string =>
  withCounts(rules, snapshot, call)
    .map((rule) => textOf(rule, snapshot, call))
    .join("\n");

function withCounts(rules: readonly ListedRule[], { project }: Snapshot, call: Call): CountedRule[] {
  const ofCode = rules.flatMap((rule) => (rule.code ? { rule, code: rule.code } : []));
  const searches = searchCode(
    project,
    ofCode.map(({ code }) => code),
  );
  for (const limit of new Set(searches.flatMap(({ limit }) => limit ?? [])))
    call.terminal.error(`Rulelens has reached a limit, and may count too few breaches: ${printable(limit)}.\n`);
  const byRule = new Map(ofCode.map(({ rule }, at) => [rule, searches[at]]));
  return rules.map((rule) => ({ rule, search: byRule.get(rule) }));
}

/** They have no sentence to be listed at, and block all the same. */
function reportOrphans(snapshot: Snapshot, call: Call): void {
  for (const orphan of orphanedCodeRules(snapshot)) {
    const fact = `${call.shown(orphan.list)} still has a rule against ${describeCodeRule(orphan)}, whose sentence is gone.`;
    call.terminal.error(`${printable(fact)} Remove it there if it no longer holds.\n`);
  }
}

/** Undefined if the rule is enforced, or if the command would fail. */
function commandFor(rule: ListedRule, call: Call): string | undefined {
  if (rule.enforcedBy !== undefined || rule.isRefused) return undefined;
  const launchDir = call.all("launch-dir").flatMap((folder) => flagged("launch-dir", folder));
  return enforcingCommandOf(rule, call.shown(rule.file.path), launchDir);
}

function jsonOf({ rule, search }: CountedRule, snapshot: Snapshot, call: Call): object {
  const { file, span, text, kind, subjects, enforcedBy, obstacle, code, confirmed } = rule;
  const { canLoad, detail } = loadingOf(rule, snapshot);
  return {
    file: call.shown(file.path),
    line: lineOf(rule),
    endLine: file.document.lines().lineAt(span.end - 1) + 1,
    text,
    kind,
    subjects,
    canLoad,
    loading: detail,
    state: enforcedBy === undefined ? "unenforced" : "enforced",
    enforcedBy,
    obstacle,
    command: commandFor(rule, call),
    ...(code && { pattern: code, confirmed: confirmed !== undefined }),
    breaches: search?.breaches.map(({ file, line, text }) => ({
      file: call.shown(join(snapshot.root, file)),
      line,
      text,
    })),
    limit: search?.limit,
  };
}

function textOf({ rule, search }: CountedRule, snapshot: Snapshot, call: Call): string {
  const paint = painter(call.terminal.colour);
  const { file, kind, enforcedBy, obstacle, code, confirmed } = rule;
  const place = paint("bold", printable(`${call.shown(file.path)}:${lineOf(rule)}`));
  const state =
    enforcedBy === undefined ? paint("yellow", "not enforced") : paint("green", `enforced by ${printable(enforcedBy)}`);
  const command = commandFor(rule, call);
  const details = [
    shortened(plainSentenceOf(rule), MAX_TEXT_LENGTH),
    loadingOf(rule, snapshot).detail,
    code ? `${confirmed ? "Pattern" : "Proposed pattern"}: ${describeCodeRule(code)}` : [],
    search ? `Today: ${search.files === 0 ? "no source file is in this scope" : countOf(search)}` : [],
    samplesOf(search?.breaches ?? []).map(
      (breach) => `  ${sampleOf({ ...breach, file: call.shown(join(snapshot.root, breach.file)) })}`,
    ),
    obstacle ?? [],
    command === undefined ? [] : `${obstacle === undefined ? "Enforce it" : "Enforce it anyway"}: ${command}`,
  ].flat();
  return `${place}  ${kind}, ${state}\n${details.map((detail) => `  ${printable(detail)}\n`).join("")}`;
}

function summaryOf(rules: readonly CountedRule[]): string {
  if (rules.length === 0) return "Rulelens reads no rule here that a program could check.";
  const enforced = rules.filter(({ rule }) => rule.enforcedBy !== undefined).length;
  const broken = rules.filter(({ search }) => search !== undefined && search.breaches.length > 0).length;
  const parts = [`${enforced} enforced`, ...(broken > 0 ? [`${broken} with breaches in the code`] : [])];
  return `${counted(rules.length, "rule")}: ${listed(parts)}.`;
}
