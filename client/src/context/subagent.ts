import { window, type QuickPickItem } from "vscode";
import type { Server } from "../server";
import { withoutIcons } from "../wording";
import type { Focus } from "./focus";

type Choice = QuickPickItem & { readonly agent?: string };

export async function pickSubagent(server: Server, focus: Focus): Promise<Choice | undefined> {
  const subagents = await server.request("rulelens/subagents", focus.params);
  const choices = subagents.map(({ name, summary }) => ({
    agent: name,
    label: withoutIcons(name),
    description: summary,
  }));
  return window.showQuickPick<Choice>([{ label: "The main conversation" }, ...choices], {
    title: "Which Subagent's Context?",
  });
}
