/** Reads the formats in which manifests are written. */
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isRecord } from "../base/collections";
import { attempt } from "../base/errors";
import { parseJson, valueOf } from "../base/json-tree";
import type { FileReader, PackageFacts } from "./ecosystem";

type Data = Readonly<Record<string, unknown>>;

const PARSERS = {
  json: (text: string): unknown => {
    const { tree, error } = parseJson(text, { allowTrailingComma: true });
    return error ? undefined : valueOf(tree);
  },
  toml: (text: string): unknown => parseToml(text),
  yaml: (text: string): unknown => parseYaml(text, { logLevel: "error", merge: true }),
};

export type DataFormat = keyof typeof PARSERS;

/** Undefined if the text is not in that format. */
export const parseData = (text: string, format: DataFormat): unknown => attempt(() => PARSERS[format](text));

export function dataReader<Facts>(name: RegExp, format: DataFormat, factsOf: (data: Data) => Facts): FileReader<Facts> {
  return { name, read: (text) => [parseData(text, format)].filter(isRecord).map(factsOf)[0] };
}

/** The value that some keys, with dots between them, lead to. */
export const dataAt = (data: unknown, keys: string): unknown =>
  keys.split(".").reduce((value, key) => (isRecord(value) ? value[key] : undefined), data);

export const entriesAt = (data: unknown, ...places: string[]): [string, unknown][] =>
  places.map((keys) => dataAt(data, keys)).flatMap((table) => (isRecord(table) ? Object.entries(table) : []));

export const keysAt = (data: unknown, ...places: string[]): string[] => entriesAt(data, ...places).map(([key]) => key);

export const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

/** Each is a range, or a table with one under `version`. */
export const dependenciesAt = (data: unknown, ...places: string[]): PackageFacts["dependencies"] =>
  entriesAt(data, ...places).map(([name, value]) => [name, stringsOf(dataAt(value, "version") ?? value)[0] ?? ""]);

/** For a manifest that is a program or XML. The pattern captures a name and its versions. */
export const dependenciesMatching = (pattern: RegExp, text: string): PackageFacts["dependencies"] =>
  [...text.matchAll(pattern)].map(([, name = "", versions = ""]) => [name, versions]);
