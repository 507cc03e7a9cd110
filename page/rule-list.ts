/** The list beside the picture: each memory file, and what it loads for. */
import { approximately, counted, joined } from "../client/src/wording";
import type { MapPage } from "../server/src/protocol";
import { button, element, note, wrappingPath } from "./elements";
import type { Selection } from "./scene";

export interface RuleActions {
  /** Undefined puts the light out. */
  readonly light: (selection: Selection | undefined) => void;
  readonly showAtLaunch: (source: number) => void;
  /** Undefined outside an editor. */
  readonly open?: (source: number) => void;
}

type Rule = MapPage["rules"][number];

export function ruleListOf({ rules, top }: MapPage, { light, showAtLaunch, open }: RuleActions): HTMLElement {
  function toggle(selection: Selection, ...label: HTMLElement[]): HTMLElement {
    const made = button(
      () => {
        const isOn = made.ariaPressed !== "true";
        light(isOn ? selection : undefined);
        made.ariaPressed = String(isOn);
      },
      ...label,
    );
    made.ariaPressed = "false";
    return made;
  }

  function rowOf({ label, files, tokens, atLaunch }: Rule, source: number): HTMLElement {
    const reach = !atLaunch && files > 0 && `for ${counted(files, "file")}`;
    const words = [wrappingPath(label), note(joined([`${approximately(tokens)} tokens`, reach], " "))];
    const selection: Selection = { label: `${label} loads`, has: (file) => file.rules?.includes(source) === true };
    const opener =
      open &&
      Object.assign(
        button(() => open(source), "Open"),
        { className: "link", ariaLabel: `Open ${label}` },
      );
    const main = atLaunch
      ? button(() => showAtLaunch(source), ...words)
      : files > 0
        ? toggle(selection, ...words)
        : element("div", { onclick: () => open?.(source) }, ...words);
    return element("li", {}, main, opener ?? "");
  }

  function listOf(title: string, isListed: (rule: Rule) => boolean, ...more: HTMLElement[]): HTMLElement[] {
    const rows = [...rules.entries()]
      .filter(([, rule]) => isListed(rule))
      .sort(([, a], [, b]) => b.tokens - a.tokens)
      .map(([source, rule]) => rowOf(rule, source));
    return rows.length > 0 ? [element("h2", {}, title), element("ul", {}, ...rows, ...more)] : [];
  }

  const uncovered = toggle(
    { label: "Source files with no scoped rule", has: ({ lacksRules }) => lacksRules === true },
    element("span", {}, "Source files with no scoped rule"),
    note(counted(top.filesWithoutRules, "file")),
  );
  return element(
    "aside",
    { ariaLabel: "Memory files" },
    ...listOf("Never loaded", ({ files, atLaunch }) => files === 0 && !atLaunch),
    ...listOf("On demand", ({ files, atLaunch }) => files > 0 && !atLaunch, element("li", {}, uncovered)),
    ...listOf("At launch", ({ atLaunch }) => atLaunch),
  );
}
