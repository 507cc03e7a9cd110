import { dataAt, entriesAt, stringsOf } from "../../../ecosystems/data";
import { allOff, dataIn, firstFileIn, listOf, type Bans, type Linter } from "./linter";

const FILES = [".golangci.yml", ".golangci.yaml"];

export const golangci: Linter = {
  name: "golangci-lint",
  files: /\.go$/,
  lints: [
    { id: "forbidigo", bans: forbiddenNames },
    { id: "depguard", bans: deniedPackages },
  ],
  configFiles: FILES,
  layersIn(project, folder) {
    const config = dataIn(project, firstFileIn(project, folder, FILES), "yaml");
    if (config === undefined) return undefined;
    const exclusions = ["linters.exclusions.rules", "issues.exclude-rules"].flatMap((keys) =>
      listOf(dataAt(config, keys)),
    );
    const isExcluded = (lint: string, fromTests: boolean) =>
      exclusions.some(
        (rule) =>
          stringsOf(dataAt(rule, "linters")).includes(lint) &&
          /_test/.test(stringsOf(dataAt(rule, "path")).join()) === fromTests,
      );
    const isTest = (file: string) => file.endsWith("_test.go");
    const settingOf = (lint: string) => {
      // Other exclusions are regular expressions, which are not run here.
      if (!stringsOf(dataAt(config, "linters.enable")).includes(lint) || isExcluded(lint, false)) return undefined;
      const settings = dataAt(config, `linters.settings.${lint}`) ?? dataAt(config, `linters-settings.${lint}`);
      return { level: "error", options: [settings] } as const;
    };
    const skipsTests = (lint: string) =>
      isExcluded(lint, true) || JSON.stringify(settingOf(lint) ?? "").includes("!$test");
    return [
      { settingOf },
      { reaches: isTest, settingOf: (lint) => (skipsTests(lint) ? { level: "off" } : undefined) },
      ...(dataAt(config, "run.tests") === false ? [allOff(isTest)] : []),
    ];
  },
};

/** The patterns are regular expressions. Those that spell one name, or all of `fmt.Print…`, are understood. */
function forbiddenNames([settings]: readonly unknown[]): Bans {
  const patterns = listOf(dataAt(settings, "forbid") ?? ["fmt.Print.*", "print", "println"])
    .flatMap((entry) => stringsOf(dataAt(entry, "pattern") ?? dataAt(entry, "p") ?? entry))
    .map((pattern) => pattern.replace(/[\^$\\]/g, ""));
  const PRINTS = ["fmt.Print", "fmt.Printf", "fmt.Println", "fmt.Print*"];
  return { code: patterns.flatMap((name) => (name === "fmt.Print.*" ? PRINTS : /^[\w.]+$/.test(name) ? name : [])) };
}

function deniedPackages([settings]: readonly unknown[]): Bans {
  const names = entriesAt(settings, "rules")
    .filter(([, rule]) => stringsOf(dataAt(rule, "files")).every((glob) => glob === "$all" || glob === "!$test"))
    .flatMap(([, rule]) => listOf(dataAt(rule, "deny")))
    .flatMap((entry) => stringsOf(dataAt(entry, "pkg")));
  return { imports: names.flatMap((name) => (name.endsWith("$") ? name.slice(0, -1) : [name, `${name}/**`])) };
}
