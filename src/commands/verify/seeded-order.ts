import { createHash } from "node:crypto";
import { sortedBy, type WorkOrder } from "../../core/order.js";

/** Shuffles each list that it is given, in a way that depends only on the seed and on the number of earlier lists. */
export function seededOrder(seed: number): WorkOrder {
  let lists = 0;
  return (items) => {
    const list = lists++;
    const keyed = items.map((item, index) => ({
      item,
      key: createHash("sha256").update(`${seed}/${list}/${index}`).digest("hex"),
    }));
    return sortedBy(keyed, ({ key }) => key).map(({ item }) => item);
  };
}
