// Written by Rulelens. Decides whether a command line runs a given command.
import * as programs from "./programs.mjs";
import { commandsIn } from "./shell.mjs";

/**
 * @typedef {object} Call
 * @property {string} program
 * @property {boolean} isByPath Whether the program is named with its folder.
 * @property {Set<string>} options Each in its first spelling. One with a value is there as `-m` and as `-m=value`.
 * @property {{ text: string, mayBeValue: boolean }[]} operands
 * @property {object} [pipeline]
 */

/**
 * Whether the line runs the command anywhere, other than as one of the exceptions.
 * @param {string} line
 * @param {string} command
 * @param {readonly string[]} [exceptions]
 * @param {(call: Call) => boolean} [counts] A further test for a call that matches.
 */
export function runs(line, command, exceptions = [], counts = () => true) {
  const calls = callsIn(line, exceptions);
  const wanted = commandsIn(command).map((found) => callOf(withoutLauncher(found)));
  /**
   * @param {Call} pattern
   * @param {object} [pipeline]
   */
  const isRun = (pattern, pipeline) =>
    calls.some((call) => (!pipeline || call.pipeline === pipeline) && matches(call, pattern) && counts(call));
  /** @param {Call} pattern */
  const isPipedAlike = (pattern) => {
    const piped = wanted.filter(({ pipeline }) => pipeline === pattern.pipeline);
    return piped.length === 1 || calls.some(({ pipeline }) => piped.every((other) => isRun(other, pipeline)));
  };
  return wanted.length > 0 && wanted.every((pattern) => isRun(pattern) && isPipedAlike(pattern));
}

/**
 * All that a line runs, in its order. Each wrapper is followed by what it starts.
 * @param {string} line
 * @param {readonly string[]} [exceptions]
 */
export function callsIn(line, exceptions = []) {
  const allowed = exceptions.flatMap(commandsIn).map(callOf);
  /** @type {Call[]} */
  const calls = [];
  const stack = commandsIn(line).reverse();
  for (let found = stack.pop(); found; found = stack.pop()) {
    const [call, { pipeline }] = [callOf(found), found];
    if (allowed.some((pattern) => matches(call, pattern))) continue;
    calls.push(call);
    const started = startedBy(found).filter(({ words }) => words.length > 0);
    for (const inner of started.reverse()) stack.push(started.length === 1 ? { ...inner, pipeline } : inner);
  }
  return calls;
}

/** @param {import("./shell.mjs").Command} command */
function withoutLauncher(command) {
  const [inner] = programs.LAUNCHERS.includes(wrapperOf(command.words)?.name ?? "") ? startedBy(command) : [];
  // "Never use `npx playwright`" is about that way to start it.
  return inner && inner.words.length > 1 ? { ...inner, pipeline: command.pipeline } : command;
}

/**
 * A call may have more options and operands than the pattern, and its options may come in any order.
 * @param {Call} call
 * @param {Call} pattern
 */
function matches(call, pattern) {
  const hasGoals = programs.GOAL_RUNNERS.includes(pattern.program) && pattern.operands.length > 0;
  const isSameProgram =
    call.program === pattern.program ||
    (hasGoals && call.program.replace(/w$/, "") === pattern.program.replace(/w$/, ""));
  if (!isSameProgram || ![...pattern.options].every((name) => call.options.has(name))) return false;
  if (hasGoals)
    return pattern.operands.every((goal) =>
      call.operands.some(
        ({ text }) => fits(text, goal.text) || (text.endsWith(`:${goal.text}`) && /^gradle/.test(call.program)),
      ),
    );
  // A rule about `./build/tool` is not about the `tool` on the PATH.
  if (pattern.isByPath && !call.isByPath) return false;
  return spellingsOf(call).some((operands) => haveOperands(operands, pattern));
}

/**
 * `pnpm dev` is `pnpm run dev`.
 * @param {Call} call
 */
function spellingsOf({ program, operands }) {
  const [first, ...rest] = operands;
  const script = (first?.text === "run" ? rest[0] : first)?.text ?? "";
  const isShort = programs.SCRIPT_RUNNERS.includes(program)
    ? !programs.OWN_COMMANDS.includes(script) && !(program === "bun" && ["test", "build"].includes(script))
    : program === "npm" && programs.NPM_SCRIPTS.includes(script);
  if (!isShort || script === "") return [operands];
  return [operands, first?.text === "run" ? rest : [{ text: "run", mayBeValue: false }, ...operands]];
}

/**
 * @param {Call["operands"]} operands
 * @param {Call} pattern
 */
function haveOperands(operands, pattern) {
  const [first] = pattern.operands;
  const isNested = [pattern.program, `${pattern.program} ${first?.text}`].some((name) =>
    programs.WITH_TWO_SUBCOMMANDS.includes(name),
  );
  let found = 0;
  for (const { text, mayBeValue } of operands) {
    const next = pattern.operands[found];
    if (fits(text, next?.text)) found++;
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

/**
 * `./src/` is `src`, and `db:*` is any word that starts with `db:`.
 * @param {string} operand
 * @param {string} [pattern]
 */
function fits(operand, pattern) {
  /** @param {string} path */
  const plain = (path) => path.replace(/(?<=.)\/$/, "").replace(/^\.\//, "");
  if (pattern === undefined) return false;
  return /[\w:-]\*$/.test(pattern) ? operand.startsWith(pattern.slice(0, -1)) : plain(operand) === plain(pattern);
}

/**
 * @param {import("./shell.mjs").Command} command
 * @returns {Call}
 */
function callOf({ words, pipeline }) {
  const program = programOf(words);
  /** @type {Call} */
  const call = { program, isByPath: /[\\/]/.test(words[0] ?? ""), options: new Set(), operands: [], pipeline };
  let [scope, optionsEnded, followsOption] = [program, false, false];
  /** @param {Map<string, string[]>} table */
  const known = (table) => table.get(scope) ?? (program === "git" ? undefined : table.get(program)) ?? [];
  /** @param {string} word */
  const spelled = (word) =>
    known(programs.SYNONYMS)
      .map((names) => names.split("|"))
      .find((names) => names.includes(word))?.[0] ?? word;
  for (let at = 1; at < words.length; at++) {
    const word = words[at] ?? "";
    if (word === "--" && !optionsEnded) {
      call.options.add(word);
      [optionsEnded, followsOption] = [true, false];
    } else if (optionsEnded || !/^-./.test(word)) {
      const isFirst = call.operands.length === 0;
      call.operands.push({ text: isFirst ? spelled(word) : word, mayBeValue: followsOption });
      if (isFirst) scope = `${program} ${spelled(word)}`;
      followsOption = false;
    } else {
      const { names, takesValue, value } = optionsIn(word, program, known(programs.VALUE_OPTIONS));
      for (const name of names) call.options.add(spelled(name));
      const text = takesValue ? (value ?? words[++at]) : value;
      if (text !== undefined && takesValue) call.options.add(`${spelled(names.at(-1) ?? "")}=${text}`);
      else if (text !== undefined) call.operands.push({ text, mayBeValue: true });
      // Of a program that is not in the table, any option may have a value.
      followsOption = value === undefined && !programs.VALUE_OPTIONS.has(program);
    }
  }
  return call;
}

/**
 * The options in a word such as `--tag=next` or `-am`, and the value of the last one if the word holds it.
 * @param {string} word
 * @param {string} program
 * @param {readonly string[]} valueOptions
 */
function optionsIn(word, program, valueOptions) {
  if (word.startsWith("--") || programs.WITH_WORD_OPTIONS.includes(program) || /^-\w{2,}-\w/.test(word)) {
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

/**
 * Without its folder, its Windows extension, or the version that `npx` takes.
 * @param {readonly string[]} words
 */
const programOf = ([path = ""]) =>
  (path.split(/[\\/]/).at(-1) ?? "").replace(/\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/i, "");

/**
 * The commands that a wrapper, a shell, `eval` or `find` goes on to run.
 * @param {import("./shell.mjs").Command} command
 * @returns {import("./shell.mjs").Command[]}
 */
function startedBy({ words, input }) {
  const program = programOf(words);
  if (program === "eval") return commandsIn(words.slice(1).join(" "));
  if (program === "find") {
    const actions = words.join("\0").matchAll(/\0-(?:exec|ok)(?:dir)?\0(.*?)(?=\0[;+](?:\0|$)|$)/gs);
    return [...actions].map(([, action = ""]) => ({ words: action.split("\0"), input }));
  }
  if (programs.SHELLS.includes(program)) {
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

/**
 * With the position after its name, in which a package manager's own options may stand.
 * @param {readonly string[]} words
 */
function wrapperOf(words) {
  const program = programOf(words);
  if (programs.WRAPPERS.includes(program)) return { name: program, end: 1 };
  const at = [1, afterOptions(words, 1, program)].find((place) =>
    programs.WRAPPERS.includes(`${program} ${words[place]}`),
  );
  if (at !== undefined) return { name: `${program} ${words[at]}`, end: at + 1 };
  // `pnpm prisma db push` starts a package's program.
  const end = afterOptions(words, 1, program);
  const startsProgram = programs.SCRIPT_RUNNERS.includes(program) && !programs.OWN_COMMANDS.includes(words[end] ?? "");
  return startsProgram && end + 1 < words.length ? { name: program, end } : undefined;
}

/**
 * @param {readonly string[]} words
 * @param {number} at
 * @param {string} scope
 */
function afterOptions(words, at, scope) {
  for (let word = words[at]; word !== undefined && /^-|^\w+=/.test(word); word = words[++at]) {
    const option = word.startsWith("-") && optionsIn(word, programOf(words), programs.VALUE_OPTIONS.get(scope) ?? []);
    if (option && option.takesValue && option.value === undefined) at++;
  }
  return at;
}

/**
 * Whether a line runs the command of one of the guard's rules.
 * @param {string} line
 * @param {{ command: string, except?: readonly string[], needsOperand?: boolean }} rule
 */
export function breaks(line, { command, except, needsOperand }) {
  const own = needsOperand ? (callsIn(command).at(-1)?.operands.length ?? 0) : -1;
  return runs(line, command, except, ({ operands }) => operands.length > own);
}

// Revision 2
