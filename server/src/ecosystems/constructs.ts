/** The features of programming languages that rules often ban, and the patterns that find them in code. */
import { setOf } from "../base/collections";

export interface Construct {
  /** How rules write it, without a pair of empty parentheses. */
  readonly spelling: RegExp;
  /** Without them, the spelling is the pattern. `$&` stands for the spelling. */
  readonly patterns?: readonly string[];
  /** Keys of `PROGRAMMING_LANGUAGES`. Without them it may stand in any language. */
  readonly languages?: string;
  /** The globs of files that cannot do without it. */
  readonly except?: readonly string[];
  /** Whether a ban on it is seldom meant for tests. */
  readonly isUsualInTests?: boolean;
  /** Whether other languages have plain functions of this name, which a project without its language then means. */
  readonly isAmbiguous?: boolean;
  /** Whether its patterns find innocent code in other languages, so that it cannot share a wider scope. */
  readonly needsOwnScope?: boolean;
}

const SCRIPT = "javascript typescript";
/** As a type, and not as the name of a function or a variable. */
const ANY_TYPE = [
  ": any",
  "as any",
  "<any",
  "any>",
  "any[",
  ", any,",
  ", any]",
  "| any",
  "= any",
  "=> any",
  "extends any",
];

const CONSTRUCTS: readonly Construct[] = [
  { spelling: /^(?:: ?)?any$/, patterns: ANY_TYPE, languages: "typescript", needsOwnScope: true },
  { spelling: /^(?:as (?:any|unknown as|unknown|never)|any\[\]|<any>)$/, languages: "typescript" },
  { spelling: /^(?:\/\/ ?)?@ts-(?:ignore|nocheck|expect-error)$/, languages: SCRIPT },
  { spelling: /^(?:\/[/*] ?)?(?:eslint-disable[\w-]*|biome-ignore)$/, languages: SCRIPT },
  { spelling: /^console(?:\.\*)?$/, patterns: ["console._("], languages: SCRIPT },
  { spelling: /^console\.[a-z]+$/, languages: SCRIPT },
  { spelling: /^(?:var|enum|const enum|namespace)$/, patterns: ["$& _"], languages: SCRIPT },
  {
    spelling: /^(?:debugger|export \*|module\.exports|process\.env|React\.FC|(?:React\.)?forwardRef)$/,
    languages: SCRIPT,
  },
  { spelling: /^export default$/, languages: SCRIPT, except: ["**/*.{config,stories,d}.*"] },
  { spelling: /^Error$/, patterns: ["new Error("], languages: SCRIPT },
  { spelling: /^\.(?:only|skip)$/, patterns: ["$&("] },
  { spelling: /^(?:x(?:it|test|describe|context)|fdescribe)$/, patterns: ["$&("], languages: SCRIPT },
  { spelling: /^(?:require|alert|confirm|prompt|fetch|setTimeout|setInterval)$/, patterns: ["$&("], languages: SCRIPT },
  { spelling: /^(?:eval|exec|print|open|input|assert)$/, patterns: ["$&("] },
  { spelling: /^except:?$/, patterns: ["except:"], languages: "python" },
  { spelling: /^except:? [\w(][^:]*(?:: \w+|:)?$/, languages: "python" },
  { spelling: /^(?:from \S+ )?import \*$/, patterns: ["from _ import *"], languages: "python" },
  { spelling: /^(?:wildcard|star) imports$/i, patterns: ["from _ import *"], languages: "python" },
  { spelling: /^(?:wildcard|star) imports$/i, patterns: ["_ . *"], languages: "java kotlin" },
  { spelling: /^inline styles$/i, patterns: ["style={{"], languages: SCRIPT },
  { spelling: /^(?:Optional|Union)(?:\[.*\])?$|^(?:List|Dict|Tuple|Set)\[.*\]$/, languages: "python" },
  { spelling: /^(?:Any|os\.environ|os\.getenv)$/ },
  // These comments silence a linter, a type checker or a measure of coverage.
  {
    spelling:
      /^(?:(?:#|\/[/*]) ?)?(?:(?:type|pyright|pylint|rubocop|ty): ?(?:ignore|disable)|pragma: no \w+|no(?:qa|lint|sec)|NOSONAR|(?:istanbul|[cv]8) ignore|prettier-ignore)\b/,
  },
  { spelling: /^\.?unwrap$/, patterns: [".unwrap("], languages: "rust", isUsualInTests: true, isAmbiguous: true },
  { spelling: /^\.?expect$/, patterns: [".expect("], languages: "rust", isUsualInTests: true, isAmbiguous: true },
  { spelling: /^(?:e?println|e?print|panic|dbg|todo|unimplemented|unreachable)!$/, languages: "rust" },
  { spelling: /^unsafe$/, languages: "rust" },
  { spelling: /^panic$/, patterns: ["panic(", "panic!"], languages: "go rust" },
  { spelling: /^(?:fmt\.Print\w*\*?|interface\{\})$/, languages: "go" },
  { spelling: /^(?:dd|dump|var_dump|print_r|env)$/, patterns: ["$&("], languages: "php" },
  { spelling: /^System\.(?:out|err)(?:\.\w+)?$/, languages: "java kotlin" },
  { spelling: /^!!$/, patterns: ["_!!"], languages: "kotlin" },
  { spelling: /^(?:try!|as!)$/, languages: "swift" },
  { spelling: /^(?:!important|SELECT \*|goto|(?:\/\/ |# )?(?:TODO|FIXME))$/ },
  {
    spelling: /^mocks$/,
    patterns: ["vi.mock(", "jest.mock(", "unittest.mock", "MagicMock(", "AsyncMock(", "mocker.patch", "@Mock"],
  },
];

/** Several languages may have one. */
export const constructsSpelled = (subject: string): Construct[] =>
  CONSTRUCTS.filter(({ spelling }) => spelling.test(subject.replace(/\((?:\.{3}|…)?\)$/, "")));

/** A plain name that is banned beside `any` is a type too, and `z.object()` does not break a ban on `object`. */
export const typeNamed = (name: string): Omit<Construct, "spelling"> => ({
  patterns: ANY_TYPE.map((pattern) => pattern.replace("any", name)),
  languages: "typescript",
});

/** Libraries that rules ban by name, and that a project which obeys has in no manifest. */
export const LIBRARIES = setOf(`
  axios lodash underscore jquery moment dayjs date-fns luxon ramda redux mobx styled-components node-fetch classnames enzyme sinon
  numpy scipy pandas requests unittest pickle pytz urllib anyhow openssl chrono lazy_static testify
`);
