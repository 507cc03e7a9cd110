/** SessionStart hooks, whose output is added to the context. It cannot be known without running them. */
import { isRecord } from "../base/collections";
import type { Span } from "../base/span";
import type { Context } from "../loading/context";
import { SAFE_MODE_VARIABLE, type Setting } from "../loading/settings";
import type { Scope } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";

export interface SessionHook {
  readonly command: string;
  readonly scope: Scope;
  readonly path: string;
  readonly span: Span;
}

/** None reaches a subagent. */
export function sessionHooksIn({ loader }: Snapshot, { subagent }: Context): SessionHook[] {
  const records = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : []);
  const runs = ({ file }: Setting<unknown>) => file.scope === "managed" || !loader.settings.flag(SAFE_MODE_VARIABLE);
  const settings = subagent ? [] : loader.settings.all("hooks", "SessionStart").filter(runs);
  return settings.flatMap(({ value, file: { text, scope, path } }) =>
    records(value)
      .flatMap((group) => records(group.hooks))
      .map(({ command, args, type }) => {
        const words = [command ?? type, args].flat().filter((word) => typeof word === "string");
        const start = Math.max(0, text.indexOf(JSON.stringify(words.at(-1) ?? ""), text.indexOf('"SessionStart"')));
        return { command: words.join(" "), scope, path, span: { start, end: start } };
      }),
  );
}
