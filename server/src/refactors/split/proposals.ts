/** Where some text could go. These are readings of prose, so a person confirms each before it moves. */
import { startingIn, type Span } from "../../base/span";
import { counted } from "../../base/wording";
import { importTarget } from "../../loading/import-target";
import { RulePaths } from "../../loading/rule-paths";
import { operationRulesIn } from "../../prose/operations";
import { readsAsOrder } from "../../prose/orders";
import { says } from "../../prose/sentence";
import type { Question } from "../../protocol";
import { namesOccasion, proceduresIn } from "../../semantics/procedures";
import { PLAUSIBLE } from "../../semantics/scope/guesses";
import { proposeScopeWithinOwnFolder } from "../../semantics/scope/own-folder";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Section } from "../../syntax/sections";
import { isWithheld, type Destination } from "../move/destination";
import { folderFileFor } from "../move/folder-destination";
import { globsQuestion, matchesOf, narrowed } from "../move/globs";
import type { Origin } from "../move/origin";
import { purposeOf } from "../move/page-destination";
import { isForOtherTools } from "../move/relocate";
import { nameForRule, pathOfRule, scopeKey } from "../move/rule-destination";
import { spanOfPieces } from "../move/selection";
import type { Source } from "../move/source";
import type { Proposal } from "./row";

const MIN_STEPS = 4;

export const HAS_IMPORTS: Proposal = { evidence: "it has imports" };

/** The span is the section, or some of its text. */
export function proposalFor(snapshot: Snapshot, origin: Origin, section: Section, span: Span): Proposal {
  const { file } = origin;
  if (hasLiveImports(snapshot, file, span)) return HAS_IMPORTS;
  const steps = proceduresIn(file.document).find(({ whole }) => whole.start === span.start)?.steps ?? 0;
  if (steps >= MIN_STEPS && namesOccasion(section.title)) {
    // Other tools can follow a link, and know no skills.
    const to = isForOtherTools(snapshot, file.path) ? "doc" : "skill";
    return { to, purpose: "task", evidence: `it has the ${steps} steps of a task` };
  }
  if (startingIn(operationRulesIn(file.document), span).length > 0)
    return { evidence: "it has rules on commits, pushes or deploys, which are needed before any file is open" };
  const purpose = says(section.title, "ruleTitles") ? undefined : purposeOf(section.title);
  if (purpose) {
    const orders = startingIn(file.document.statements(), span).filter(readsAsOrder).length;
    const doubt =
      orders > 0
        ? `, but ${counted(orders, "statement reads as an instruction", "statements read as instructions")}`
        : "";
    return { to: "doc", purpose, evidence: `its heading suggests reference material${doubt}` };
  }
  return scopeProposalFor(snapshot, origin, span) ?? { evidence: "nothing shows which files or task it is for" };
}

export function scopeProposalFor(snapshot: Snapshot, origin: Origin, span: Span): Proposal | undefined {
  if (startingIn(operationRulesIn(origin.file.document), span).length > 0) return undefined;
  const { confidence, evidence, ...proposal } = proposeScopeWithinOwnFolder(snapshot, origin.file, span);
  const globs = confidence < PLAUSIBLE ? [] : proposal.globs.flatMap((glob) => narrowed(snapshot, origin, glob));
  if (globs.length === 0 || scopeKey(RulePaths.of(globs)) === scopeKey(origin.paths)) return undefined;
  // A folder that holds only a `.gitkeep` has nothing that Claude would open.
  const files = matchesOf(snapshot, origin.folder, RulePaths.of(globs));
  if (files?.every((file) => /(?:^|\/)\.(?:git)?keep$/.test(file))) return undefined;
  const hasPlace = !areRulesIgnored(snapshot, origin, globs) || folderFileFor(snapshot, origin, globs);
  return hasPlace ? { to: "rule", globs, evidence: evidence.join("; ") } : undefined;
}

/** For text that is sent to a rule. The globs of a row's own proposal are the ticked ones, and a typed one is offered too. */
export function scopeQuestionFor(
  snapshot: Snapshot,
  source: Source,
  row?: Proposal,
  typed: readonly string[] = [],
): Question {
  const proposal = proposeScopeWithinOwnFolder(snapshot, source.file, spanOfPieces(source.pieces));
  const own = row?.globs && { globs: [...row.globs], evidence: [row.evidence] };
  return globsQuestion(snapshot, source, { ...proposal, ...own, alternatives: [...proposal.alternatives, ...typed] });
}

/** Where git ignores rules, a folder's own file may do. */
export const ruleStandInFor = (
  snapshot: Snapshot,
  origin: Origin,
  globs: readonly string[],
): Destination | undefined =>
  areRulesIgnored(snapshot, origin, globs) ? folderFileFor(snapshot, origin, globs) : undefined;

const areRulesIgnored = (snapshot: Snapshot, origin: Origin, globs: readonly string[]): boolean =>
  isWithheld(snapshot, pathOfRule(origin, nameForRule(snapshot, origin, "", globs)), origin.audience);

/** The files that the text imports, and that exist. */
export const liveImportsIn = ({ workspace }: Snapshot, file: MemoryFile, span: Span): string[] =>
  startingIn(file.document.imports(), span)
    .map(({ path }) => importTarget(workspace.platform, file.path, path))
    .filter((target) => workspace.kindOf(target) === "file");

export const hasLiveImports = (snapshot: Snapshot, file: MemoryFile, span: Span): boolean =>
  liveImportsIn(snapshot, file, span).length > 0;
