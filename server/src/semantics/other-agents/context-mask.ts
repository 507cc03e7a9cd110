import { entriesOf, type Context } from "../../loading/context";
import { isAgentContext } from "../../loading/other-agents/context";
import { maskWith } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Mask } from "../../syntax/hazards/mask";
import { givenIn } from "../given";

/** The project's mask knows neither all skills nor another agent's files, and any agent can cut a file in the middle of a secret. */
export function maskOfContext(snapshot: Snapshot, context: Context): Mask {
  const texts = entriesOf(context).flatMap((entry) => {
    const [document, { cutAt }] = [snapshot.documentOf(entry), snapshot.sentOf(entry)];
    return [
      ...(isAgentContext(context) ? [document] : []),
      ...(cutAt === undefined ? [] : [{ text: document.text, cutAt }]),
    ];
  });
  const described = givenIn(snapshot, context).flatMap(({ descriptions }) => descriptions);
  return maskWith(snapshot, [...texts, ...described.flatMap(({ document, text }) => (text ? document : []))]);
}
