import { CLIENT_COMMANDS, type BreachQuery, type Place } from "../../../server/src/protocol";
import { peek } from "../navigation";
import type { Server } from "../server";
import type { RulesView } from "./view";

export const ruleCommands = (server: Server, view: RulesView) => ({
  "rulelens.showRules": () => view.reveal(),
  [CLIENT_COMMANDS.showBreaches]: async (origin: Place, query: BreachQuery) => {
    const files = await server.request("rulelens/breaches", query);
    await peek(
      origin,
      files.flatMap(({ uri, breaches }) => breaches.map(({ range }) => ({ uri, range }))),
    );
  },
});
