/** The orders that Claude had in every session, and has no longer. */
import { groupBy } from "../../base/collections";
import { destinationOf, placeOf, type FileLine, type Stretch } from "./fates";
import type { Loads } from "./loads";
import { firmnessOf, isOrder } from "./orders";
import type { Quoter } from "./quotation";

export interface DepartedOrders {
  readonly kind: "orders";
  /** Where they are now, in the same words or in others. Undefined if they were removed. */
  readonly destination?: Loads & { readonly path: string };
  /** At their old places, with the firmest first. */
  readonly orders: readonly (FileLine & { readonly text: string })[];
}

export function departedOrdersIn(stretches: readonly Stretch[], quote: Quoter): DepartedOrders[] {
  const departed = stretches.filter(
    ({ source, fate }) =>
      source.loaded.loads === "launch" && fate.kind !== "kept" && destinationOf(fate)?.loads !== "launch",
  );
  return [...groupBy(departed, ({ fate }) => destinationOf(fate)?.path).values()].flatMap((group): DepartedOrders[] => {
    const orders = group
      .flatMap(({ source, fragments }) => fragments.filter(isOrder).map((fragment) => ({ source, fragment })))
      .sort((a, b) => firmnessOf(b.fragment) - firmnessOf(a.fragment))
      .map(({ source, fragment }) => ({ ...placeOf(source, fragment), text: quote(source.document, fragment) }));
    const destination = group[0] && destinationOf(group[0].fate);
    return orders.length > 0 ? [{ kind: "orders", destination, orders }] : [];
  });
}
