/** SessionStart hooks, whose output is added to the context. It cannot be known without running them. */
import { isRecord } from "../base/collections";
import type { Span } from "../base/span";
import type { Context } from "../loading/context";
import { isAgentContext } from "../loading/other-agents/context";
import { SAFE_MODE_VARIABLE, type Setting } from "../loading/settings";
import type { Scope } from "../protocol";
import type { Snapshot } from "../snapshot/snapshot";

export interface SessionHook {
  readonly command: string;
  readonly scope: Scope;
  readonly path: string;
  readonly span: Span;
}

export interface ConfiguredHook {
  /** Its command and arguments, or else its type. */
  readonly words: readonly string[];
  readonly matcher: unknown;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** Takes the value that the settings have for one event. */
export function hooksIn(groups: unknown): ConfiguredHook[] {
  const records = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : []);
  return records(groups).flatMap(({ matcher, hooks }) =>
    records(hooks).map((fields) => {
      const words = [fields.command ?? fields.type, fields.args].flat().filter((word) => typeof word === "string");
      return { words, matcher, fields };
    }),
  );
}

/** None reaches a subagent, or another agent. */
export function sessionHooksIn({ loader }: Snapshot, context: Context): SessionHook[] {
  const runs = ({ file }: Setting<unknown>) => file.scope === "managed" || !loader.settings.flag(SAFE_MODE_VARIABLE);
  const settings =
    context.subagent || isAgentContext(context) ? [] : loader.settings.all("hooks", "SessionStart").filter(runs);
  return settings.flatMap(({ value, file: { text, scope, path } }) =>
    hooksIn(value).map(({ words }) => {
      const start = Math.max(0, text.indexOf(JSON.stringify(words.at(-1) ?? ""), text.indexOf('"SessionStart"')));
      return { command: words.join(" "), scope, path, span: { start, end: start } };
    }),
  );
}
