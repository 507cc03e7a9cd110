/** The ecosystems, and the tables that are made of them all. To add one, write its file and list it here. */
import { setOf } from "../base/collections";
import { deno } from "./deno";
import { dotnet } from "./dotnet";
import type { Ecosystem, Runner } from "./ecosystem";
import { go } from "./go";
import { just } from "./just";
import { jvm } from "./jvm";
import { make } from "./make";
import { mise } from "./mise";
import { node } from "./node";
import { others } from "./others";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { rust } from "./rust";
import { swift } from "./swift";
import { task } from "./task";

export const ECOSYSTEMS: readonly Ecosystem[] = [
  node,
  deno,
  python,
  go,
  rust,
  jvm,
  ruby,
  php,
  dotnet,
  swift,
  make,
  just,
  task,
  mise,
  others,
];

const tableOf = <Item>(partOf: (ecosystem: Ecosystem) => Readonly<Record<string, Item>> | undefined) =>
  new Map(ECOSYSTEMS.flatMap((ecosystem) => Object.entries(partOf(ecosystem) ?? {})));

const namesIn = (key: "manifests" | "launchers" | "programs") => [
  ...setOf(ECOSYSTEMS.map((one) => one[key]).join(" ")),
];

export const PROGRAMMING_LANGUAGES = tableOf(({ languages }) => languages);
export const FILE_TYPES = [...PROGRAMMING_LANGUAGES.values(), ...ECOSYSTEMS.flatMap(({ fileTypes = [] }) => fileTypes)];
export const MANIFESTS = namesIn("manifests");
export const PACKAGE_MANAGERS = tableOf(({ packageManagers }) => packageManagers);
export const FORMATTERS = tableOf(({ formatters }) => formatters);
export const VERSION_FILES = tableOf(({ versions }) => versions);
export const TASK_FILES = tableOf(({ taskFiles }) => taskFiles);
export const PACKAGE_FILES = ECOSYSTEMS.flatMap(({ packageFiles = [] }) => packageFiles);
export const ALTERNATIVES = ECOSYSTEMS.flatMap(({ alternatives = [] }) =>
  alternatives.map((names) => [...setOf(names)]),
);
const RUNNERS = tableOf(({ runners }) => runners);
const LAUNCHERS = new Set([...namesIn("launchers"), ...PACKAGE_MANAGERS.keys()]);
const PROGRAMS = new Set([
  ...namesIn("programs"),
  ...[...RUNNERS.keys()].filter((name) => name !== "task"),
  ...FORMATTERS.keys(),
]);

export const runnerNamed = (name: string): Runner | undefined =>
  RUNNERS.get(name) ?? PACKAGE_MANAGERS.get(name)?.runner;

/** That of a package manager which leaves a lock file, so that the project can show whether it is in use. */
export const ecosystemLockedBy = (manager: string): Ecosystem | undefined =>
  ECOSYSTEMS.find(({ packageManagers }) => PACKAGE_MANAGERS.has(manager) && packageManagers?.[manager]?.lockFiles);

/** Whether it is a command even after "use", which also comes before functions and libraries. */
export function isCommand(code: string): boolean {
  const [program = "", argument] = code.split(" ");
  return LAUNCHERS.has(program) || (argument !== undefined && PROGRAMS.has(program));
}

export const RUN_COMMANDS = setOf("run run-script");

/** These change what is installed, and so write a lock file. */
export const INSTALL_COMMANDS = setOf("install i ci add remove uninstall update upgrade up sync lock");
