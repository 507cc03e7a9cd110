/** The list of rules, the hints with their counts, and the places that break them. */
import { setImmediate as yieldToMessages } from "node:timers/promises";
import { Range, type InlayHint, type Location } from "vscode-languageserver";
import { groupBy } from "../base/collections";
import { basename, join } from "../base/paths";
import { touches, type Span } from "../base/span";
import { countOf, searchInWords } from "../ide/rules";
import { plain } from "../ide/wording";
import type { CodeSearch } from "../project/code-search";
import { CLIENT_COMMANDS, type BreachesInFile, type BreachQuery, type RuleList, type RuleRow } from "../protocol";
import { rulesIn, type ListedRule } from "../refactors/enforcement/rule-list";
import { rulesToShowIn } from "../usage/rule-history";
import { Converter } from "./converter";
import { onRequest } from "./on-request";
import { searchIdOf } from "./rule-counts";
import { ruleRowOf } from "./rule-rows";
import type { RequestedMemoryFile, Session } from "./session";

/** An editor's list is no place for more. */
const MAX_PLACES = 1000;

export function serveRuleRequests(session: Session): void {
  const { editor, projects } = session;
  onRequest(session, "rulelens/rules", () => Promise.all(projects.roots().map((root) => ruleListOf(session, root))));
  onRequest(session, "rulelens/breaches", ({ projectUri, searchId }) => {
    const root = projects.roots().find((candidate) => editor.closedUriOf(candidate) === projectUri);
    const search = root === undefined ? undefined : session.countsOf(root).known(searchId)?.search;
    return Promise.resolve(root !== undefined && search ? breachesByFile(session, root, search) : []);
  });
}

async function ruleListOf(session: Session, root: string): Promise<RuleList> {
  const { editor, projects } = session;
  const analysis = await projects.analysisOf(root);
  const { snapshot, workspace } = analysis;
  const usage = session.pastUsage.known(analysis);
  // They are taken now, since the user may type before the list is whole.
  const versions = new Map(snapshot.memoryFiles().map((file) => [file, editor.versionOf(editor.uriOf(file.path))]));
  const rules: ListedRule[] = [];
  // The user's own files reach every project, and are listed once.
  for (const file of snapshot.memoryFiles().filter(({ path }) => projects.checkerOf(path) === root)) {
    rules.push(...rulesToShowIn(file, snapshot, usage));
    await yieldToMessages();
  }
  const counts = session.countsOf(root);
  void counts.request("view", codeRulesOf(rules));
  const convert = new Converter(workspace, editor);
  const rowOf = (rule: ListedRule): RuleRow => {
    const { file, span } = rule;
    const at = { ...convert.location({ path: file.path, span }), version: versions.get(file) };
    return { ...ruleRowOf(rule, at, snapshot, usage), count: knownCountOf(session, root, rule)?.count };
  };
  return {
    uri: editor.closedUriOf(root),
    label: basename(root),
    rules: rules.map(rowOf),
    isCounting: counts.isCounting,
    conversations: usage?.conversations,
  };
}

/** A client that can be told to ask again is not kept waiting for a count. */
export async function ruleHintsIn(
  session: Session,
  requested: RequestedMemoryFile,
  visible: Span,
): Promise<InlayHint[]> {
  const { file, snapshot, convert } = requested;
  const { rules, counted } = countRulesIn(session, requested);
  if (!session.supports.hintRefresh) await counted;
  return rules.flatMap((rule): InlayHint[] => {
    const { count } = (touches(visible, rule.span.end) && knownCountOf(session, snapshot.root, rule)) || {};
    if (!count || !rule.code) return [];
    const isAlone = rules.every((other) => other === rule || other.span.start !== rule.span.start);
    const value = isAlone ? count.summary : `${rule.subjects[0] ?? ""}: ${count.summary}`;
    const place = convert.location({ path: file.path, span: { start: rule.span.end, end: rule.span.end } });
    const command = {
      title: "List the places",
      command: CLIENT_COMMANDS.showBreaches,
      arguments: [place, count.query],
    };
    return [
      {
        position: place.range.start,
        label: session.hasClientCommands && count.total > 0 ? [{ value, command }] : value,
        tooltip: [...count.notes, ...searchInWords(rule.code)].map(plain).join("\n"),
        paddingLeft: true,
      },
    ];
  });
}

/** Undefined if no rule about code stands there. */
export async function breachesOfRuleAt(
  session: Session,
  requested: RequestedMemoryFile,
  offset: number,
): Promise<Location[] | undefined> {
  const { file, snapshot } = requested;
  const rules = rulesIn(file, snapshot).filter(({ code, span }) => code && touches(span, offset));
  if (rules.length === 0) return undefined;
  await countRulesIn(session, requested).counted;
  return rules
    .flatMap((rule) => knownCountOf(session, snapshot.root, rule)?.search ?? [])
    .flatMap((search) => breachesByFile(session, snapshot.root, search))
    .flatMap(({ uri, breaches }) => breaches.map(({ range }) => ({ uri, range })));
}

function countRulesIn(session: Session, { file, snapshot }: RequestedMemoryFile) {
  const rules = rulesIn(file, snapshot).filter(({ code }) => code);
  return { rules, counted: session.countsOf(snapshot.root).request(file.path, codeRulesOf(rules)) };
}

const codeRulesOf = (rules: readonly ListedRule[]) => rules.flatMap(({ code }) => code ?? []);

function knownCountOf(session: Session, root: string, rule: ListedRule) {
  const searchId = rule.code && searchIdOf(rule.code);
  const known = searchId && session.countsOf(root).known(searchId);
  if (!known) return undefined;
  const query: BreachQuery = { projectUri: session.editor.closedUriOf(root), searchId, revision: known.revision };
  return { search: known.search, count: { ...countOf(rule, known.search), query } };
}

function breachesByFile({ editor }: Session, root: string, { breaches }: CodeSearch): BreachesInFile[] {
  return [...groupBy(breaches.slice(0, MAX_PLACES), ({ file }) => file)].map(([file, inFile]) => ({
    uri: editor.closedUriOf(join(root, file)),
    label: file,
    breaches: inFile.map(({ line, text }) => ({ range: Range.create(line - 1, 0, line - 1, 0), excerpt: text })),
  }));
}
