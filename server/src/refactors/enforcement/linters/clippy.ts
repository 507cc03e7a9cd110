/** Clippy and the compiler's own lints, which Cargo.toml and the attributes of a crate turn on. */
import { foldersUpFrom, type ProjectPath } from "../../../base/project-paths";
import { dataAt, stringsOf } from "../../../ecosystems/data";
import type { Project } from "../../../project/project";
import {
  banning,
  dataIn,
  firstFileIn,
  listOf,
  textAt,
  type Layer,
  type Lint,
  type Linter,
  type Setting,
} from "./linter";

const LEVELS: Readonly<Record<string, Setting["level"]>> = { forbid: "error", deny: "error", warn: "warn" };
const CRATE_ATTRIBUTE = /^#!\[(?:cfg_attr\(\s*not\(test\),\s*)?(forbid|deny|warn|allow|expect)\(([^)]*)\)/gm;

/** Code seldom spells the whole path, so its last two names count too. */
const disallowing = (id: string, ending: string): Lint => ({
  id,
  bans: (entries) => ({
    code: entries
      .flatMap((entry) => stringsOf(dataAt(entry, "path") ?? entry))
      .flatMap((path) => [path, path.split("::").slice(-2).join("::"), ...(ending ? path.split("::").slice(-1) : [])])
      .map((name) => name + ending),
  }),
});

export const clippy = cargoLinter("Clippy", "clippy", [
  banning("unwrap_used", ".unwrap"),
  banning("expect_used", ".expect"),
  banning("panic", "panic!"),
  banning("todo", "todo!"),
  banning("unimplemented", "unimplemented!"),
  banning("unreachable", "unreachable!"),
  banning("dbg_macro", "dbg!"),
  banning("print_stdout", "println!", "print!"),
  banning("print_stderr", "eprintln!", "eprint!"),
  disallowing("disallowed_methods", ""),
  disallowing("disallowed_types", ""),
  disallowing("disallowed_macros", "!"),
]);

export const rustc = cargoLinter("rustc", "rust", [banning("unsafe_code", "unsafe")]);

function cargoLinter(name: string, tool: string, lints: readonly Lint[]): Linter {
  return {
    name,
    files: /\.rs$/,
    lints,
    configFiles: ["Cargo.toml"],
    strictCall: /clippy.*(?:-D|--deny)[ =]?warnings/,
    layersIn(project, folder) {
      const manifest = manifestIn(project, folder);
      if (manifest === undefined) return undefined;
      const table =
        dataAt(manifest, "lints.workspace") === true
          ? foldersUpFrom(folder)
              .map((above) => dataAt(manifestIn(project, above), "workspace.lints"))
              .find(Boolean)
          : dataAt(manifest, "lints");
      const settingOf = (lint: string) =>
        settingFrom(dataAt(table, `${tool}.${lint}`) ?? dataAt(table, `${tool}.${dashed(lint)}`));
      return [disallowedLayer(project, folder), { settingOf }, attributeLayer(project, folder)];
    },
  };
}

const manifestIn = (project: Project, folder: ProjectPath) =>
  dataIn(project, firstFileIn(project, folder, ["Cargo.toml"]), "toml");

const dashed = (lint: string) => lint.replaceAll("_", "-");

function settingFrom(value: unknown): Setting | undefined {
  const [level] = stringsOf(dataAt(value, "level") ?? value);
  return level === undefined ? undefined : { level: LEVELS[level] ?? "off" };
}

function disallowedLayer(project: Project, folder: ProjectPath): Layer {
  const file = foldersUpFrom(folder)
    .map((above) => firstFileIn(project, above, [".clippy.toml", "clippy.toml"]))
    .find(Boolean);
  const config = dataIn(project, file, "toml");
  return {
    settingOf(lint) {
      const options = listOf(dataAt(config, dashed(lint)));
      return options.length > 0 ? { level: "warn", options } : undefined;
    },
  };
}

function attributeLayer(project: Project, folder: ProjectPath): Layer {
  const text = textAt(project, firstFileIn(project, folder, ["src/lib.rs", "src/main.rs"])).replace(
    /\/\/.*|\/\*[^]*?\*\//g,
    "",
  );
  const attributes = [...text.matchAll(CRATE_ATTRIBUTE)];
  return {
    settingOf: (lint) => settingFrom(attributes.findLast(([, , names = ""]) => names.split(/\W+/).includes(lint))?.[1]),
  };
}
