/** Codex takes one file from each folder down to the launch folder, and cuts them short together. */
import { derived } from "../../base/memo";
import { basename } from "../../base/paths";
import { code, grouped } from "../../base/wording";
import { stringsOf } from "../../ecosystems/data";
import { encode } from "../../workspace/encoding";
import type { FileText, Workspace } from "../../workspace/workspace";
import { SentText } from "../sent-text";
import type { Agent } from "./agent";
import type { AgentEntry, AgentEnvironment } from "./environment";

export const CODEX_CONFIG = ".codex/config.toml";
export const MAX_BYTES_KEY = "project_doc_max_bytes";
const DEFAULT_MAX_BYTES = 32_768;
const NAMES = ["AGENTS.override.md", "AGENTS.md"];

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  remedy: "Put its text in `AGENTS.md`.",
  signs: /(?:^|\/)(?:\.codex\/|AGENTS(?:\.override)?\.md$)/,
  namesIn,

  atLaunch(environment) {
    const own = environment.filesIn(
      environment.home,
      NAMES.map((name) => `.codex/${name}`),
    );
    const user = environment.open(own, "user");
    const paths = user.map(({ path }) => path);
    firstOf(environment, paths);
    return [...user.slice(0, 1), ...withinLimit(environment)];
  },
};

const settingOf = (environment: AgentEnvironment, key: string): unknown =>
  environment.settingIn([environment.home, ...environment.folders], CODEX_CONFIG, "toml", key);

function namesIn(environment: AgentEnvironment): string[] {
  const fallbacks = stringsOf(settingOf(environment, "project_doc_fallback_filenames"));
  return [...NAMES, ...fallbacks.filter((name) => !/[/\\]/.test(name))];
}

export function maxBytesOf(environment: AgentEnvironment): number {
  const value = settingOf(environment, MAX_BYTES_KEY);
  return typeof value === "number" && Number.isInteger(value) && value >= 0 ? value : DEFAULT_MAX_BYTES;
}

/** The files that share the limit, root first. An empty one still hides the others of its folder. */
export function projectFilesOf(environment: AgentEnvironment): string[] {
  const names = namesIn(environment);
  return environment.folders.flatMap((folder) => firstOf(environment, environment.filesIn(folder, names)) ?? []);
}

function firstOf(environment: AgentEnvironment, [first, ...hidden]: readonly string[]): string | undefined {
  if (first === undefined) return undefined;
  const name = code(basename(first));
  const [detail, remedy] = [`Codex takes one file from a folder, and ${name} comes first.`, `Put its text in ${name}.`];
  for (const path of hidden) environment.skip({ path, reason: "shadowed", detail, remedy, cause: { path: first } });
  return first;
}

function withinLimit(environment: AgentEnvironment): AgentEntry[] {
  const { workspace } = environment;
  const limit = maxBytesOf(environment);
  let left = limit;
  return environment.open(projectFilesOf(environment)).flatMap((entry) => {
    const file = workspace.read(entry.path);
    const sent = "text" in file && bytesOf(file) > left ? firstBytesOf(file, left) : entry.sent;
    left = Math.max(0, left - bytesAt(workspace, entry.path));
    if (sent.text === entry.sent.text) return entry;
    if (sent.text !== "") return { ...entry, sent };
    environment.skip({
      path: entry.path,
      reason: "cut",
      detail: `The ${grouped(limit)} bytes that Codex reads of a project's files are used up before it.`,
      remedy: `Shorten the files above it, or raise \`${MAX_BYTES_KEY}\` in \`${CODEX_CONFIG}\`.`,
    });
    return [];
  });
}

const bytesOf = derived((file: FileText) => encode(file).length);

export function bytesAt(workspace: Workspace, path: string): number {
  const file = workspace.read(path);
  return "text" in file ? bytesOf(file) : 0;
}

function firstBytesOf(file: FileText, bytes: number): SentText {
  const byteOrderMark = bytesOf(file) - Buffer.byteLength(file.text);
  const { read } = new TextEncoder().encodeInto(file.text, new Uint8Array(Math.max(0, bytes - byteOrderMark)));
  return new SentText(file.text.slice(0, read), (offset) => offset, read).trimmed();
}
