/** The lines that tell Claude to use a skill, a command or a subagent of which it is not told. */
import { allMatches } from "../../base/matches";
import { derived } from "../../base/memo";
import { basename, dirname, join } from "../../base/paths";
import { FILE_START } from "../../base/span";
import { code } from "../../base/wording";
import { fieldOf, type ListEntry } from "../../loading/listing";
import { BUNDLED_SKILLS, SKILL_FILE } from "../../loading/skills";
import { isInView } from "../../project/project";
import { ordersUseOf } from "../../prose/invocations";
import type { MemoryFile } from "../../snapshot/memory-files";
import { listedAgentsOf, listedSkillsOf } from "../../snapshot/skills";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Finding } from "../check";

interface Unlisted {
  readonly path: string;
  readonly noun: string;
  /** Why Claude is not told of it, and what to do. */
  readonly cause: string;
  /** Whether a plugin or the user's own folder may give Claude one of that name. */
  readonly isUncertain?: boolean;
}

const NAME = /(?<![\w./:~-])\/?([a-z\d][\w-]*(?::[\w-]+)*)(?![\w/-]|\.\w)/gi;
/** Where skills are put by mistake, or for another agent. */
const MISPLACED = /^\.(?:claude\/skills?|agents\/skills)\//;

export function* ordersToUseUnlisted({ document, entries }: MemoryFile, snapshot: Snapshot): Iterable<Finding> {
  const unlisted = unlistedOf(snapshot.base);
  if (entries.length === 0 || ![...unlisted.keys()].some((name) => document.text.includes(name))) return;
  for (const statement of document.statements()) {
    const order = allMatches(NAME, statement.text).find(
      ({ 0: written, 1: name = "", index }) =>
        unlisted.has(name) && ordersUseOf(statement, { start: index, end: index + written.length }),
    );
    const name = order?.[1] ?? "";
    const target = unlisted.get(name);
    // Given its path, Claude can read the file like any other.
    if (!target || document.text.includes(snapshot.label(target.path))) continue;
    yield {
      span: statement,
      severity: target.isUncertain ? "info" : undefined,
      message: `Claude is not told of the ${target.noun} ${code(name)}, so it cannot follow this: ${target.cause}`,
      related: [{ path: target.path, span: FILE_START, message: `The ${target.noun}.` }],
    };
  }
}

/** By name. A skill with `paths` is left out, since Claude hears of it in time. */
const unlistedOf = derived((base: Snapshot): ReadonlyMap<string, Unlisted> => {
  const entries = [...listedSkillsOf(base), ...listedAgentsOf(base)];
  const unlisted = new Map(misplacedSkillsOf(base));
  const namesOf = ({ name, document }: ListEntry) => [name, fieldOf(document, "name") ?? name];
  for (const entry of entries) {
    const cause = isInView(base.project, entry.path) && causeOf(entry);
    const path = base.workspace.realPath(entry.path) ?? entry.path;
    const noun = entry.kind === "agent" ? "subagent" : entry.kind;
    if (cause) for (const name of namesOf(entry)) unlisted.set(name, { path, noun, cause });
  }
  for (const entry of entries)
    if (entry.text !== undefined || entry.obstacle === "paths")
      for (const name of namesOf(entry)) unlisted.delete(name);
  return unlisted;
});

function causeOf({ obstacle, document }: ListEntry): string | undefined {
  if (obstacle === "missing-field") return "its frontmatter needs a valid `name` and `description`. Add them.";
  if (obstacle !== "switched-off") return undefined;
  const setting =
    fieldOf(document, "disable-model-invocation") === "true" ? "disable-model-invocation" : "skillOverrides";
  return `${code(setting)} hides it. Remove that, or have Claude ask the user to run it.`;
}

const isSkillFile = (name: string): boolean => name.toLowerCase() === SKILL_FILE.toLowerCase();

function misplacedSkillsOf({ index, root, project }: Snapshot): [string, Unlisted][] {
  const inWrongFolder = index.filesWithName(isSkillFile).filter((file) => MISPLACED.test(file));
  const withoutFolder = index.filesUnder(".claude/skills").filter((file) => /^\.claude\/skills\/[^/]+\.md$/.test(file));
  return [...inWrongFolder, ...withoutFolder].flatMap((file): [string, Unlisted][] => {
    const name = isSkillFile(basename(file)) ? basename(dirname(file)) : basename(file).replace(/\.md$/, "");
    const place = `.claude/skills/${name}/${SKILL_FILE}`;
    // A setup script may link the skill into a folder that git ignores.
    if (file === place || BUNDLED_SKILLS.has(name) || project.gitIgnore.ignores(join(root, place))) return [];
    const cause = `Claude Code does not look at ${code(file)}. Move or link it to ${code(place)}.`;
    return [[name, { path: join(root, file), noun: "skill", cause, isUncertain: true }]];
  });
}
