import { element } from "./elements";
import { countsTokens } from "./items";
import { LIT, PLAIN, type Paint } from "./scale";
import type { Scene } from "./scene";

function swatchOf(label: string, { fill, ink }: Paint): HTMLElement {
  const swatch = element("span", { className: "swatch" }, label);
  Object.assign(swatch.style, { background: fill, color: ink });
  return swatch;
}

export function legendOf({ top, steps, selection }: Scene): (HTMLElement | string)[] {
  if (selection) return ["Area is files.", swatchOf(selection.label, LIT), swatchOf("Other files", PLAIN)];
  const swatches = steps.map((step) => swatchOf(step.label, step));
  if (countsTokens(top)) return ["Area and colour are tokens:", ...swatches];
  return ["Area is files. Colour is the tokens that a file adds:", swatchOf("none", PLAIN), ...swatches];
}
