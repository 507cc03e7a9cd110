import { globMatcher } from "../../base/glob-matcher";
import { LineIndex } from "../../base/line-index";
import { dirname, join, relative } from "../../base/paths";
import { FILE_START, textAt } from "../../base/span";
import { code, listed } from "../../base/wording";
import { looseParts } from "../../edits/strict-json";
import { configDirOf } from "../../loading/launch";
import type { SettingsFile } from "../../loading/settings";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Check, Fix, Warrant } from "../check";
import { claudeignoreFindings } from "./claudeignore";
import { findSettingFaults, type SettingFault } from "./setting-faults";
import { allSettingsFiles } from "./settings-files";

const settings = (pattern: string) => ({ ".claude/settings.json": `{ "claudeMdExcludes": ["${pattern}"] }\n` });

export const ineffectiveSetting: Check = {
  id: "ineffective-setting",
  severity: "warning",
  summary: "A setting about memory or hooks has no effect.",
  explanation: `Claude Code ignores a whole settings file that has a comment, a trailing comma, one value of the wrong shape, or a
malformed \`PreToolUse\` hook. It reads UTF-16 only if that is little-endian with a byte order mark.
It matches \`claudeMdExcludes\` against the absolute paths of files, so a relative pattern or a folder matches nothing.
It ignores a relative \`autoMemoryDirectory\`, \`claudeMd\` outside the managed settings, and the AGENTS.md mode in a project's settings.
A hook whose script is gone fails without stopping anything.
The settings of subfolders are checked too, since they apply to whoever starts Claude Code there.

Claude Code does not read a \`.claudeignore\`. The check keeps quiet on one that deny rules cover, or that a hook of the project reads.
In the editor, its fix writes a \`Read\` deny rule for each line. It leaves out, and names, a line to which a \`!\` line makes an exception, and one
that would keep a memory file from loading.

Adding \`**/\` to an exclude is safe, unless it would exclude files in other folders too.
Repairing the JSON is never safe, because it switches on everything else in the file, hooks included.`,
  example: { bad: settings("vendor/pdf/CLAUDE.md"), good: settings("**/vendor/pdf/CLAUDE.md") },

  *inLoadGraph(snapshot) {
    yield* claudeignoreFindings(snapshot);
    for (const file of allSettingsFiles(snapshot)) {
      for (const fault of findSettingFaults(snapshot.project, file)) {
        const message = messageOf(fault, file, snapshot);
        yield file.intended === undefined
          ? { path: file.path, span: fault.span, message, fixes: fixesFor(fault, file, snapshot) }
          : { path: file.path, span: FILE_START, ...inUtf16(fault, file, file.intended, message) };
      }
    }
  },
};

/** The workspace holds such a file garbled, so a fault has no place in it, and only the whole can be written. */
function inUtf16({ kind, span }: SettingFault, { path, text }: SettingsFile, intended: string, message: string) {
  if (kind !== "misencoded") return { message: `Line ${new LineIndex(intended).lineAt(span.start) + 1}: ${message}` };
  const convert: Fix = { title: "Convert to UTF-8", edit: (plan) => plan.recode(path, text, intended) };
  return { message, fixes: intended.includes("\ufffd") ? [] : [convert] };
}

function messageOf(fault: SettingFault, { scope }: SettingsFile, snapshot: Snapshot): string {
  switch (fault.kind) {
    case "not-json":
      return `Claude Code ignores this whole file, hooks and permissions included: ${fault.cause}. Settings must be strict JSON.`;
    case "misencoded":
      return "Claude Code ignores this whole file, hooks and permissions included: it reads UTF-16 only if that is little-endian with a byte order mark. Save it as UTF-8.";
    case "wrong-type":
      return `Claude Code ignores ${scope === "managed" ? "or replaces this value" : "this whole file, hooks and permissions included"}: ${code(fault.key)} must be ${fault.expected}.`;
    case "relative-exclude":
      return `This pattern excludes nothing: Claude Code matches it against absolute paths. ${fault.rewrite ? `Write ${code(fault.rewrite)}.` : "Start it with `**/`."}`;
    case "folder-exclude":
      return `This pattern excludes nothing: Claude Code matches it against files, not folders. Write ${code(fault.rewrite ?? "")}.`;
    case "runaway-exclude":
      return "This pattern is too complex for Rulelens, which assumes that it excludes nothing. Write it with fewer wildcards.";
    case "negated-exclude":
      return "A `!` pattern makes no exception in `claudeMdExcludes`. Remove it, and narrow the other patterns.";
    case "relative-memory":
      return "Claude Code ignores a relative `autoMemoryDirectory`, and uses its default folder. Write an absolute path, or one that starts with `~/`.";
    case "managed-only":
      return "Claude Code reads `claudeMd` only from the managed settings. Put the text in a CLAUDE.md.";
    case "personal-only":
      return "Claude Code reads the AGENTS.md mode only from the user's and the managed settings. To load both files for everyone, add `@AGENTS.md` to CLAUDE.md.";
    case "missing-script":
      return `This hook fails each time: there is no ${code(snapshot.label(fault.script))}. Correct the path, or remove the hook.`;
  }
}

/** A `CLAUDE.md` that was meant for one folder would take away those of all the others, and the user's own. */
function excludesMoreAtAnyDepth(pattern: string, { path }: SettingsFile, snapshot: Snapshot): boolean {
  const [asMeant, anywhere] = [globMatcher(pattern), globMatcher(`**/${pattern}`)];
  const { slots, entries } = snapshot.inventory();
  const usersOwn = join(configDirOf(snapshot.workspace), "CLAUDE.md");
  return [usersOwn, ...[...slots, ...entries].map((known) => known.path)].some(
    (other) => anywhere?.(other) && !asMeant?.(relative(dirname(dirname(path)), other)),
  );
}

function fixesFor(fault: SettingFault, file: SettingsFile, snapshot: Snapshot): Fix[] {
  const { path, text } = file;
  const replace = (title: string, json: string, warrant?: Warrant): Fix[] => [
    { title, warrant, edit: (plan) => plan.replace(path, fault.span, json) },
  ];
  if (fault.kind === "wrong-type" && /^a list(?: of strings)?$/.test(fault.expected) && text[fault.span.start] === '"')
    return replace("Put it in a list", `[${textAt(text, fault.span)}]`);
  if ("pattern" in fault && fault.rewrite) {
    const pattern = fault.pattern.replace(/^\.\//, "");
    const onlyRespells = fault.rewrite === `**/${pattern}` && !excludesMoreAtAnyDepth(pattern, file, snapshot);
    return replace(
      `Change to ${fault.rewrite}`,
      JSON.stringify(fault.rewrite),
      onlyRespells ? "respelling" : undefined,
    );
  }
  const loose = fault.kind === "not-json" ? looseParts(text) : undefined;
  if (!loose) return [];
  const named = Object.entries({ comma: loose.commas.length, comment: loose.comments.length }).flatMap(
    ([noun, count]) => (count === 0 ? [] : `the ${noun}${count > 1 ? "s" : ""}`),
  );
  const spans = [...loose.commas, ...loose.comments];
  return [{ title: `Remove ${listed(named)}`, edit: (plan) => spans.map((span) => plan.remove(path, span)) }];
}
