import { Uri } from "vscode";
import { CLIENT_COMMANDS, type Place } from "../../../server/src/protocol";
import { Refusal } from "../refusal";
import { OPEN_ROW_COMMAND, pressedRow } from "../row-tree";
import type { Server } from "../server";
import type { TreeNode } from "../tree-nodes";
import type { ContextTextProvider } from "./context-text";
import { findInContext } from "./find";
import { activeFile, type Focus } from "./focus";
import { pickLaunchFolder } from "./launch-folder";
import { pickAgent } from "./other-agent";
import { pickSubagent } from "./subagent";
import type { ContextTree } from "./tree";
import { explainLoading } from "./why";

export function contextCommands(server: Server, focus: Focus, tree: ContextTree, text: ContextTextProvider) {
  const show: Focus["change"] = (changes) => {
    focus.change(changes);
    void tree.reveal();
  };
  const openText = () => text.open(focus.params, focus.reader);
  // A menu passes a URI, and a code lens a string.
  const why = (file?: Uri | string) => explainLoading(server, focus, typeof file === "string" ? Uri.parse(file) : file);

  return {
    "rulelens.showEffectiveContext": (file?: unknown) => {
      const chosen = file instanceof Uri ? file : activeFile();
      if (chosen) focus.workOn(chosen);
      return tree.reveal();
    },
    "rulelens.pinFile": () => {
      if (!focus.file) throw new Refusal("Open a file to pin first.");
      show({ pinned: true });
    },
    "rulelens.unpinFile": () => focus.unpin(),
    "rulelens.showAfterCompact": () => show({ afterCompact: true, otherAgent: undefined }),
    "rulelens.showBeforeCompact": () => show({ afterCompact: false }),
    "rulelens.chooseLaunchFolder": async () => {
      const launchDir = await pickLaunchFolder(server, focus);
      if (launchDir !== undefined) show({ launchDir });
    },
    "rulelens.chooseSubagent": async () => {
      const choice = await pickSubagent(server, focus);
      if (choice) show({ agent: choice.agent, otherAgent: undefined });
    },
    "rulelens.chooseAgent": async () => {
      const choice = await pickAgent(server, focus);
      if (choice) show({ otherAgent: choice.otherAgent, agent: undefined, afterCompact: false });
    },
    "rulelens.resetChoices": () =>
      show({ launchDir: undefined, agent: undefined, otherAgent: undefined, afterCompact: false }),
    // They differ only in their titles, of which the menus show the one that fits.
    "rulelens.openContextText": openText,
    "rulelens.openAgentText": openText,
    "rulelens.findInContext": async () => {
      const place = await findInContext(server, focus);
      if (place) await focus.visit(place);
    },
    [CLIENT_COMMANDS.why]: why,
    "rulelens.whyRowNotLoaded": (node?: TreeNode) => why(pressedRow(node).notLoaded),
    [OPEN_ROW_COMMAND]: (place: Place) => focus.visit(place, { preserveFocus: true }),
    [CLIENT_COMMANDS.goTo]: (place: Place) => focus.visit(place),
  };
}
