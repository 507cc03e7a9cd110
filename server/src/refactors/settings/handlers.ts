/** The command hooks in a settings file. */
import { isRecord } from "../../base/collections";
import { valueAt } from "../../loading/settings";
import type { HookName } from "./hook-table";

export interface Handler {
  readonly matcher: string;
  /** Its program and arguments on one line. */
  readonly line: string;
  readonly values: Readonly<Record<string, unknown>>;
  /** They lead to the group that has its matcher. */
  readonly groupKeys: readonly (string | number)[];
  /** Its position among the hooks of that group, and their number. */
  readonly index: number;
  readonly groupSize: number;
}

export function handlersIn(settings: unknown, event: string): Handler[] {
  return listIn(valueAt(settings, ["hooks", event])).flatMap((group, groupIndex) => {
    const [matcher, hooks] = [valueAt(group, ["matcher"]), listIn(valueAt(group, ["hooks"]))];
    return hooks.flatMap((values, index) =>
      isRecord(values)
        ? {
            matcher: typeof matcher === "string" ? matcher : "",
            line: [values.command, values.args]
              .flat()
              .filter((word) => typeof word === "string")
              .join(" "),
            values,
            groupKeys: ["hooks", event, groupIndex],
            index,
            groupSize: hooks.length,
          }
        : [],
    );
  });
}

/** Whether a handler's line runs one of our hooks. Earlier releases had a script for each. */
export const runsHook = (line: string, name: HookName): boolean =>
  new RegExp(String.raw`rulelens(?:\.local)?[\\/](?:${name}\.mjs|rulelens\.mjs["']?\s+["']?${name}\b)`).test(line);

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const recordsIn = (list: unknown): Record<string, unknown>[] => listIn(list).filter(isRecord);
