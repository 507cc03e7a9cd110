/** What TypeScript, Prettier and EditorConfig are told in so many words. A tool's defaults are not settings. */
import { isRecord } from "../base/collections";
import { parseJson, valueOf } from "../base/json-tree";
import { allMatches } from "../base/matches";
import { derived } from "../base/memo";
import { dirname, extname, foldersBetween, isInside, join } from "../base/paths";
import type { FileText } from "../workspace/workspace";
import type { Project } from "./project";

export type Tool = "typescript" | "prettier" | "editorconfig";

export interface ToolSetting {
  readonly tool: Tool;
  /** As the tool spells it. */
  readonly key: string;
  /** In lower case. */
  readonly value: string;
  /** The file that sets it. */
  readonly path: string;
  /** Of an EditorConfig section other than `*`, or a Prettier key that `overrides` sets again. */
  readonly isPartial: boolean;
}

type Values = Readonly<Record<string, unknown>>;

const PRETTIER_FILES = [
  ...["", ".json", ".yaml", ".yml", ".json5", ".toml"].map((extension) => `.prettierrc${extension}`),
  ...[".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].flatMap((end) => [`.prettierrc${end}`, `prettier.config${end}`]),
];
const TSCONFIG_FILES = ["tsconfig.json", "tsconfig.base.json", "jsconfig.json"];
/** A key and a plain value, as YAML, TOML, JSON5 and a JavaScript object all write them. */
const LITERAL = /(?<![\w-])["']?(\w{1,40})["']? *[:=] *["']?([\w-]+)/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|#|;|\/?\*).*/gm;

/** The settings that hold in a folder of the project. Of each tool, the nearest file counts. */
export function toolSettingsAt(project: Project, folder: string): ToolSetting[] {
  const folders = isInside(project.root, folder) ? foldersBetween(project.root, folder).reverse() : [];
  return [typescriptIn, prettierIn, editorConfigIn].flatMap((settingsIn) => {
    for (const above of folders) {
      const settings = settingsIn(project, above);
      if (settings) return settings;
    }
    return [];
  });
}

function typescriptIn(project: Project, folder: string): ToolSetting[] | undefined {
  const path = firstPresent(project, folder, TSCONFIG_FILES)?.path;
  if (path === undefined) return undefined;
  const options = compilerOptionsOf(project, path, new Set());
  if (options.size > 0) return [...options.values()];

  // A file that only lists other projects holds what they all agree on.
  const { references } = valuesAt(project, path);
  const [first, ...others] = (Array.isArray(references) ? references : [])
    .flatMap((reference) => (isRecord(reference) && typeof reference.path === "string" ? [reference.path] : []))
    .map((target) => join(folder, extname(target) === ".json" ? target : `${target}/tsconfig.json`))
    .map((target) => compilerOptionsOf(project, target, new Set()));
  return [...(first?.values() ?? [])].filter(({ key, value }) => others.every((of) => of.get(key)?.value === value));
}

function compilerOptionsOf(project: Project, path: string, seen: Set<string>): Map<string, ToolSetting> {
  const options = new Map<string, ToolSetting>();
  if (seen.has(path) || !isInside(project.root, path)) return options;
  seen.add(path);
  const values = valuesAt(project, path);
  for (const base of [values.extends].flat()) {
    // A package's file is left out: it may not be installed, and a reader would not find it at a glance.
    if (typeof base !== "string" || !base.startsWith(".")) continue;
    const basePath = join(dirname(path), base.endsWith(".json") ? base : `${base}.json`);
    for (const [key, setting] of compilerOptionsOf(project, basePath, seen)) options.set(key, setting);
  }
  for (const setting of plainSettings("typescript", path, values.compilerOptions)) options.set(setting.key, setting);
  return options;
}

function prettierIn(project: Project, folder: string): ToolSetting[] | undefined {
  const manifest = join(folder, "package.json");
  const { prettier } = valuesAt(project, manifest);
  if (prettier !== undefined) return prettierSettings(manifest, isRecord(prettier) ? JSON.stringify(prettier) : "");
  const found = firstPresent(project, folder, PRETTIER_FILES);
  return found && prettierSettings(found.path, found.file.text);
}

/** A configuration may be a program, which is never run: only its literal values are read. */
function prettierSettings(path: string, text: string): ToolSetting[] {
  const settings = new Map<string, ToolSetting>();
  let inOverrides = false;
  for (const part of text.replace(COMMENT_LINE, "").split(/\boverrides\b/)) {
    for (const [, key = "", value = ""] of allMatches(LITERAL, part)) {
      const earlier = settings.get(key);
      const setting = { tool: "prettier" as const, key, value: value.toLowerCase(), path, isPartial: inOverrides };
      settings.set(key, earlier ? { ...earlier, isPartial: true } : setting);
    }
    inOverrides = true;
  }
  return [...settings.values()];
}

function editorConfigIn(project: Project, folder: string): ToolSetting[] | undefined {
  const found = firstPresent(project, folder, [".editorconfig"]);
  if (!found) return undefined;
  let section: string | undefined;
  return found.file.text.split(/\r?\n/).flatMap((line): ToolSetting[] => {
    section = /^\[(.*)\]$/.exec(line.trim())?.[1] ?? section;
    const [, key, value] = /^(\w+) *= *([\w-]+)/.exec(line.trim().toLowerCase()) ?? [];
    if (section === undefined || key === undefined || value === undefined) return [];
    return [{ tool: "editorconfig", key, value, path: found.path, isPartial: section !== "*" }];
  });
}

function plainSettings(tool: Tool, path: string, values: unknown): ToolSetting[] {
  return Object.entries(isRecord(values) ? values : {}).flatMap(([key, value]) =>
    typeof value === "string" || typeof value === "boolean" || typeof value === "number"
      ? [{ tool, key, value: String(value).toLowerCase(), path, isPartial: false }]
      : [],
  );
}

function firstPresent({ workspace }: Project, folder: string, names: readonly string[]) {
  for (const path of names.map((name) => join(folder, name))) {
    const file = workspace.read(path);
    if ("text" in file) return { path, file };
  }
  return undefined;
}

function valuesAt({ workspace }: Project, path: string): Values {
  const file = workspace.read(path);
  return "text" in file ? valuesOf(file) : {};
}

const valuesOf = derived(({ text }: FileText): Values => {
  const values = valueOf(parseJson(text, { allowTrailingComma: true }).tree);
  return isRecord(values) ? values : {};
});
