import { window, type QuickPickItem } from "vscode";
import type { NamedAgent } from "../../../server/src/protocol";
import type { Server } from "../server";
import type { Focus } from "./focus";

type Choice = QuickPickItem & { readonly otherAgent?: NamedAgent };

export async function pickAgent(server: Server, focus: Focus): Promise<Choice | undefined> {
  const agents = await server.request("rulelens/agents", focus.params);
  const choices = agents.map(({ id, name, isUsed }) => ({
    otherAgent: { id, name },
    label: name,
    description: isUsed ? "The project has files for it" : undefined,
  }));
  return window.showQuickPick<Choice>([{ label: "Claude Code" }, ...choices], { title: "Which Agent's Context?" });
}
