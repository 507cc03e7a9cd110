/** What a settings file says about loading and hooks, to no effect. */
import { globMatcher } from "../../base/glob-matcher";
import { itemsOf, memberOf, membersOf, nodeAt, spanOfJson, stringOf, type JsonNode } from "../../base/json-tree";
import { dirname, extname, isAbsolute, isInside } from "../../base/paths";
import { FILE_START, type Span } from "../../base/span";
import { memoryDirectoryFrom } from "../../loading/auto-memory";
import { AGENTS_PLUGIN_IDS, type SettingsFile } from "../../loading/settings";
import { settingsTreeOf } from "../../loading/settings-file";
import { spellPath } from "../../loading/shapes";
import { foldersEndingIn } from "../../project/path-endings";
import { shouldExist, type Project } from "../../project/project";
import { scriptsOf } from "./hook-scripts";

export type SettingFault = { readonly span: Span } & (
  | { readonly kind: "not-json"; readonly cause: string }
  | { readonly kind: "wrong-type"; readonly key: string; readonly expected: string }
  | { readonly kind: "misencoded" }
  | { readonly kind: "relative-memory" | "managed-only" | "personal-only" | "negated-exclude" | "runaway-exclude" }
  /** `rewrite` is the pattern that matches what was meant. */
  | { readonly kind: "relative-exclude" | "folder-exclude"; readonly pattern: string; readonly rewrite?: string }
  | { readonly kind: "missing-script"; readonly script: string }
);

/** In a UTF-16 file the spans are those of its intended text. */
export function findSettingFaults(project: Project, file: SettingsFile): SettingFault[] {
  if (file.isMisencoded) return [{ kind: "misencoded", span: FILE_START }];
  const { tree, error } = settingsTreeOf(file.intended ?? file.text);
  if (!file.values)
    return [{ kind: "not-json", span: error ?? FILE_START, cause: error?.cause ?? "it is not an object" }];
  const faults = file.wrongValues.map(({ keys, expected }): SettingFault => {
    const node = nodeAt(tree, keys);
    return { kind: "wrong-type", span: node ? spanOfJson(node) : FILE_START, key: spellPath(keys), expected };
  });
  const add = (kind: "relative-memory" | "managed-only" | "personal-only", node: JsonNode | undefined) =>
    node && faults.push({ kind, span: spanOfJson(node) });

  const memory = nodeAt(tree, ["autoMemoryDirectory"]);
  // A Windows path is absolute for whoever wrote it.
  const isRelative = (path: string) =>
    !/^(?:[A-Za-z]:|\\\\|~\\)/.test(path) && !memoryDirectoryFrom(path, project.workspace.platform);
  if (stringOf(memory) && isRelative(stringOf(memory) ?? "")) add("relative-memory", memory);
  if (file.scope !== "managed") add("managed-only", memberOf(tree, "claudeMd")?.key);
  for (const id of file.scope === "project" || file.scope === "local" ? AGENTS_PLUGIN_IDS : []) {
    add("personal-only", memberOf(nodeAt(tree, ["pluginConfigs", id, "options"]), "instructionFiles")?.key);
  }
  return [
    ...faults,
    ...itemsOf(nodeAt(tree, ["claudeMdExcludes"])).flatMap((node) => excludeFault(project, node) ?? []),
    ...hookFaults(project, file),
  ];
}

/** The patterns are matched against the absolute paths of files. */
function excludeFault({ root, index }: Project, node: JsonNode): SettingFault | undefined {
  const pattern = stringOf(node)?.replaceAll("\\", "/");
  const span = spanOfJson(node);
  if (!pattern) return undefined;
  if (pattern.startsWith("!")) return { kind: "negated-exclude", span };
  if (!globMatcher(pattern)) return { kind: "runaway-exclude", span };
  const tail = pattern.replace(/^(?:\*\*\/|\.?\/|~\/|\$\{?\w+\}?\/)+/, "");
  const isFolder = pattern.endsWith("/") || (extname(tail) === "" && foldersEndingIn(index, tail).length > 0);
  const below = isFolder ? `${pattern.endsWith("/") ? "" : "/"}**` : "";

  const [first = ""] = tail.split("/");
  const isFromRoot =
    pattern.startsWith("/") &&
    !isInside(`/${first}`, root) &&
    (index.has(first) || index.hasFolder(first)) &&
    !/^(?:home|Users|etc|opt|srv|var|tmp|mnt)$/.test(first);
  if (isFromRoot || !(isAbsolute(pattern) || /^(?:\*\*|[{(@]|\*\/\*\*)/.test(pattern))) {
    return {
      kind: "relative-exclude",
      span,
      pattern,
      rewrite: tail.startsWith("../") ? undefined : `**/${tail}${below}`,
    };
  }
  return isFolder ? { kind: "folder-exclude", span, pattern, rewrite: pattern + below } : undefined;
}

function hookFaults(project: Project, file: SettingsFile): SettingFault[] {
  const isGone = (script: string) => !project.workspace.kindOf(script) && shouldExist(project, script);
  return hookScriptsOf(project, file).flatMap(({ span, scripts }): SettingFault[] => {
    const script = scripts.find(isGone);
    return script ? [{ kind: "missing-script", span, script }] : [];
  });
}

/** For each hook, the place of its command and the scripts that it runs. */
export function hookScriptsOf(
  { workspace }: Project,
  { path, scope, text, intended }: SettingsFile,
): { span: Span; scripts: string[] }[] {
  const folder = scope === "project" || scope === "local" ? dirname(dirname(path)) : undefined;
  return membersOf(memberOf(settingsTreeOf(intended ?? text).tree, "hooks")?.value)
    .flatMap(({ value }) => itemsOf(value))
    .flatMap((group) => itemsOf(memberOf(group, "hooks")?.value))
    .flatMap((hook) => {
      const command = memberOf(hook, "command")?.value;
      const operands = itemsOf(memberOf(hook, "args")?.value).map((operand) => `"${stringOf(operand) ?? ""}"`);
      const program = operands.length > 0 ? `"${stringOf(command) ?? ""}"` : stringOf(command);
      const scripts = scriptsOf([program, ...operands].join(" "), folder, workspace.platform.home);
      return command ? { span: spanOfJson(command), scripts } : [];
    });
}
