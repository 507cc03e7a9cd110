import type { Entry, Refusal } from "./entry";
import type { Loader } from "./loader";
import { isGivenTo, type Subagent } from "./subagents";

/** What Claude has received, once it has read some files in turn. */
export interface Context {
  readonly launch: readonly Entry[];
  /** For each file, what it adds to all that came before. */
  readonly onDemand: readonly Step[];
  /** What the files had added, and `/compact` is not sure to bring back. */
  readonly compacted: readonly Compacted[];
  /** Some of these may have loaded by another way. */
  readonly refusals: readonly Refusal[];
  /** Undefined for the main conversation. */
  readonly subagent?: Subagent;
}

export interface Compacted {
  readonly entry: Entry;
  /** With `number` it may yet return: that depends on modification times, which differ between checkouts. */
  readonly cause: "agents" | "size" | "number";
}

export interface Step {
  readonly file: string;
  readonly entries: readonly Entry[];
}

export function contextOf(loader: Loader, files: readonly string[], subagent?: Subagent): Context {
  const launch = loader.atLaunch();
  const given = subagent ? launch.entries.filter((entry) => isGivenTo(subagent, entry)) : launch.entries;
  const sent = new Set(given.map(({ path }) => path));
  const sentAsAgents = new Set<string>();
  const triggered = files.map((file) => ({ file, ...loader.onDemand(file) }));
  const steps = triggered.map(({ file, entries, agents }) => {
    // A memory file that Claude reads itself is not added again.
    const opened = loader.asOpened(file);
    sent.add(opened);
    if (agents.some(({ path }) => path === opened)) sentAsAgents.add(opened);
    return { file, entries: [...takeNew(entries, sent), ...takeNew(agents, sentAsAgents)] };
  });
  return {
    subagent,
    launch: given,
    onDemand: steps,
    compacted: [],
    refusals: [launch, ...triggered].flatMap(({ refusals }) => refusals),
  };
}

export const entriesOf = <Kind extends Entry>(context: {
  readonly launch: readonly Kind[];
  readonly onDemand: readonly { readonly entries: readonly Kind[] }[];
}): Kind[] => [...context.launch, ...context.onDemand.flatMap(({ entries }) => entries)];

function takeNew(entries: readonly Entry[], sent: Set<string>): Entry[] {
  return entries.filter(({ path }) => sent.size < sent.add(path).size);
}
