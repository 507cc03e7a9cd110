/** The orders that Claude had in every session, and has no longer. */
import { groupBy } from "../../base/collections";
import { readingOf } from "../../prose/reading";
import { placeOf, type Place, type Stretch } from "./fates";
import type { Loads } from "./loads";
import type { Piece } from "./pieces";
import type { Quoter } from "./quotation";

export interface DepartedOrders {
  readonly kind: "orders";
  /** Where they are now. Undefined if they were removed. */
  readonly destination?: Loads & { readonly path: string };
  /** At their old places, with the bans first. */
  readonly orders: readonly (Place & { readonly text: string })[];
}

export function departedOrdersIn(stretches: readonly Stretch[], quote: Quoter): DepartedOrders[] {
  const departed = stretches.filter(
    ({ source, fate }) =>
      source.loaded.loads === "launch" &&
      (fate.kind === "moved" ? fate.now.loads !== "launch" : fate.kind === "removed" && !fate.resembles),
  );
  const byDestination = groupBy(departed, ({ fate }) => (fate.kind === "moved" ? fate.landing.path : undefined));
  return [...byDestination.values()].flatMap((group): DepartedOrders[] => {
    const fate = group[0]?.fate;
    const orders = group
      .flatMap(({ source, pieces }) => pieces.filter(isOrder).map((piece) => ({ source, piece })))
      .sort((a, b) => Number(isBan(b.piece)) - Number(isBan(a.piece)))
      .map(({ source, piece }) => ({ ...placeOf(source, piece), text: quote(source.document, piece) }));
    const destination = fate?.kind === "moved" ? { path: fate.landing.path, ...fate.now } : undefined;
    return orders.length > 0 ? [{ kind: "orders", destination, orders }] : [];
  });
}

export const isOrder = ({ kind, statement }: Piece): boolean =>
  kind === "prose" && statement !== undefined && readingOf(statement).polarity !== undefined;

const isBan = ({ statement }: Piece): boolean => statement !== undefined && readingOf(statement).polarity === "forbid";
