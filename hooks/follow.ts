/** A hook runs before the whole line, so this follows its `cd`, its variables and its `git switch`. It only asks git. */
import path from "node:path";
import { callsOf, type Call } from "./commands";
import { stepsIn, UNKNOWN, type Shell, type Step } from "./shell";

export interface Surroundings {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly git: (folder: string, ...args: string[]) => string | undefined;
}

export interface PlacedCall extends Call {
  /** The step of the line that makes it. A wrapper and what it starts have the same. */
  readonly step: Step;
  /** Where it runs. After a `cd` that cannot be followed, this is the last folder that is known. */
  readonly folder: string;
  readonly isFolderKnown: boolean;
  /** The branch that is checked out there by then. It is empty if there is none, and has a `$` for what cannot be known. */
  readonly branch: () => string;
}

interface Folder {
  readonly path: string;
  readonly isKnown: boolean;
}

interface ShellState {
  here: Folder;
  /** Where `cd -` leads. */
  previous?: Folder;
  /** Where each `popd` leads, with the next one last. */
  readonly pushed: Folder[];
  /** Whether the latest `cd` has a condition, so that only what `&&` joins to it surely runs there. */
  mayHaveStayed?: boolean;
  readonly variables: Record<string, string | undefined>;
}

const EXPANSION = /\$\(([^()]*)\)|`([^`]*)`|\$\{(\w+)\}|\$\w+|^~(?=\/|$)|'([^']*)'|"/g;
const SHOWS_BRANCH =
  /^git (?:branch --show-current|rev-parse --abbrev-ref (?:HEAD|@)|symbolic-ref (?:-\S+ )*HEAD)(?: 2>\S+)?$/;

/** Meets each call in the state that the calls before it leave. */
export function* follow(line: string, { cwd, env, git }: Surroundings): Generator<PlacedCall> {
  const states = new Map<Shell, ShellState>();
  const stateOf = (shell?: Shell): ShellState => {
    if (!shell) return { here: { path: cwd, isKnown: true }, pushed: [], variables: { ...env } };
    const state = states.get(shell) ?? structuredClone(stateOf(shell.parent));
    states.set(shell, state);
    return state;
  };
  // The branches that the line has switched to in each checkout, with the latest first.
  const switches = new Map<string, string[]>();
  const topOf = (folder: string) => git(folder, "rev-parse", "--show-toplevel") ?? folder;
  const branchesAt = (folder: string) =>
    switches.get(topOf(folder)) ?? [git(folder, "symbolic-ref", "--short", "HEAD") ?? ""];

  for (const step of stepsIn(line)) {
    const state = stateOf(step.shell);
    if (state.mayHaveStayed && /^(?:;|&|\|\|)$/.test(step.joint)) state.here = moved(state.here, UNKNOWN);
    const valueOf = (source: string, { here, previous } = state) => {
      if (source === "$OLDPWD") return previous?.isKnown ? previous.path : undefined;
      if (/^\$\w+$/.test(source) && source !== "$PWD") return state.variables[source.slice(1)];
      if (!here.isKnown) return undefined;
      if (SHOWS_BRANCH.test(source)) return branchesAt(here.path)[0];
      if (source === "git rev-parse --show-toplevel") return topOf(here.path);
      return source === "pwd" || source === "$PWD" ? here.path : undefined;
    };
    const expand = (word: string, written = word) => expanded(word, written, valueOf);
    const words = step.words.map((word, at) => expand(word, step.written[at]));
    if (words.length === 0)
      for (const { name, value, written } of step.assignments) state.variables[name] = expand(value, written);
    if (words[0] === "export")
      for (const [name = "", value] of words.map((word) => word.split(/=(.*)/s)))
        state.variables[name] = value ?? state.variables[name];

    // A `cd` in `bash -c` ends with it.
    const own = /^(?:cd|pushd|popd|eval|builtin|Set-Location)$/.test(words[0] ?? "") ? state : structuredClone(state);
    for (const call of words.length > 0 ? callsOf([{ ...step, words }]) : []) {
      changeFolder(call, own, step.joint);
      const { path: folder, isKnown } = folderOptionsOf(call).reduce(moved, own.here);
      yield {
        ...call,
        step,
        folder,
        isFolderKnown: isKnown,
        branch: () => (isKnown ? (branchesAt(folder)[0] ?? "") : UNKNOWN),
      };
      const name = switchedTo(call, (file) => file === "." || Boolean(git(folder, "ls-files", "--", file)));
      if (name === undefined) continue;
      const [current = "", previous = git(folder, "rev-parse", "--abbrev-ref", "@{-1}") ?? UNKNOWN] =
        branchesAt(folder);
      switches.set(topOf(folder), [name === "-" || name === "@{-1}" ? previous : name, current]);
    }
  }
}

/** `valueOf` is asked for a variable as `$NAME`, and for a substitution by its command. */
function expanded(word: string, written: string, valueOf: (source: string) => string | undefined): string {
  if (!/^~|\$/.test(word)) return word;
  const text = written.replace(EXPANSION, (whole, ...[command, ticked, name, quoted]: (string | undefined)[]) => {
    if (whole === '"' || quoted !== undefined) return quoted ?? "";
    return valueOf(whole === "~" ? "$HOME" : (command ?? ticked ?? `$${name ?? whole.slice(1)}`).trim()) ?? UNKNOWN;
  });
  // Forms such as `${A:-b}` are beyond this.
  return /\$[({]/.test(text) ? word : text;
}

const moved = (from: Folder, to: string): Folder =>
  /[$*]|^~/.test(to)
    ? { ...from, isKnown: false }
    : { path: path.resolve(from.path, to), isKnown: from.isKnown || path.isAbsolute(to) };

function changeFolder({ program, operands }: Call, state: ShellState, joint: string): void {
  if (!["cd", "pushd", "popd", "Set-Location"].includes(program)) return;
  const { here, previous, pushed, variables } = state;
  // A bare `pushd` swaps folders, which is not followed.
  const target = operands[0]?.text ?? (program === "cd" ? variables.HOME : undefined) ?? UNKNOWN;
  if (program === "popd") state.here = pushed.pop() ?? here;
  else state.here = target === "-" ? (previous ?? moved(here, UNKNOWN)) : moved(here, target);
  if (program === "pushd") pushed.push(here);
  state.previous = here;
  state.mayHaveStayed = program !== "popd" && target !== "-" && /^(?:&&|\|\||then|else|do)$/.test(joint);
}

/** Only a `-C` before git's subcommand names a folder. */
const folderOptionsOf = ({ program, words, operands }: Call): string[] =>
  program === "git"
    ? words.slice(0, words.indexOf(operands[0]?.text ?? "")).filter((_, at) => words[at - 1] === "-C")
    : [];

/** The branch that a call checks out, which is empty if its name does not matter. Undefined if the call changes none. */
function switchedTo(
  { program, words, operands, options }: Call,
  isFile: (word: string) => boolean,
): string | undefined {
  const [verb, name, ...more] = operands.map(({ text }) => text);
  if (program === "gh") return verb === "pr" && name === "checkout" ? "" : undefined;
  if (program !== "git") return undefined;
  if (verb === "branch") return options.has("-m") && more.length === 0 ? name : undefined;
  if (verb !== "switch" && verb !== "checkout") return undefined;
  const own = words.slice(words.indexOf(verb));
  const created = own.find((_, at) => /^(?:-\w*[bc]|--(?:force-)?create|--orphan)$/i.test(own[at - 1] ?? ""));
  // A new branch is not one that a rule protects, whatever a variable makes of its name.
  if (created) return created.includes("$") ? "" : created;
  if (options.has("-d") || options.has("--detach")) return "";
  if (name === undefined) return undefined;
  if (verb === "checkout" && (options.has("--") || more.length > 0 || isFile(name))) return undefined;
  return options.has("-t") ? name.replace(/^[^/]+\//, "") : name;
}
