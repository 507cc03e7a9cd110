/** Why Claude Code drops a file that it comes to. */
import { dirname, extname } from "../../base/paths";
import { code } from "../../base/wording";
import type { Refusal } from "../../loading/entry";
import { MAX_HOPS } from "../../loading/walk";
import type { Snapshot } from "../../snapshot/snapshot";
import { importCause, settingCause, startOf } from "./causes";
import type { Explanation } from "./reasons";

export function explainRefusal(view: Snapshot, refusal: Refusal): Explanation {
  const [detail, remedy] = wordsFor(view, refusal);
  const cause = "setting" in refusal ? settingCause(refusal.setting) : refusal.via && importCause(view, refusal.via);
  return { reason: refusal.reason, detail, remedy, cause };
}

function wordsFor(view: Snapshot, refusal: Refusal): [detail: string, remedy: string] {
  const { path, via } = refusal;
  const { workspace } = view.loader;
  const name = (file: string) => code(view.label(file));
  const reached = via ? `${name(via.importer.path)} imports it` : "A symlink among the rules leads to it";
  const outside = `${reached}, but it is outside ${startOf(view)}`;
  switch (refusal.reason) {
    case "excluded":
      return [
        `${code(refusal.setting.value)} in the \`claudeMdExcludes\` of ${name(refusal.setting.file.path)} excludes it.`,
        "Remove that pattern, or narrow it.",
      ];
    case "denied":
      return [
        `The deny rule ${code(refusal.setting.value)} in ${name(refusal.setting.file.path)} covers it.`,
        "Remove that rule, or narrow it.",
      ];
    case "needs-approval":
      return [
        `${outside}, and that needs your approval.`,
        "Approve external imports when Claude Code asks, or start it in a folder that holds the file.",
      ];
    case "outside-launch-folder":
      return [
        `${outside}. Claude Code never loads such a file on demand, even with your approval.`,
        "Move it into that folder, or import it from a file that loads at launch.",
      ];
    case "too-deep":
      return [
        `${reached}, but that is import number ${MAX_HOPS + 1} in a chain, and Claude Code follows only ${MAX_HOPS}.`,
        "Import it from a file nearer the top of the chain.",
      ];
    case "unsupported-extension":
      return [
        `${reached}, but Claude Code skips ${code(extname(path))} files.`,
        "Rename it to end in `.md` or `.txt`.",
      ];
    case "missing": {
      const link = workspace.readLink(path);
      if (link !== undefined) return [`It is a symlink to ${code(link)}, which leads nowhere.`, "Fix the link."];
      return via
        ? [
            `${reached}, but there is no such file.`,
            `Create it, or fix the import, whose path starts from ${name(dirname(via.importer.realPath))}.`,
          ]
        : ["There is no such file.", "Create it."];
    }
    case "not-a-file":
      return workspace.kindOf(path) === "folder"
        ? ["It is a folder, and only files load.", "Import each of its files."]
        : ["It is not a regular file.", "Replace it with one."];
    case "identical":
      return [
        `Its text is the same as that of ${name(refusal.original.path)}, which Claude gets in its place.`,
        "Nothing is lost. It loads once the two differ.",
      ];
    case "empty":
      return [
        "It has no text apart from frontmatter and comments, which Claude Code removes.",
        "Write something in it.",
      ];
    case "too-large":
      return ["It is larger than 4 MiB, so Claude Code skips it.", "Split it, or shorten it."];
    case "unreadable":
      return ["It cannot be read.", "Check its permissions."];
    case "restricted":
      return ["Restricted Mode keeps Rulelens from reading it. Claude Code may well load it.", "Trust the workspace."];
  }
}
