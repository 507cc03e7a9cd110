import { expect } from "vitest";
import { Refused } from "../../server/src/edits/plan";
import { expectOutcome } from "./check-harness";
import { analyse, applied, parseFixture } from "./fixture";

/** Assertions about one refactor, at the fixture's `$0`. Only the loading is verified: no check runs. */
export function movesBy(id) {
  async function open(fixture, options = {}) {
    const analysis = await analyse(fixture, { checks: [], userFiles: true, ...options });
    return { analysis, target: parseFixture(fixture).target };
  }

  /** The expected fixture gives every file that is written. The same move is tried with CRLF. */
  async function expectMove(fixture, answers, expected, options = {}) {
    const { analysis, target } = await open(fixture, options);
    const plan = analysis.planRefactor(id, target, answers);
    expectOutcome(analysis, plan, expected);

    const crlf = (text) => (typeof text === "string" ? text.replaceAll("\n", "\r\n") : text);
    const inCrlf = (tree) =>
      Object.fromEntries(Object.entries(tree).map(([path, text]) => [path, path.endsWith(".md") ? crlf(text) : text]));
    const { tree } = parseFixture(fixture);
    const offset = (at) => crlf(tree[target.path].slice(0, at)).length;
    const span = { start: offset(target.span.start), end: offset(target.span.end) };
    const windows = await analyse(inCrlf(tree), { checks: [], userFiles: true, ...options });
    expectOutcome(windows, windows.planRefactor(id, { ...target, span }, answers), inCrlf(parseFixture(expected).tree));
    return { plan, after: applied(analysis, plan) };
  }

  async function expectRefusal(fixture, answers, reason, options = {}) {
    const { analysis, target } = await open(fixture, options);
    const planning = () => analysis.planRefactor(id, target, answers);
    expect(planning).toThrow(Refused);
    expect(planning).toThrow(reason);
  }

  async function questions(fixture, answers = {}, options = {}) {
    const { analysis, target } = await open(fixture, options);
    return analysis.questionsFor(id, target, answers);
  }

  return { expectMove, expectRefusal, questions };
}
