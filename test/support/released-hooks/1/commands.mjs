// Written by Rulelens. Decides whether a command line runs a given command.
import { SHELLS, SYNONYMS, VALUE_OPTIONS, WITH_WORD_OPTIONS, WRAPPERS } from "./programs.mjs";
import { commandsIn } from "./shell.mjs";

/**
 * @typedef {object} Call
 * @property {string} program
 * @property {boolean} isByPath Whether the program is named with its folder.
 * @property {Set<string>} options Each in its first spelling. One with a value is there as `-m` and as `-m=value`.
 * @property {{ text: string, mayBeValue: boolean }[]} operands
 */

/**
 * Whether the line runs the command anywhere, other than as one of the exceptions.
 * @param {string} line
 * @param {string} command
 * @param {readonly string[]} [exceptions]
 */
export function runs(line, command, exceptions = []) {
  /** @param {string} text */
  const patternsOf = (text) => commandsIn(text).map(({ words }) => callOf(words));
  const [wanted, allowed] = [patternsOf(command), exceptions.flatMap(patternsOf)];
  /** @type {Call[]} */
  const calls = [];
  const queue = commandsIn(line);
  for (const found of queue) {
    const call = callOf(found.words);
    if (allowed.some((pattern) => matches(call, pattern))) continue;
    calls.push(call);
    for (const inner of startedBy(found)) if (inner.words.length > 0) queue.push(inner);
  }
  return wanted.length > 0 && wanted.every((pattern) => calls.some((call) => matches(call, pattern)));
}

/**
 * A call may have more options and operands than the pattern, and its options may come in any order.
 * @param {Call} call
 * @param {Call} pattern
 */
function matches(call, pattern) {
  if (call.program !== pattern.program || ![...pattern.options].every((name) => call.options.has(name))) return false;
  // A rule about `./build/tool` is not about the `tool` on the PATH.
  if (pattern.isByPath && !call.isByPath) return false;
  const [first] = pattern.operands;
  // A subcommand comes first: `git log push` is no `git push`.
  if (first && !first.mayBeValue && /^[a-z][\w:-]*$/.test(first.text)) {
    if (call.operands.find(({ text, mayBeValue }) => text === first.text || !mayBeValue)?.text !== first.text)
      return false;
  }
  let found = 0;
  for (const { text } of call.operands) if (fits(text, pattern.operands[found]?.text)) found++;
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
 * @param {readonly string[]} words
 * @returns {Call}
 */
function callOf(words) {
  const program = programOf(words);
  /** @type {Call} */
  const call = { program, isByPath: /[\\/]/.test(words[0] ?? ""), options: new Set(), operands: [] };
  let [scope, optionsEnded, followsOption] = [program, false, false];
  /** @param {Map<string, string[]>} table */
  const known = (table) => table.get(scope) ?? (program === "git" ? undefined : table.get(program)) ?? [];
  /** @param {string} word */
  const spelled = (word) =>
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
      call.operands.push({ text: isFirst ? spelled(word) : word, mayBeValue: followsOption });
      if (isFirst) scope = `${program} ${spelled(word)}`;
      followsOption = false;
    } else {
      const { names, takesValue, value } = optionsIn(word, program, known(VALUE_OPTIONS));
      for (const name of names) call.options.add(spelled(name));
      const text = takesValue ? (value ?? words[++at]) : value;
      if (text !== undefined && takesValue) call.options.add(`${spelled(names.at(-1) ?? "")}=${text}`);
      else if (text !== undefined) call.operands.push({ text, mayBeValue: true });
      // Of a program that is not in the table, any option may have a value.
      followsOption = value === undefined && !VALUE_OPTIONS.has(program);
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
  if (SHELLS.includes(program)) {
    const at = words.findIndex(
      (word, index) => index > 0 && !/^[-+]/.test(word) && !/^[-+]\w*o$/.test(words[index - 1] ?? ""),
    );
    const [script, ...args] = at < 0 ? [] : words.slice(at);
    if (script === undefined) return input.flatMap(commandsIn);
    const isInline = words.slice(1, at).some((word) => /^-[a-z]*c/.test(word));
    return isInline ? commandsIn(script) : [{ words: [`./${script}`, ...args], input }];
  }
  const wrapper = WRAPPERS.find((name) => name === program || name === `${program} ${words[1]}`);
  if (!wrapper || (program === "command" && /^-[vV]/.test(words[1] ?? ""))) return [];
  let at = wrapper.split(" ").length;
  for (let word = words[at]; word !== undefined && /^-|^\w+=/.test(word); word = words[++at]) {
    const option = word.startsWith("-") && optionsIn(word, program, VALUE_OPTIONS.get(wrapper) ?? []);
    if (option && option.takesValue && option.value === undefined) at++;
  }
  return [{ words: words.slice(program === "timeout" ? at + 1 : at), input }];
}
