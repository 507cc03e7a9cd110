/** A case made from a seed: memory files of every scope, with imports, globs, symlinks and settings between them. */
import { posix } from "node:path";

const FOLDERS = ["repo", "repo/app", "repo/app/api", "repo/lib"];
const NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS = ["AGENTS.md", ".claude/AGENTS.md"];
const NOTES = ["repo/docs/a.md", "repo/docs/b.md", "repo/app/c.md", "repo/app/api/d.txt", "outside/e.md", "home/f.md"];
const PERSONAL = [
  "home/.claude/CLAUDE.md",
  "home/.claude/rules/user.md",
  "managed/CLAUDE.md",
  "managed/.claude/rules/org.md",
];
const SOURCES = ["repo/main.ts", "repo/app/page.tsx", "repo/app/api/route.ts", "repo/lib/util.js"];
const GLOBS = ["**/*.ts", "app/**", "api/**", "*.{tsx,js}", "/app/*", "lib/", "**", "none/**", "!route.ts"];
const EXCLUDES = [
  "**/app/CLAUDE.md",
  "**/docs/**",
  "**/.claude/rules/**",
  "**/*.local.md",
  "{ROOT}/repo/CLAUDE.md",
  "**/AGENTS.md",
];
const DENIALS = [
  "Read(docs/**)",
  "Read(./CLAUDE.md)",
  "Read(**/b.md)",
  "Read(~/f.md)",
  "Read(/app/*.md)",
  "Read(rule.md)",
];
const SETTINGS = ["home/.claude/settings.json", "repo/.claude/settings.json", "repo/.claude/settings.local.json"];
const MODES = ["claude-md-and-agents-md", "claude-md-and-agents-md", "claude-md", "managed-only"];

/** Mulberry32. */
function generatorFrom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const chance = (share) => next() < share;
  return {
    chance,
    pick: (items) => items[Math.floor(next() * items.length)],
    some: (items, share) => items.filter(() => chance(share)),
  };
}

export function randomTree(seed) {
  const random = generatorFrom(seed);
  const { chance, pick, some } = random;
  const inFolders = (names) => FOLDERS.flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const paths = [
    ...some(inFolders(NAMES), pick([0, 0.1, 0.4])),
    ...some(inFolders(AGENTS), 0.35),
    // One rule a folder, since the order of several is the file system's.
    ...some(inFolders([".claude/rules/rule.md"]), 0.6),
    ...some(PERSONAL, 0.3),
    ...some(NOTES, 0.85),
  ];
  const links = some(paths, pick([0, 0.15])).filter((path) => !path.startsWith("managed/"));
  const plain = paths.filter((path) => !links.includes(path));
  const targets = plain.filter((path) => !path.startsWith("managed/"));
  const linkFrom = (path) => posix.relative(posix.dirname(path), pick(targets) ?? "nowhere");
  return {
    name: `random/${seed}`,
    files: {
      ...Object.fromEntries(plain.map((path) => [path, textOf(path, [...targets, ...links], random)])),
      ...Object.fromEntries(SOURCES.map((path) => [path, "x\n"])),
      ...settingsOf(random),
    },
    symlinks: Object.fromEntries(links.map((path) => [path, linkFrom(path)])),
    cwd: chance(0.65) ? "repo" : pick(FOLDERS),
    read: [pick(SOURCES), pick(SOURCES), pick(SOURCES)],
  };
}

function textOf(path, targets, { chance, pick, some }) {
  if (chance(0.06)) return pick(["", "<!-- nothing -->\n"]);
  if (chance(0.08)) return "The same text\n";
  const isScoped = chance(path.includes("/rules/") ? 0.6 : 0.15);
  const frontmatter = isScoped ? `---\npaths: ${JSON.stringify([pick(GLOBS), ...some(GLOBS, 0.1)])}\n---\n` : "";
  const spell = (target) =>
    path.startsWith("managed/") ? `{ROOT}/${target}` : posix.relative(posix.dirname(path), target);
  const imports = some(targets, 1.2 / targets.length).map((target) => `See @${spell(target)}\n`);
  return `${frontmatter}Text of ${path}\n${imports.join("")}`;
}

function settingsOf({ chance, pick }) {
  const settings = Object.fromEntries(SETTINGS.map((path) => [path, {}]));
  if (chance(0.35)) settings[pick(SETTINGS)].claudeMdExcludes = [pick(EXCLUDES)];
  if (chance(0.25)) settings[pick(SETTINGS)].permissions = { deny: [pick(DENIALS)] };
  if (chance(0.3)) {
    settings[SETTINGS[0]].pluginConfigs = { "agents-md@builtin": { options: { instructionFiles: pick(MODES) } } };
  }
  if (chance(0.35)) {
    settings["home/.claude.json"] = { projects: { "{ROOT}/repo": { hasClaudeMdExternalIncludesApproved: true } } };
  }
  const written = Object.entries(settings).filter(([, values]) => Object.keys(values).length > 0);
  return Object.fromEntries(written.map(([path, values]) => [path, JSON.stringify(values)]));
}
