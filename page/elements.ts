/** Strings become text nodes, so no name is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (onclick: () => void, ...children: (Node | string)[]): HTMLButtonElement =>
  element("button", { type: "button", onclick }, ...children);

export const note = (text: string): HTMLElement => element("span", { className: "note" }, text);

/** A path that wraps after its slashes, and not in the middle of a name. */
export const wrappingPath = (path: string): HTMLElement =>
  element("span", {}, ...path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]));
