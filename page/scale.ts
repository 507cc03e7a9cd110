/** The colours of the map. Its steps come from the project's own costs, so that costs which are near still differ. */
import { approximately } from "../client/src/wording";

export interface Paint {
  readonly fill: string;
  /** The colour of text on the fill. */
  readonly ink: string;
}

/** A line of the legend. */
export interface Step extends Paint {
  readonly label: string;
  /** The most tokens that have this colour. */
  readonly upTo: number;
}

const [BLACK, WHITE] = ["#000000", "#ffffff"];
export const PLAIN: Paint = { fill: "var(--plain)", ink: "var(--text)" };
export const LIT: Paint = { fill: "#1a66c2", ink: WHITE };

/** From the palest to the deepest. Each ink has a contrast of more than 4.5 to 1 on its fill. */
export const RAMP: readonly Paint[] = [
  { fill: "#fbeaa8", ink: BLACK },
  { fill: "#fbc66f", ink: BLACK },
  { fill: "#f79c5a", ink: BLACK },
  { fill: "#ea6f5b", ink: BLACK },
  { fill: "#c03f68", ink: WHITE },
  { fill: "#8f2f7a", ink: WHITE },
  { fill: "#5a2a7d", ink: WHITE },
];

/** Where all files cost the same, the strongest shade would say too much. */
const ONLY_SHADE = 3;
/** Costs within this ratio are one, since tokens are estimates. */
const SAME_COST = 1.1;

interface Band {
  readonly from: number;
  readonly upTo: number;
  readonly count: number;
}

/** Takes the cost of each thing that is drawn. More tokens stand out more from the page, in a dark theme too. */
export function stepsFor(costs: readonly number[], isDark: boolean): Step[] {
  const bands = bandsOf(costs.filter((tokens) => tokens > 0));
  const ramp = isDark ? RAMP.toReversed() : RAMP;
  const most = bands.at(-1)?.upTo ?? 1;
  let shade = -1;
  return bands.map(({ from, upTo }, at) => {
    // A shade follows the cost as far as it can, while each band keeps a shade of its own.
    const bySize = Math.round((upTo / most) * (bands.length === 1 ? ONLY_SHADE : ramp.length - 1));
    shade = Math.max(shade + 1, Math.min(bySize, ramp.length - bands.length + at));
    const [low, high] = [approximately(from), approximately(upTo)];
    const label = low === high ? low : `${low}–${high.slice(1)}`;
    return { ...(ramp[shade] ?? PLAIN), label, upTo };
  });
}

/** Each cost starts as a band. Then the nearest and rarest bands join, until there is a shade for each. */
function bandsOf(costs: readonly number[]): Band[] {
  const bands: Band[] = [];
  for (const tokens of costs.toSorted((a, b) => a - b)) {
    const last = bands.at(-1);
    if (last && tokens <= last.from * SAME_COST)
      bands[bands.length - 1] = { ...last, upTo: tokens, count: last.count + 1 };
    else bands.push({ from: tokens, upTo: tokens, count: 1 });
  }
  while (bands.length > RAMP.length) {
    const joins = bands.slice(1).map((upper, at) => {
      const lower = bands[at] ?? upper;
      const band = { from: lower.from, upTo: upper.upTo, count: lower.count + upper.count };
      return { at, band, loss: (band.upTo - band.from) * Math.log2(1 + Math.min(lower.count, upper.count)) };
    });
    const { at, band } = joins.reduce((least, join) => (join.loss < least.loss ? join : least));
    bands.splice(at, 2, band);
  }
  return bands;
}

export const paintFor = (steps: readonly Step[], tokens: number): Paint =>
  (tokens > 0 ? (steps.find(({ upTo }) => tokens <= upTo) ?? steps.at(-1)) : undefined) ?? PLAIN;
