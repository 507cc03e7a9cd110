/** Skills, slash commands and subagents that a text takes for the project's, and that it does not have. */
import { groupBy } from "../base/collections";
import { allMatches } from "../base/matches";
import { derived, lazy } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import { contains, textAt, type Span } from "../base/span";
import type { Removal } from "../evidence/history";
import { BUNDLED_SKILLS } from "../loading/skills";
import type { FileIndex } from "../project/file-index";
import { isIgnored } from "../project/path-excuses";
import { doubtAbout, isSaidNearby } from "../prose/assertions";
import { denialOf } from "../prose/denials";
import { statementAt, surroundingsOf } from "../prose/surroundings";
import type { MemoryFile } from "../snapshot/memory-files";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";
import type { Block } from "../syntax/block";
import type { Document } from "../syntax/document";
import { wasWrittenBefore } from "./line-history";
import { whereaboutsOf } from "./whereabouts";

interface SkillMention extends Span {
  readonly name: string;
  readonly holder: Span;
  readonly block: Block;
  /** `slash` is `/name`, and `marked` is in backticks, in bold or alone in a cell. */
  readonly form: "slash" | "marked" | "plain";
}

export interface StaleSkill {
  readonly mention: SkillMention;
  readonly removal?: Removal;
}

const DEFINITION = /(?:^|\/)\.claude\/(?:skills\/([^/]+)\/SKILL|commands\/(.+)|agents\/(?:.+\/)?([^/]+))\.md$/;
const NAME = /(?<![\w./:@~<>}-])(\/)?([a-z][a-z\d]*(?:[-_:][a-z\d]+)*)(?![\w/<{-]|\.\w)/g;
/** Wherever a project keeps such definitions, as a plugin or for another tool. */
const KEPT_ELSEWHERE = /(?:^|\/)\.?(?:skills|commands|agents)\//;

const nameDefinedBy = (file: ProjectPath): string | undefined =>
  DEFINITION.exec(file)?.slice(1).find(Boolean)?.replaceAll("/", ":");

const definitionsIn = derived((index: FileIndex) =>
  groupBy(
    index.files.filter((file) => DEFINITION.test(file)),
    nameDefinedBy,
  ),
);

/** A command in a subfolder is often called by its last name. */
const currentNamesOf = derived((base: Snapshot) => {
  const entries = [...listedSkillsOf(base), ...listedAgentsOf(base)];
  const aliases = entries.flatMap(({ document }) => document.frontmatter?.fields.get("name")?.strings[0]?.value ?? []);
  const names = [...entries.map(({ name }) => name), ...aliases, ...definitionsIn(base.index).keys()];
  return new Set(names.flatMap((name = "") => [name, ...name.split(":")]));
});

export function staleSkillsIn(file: MemoryFile, snapshot: Snapshot): StaleSkill[] {
  if (!whereaboutsOf(file, snapshot)) return [];
  const { document } = file;
  const { index, evidence } = snapshot;
  const [current, removed] = [currentNamesOf(snapshot.base), evidence.history.removedFiles()];
  const former = removed && definitionsIn(removed);
  if (current.size === 0 && !former?.size) return [];
  const mentions = mentionsOfNames(document);
  const series = lazy(() =>
    groupBy(
      mentions.filter(({ form }) => form !== "plain"),
      (mention) => seriesOf(document, mention),
    ),
  );
  const isKeptElsewhere = (name: string) =>
    [...index.filesNamed(`${name}.md`), ...index.foldersNamed(name)].some(
      (path) => KEPT_ELSEWHERE.test(path) && !/archive|deprecated|backup/i.test(path),
    );

  return mentions.flatMap((mention): StaleSkill[] => {
    const { name, form, holder, block } = mention;
    if (current.has(name) || BUNDLED_SKILLS.has(name) || (form === "plain" && !former?.has(name))) return [];
    const paths = (former?.get(name) ?? []).filter((path) => !isIgnored(snapshot.project, path));
    const removal = evidence.history.removalOf(paths, index);
    const isProven = removal !== undefined && wasWrittenBefore(snapshot, file, mention, removal.commit);
    const isOurs =
      (removal !== undefined && form === "slash") || (isProven ? name.includes("-") : isOddOneOut(mention));
    if (!isOurs) return [];
    const around = surroundingsOf(document, holder, block);
    const doubt = isProven
      ? around.isRead && denialOf(around)
      : (doubtAbout(around) ?? isSaidNearby(around, "foreignSkills"));
    return doubt || isKeptElsewhere(name) ? [] : [{ mention, removal }];
  });

  function isOddOneOut(mention: SkillMention): boolean {
    if (mention.form === "plain" || !mention.name.includes("-") || mention.name.includes(":")) return false;
    const neighbours = series().get(seriesOf(document, mention)) ?? [];
    const present = neighbours.filter(({ name }) => current.has(name));
    const sharesPrefix = present.some(({ name }) => name.split("-")[0] === mention.name.split("-")[0]);
    return present.length >= (sharesPrefix ? 0.5 : 0.75) * neighbours.length;
  }
}

const mentionsOfNames = derived((document: Document): readonly SkillMention[] =>
  document.allBlocks().flatMap((block) => {
    if (block.children.length > 0 || block.kind === "html") return [];
    const text = textAt(document.text, block);
    return allMatches(NAME, text).flatMap(({ 0: written, 1: slash, 2: name = "", index }): SkillMention[] => {
      if (!slash && !name.includes("-")) return [];
      const own = { start: block.start + index, end: block.start + index + written.length };
      const isMarked =
        /(?:`|\*\*|\| *)$/.test(text.slice(Math.max(0, index - 3), index)) &&
        /^(?:`|\*\*| *\|)/.test(text.slice(index + written.length, index + written.length + 40));
      const holder = block.inlines.find((inline) => inline.kind === "code" && contains(inline, own)) ?? own;
      return [{ ...own, name, holder, block, form: slash ? "slash" : isMarked ? "marked" : "plain" }];
    });
  }),
);

/** Names are neighbours if each opens an item of one list, or a row of one table. */
function seriesOf(document: Document, mention: SkillMention): unknown {
  const statement = statementAt(document, mention, mention.block);
  const opens = statement && /^[\s|*`]*$/.test(document.text.slice(statement.start, mention.start));
  return (
    (opens && (statement.tableHeader ?? mention.block.parent?.parent)) || mention.block.kind + String(mention.start)
  );
}
