/** Why Claude Code does not even look at a file that has the name of a memory file. */
import { basename, isInside, join } from "../../base/paths";
import { code } from "../../base/wording";
import { claudeFilesIn } from "../../loading/agents";
import type { Entry } from "../../loading/entry";
import { ADDED_FOLDERS_VARIABLE, DISABLING_VARIABLES } from "../../loading/settings";
import { isSkippedMainCheckout, worktreeAround } from "../../loading/worktrees";
import type { Slot } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { settingCause, startOf } from "./causes";
import type { Explanation } from "./reasons";

export function explainPassedOver(view: Snapshot, slot: Slot): Explanation | undefined {
  if (slot.scope === "auto-memory") return explainAutoMemory(view, slot);
  return (
    explainMode(view, slot) ?? explainProfile(view, slot) ?? explainFolder(view, slot) ?? explainShadowing(view, slot)
  );
}

export function explainDisabled(view: Snapshot): Explanation {
  const { settings } = view.loader;
  const variable = DISABLING_VARIABLES.find((name) => settings.flag(name)) ?? "";
  const setting = settings.variableSetting(variable);
  const place = setting ? code(view.label(setting.file.path)) : "the environment";
  return {
    reason: "disabled",
    detail: `${code(variable)} in ${place} switches all memory files off.`,
    remedy: "Unset that variable.",
    cause: setting && settingCause(setting),
  };
}

function explainAutoMemory(view: Snapshot, { kind }: Slot): Explanation | undefined {
  const { autoMemory } = view.loader;
  if (autoMemory?.enabled === false) {
    const { disabledBy } = autoMemory;
    const culprit = disabledBy
      ? `${code(disabledBy.keys.join("."))} in ${code(view.label(disabledBy.file.path))}`
      : "`CLAUDE_CODE_DISABLE_AUTO_MEMORY` in the environment";
    const cause = disabledBy && settingCause(disabledBy);
    return { reason: "disabled", detail: `${culprit} switches auto memory off.`, remedy: "Remove it there.", cause };
  }
  if (kind !== "memory-topic") return undefined;
  return {
    reason: "memory-topic",
    detail: "Of auto memory only `MEMORY.md` loads. Claude reads a topic file when it chooses to.",
    remedy: "Move what must always apply to a `CLAUDE.md` or a rule.",
  };
}

function explainMode(view: Snapshot, { kind, scope }: Slot): Explanation | undefined {
  const mode = view.loader.settings.agentsMode();
  const isLeftOut =
    mode?.value === "managed-only" ? scope !== "managed" : mode?.value === "claude-md" && kind === "agents";
  if (!mode || !isLeftOut) return undefined;
  const choice =
    mode.keys[0] === "enabledPlugins" ? "The AGENTS.md plugin is off" : `\`instructionFiles\` is ${code(mode.value)}`;
  return {
    reason: "mode",
    detail: `${choice} in ${code(view.label(mode.file.path))}, which leaves it out.`,
    remedy:
      mode.value === "claude-md" ? "Change that setting, or import it from a `CLAUDE.md`." : "Change that setting.",
    cause: settingCause(mode),
  };
}

function explainProfile(view: Snapshot, { folder, path }: Slot): Explanation | undefined {
  if (folder !== view.loader.folders.idleHome || !isInside(join(folder, ".claude"), path)) return undefined;
  return {
    reason: "disabled",
    detail: "It is in `~/.claude`, and `CLAUDE_CONFIG_DIR` names another folder in its place.",
    remedy: "Unset that variable, or put the file in that folder.",
  };
}

function explainFolder(view: Snapshot, { folder, kind }: Slot): Explanation | undefined {
  const { loader } = view;
  const { launchDir } = loader.folders;
  const name = (path: string) => code(view.label(path));
  if (isInside(folder, launchDir)) {
    if (kind === "local" || !isSkippedMainCheckout(loader.folders, folder)) return undefined;
    return {
      reason: "worktree",
      detail: "It belongs to the main checkout, and Claude Code starts in a worktree, which has its own copy.",
      remedy: "Bring the file into the worktree, or start Claude Code in the main checkout.",
    };
  }
  if (isInside(launchDir, folder)) {
    if (kind === "agents" || worktreeAround(loader.folders, folder) !== folder) return undefined;
    return {
      reason: "worktree",
      detail: "It is at the top of a nested worktree, where Claude Code uses the main checkout's files instead.",
      remedy: `Start Claude Code in ${name(folder)}.`,
    };
  }
  const remedy = `Start Claude Code in ${name(folder)}, or in a folder above it.`;
  const real = (path: string) => loader.workspace.realPath(path);
  if (!loader.launch.addDirs?.some((added) => real(added) === real(folder))) {
    const detail = `It is for ${name(folder)}, which is neither above nor inside ${startOf(view)}.`;
    return { reason: "other-folder", detail, remedy };
  }
  return loader.settings.flag(ADDED_FOLDERS_VARIABLE)
    ? {
        reason: "added-folder",
        detail: "From a folder that `--add-dir` names, Claude Code loads neither `AGENTS.md` nor rules with `paths`.",
        remedy,
      }
    : {
        reason: "added-folder",
        detail: "`--add-dir` alone loads no memory files.",
        remedy: `Set \`${ADDED_FOLDERS_VARIABLE}=1\`.`,
      };
}

function explainShadowing(view: Snapshot, { kind, folder }: Slot): Explanation | undefined {
  const { loader } = view;
  if (kind !== "agents" || loader.agentsMode !== "claude-md-or-agents-md") return undefined;
  const { claudeFiles, namesakeRules } = loader.atLaunch();
  const rival = claudeFiles.findLast((entry) => !namesakeRules.includes(entry)) ?? claudeFilesIn(loader, folder)[0];
  if (!rival) return namesakeRules[0] && explainNamesakeRule(view, namesakeRules[0]);
  return {
    reason: "shadowed",
    detail: `${code(view.label(rival.path))} switches it off: Claude Code reads \`AGENTS.md\` only where it finds no \`CLAUDE.md\` and no \`CLAUDE.local.md\`.`,
    remedy: "Import it with `@AGENTS.md` from a `CLAUDE.md` beside it.",
    cause: { path: rival.path },
  };
}

const explainNamesakeRule = (view: Snapshot, { path }: Entry): Explanation => ({
  reason: "shadowed",
  detail: `The rule ${code(view.label(path))} switches it off: Claude Code takes it for a ${code(basename(path))}, by its name.`,
  remedy: "Give that rule another name.",
  cause: { path },
});
