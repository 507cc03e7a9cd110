import { entriesOf, type Context } from "../../loading/context";
import { isAgentContext } from "../../loading/other-agents/context";
import { maskOf, maskWith } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Mask } from "../../syntax/hazards/mask";

/** Another agent gets files that the project's mask does not know, and any agent can cut one in the middle of a secret. */
export function maskOfContext(snapshot: Snapshot, context: Context): Mask {
  const texts = entriesOf(context).flatMap((entry) => {
    const [document, { cutAt }] = [snapshot.documentOf(entry), snapshot.sentOf(entry)];
    return [
      ...(isAgentContext(context) ? [document] : []),
      ...(cutAt === undefined ? [] : [{ text: document.text, cutAt }]),
    ];
  });
  return texts.length === 0 ? maskOf(snapshot) : maskWith(snapshot, texts);
}
