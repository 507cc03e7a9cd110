/** Copilot CLI reads its own files, and most of Claude's, Codex's and Gemini's too. */
import { unique } from "../../base/collections";
import { globMatcher } from "../../base/glob-matcher";
import { basename, join } from "../../base/paths";
import { filesUnder } from "../../workspace/files-under";
import { entryTextOf } from "../entry-text";
import { RULES_FOLDER } from "../locations";
import { globsOf, RulePaths, type WrittenGlob } from "../rule-paths";
import type { Agent } from "./agent";
import type { AgentEntry, AgentEnvironment } from "./environment";

const OWN_FILE = ".github/copilot-instructions.md";
const AT_ENDS = ["AGENTS.md", "agents.md", "CLAUDE.md", "GEMINI.md"];
/** Against its documentation, this counts neither at the root nor in the launch folder. */
const IN_DOT_CLAUDE = ".claude/CLAUDE.md";
const ELSEWHERE = [OWN_FILE, "AGENTS.md", "agents.md", "CLAUDE.md", IN_DOT_CLAUDE, "GEMINI.md"];
const RULES = [
  { name: ".github/instructions", ending: ".instructions.md", key: "applyTo" },
  { name: RULES_FOLDER, ending: ".md", key: "paths" },
];

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot CLI",
  remedy: "Import it from `AGENTS.md` or `CLAUDE.md`.",
  signs: /(?:^|\/)\.github\/(?:copilot-instructions\.md$|instructions\/.*\.instructions\.md$)/,
  skipsEqualTexts: true,
  imports: {
    pattern: /(?<![\p{L}\p{N}_])@[\p{L}\p{M}\p{N}_./@+-]{0,260}[\p{L}\p{M}\p{N}_]/gu,
    maxHops: 8,
    takesAbsolutePaths: false,
    startsFrom: (path) => basename(path) !== "GEMINI.md" && !isCopilotRule(path),
    rule: "Copilot CLI follows only relative imports inside the repository, and none from `GEMINI.md` or a rule.",
  },
  namesIn: () => [...ELSEWHERE, ...RULES.map(({ name }) => name)],

  atLaunch(environment) {
    const ends = endsOf(environment);
    const between = environment.folders.filter((folder) => !ends.includes(folder));
    const named = (folders: readonly string[], names: readonly string[]) =>
      environment.open(folders.flatMap((folder) => environment.filesIn(folder, names)));
    for (const path of ends.flatMap((folder) => environment.filesIn(folder, [IN_DOT_CLAUDE]))) {
      const detail = `Copilot CLI does not read \`${IN_DOT_CLAUDE}\` at the root or in the launch folder.`;
      environment.skip({ path, reason: "not-read", detail, remedy: "Move it out of `.claude`." });
    }
    return [
      ...environment.open(environment.filesIn(environment.home, [".copilot/copilot-instructions.md"]), "user"),
      ...named(ends, [OWN_FILE]),
      ...named(ends, AT_ENDS),
      ...named(between, ELSEWHERE),
      ...ends
        .flatMap((folder) => rulesIn(environment, folder))
        .map((rule) => (rule.trigger?.paths ? rule : { ...rule, trigger: undefined })),
    ];
  },

  offeredIn(environment, folders) {
    const ends = endsOf(environment);
    const named = (folder: string) =>
      environment.open(environment.filesIn(folder, ELSEWHERE)).map((entry) => ({ ...entry, trigger: { folder } }));
    const nested = folders.filter((folder) => !ends.includes(folder));
    return [...nested.toReversed().flatMap(named), ...folders.flatMap((folder) => rulesIn(environment, folder))];
  },
};

export const isCopilotRule = (path: string): boolean => RULES.some(({ name }) => path.includes(`/${name}/`));

const endsOf = ({ root, launchDir }: AgentEnvironment): string[] => unique([root, launchDir]);

function rulesIn(environment: AgentEnvironment, folder: string): AgentEntry[] {
  const { workspace } = environment;
  return RULES.flatMap(({ name, ending, key }) => {
    const files = filesUnder(workspace, join(folder, name)).filter((path) => path.endsWith(ending));
    return environment.open(files).flatMap((entry) => {
      const { document } = entryTextOf(workspace, entry);
      const exclusion = document.frontmatter?.fields.get("excludeAgent")?.strings.find(isCodingAgent);
      if (exclusion) {
        const [detail, remedy] = ["Its `excludeAgent` switches it off.", "Remove `coding-agent` from that field."];
        const cause = { path: entry.realPath, span: exclusion };
        environment.skip({ path: entry.path, reason: "disabled", detail, remedy, cause });
        return [];
      }
      const globs = globsOf(document, key);
      const isForAll = globs.length === 0 || globs.some(({ text }) => text === "**" || text === "**/*");
      return { ...entry, trigger: { folder, paths: isForAll ? undefined : new Patterns(globs) } };
    });
  });
}

const isCodingAgent = ({ value }: { value: string }): boolean => value === "coding-agent";

/** Plain globs in which case counts. One without a slash is tried on the file's name. */
class Patterns extends RulePaths<WrittenGlob> {
  override matches(path: string): boolean {
    return this.globFor(path) !== undefined;
  }

  override globFor(path: string): WrittenGlob | undefined {
    return this.globs.find(
      ({ text }) => !text.startsWith("!") && globMatcher(text)?.(text.includes("/") ? path : basename(path)),
    );
  }
}
