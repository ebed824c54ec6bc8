// The server keeps a bound as a float64, and turns it back into an int64 to judge an integer.
import { isWhole, type JsonNumber } from "../../model/json.js";
import type { SchemaRule } from "../rule.js";

const INT64_END = 2 ** 63;

function boundFlaw(bound: JsonNumber, isOnInteger: boolean): { effect: string; fix?: string } | undefined {
  const kept = Number(bound);
  if (isOnInteger && Math.abs(kept) >= INT64_END) {
    return { effect: "overflows when the server rounds it to a float64, and then every value is refused" };
  }
  if (isOnInteger && !isWhole(bound)) {
    return { effect: "is not an integer, so the server refuses every value", fix: "Use a whole number." };
  }
  const isRounded = typeof bound === "bigint" && Number.isFinite(kept) && BigInt(kept) !== bound;
  return isRounded ? { effect: `becomes ${BigInt(kept)} in the server's float64` } : undefined;
}

export const boundsSurvive: SchemaRule = ({ schema }, flag, terms) => {
  for (const keyword of ["minimum", "maximum", "multipleOf"] as const) {
    const bound = schema[keyword];
    const flaw = bound === undefined ? undefined : boundFlaw(bound, schema.type === "integer");
    if (!flaw) continue;
    const message = `${terms.keyword(keyword, bound)} ${flaw.effect}.`;
    flag("unusable-bound", { at: [keyword], message, fix: flaw.fix });
  }
};
