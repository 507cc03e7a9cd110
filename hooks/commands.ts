/** Decides whether a command line runs a given command. */
import {
  GOAL_RUNNERS,
  LAUNCHERS,
  NPM_SCRIPTS,
  OWN_COMMANDS,
  SCRIPT_RUNNERS,
  SHELLS,
  SYNONYMS,
  VALUE_OPTIONS,
  VERSIONED,
  WITH_NAMESPACES,
  WITH_TWO_SUBCOMMANDS,
  WITH_WORD_OPTIONS,
  WRAPPERS,
} from "./programs";
import { commandsIn, type Command } from "./shell";

export interface Call {
  readonly program: string;
  readonly words: readonly string[];
  /** Whether the program is named with its folder. */
  readonly isByPath: boolean;
  /** Each in its first spelling. One with a value is there as `-m` and as `-m=value`. */
  readonly options: Set<string>;
  readonly operands: { text: string; mayBeValue: boolean }[];
  readonly pipeline?: object;
}

export interface CommandRule {
  readonly command: string;
  readonly except?: readonly string[];
  readonly needsOperand?: boolean;
  readonly reason?: string;
}

/** Whether the line runs the command anywhere, other than as one of the exceptions. `counts` is a further test for a call. */
export function runs(
  line: string,
  command: string,
  exceptions: readonly string[] = [],
  counts: (call: Call) => boolean = () => true,
): boolean {
  const calls = callsIn(line, exceptions);
  const wanted = patternsOf(command);
  const isRun = (pattern: Call, pipeline?: object) =>
    calls.some((call) => (!pipeline || call.pipeline === pipeline) && matches(call, pattern) && counts(call));
  const isPipedAlike = (pattern: Call) => {
    const piped = wanted.filter(({ pipeline }) => pipeline === pattern.pipeline);
    return piped.length === 1 || calls.some(({ pipeline }) => piped.every((other) => isRun(other, pipeline)));
  };
  return wanted.length > 0 && wanted.every((pattern) => isRun(pattern) && isPipedAlike(pattern));
}

/** Whether the call is one of those that make up the command. */
export const isCallOf = (call: Call, command: string): boolean =>
  patternsOf(command).some((pattern) => matches(call, pattern));

const patternsOf = (command: string): Call[] => commandsIn(command).map((found) => callOf(withoutLauncher(found)));

/** All that a line runs, in its order. Each wrapper is followed by what it starts. */
export const callsIn = (line: string, exceptions?: readonly string[]): Call[] => callsOf(commandsIn(line), exceptions);

export function callsOf(commands: readonly Command[], exceptions: readonly string[] = []): Call[] {
  const allowed = exceptions.flatMap(commandsIn).map(callOf);
  const calls: Call[] = [];
  const stack = [...commands].reverse();
  for (let found = stack.pop(); found; found = stack.pop()) {
    const [call, { pipeline }] = [callOf(found), found];
    if (allowed.some((pattern) => matches(call, pattern))) continue;
    calls.push(call);
    const started = startedBy(found).filter(({ words }) => words.length > 0);
    for (const inner of started.reverse()) stack.push(started.length === 1 ? { ...inner, pipeline } : inner);
  }
  return calls;
}

function withoutLauncher(command: Command): Command {
  const [inner] = LAUNCHERS.includes(wrapperOf(command.words)?.name ?? "") ? startedBy(command) : [];
  // "Never use `npx playwright`" is about that way to start it.
  return inner && inner.words.length > 1 ? { ...inner, pipeline: command.pipeline } : command;
}

/** A call may have more options and operands than the pattern, and its options may come in any order. */
function matches(call: Call, pattern: Call): boolean {
  const hasGoals = GOAL_RUNNERS.includes(pattern.program) && pattern.operands.length > 0;
  const isSameProgram =
    isVersionOf(pattern.program, call.program) ||
    (hasGoals && call.program.replace(/w$/, "") === pattern.program.replace(/w$/, ""));
  if (!isSameProgram || ![...pattern.options].every((name) => call.options.has(name))) return false;
  if (hasGoals)
    return pattern.operands.every((goal) =>
      call.operands.some(
        ({ text }) =>
          fits(text, goal.text, pattern.program) || (text.endsWith(`:${goal.text}`) && /^gradle/.test(call.program)),
      ),
    );
  // A rule about `./build/tool` is not about the `tool` on the PATH.
  if (pattern.isByPath && !call.isByPath) return false;
  return scriptSpellingsOf(call).some((operands) => haveOperands(operands, pattern));
}

/** `pip3` and `pip3.12` are `pip`, and the last is also `pip3`. */
const isVersionOf = (name: string, program: string): boolean =>
  program === name ||
  (VERSIONED.test(program) && program.startsWith(name) && /^[-.]?\d[\d.]*$/.test(program.slice(name.length)));

/** `pnpm dev` is `pnpm run dev`. */
function scriptSpellingsOf({ program, operands }: Call): Call["operands"][] {
  const [first, ...rest] = operands;
  const script = (first?.text === "run" ? rest[0] : first)?.text ?? "";
  const isShort = SCRIPT_RUNNERS.includes(program)
    ? !OWN_COMMANDS.includes(script) && !(program === "bun" && ["test", "build"].includes(script))
    : program === "npm" && NPM_SCRIPTS.includes(script);
  if (!isShort || script === "") return [operands];
  return [operands, first?.text === "run" ? rest : [{ text: "run", mayBeValue: false }, ...operands]];
}

function haveOperands(operands: Call["operands"], pattern: Call): boolean {
  const [first] = pattern.operands;
  const isNested = [pattern.program, `${pattern.program} ${first?.text ?? ""}`].some((name) =>
    WITH_TWO_SUBCOMMANDS.includes(name),
  );
  let found = 0;
  for (const { text, mayBeValue } of operands) {
    const next = pattern.operands[found];
    if (fits(text, next?.text, pattern.program)) found++;
    // Subcommands come first: `git log push` is no `git push`, and `gh pr list --search merge` no `gh pr merge`.
    else if (
      next &&
      found < (isNested || first?.text === "run" ? 2 : 1) &&
      !next.mayBeValue &&
      !mayBeValue &&
      /^[a-z][\w:-]*$/.test(next.text)
    )
      return false;
  }
  return found === pattern.operands.length;
}

/** `./src/` is `src`, and `db:*` is any word that starts with `db:`. To some programs `db` is too. */
function fits(operand: string, pattern: string | undefined, program: string): boolean {
  const plain = (path: string) => path.replace(/(?<=.)\/$/, "").replace(/^\.\//, "");
  if (pattern === undefined) return false;
  // A ban on `db:migrate` is none on `db:migrate:status`.
  if (WITH_NAMESPACES.includes(program) && operand.split(":")[0] === pattern) return true;
  return /[\w:-]\*$/.test(pattern) ? operand.startsWith(pattern.slice(0, -1)) : plain(operand) === plain(pattern);
}

function callOf({ words, pipeline }: Command): Call {
  const program = programOf(words);
  const call: Call = {
    program,
    words,
    isByPath: /[\\/]/.test(words[0] ?? ""),
    options: new Set(),
    operands: [],
    pipeline,
  };
  let [scope, optionsEnded, followsOption] = [program, false, false];
  const family = program.replace(VERSIONED, "$1");
  const known = (table: Map<string, string[]>) =>
    table.get(scope) ?? (program === "git" ? undefined : table.get(family)) ?? [];
  const spelled = (word: string) =>
    known(SYNONYMS)
      .map((names) => names.split("|"))
      .find((names) => names.includes(word))?.[0] ?? word;
  for (let at = 1; at < words.length; at++) {
    const word = words[at] ?? "";
    if (word === "--" && !optionsEnded) {
      call.options.add(word);
      [optionsEnded, followsOption] = [true, false];
    } else if (optionsEnded || !/^-./.test(word)) {
      const isFirst = call.operands.length === 0;
      const isSubcommand = !word.startsWith("-") && (isFirst || (call.operands.length === 1 && SYNONYMS.has(scope)));
      call.operands.push({ text: isSubcommand ? spelled(word) : word, mayBeValue: followsOption });
      if (isFirst) scope = `${family} ${spelled(word)}`;
      if (scope === "git push" && word.startsWith("+")) call.options.add("-f");
      followsOption = false;
    } else {
      const { names, takesValue, value } = optionsIn(word, program, known(VALUE_OPTIONS));
      for (const name of names.flatMap((each) => spelled(each).split("+"))) call.options.add(name);
      const text = takesValue ? (value ?? words[++at]) : value;
      if (text !== undefined && takesValue) call.options.add(`${spelled(names.at(-1) ?? "")}=${text}`);
      else if (text !== undefined) call.operands.push({ text, mayBeValue: true });
      // Of a program that is not in the table, any option may have a value.
      followsOption = value === undefined && !VALUE_OPTIONS.has(program);
    }
  }
  return call;
}

/** The options in a word such as `--tag=next` or `-am`, and the value of the last one if the word holds it. */
function optionsIn(word: string, program: string, valueOptions: readonly string[]) {
  if (word.startsWith("--") || WITH_WORD_OPTIONS.includes(program) || /^-\w{2,}-\w/.test(word)) {
    const [name = "", value] = word.split(/=(.*)/s);
    return { names: [name], takesValue: valueOptions.includes(name), value };
  }
  const names = word
    .slice(1)
    .split("")
    .map((letter) => `-${letter}`);
  const last = names.findIndex((name) => valueOptions.includes(name));
  if (last < 0) return { names, takesValue: false };
  return { names: names.slice(0, last + 1), takesValue: true, value: word.slice(last + 2) || undefined };
}

/** Without its folder, its Windows extension, or the version that `npx` takes. */
const programOf = ([path = ""]: readonly string[]): string =>
  (path.split(/[\\/]/).at(-1) ?? "").replace(/\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/i, "");

/** The commands that a wrapper, a shell, `eval` or `find` goes on to run. */
function startedBy({ words, input }: Command): Command[] {
  const program = programOf(words);
  if (program === "eval") return commandsIn(words.slice(1).join(" "));
  if (program === "find") {
    const actions = words.join("\0").matchAll(/\0-(?:exec|ok)(?:dir)?\0(.*?)(?=\0[;+](?:\0|$)|$)/gs);
    return [...actions].map(([, action = ""]) => ({ words: action.split("\0"), input }));
  }
  if (SHELLS.includes(program)) {
    const at = words.findIndex(
      (word, index) => index > 0 && !/^[-+]/.test(word) && !/^[-+]\w*o$/.test(words[index - 1] ?? ""),
    );
    const [script, ...args] = at < 0 ? [] : words.slice(at);
    if (script === undefined) return input.flatMap(commandsIn);
    const isInline = words.slice(1, at).some((word) => /^-[a-z]*c/.test(word));
    return isInline ? commandsIn(script) : [{ words: [`./${script}`, ...args], input }];
  }
  const wrapper = wrapperOf(words);
  if (!wrapper || (program === "command" && /^-[vV]/.test(words[1] ?? ""))) return [];
  const at = afterOptions(words, wrapper.end, wrapper.name);
  return [{ words: words.slice(program === "timeout" ? at + 1 : at), input }];
}

/** With the position after its name, in which a package manager's own options may stand. */
function wrapperOf(words: readonly string[]) {
  const program = programOf(words);
  if (WRAPPERS.includes(program)) return { name: program, end: 1 };
  if (/^py(?:thon|py)?[\d.]*$/.test(program)) {
    const end = words.indexOf("-m") + 1;
    return end > 0 && afterOptions(words, 1, "python") >= end ? { name: "python -m", end } : undefined;
  }
  const at = [1, afterOptions(words, 1, program)].find((place) =>
    WRAPPERS.includes(`${program} ${words[place] ?? ""}`),
  );
  if (at !== undefined) return { name: `${program} ${words[at] ?? ""}`, end: at + 1 };
  // `pnpm prisma db push` starts a package's program.
  const end = afterOptions(words, 1, program);
  const startsProgram = SCRIPT_RUNNERS.includes(program) && !OWN_COMMANDS.includes(words[end] ?? "");
  return startsProgram && end + 1 < words.length ? { name: program, end } : undefined;
}

function afterOptions(words: readonly string[], at: number, scope: string): number {
  for (let word = words[at]; word !== undefined && /^-|^\w+=/.test(word); word = words[++at]) {
    const option = word.startsWith("-") && optionsIn(word, programOf(words), VALUE_OPTIONS.get(scope) ?? []);
    if (option && option.takesValue && option.value === undefined) at++;
  }
  return at;
}

/** Whether a line runs the command of one of the guard's rules. */
export function breaks(line: string, rule: CommandRule): boolean {
  const { command, needsOperand, reason = "" } = rule;
  const own = needsOperand ? (callsIn(command).at(-1)?.operands.length ?? 0) : -1;
  // A ban on `python` or `migrate` must not block the `python3` or `migrate:status` that its reason asks for.
  const wordsIn = (text: string) => text.split(/[^\w.+:-]|\.(?!\d)|:(?!\w)/).filter((word) => !command.includes(word));
  const advice = reason.split(/[.;—] /).filter((sentence, at) => at > 0 && /^\W*(?:use|run|prefer)\b/i.test(sentence));
  const [named, advised] = [wordsIn(reason), advice.flatMap(wordsIn)];
  const counts = (call: Call) => {
    const operands = call.operands.filter(({ text }) => !(text.includes(":") && advised.includes(text)));
    const isAskedFor = VERSIONED.test(call.program) && named.includes(call.program);
    return call.operands.length > own && !isAskedFor && isCallOf({ ...call, operands }, command);
  };
  return runs(line, command, exceptionsOf(rule), counts);
}

/** An exception that is wider than the ban, as `migrate` is than `migrate:fresh`, would undo all of it. */
export const exceptionsOf = ({ command, except = [] }: CommandRule): string[] =>
  except.filter((other) => callsIn(command, [other]).length > 0 || runs(other, command));
