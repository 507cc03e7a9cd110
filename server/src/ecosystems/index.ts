/** The ecosystems, and the tables that are made of them all. To add one, write its file and list it here. */
import { setOf } from "../base/collections";
import { deno } from "./deno";
import { dotnet } from "./dotnet";
import type { Ecosystem } from "./ecosystem";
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

export const namesIn = (key: "manifests" | "launchers" | "programs") => [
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

/** That of a package manager which leaves a lock file, so that the project can show whether it is in use. */
export const ecosystemLockedBy = (manager: string): Ecosystem | undefined =>
  ECOSYSTEMS.find(({ packageManagers }) => PACKAGE_MANAGERS.has(manager) && packageManagers?.[manager]?.lockFiles);
