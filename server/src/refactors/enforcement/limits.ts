/** Says what keeps a rule from being enforced as it stands, in the rule's own words. */
import { shortened } from "../../base/wording";
import type { Limit } from "../../prose/qualifiers";
import { maskFor } from "../../syntax/hazards/mask";
import type { Rule } from "./rules-at";

type Limited = Pick<Rule, "limit" | "qualifier" | "file">;

const MAX_QUOTE_LENGTH = 80;

const WORDINGS: Record<Limit, readonly [fact: string, consequence: string]> = {
  condition: ["has a condition", "which a deny rule or a hook cannot check"],
  actor: ["is only for some people or agents", "but a deny rule or a hook would apply to everyone"],
  placeholder: ["has a placeholder", "and a deny rule or a hook cannot tell what that stands for"],
  advice: ["is only advice", "so a deny rule or a hook would be stricter than it is"],
  part: ["covers only part of what it names", "but a deny rule or a hook would block all of it"],
  use: ["covers only some uses of what it names", "but a deny rule or a hook would apply to all of them"],
};

/** "This rule has a condition (“on a Friday”)". */
export function factAbout({ limit = "condition", qualifier, file }: Limited): string {
  const quote = qualifier ? ` (“${shortened(maskFor(file.document).over(qualifier), MAX_QUOTE_LENGTH)}”)` : "";
  return `This rule ${WORDINGS[limit][0]}${quote}`;
}

export const obstacleOfLimit = (rule: Limited): string =>
  `${factAbout(rule)}, ${WORDINGS[rule.limit ?? "condition"][1]}.`;

/** For a rule that the user has had enforced all the same. */
export function noteOnLimit(rule: Rule): string[] {
  if (rule.limit === undefined || rule.qualifier === undefined) return [];
  if (rule.kind === "after-edit")
    return [`The hook runs every time. ${factAbout(rule)}, so limit the hook to the files that it means, if you can.`];
  return rule.kind === "check"
    ? [`The hook runs every time. ${factAbout(rule)}, so the command itself must check for that.`]
    : [`${factAbout(rule)}, but it would be enforced every time.`];
}
