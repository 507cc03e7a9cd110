import { entriesOf, type Context } from "../../loading/context";
import { isAgentContext } from "../../loading/other-agents/context";
import { maskOf, maskWith } from "../../snapshot/project-mask";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Mask } from "../../syntax/hazards/mask";

/** Another agent gets files that the project's mask does not know, and Codex can cut one in the middle of a secret. */
export function maskOfContext(snapshot: Snapshot, context: Context): Mask {
  if (!isAgentContext(context)) return maskOf(snapshot);
  const documents = entriesOf(context).map((entry) => snapshot.documentOf(entry));
  return maskWith(snapshot, documents);
}
