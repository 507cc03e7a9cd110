/** A `TextDiff` as the JSON formats give it. */
import type { Loads } from "../semantics/text-diff/loads";
import type { Caution, TextDiff } from "../semantics/text-diff/text-diff";
import { cautionInWords, plainStyle } from "../semantics/text-diff/wording";

/** `shown` gives a path as the output has it. */
export function textDiffAsJson(diff: TextDiff, shown: (path: string) => string) {
  const { removed, moved, cautions, isSearchPartial } = diff;
  const withFile = <Item extends { path: string }>({ path, ...rest }: Item) => ({ file: shown(path), ...rest });
  const scopesOf = (now: Loads) =>
    now.loads === "on-demand" ? now.scopes.map(({ folder, globs }) => ({ folder: shown(folder), globs })) : undefined;
  const factsOf = (caution: Caution) => {
    switch (caution.kind) {
      case "orders": {
        const { kind, destination, orders } = caution;
        return {
          kind,
          to: destination && shown(destination.path),
          loads: destination?.loads,
          orders: orders.map(withFile),
        };
      }
      case "scope": {
        const names = caution.names.map((name) => ({ ...name, example: shown(name.example) }));
        return { ...withFile(caution), to: shown(caution.to), names };
      }
      case "reference":
        return { ...withFile(caution), target: caution.target && withFile(caution.target) };
      case "link":
        return { ...withFile(caution), meant: caution.meant && shown(caution.meant) };
    }
  };
  return {
    removed: removed.map((text) => ({
      ...withFile(text),
      displaced: text.displaced && withFile(text.displaced),
      reworded: text.reworded && { ...withFile(text.reworded), scopes: scopesOf(text.reworded) },
    })),
    moved: moved.map((text) => ({ ...withFile(text), to: shown(text.to), scopes: scopesOf(text) })),
    cautions: cautions.map((caution) => ({
      ...factsOf(caution),
      message: cautionInWords(caution, plainStyle(shown)),
    })),
    isSearchPartial,
  };
}
