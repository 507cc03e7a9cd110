import { env } from "vscode";
import { CLIENT_COMMANDS, type BreachQuery, type Place } from "../../../server/src/protocol";
import { showDone } from "../messages";
import { peek } from "../navigation";
import type { Server } from "../server";
import { COPY_RESUME_COMMAND } from "./facts";
import type { RulesView } from "./view";

export const ruleCommands = (server: Server, view: RulesView) => ({
  "rulelens.showRules": () => view.reveal(),
  [COPY_RESUME_COMMAND]: async (conversation: string) => {
    // The id is a file's name, and the command is meant for a shell.
    const command = `claude --resume ${conversation.replace(/[^\w-]/g, "")}`;
    await env.clipboard.writeText(command);
    showDone(`Copied “${command}”. Run it in the folder where the conversation started.`);
  },
  [CLIENT_COMMANDS.showBreaches]: async (origin: Place, query: BreachQuery) => {
    const files = await server.request("rulelens/breaches", query);
    await peek(
      origin,
      files.flatMap(({ uri, breaches }) => breaches.map(({ range }) => ({ uri, range }))),
    );
  },
});
