import { isInside, join, relative } from "../base/paths";
import { counted, grouped } from "../base/wording";
import { mapPageOf } from "../ide/map-page";
import { approximately } from "../ide/wording";
import type { ContextMap, MapFolder } from "../protocol";
import { contextMapOf, foldersIn } from "../semantics/context-map";
import { EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { branchAt, section, type OutlineRow } from "./outline";
import { painter, printableJson, type Paint } from "./style";

const FORMATS = ["tree", "json", "html"] as const;
const MAX_DEPTH = 2;
const MAX_SIBLINGS = 12;

export const mapCommand: Command = {
  name: "map",
  operands: "[FOLDER]",
  summary: "Show what each folder costs, and which files each rule covers",
  flags: {
    format: { takes: FORMATS, help: "How to print it: html is a treemap in one file (default tree)" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    if (call.operands.length > 1) throw new UsageError("Name at most one folder.");
    const format = call.choice("format", FORMATS) ?? "tree";
    const folder = call.existingFolder(call.operands[0] ?? ".");
    const { snapshot, root } = await call.analyse(call.rootFor(folder), false);
    const below = call.operands.length > 0 && isInside(root, folder) ? relative(root, folder) : undefined;
    if (format === "html") {
      call.terminal.out(mapPageOf(snapshot, below).html);
      return EXIT.clean;
    }
    const { map, paths } = contextMapOf(snapshot, below);
    const asJson = () =>
      printableJson({
        version: 1,
        launchTokens: map.launchTokens,
        folders: foldersIn(map.top).map(({ path, files, filesWithoutRules, maxTokens }) => ({
          folder: call.shown(join(root, path)),
          files,
          filesWithoutRules,
          maxTokens,
        })),
        rules: map.rules.map(({ label, ...rest }, number) => ({ file: call.shown(paths[number] ?? label), ...rest })),
      });
    call.terminal.out(format === "json" ? asJson() : asTree(map, painter(call.terminal.colour)));
    return EXIT.clean;
  },
};

function asTree({ launchTokens, rules, top }: ContextMap, paint: Paint): string {
  const list = (title: string, some: ContextMap["rules"]) => {
    const rows = some
      .toSorted((a, b) => b.tokens - a.tokens)
      .map(({ label, files, tokens, atLaunch }, index) => ({
        branch: branchAt(index, some),
        name: label,
        note: `${approximately(tokens)} tokens${files > 0 && !atLaunch ? ` for ${counted(files, "file")}` : ""}`,
      }));
    return rows.length > 0 ? section(title, counted(rows.length, "file"), rows, paint) : [];
  };
  return [
    section(
      `${top.name}/`,
      `${approximately(launchTokens)} tokens at launch; ${costOf(top)}`,
      rowsUnder(top, "", 1),
      paint,
    ),
    list(
      "At launch",
      rules.filter(({ atLaunch }) => atLaunch),
    ),
    list(
      "On demand",
      rules.filter(({ files, atLaunch }) => files > 0 && !atLaunch),
    ),
    list(
      "Never loaded",
      rules.filter(({ files, atLaunch }) => files === 0 && !atLaunch),
    ),
  ]
    .flat()
    .join("\n");
}

/** The costliest first. */
function rowsUnder({ folders }: MapFolder, indent: string, depth: number): OutlineRow[] {
  const shown = folders.toSorted((a, b) => b.maxTokens - a.maxTokens || b.files - a.files).slice(0, MAX_SIBLINGS);
  const rows = shown.flatMap((folder, index) => [
    { branch: indent + branchAt(index, folders), name: `${folder.name}/`, note: costOf(folder) },
    ...(depth < MAX_DEPTH ? rowsUnder(folder, indent + (index === folders.length - 1 ? "   " : "│  "), depth + 1) : []),
  ]);
  const rest = folders.length - shown.length;
  return rest > 0 ? [...rows, { branch: `${indent}└─ `, name: "…", note: `${grouped(rest)} more` }] : rows;
}

const costOf = ({ files, filesWithoutRules, maxTokens }: MapFolder): string =>
  [
    counted(files, "file"),
    maxTokens > 0 && `up to ${approximately(maxTokens)} tokens on demand`,
    filesWithoutRules > 0 && `${counted(filesWithoutRules, "source file")} with no scoped rule`,
  ]
    .filter(Boolean)
    .join(", ");
