/** The skills, slash commands and subagents that the project had when a line named them, and that it has no longer. */
import { groupBy } from "../base/collections";
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import type { ProjectPath } from "../base/project-paths";
import type { Span } from "../base/span";
import { Facts } from "../evidence/facts";
import { query } from "../evidence/query";
import { removalOf, type Removal } from "../evidence/removals";
import { BUNDLED_SKILLS } from "../loading/skills";
import type { FileIndex } from "../project/file-index";
import { isIgnored } from "../project/path-excuses";
import { doubtAbout } from "../prose/assertions";
import { denialOf } from "../prose/denials";
import { has } from "../prose/phrases";
import { surroundingsOf } from "../prose/surroundings";
import { listedAgentsOf, listedSkillsOf } from "../snapshot/skills";
import type { Snapshot } from "../snapshot/snapshot";
import { codeSpanAround } from "../syntax/block";
import { authorshipQuery, wasWrittenBefore } from "./line-history";
import { Resolver } from "./resolver";

export interface StaleSkill extends Span {
  readonly removal: Removal;
  /** Whether its line is older than the removal, and surely means it. */
  readonly isProven: boolean;
}

const DEFINITION = /(?:^|\/)\.claude\/(?:skills\/([^/]+)\/SKILL|commands\/(.+)|agents\/(?:.+\/)?([^/]+))\.md$/;
/** A single word is a name only with its slash, or in marks beside a word such as "skill". */
const NAME =
  /(?<![\w./:@~<>}-])(?:\/|(?=[a-z\d_:]+-)|(?<=[`*])(?=[a-z\d]+[`*]))([a-z][a-z\d]*(?:[-_:][a-z\d]+)*)(?![\w/<{-]|\.\w)/g;
/** A project may keep such definitions in other places too, as a plugin or for another tool. */
const KEPT_ELSEWHERE = /^(?!.*(?:archive|deprecated|backup))(?:.*\/)?\.?(?:skills|commands|agents)\//i;

export const SKILLS = new Resolver<StaleSkill>((subject) => {
  const { document, snapshot } = subject;
  const formerSkills = formerSkillsQuery(snapshot.base);
  const judge = (facts: Facts) => {
    const former = facts.valueOf(formerSkills);
    return (former?.size ? allMatches(NAME, document.text) : []).flatMap(({ 0: written, 1: name = "", index }) => {
      const span = { start: index, end: index + written.length };
      const [removal, block] = [former?.get(name), former?.has(name) ? document.blockAt(index) : undefined];
      if (!removal || !block || block.kind === "html") return [];
      const isOlder = wasWrittenBefore(subject, span, removal.commit, facts);
      if (block.kind === "code" && !subject.isAboutProject && !written.startsWith("/")) return [];
      if (!isOlder && !written.startsWith("/")) return [];
      const holder = codeSpanAround(block, span) ?? span;
      const around = surroundingsOf(document, holder, block);
      if (
        /^\w+$/.test(written) &&
        !has([...around.before.slice(-1), ...around.after.slice(0, 1)], "helpers", "command")
      )
        return [];
      if (isOlder ? around.isRead && denialOf(around) : doubtAbout(around)) return [];
      // A borrowed text lists such names as examples, or as the catalogue of the kit that it came with.
      return { ...span, removal, isProven: isOlder && (subject.isAboutProject || has(around.before, "invocations")) };
    });
  };
  return [{ queries: [formerSkills, authorshipQuery(snapshot)], judge }];
});

/** By name, the definitions that are gone. */
const formerSkillsQuery = derived((base: Snapshot) =>
  query(["former skills"], async (history) => {
    const { index, project } = base;
    const isGone = (name: string) =>
      !BUNDLED_SKILLS.has(name) &&
      !currentNamesOf(base).has(name) &&
      ![...index.filesNamed(`${name}.md`), ...index.foldersNamed(name)].some((path) => KEPT_ELSEWHERE.test(path));
    const gone = [...definitionsIn((await history.deletions()).index)].filter(([name]) => isGone(name));
    const removals = gone.map(async ([name, paths]) => {
      const shared = paths.filter((path) => !isIgnored(project, path));
      return [name, await removalOf(history, shared, index)] as const;
    });
    return new Map(await Promise.all(removals));
  }),
);

const nameDefinedBy = (file: ProjectPath): string =>
  DEFINITION.exec(file)?.slice(1).find(Boolean)?.replaceAll("/", ":") ?? "";

const definitionsIn = ({ files }: FileIndex) =>
  groupBy(
    files.filter((file) => DEFINITION.test(file)),
    nameDefinedBy,
  );

/** A command in a subfolder is often called by its last name. */
const currentNamesOf = derived((base: Snapshot) => {
  const entries = [...listedSkillsOf(base), ...listedAgentsOf(base)];
  const aliases = entries.flatMap(({ document }) => document.frontmatter?.fields.get("name")?.strings[0]?.value ?? []);
  const names = [...entries.map(({ name }) => name), ...aliases, ...definitionsIn(base.index).keys()];
  return new Set(names.flatMap((name) => [name, ...name.split(":")]));
});
