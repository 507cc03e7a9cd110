/** The files that a shell command wrote to. Claude Code loads no memory file for those. */
import type { Call } from "../../../hooks/commands";
import { follow } from "../../../hooks/follow";
import type { Step } from "../../../hooks/shell";
import { unique } from "../base/collections";

export interface ShellWrite {
  /** Where the command ran, as Node spells it. */
  readonly folder: string;
  /** As the command has it. It may be no file, as the script of `sed` is not. */
  readonly name: string;
  /** "sed -i", or "a redirection". */
  readonly means: string;
}

interface RunStep {
  readonly step: Step;
  /** Whether the line's result proves it. */
  readonly hasSucceeded: boolean;
}

/** Most lines write nothing, and need not be read. */
const MAY_WRITE = />|\b(?:sed|perl|tee|cp|mv)\b/;
/** With these, a line that succeeds may have passed over any of its commands. */
const BRANCHING = /(?:^|[\n;&|({])\s*(?:if|case|for|while|until|function|exit|return|exec|!)\s|\(\s*\)\s*\{|&\s*$/;
/** These exit with 1 as an answer, so a result without an error is not taken to prove that their line succeeded. */
const ANSWERING = ["grep", "rg", "find", "diff", "test", "["];

/** Of a line that ended without an error. Only the commands that must have run count. */
export function writesOf(line: string, cwd: string): ShellWrite[] {
  if (!MAY_WRITE.test(line)) return [];
  const calls = [...follow(line, { cwd, env: {}, git: () => undefined })];
  const steps = unique(calls.map(({ step }) => step));
  if (BRANCHING.test(withoutData(line, steps))) return [];
  const outer = steps.filter(({ shell }) => !shell.parent);
  // Shells differ on whether a `cd` in a pipeline lasts.
  const isPiped = (step: Step) => outer.some((other) => other !== step && other.pipeline === step.pipeline);
  if (outer.some((step) => step.words[0] === "cd" && isPiped(step))) return [];
  return stepsThatRan(outer).flatMap(({ step, hasSucceeded }) => {
    // What a wrapper such as `xargs` or `bash -c` goes on to run is not sure to have run.
    const call = calls.find((candidate) => candidate.step === step);
    if (!call?.isFolderKnown || call.program === "[[") return [];
    // A copy or a move often fails for want of its source, and then leaves the target alone.
    const mayHaveFailed = (!hasSucceeded || isPiped(step)) && /^(?:cp|mv)$/.test(call.program);
    const { means = "", names = [] } = (mayHaveFailed ? undefined : writtenBy(call)) ?? {};
    return [
      ...step.outputs.map((name) => ({ folder: call.folder, name, means: "a redirection" })),
      ...names.map((name) => ({ folder: call.folder, name, means })),
    ];
  });
}

/** The text of a here-document or of a quoted word is no part of the line's own grammar. */
const withoutData = (line: string, steps: readonly Step[]): string =>
  steps
    .flatMap(({ input, written }) => [...input, ...written.filter((word) => /\s/.test(word))])
    .reduce((rest, data) => rest.replace(data, ""), line);

/** Those before the first `&&` or `||` of each list, and all of a last list that only `&&` joins, since that succeeded. */
function stepsThatRan(steps: readonly Step[]): RunStep[] {
  const lists: Step[][] = [];
  for (const step of steps) {
    const list = /^(?:&&|\|\|?)$/.test(step.joint) ? lists.at(-1) : undefined;
    if (list) list.push(step);
    else lists.push([step]);
  }
  return lists.flatMap((list): RunStep[] => {
    const hasSucceeded = list === lists.at(-1) && !ANSWERING.includes(list.at(-1)?.words[0] ?? "");
    if (hasSucceeded && list.every(({ joint }) => joint !== "||")) return list.map((step) => ({ step, hasSucceeded }));
    // The `cd` is taken to have worked, since a write counts only if the project has a file there.
    const isAfterCd = (at: number) => list[at]?.joint === "&&" && list[at - 1]?.words[0] === "cd";
    const end = list.findIndex(({ joint }, at) => /^(?:&&|\|\|)$/.test(joint) && !isAfterCd(at));
    return (end < 0 ? list : list.slice(0, end)).map((step) => ({ step, hasSucceeded: false }));
  });
}

function writtenBy({ program, words }: Call): { means: string; names: string[] } | undefined {
  const has = (option: RegExp) => words.some((word) => option.test(word));
  const operands = words.filter(
    (word, at) =>
      at > 0 && !word.startsWith("-") && !/^(?:-\w*f|--file)$/.test(program === "sed" ? (words[at - 1] ?? "") : ""),
  );
  switch (program) {
    case "tee":
      return { means: "tee", names: operands };
    case "sed":
      return has(/^(?:-[nErsuz]*i|--in-place)/) ? { means: "sed -i", names: operands } : undefined;
    case "perl":
      return has(/^-[plnaw\d]*i/) && has(/^-[plnaw\d]*e$/) ? { means: "perl -i", names: operands } : undefined;
    case "cp":
    case "mv":
      // Other options may keep the target as it is, or name it first.
      return has(/^-(?![fpv]+$)/) ? undefined : { means: program, names: operands.slice(1).slice(-1) };
    default:
      return undefined;
  }
}
