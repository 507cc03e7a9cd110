/** Turns the text of `.rulelens.json` into a configuration. What is wrong is reported and left out; nothing throws. */
import { getLocation } from "jsonc-parser";
import { closest } from "../base/closest";
import { itemsOf, membersOf, parseJson, spanOfJson, stringOf, type JsonMember, type JsonNode } from "../base/json-tree";
import { memoizeText } from "../base/memo";
import type { Span } from "../base/span";
import { code, listed } from "../base/wording";
import { CHECK_IDS } from "./check-ids";
import { CONFIG_VERSION, DEFAULT_CONFIG, LEVELS, type Config, type Levels } from "./config";
import { flawOfGlob } from "./config-globs";

export interface ConfigProblem extends Span {
  /** Names the key. */
  readonly message: string;
}

export interface WrittenString extends Span {
  readonly value: string;
}

export interface ParsedConfig {
  readonly config: Omit<Config, "launchDirs">;
  /** Only the disk can tell whether these are right. */
  readonly launchDirs: readonly WrittenString[];
  readonly problems: readonly ConfigProblem[];
}

export const CONFIG_KEYS = ["$schema", "version", "checks", "overrides", "ignore", "budgets", "launchDirs"] as const;
const BUDGET_KEYS = ["fileLines", "launchLines", "launchTokens"] as const;

export const parseConfig = memoizeText(50_000, (text): ParsedConfig => {
  const { tree, error } = parseJson(text);
  if (!error) return new ConfigParser().parse(tree);
  const near = tree ? getLocation(text, error.start).path.filter((key) => typeof key === "string" && key !== "") : [];
  const message = `This is not valid JSON${near.length > 0 ? `, at ${code(near.join("."))}` : ""}: ${error.cause}.`;
  return { config: DEFAULT_CONFIG, launchDirs: [], problems: [{ start: error.start, end: error.end, message }] };
});

class ConfigParser {
  private readonly problems: ConfigProblem[] = [];

  parse(tree: JsonNode | undefined): ParsedConfig {
    const top = this.object(tree, "", CONFIG_KEYS);
    const version = top.get("version");
    if (version && version.value !== CONFIG_VERSION) {
      this.report(version, `\`version\` must be ${CONFIG_VERSION}. A later one needs a newer Rulelens.`);
    }
    const config = {
      checks: this.levels(top.get("checks"), "checks"),
      overrides: this.list(top.get("overrides"), "overrides").map((node, index) => this.override(node, index)),
      ignore: this.globs(top.get("ignore"), "ignore"),
      budgets: this.budgets(top.get("budgets")),
    };
    const folders = top.get("launchDirs");
    if (folders?.children?.length === 0 && folders.type === "array")
      this.report(folders, "`launchDirs` must name at least one folder.");
    const launchDirs = this.strings(folders, "launchDirs");
    return { config, launchDirs, problems: this.problems.sort((a, b) => a.start - b.start) };
  }

  private override(node: JsonNode, index: number): Config["overrides"][number] {
    const key = `overrides[${index}]`;
    const members = this.object(node, key, ["files", "checks"]);
    // A mistyped key has been reported already.
    if (node.type === "object" && members.size === membersOf(node).length && members.size < 2)
      this.report(node, `${code(key)} needs both \`files\` and \`checks\`.`);
    return {
      files: this.globs(members.get("files"), `${key}.files`),
      checks: this.levels(members.get("checks"), `${key}.checks`),
    };
  }

  private levels(node: JsonNode | undefined, key: string): Levels {
    const entries = [...this.object(node, key, CHECK_IDS)].flatMap(([check, value]) => {
      const written = stringOf(value);
      const level = LEVELS.find((known) => known === written);
      if (level) return [[check, level] as const];
      const meant = written && (LEVELS.find((known) => known.startsWith(written)) ?? closest(written, LEVELS));
      const choices = LEVELS.map((known) => `"${known}"`);
      this.report(value, `${code(`${key}.${check}`)} must be ${listed(choices, "or")}.${didYouMean(meant)}`);
      return [];
    });
    return Object.fromEntries(entries);
  }

  private budgets(node: JsonNode | undefined): Config["budgets"] {
    const budgets = { ...DEFAULT_CONFIG.budgets };
    for (const [name, value] of this.object(node, "budgets", BUDGET_KEYS)) {
      if (Number.isInteger(value.value) && value.value > 0) budgets[name] = Number(value.value);
      else this.report(value, `${code(`budgets.${name}`)} must be a whole number above 0.`);
    }
    return budgets;
  }

  private globs(node: JsonNode | undefined, key: string): string[] {
    return this.strings(node, key).flatMap(({ value, ...span }) => {
      const flaw = flawOfGlob(value);
      if (flaw) this.problems.push({ ...span, message: `${code(value)} in ${code(key)} ${flaw}.` });
      return flaw ? [] : value;
    });
  }

  private strings(node: JsonNode | undefined, key: string): WrittenString[] {
    return this.list(node, key).flatMap((item, index) => {
      const value = stringOf(item);
      if (!value) this.report(item, `${code(`${key}[${index}]`)} must be a string that is not empty.`);
      return value ? { value, ...spanOfJson(item) } : [];
    });
  }

  private list(node: JsonNode | undefined, key: string): readonly JsonNode[] {
    if (node && node.type !== "array") this.report(node, `${code(key)} must be a list, in square brackets.`);
    return itemsOf(node);
  }

  private object<Key extends string>(node: JsonNode | undefined, key: string, known: readonly Key[]) {
    if (node && node.type !== "object")
      this.report(node, `${key === "" ? "The configuration" : code(key)} must be an object, in braces.`);
    const values = new Map<Key, JsonNode>();
    for (const member of membersOf(node)) {
      const name = known.find((candidate) => candidate === member.name);
      if (name) values.set(name, member.value);
      else this.unknown(member, key, known);
    }
    return values;
  }

  private unknown({ name, key }: JsonMember, parent: string, known: readonly string[]): void {
    const isCheck = known === CHECK_IDS;
    const keys = known.map((one) => code(one));
    const fallback = isCheck ? " `rulelens explain` lists them." : ` The keys are ${listed(keys)}.`;
    const advice = didYouMean(closest(name, known)) || fallback;
    this.report(
      key,
      `There is no ${isCheck ? "check" : "key"} ${code(name)}${parent && ` in ${code(parent)}`}.${advice}`,
    );
  }

  private report(node: JsonNode, message: string): void {
    this.problems.push({ ...spanOfJson(node), message });
  }
}

const didYouMean = (meant: string | undefined): string => (meant ? ` Did you mean ${code(meant)}?` : "");
