const NAMED_FILE = /(?:CLAUDE|CLAUDE\.local|AGENTS|MEMORY)\.md$/;

/** In words, how what was loaded for a case differs from what was expected. */
export function differences(testCase, expected, actual) {
  const [wanted, got] = [expected, actual].map(({ launch, afterEach }) => [launch, ...afterEach]);
  const inSteps = wanted.flatMap((records, step) => {
    const when = step === 0 ? "at launch" : `after ${testCase.read?.[step - 1] ?? `call ${step}`}`;
    return inStep(records, got[step] ?? [], hasFixedOrder(testCase)).map((difference) => `${when}: ${difference}`);
  });
  const afterCompact = expected.afterCompact ? unmatchedPaths(expected.afterCompact, actual.afterCompact) : [];
  const isWordedAlike = expected.prompt === undefined || expected.prompt === actual.prompt;
  return [
    ...inSteps,
    ...afterCompact.map((difference) => `after /compact: ${difference}`),
    ...(isWordedAlike ? [] : [`the wording is now ${JSON.stringify(actual.prompt)}`]),
  ];
}

/** Claude Code takes a folder of rules in the file system's order. */
function hasFixedOrder({ files, symlinks = {} }) {
  const folders = [...Object.keys(files), ...Object.keys(symlinks)].flatMap((path) => /^.*\/rules\//.exec(path) ?? []);
  return new Set(folders).size === folders.length && !Object.keys(symlinks).some((path) => path.includes("/rules"));
}

function inStep(expected, actual, isOrderFixed) {
  const [wanted, got] = [expected, actual].map((records) => records.map(({ path }) => path));
  const unmatched = unmatchedPaths(wanted, got);
  if (unmatched.length > 0) return unmatched;
  const order = (paths) =>
    paths.filter((path) => isOrderFixed || (NAMED_FILE.test(path) && !path.includes("/rules/"))).join(", ");
  if (order(wanted) !== order(got)) return [`the order is ${order(got)}, not ${order(wanted)}`];
  return expected.flatMap((record) => {
    const other = actual.find(({ path }) => path === record.path);
    return ["text", "textLength", "truncated", ...(record.scope ? ["scope"] : [])]
      .filter((field) => record[field] !== other[field])
      .map(
        (field) => `${record.path} has ${field} ${JSON.stringify(other[field])}, not ${JSON.stringify(record[field])}`,
      );
  });
}

const unmatchedPaths = (wanted, got) => [
  ...without(wanted, got).map((path) => `${path} is missing`),
  ...without(got, wanted).map((path) => `${path} is extra`),
];

/** Counts repeats: a file can load twice. */
function without(items, others) {
  const rest = [...others];
  return items.filter((item) => !rest.includes(item) || !rest.splice(rest.indexOf(item), 1));
}
